"""The claims of the dials lesson."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression

from learnloop.data.stall import FIRST, Order
from learnloop.labs.dials.bills import Bill, rupees
from learnloop.labs.dials.picture import fitting_pairs
from support.labs import Bench


def touch(bench, figure, phase, x, y):
    return bench.do("point", figure=figure, phase=phase, x=x, y=y, size=[200, 200])


def test_the_first_guess_is_25_against_70_and_no_price_is_given_away():
    bench = Bench("dials/hand")
    assert "2 × ₹5 3 plates of samosa: 3 × ₹5 Guess ₹25 Real bill ₹70 ₹45 too low" in bench.text(
        "side"
    )
    assert not any(price in "".join(bench.html.values()) for price in ("₹20", "₹10"))


def test_fourteen_and_fourteen_fit_one_bill_and_not_two():
    bench = Bench("dials/hand")
    bench.set("chai", 14)
    assert not bench.text("outcome")
    assert "exactly right" in bench.set("samosa", 14).say
    assert "But chai ₹2 with samosa ₹22 matches it too. On these dials, 10" in bench.text("outcome")
    assert "Order 2: the guess is ₹20 too low." in bench.set("second", True).say
    assert not bench.lab.both_right().passed


def test_the_hint_of_going_back_and_forth_finds_the_prices():
    bench = Bench("dials/hand", second=True)
    for _ in range(5):
        bench.set("chai", round(bench.lab.chai - bench.lab.bills[1].miss / 4))
        bench.set("samosa", round(bench.lab.samosa - bench.lab.bills[0].miss / 3))
    assert bench.lab.both_right().passed


def test_a_dial_turns_by_key_and_pointer_and_stops_at_its_ends():
    bench = Bench("dials/hand")
    for key, price in [("ArrowUp", 6), ("PageUp", 11), ("Home", 0), ("ArrowLeft", 0), ("End", 30)]:
        bench.do("key", figure="chai", key=key)
        assert bench.lab.dials == (price, 5)
    for x, y, price in [(0.5, 0.1, 15), (0.9, 0.5, 25), (0.55, 0.9, 30), (0.45, 0.9, 30)]:
        touch(bench, "samosa", "drag", x, y)
        assert bench.lab.samosa == price


def test_the_map_keeps_found_pairs_and_its_lines_cross_at_the_prices():
    bench = Bench("dials/map")
    touch(bench, "map", "tap", 14 / 30, 1 - 14 / 30)
    touch(bench, "map", "tap", 26 / 30, 1 - 6 / 30)
    assert bench.lab.found == ((14, 14), (26, 6))
    bench.set("lines", True)
    bench.set("second", True)
    assert "cross at one spot: chai ₹20 with samosa ₹10" in bench.text()
    assert fitting_pairs(Order(4, 6)) == fitting_pairs(FIRST)


def test_training_finds_the_prices_and_prices_an_order_that_it_never_saw():
    lab = Bench("dials/train").play()
    inputs, bills = lab.setup.training
    exact = LinearRegression(fit_intercept=False).fit(inputs, bills).coef_
    assert lab.weights == pytest.approx(exact, abs=0.05)
    assert (lab.dials, lab.new_bill.guess) == ((20, 10), 60)
    assert [1, 4] not in inputs.tolist()
    assert lab.the_new_order().choice == "right"
    assert not lab.right_bills_wrong_prices().passed


def test_an_order_with_no_samosa_leaves_that_dial_still():
    lab = Bench("dials/still").play()
    assert {record.weights[1] for record in lab.history()} == {5}
    assert (lab.dials, lab.new_bill.guess, lab.the_samosa_dial().choice) == ((20, 5), 40, "still")


@pytest.mark.parametrize("start", [(5, 5), (28, 20)])
def test_one_order_leads_to_the_nearest_pair_that_fits(start):
    lab = Bench("dials/alone", start_chai=start[0], start_samosa=start[1]).play()
    order = np.array(FIRST)
    assert lab.weights == pytest.approx(start + order * (70 - order @ start) / (order @ order))
    assert lab.fits
    assert lab.advice().headline == "Settled."


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(-999, 999), st.integers(-999, 999))
def test_a_printed_bill_adds_up(chai, samosa):
    def read(amount):
        return float(rupees(amount).translate(str.maketrans("−", "-", "₹,")))

    bill = Bill(FIRST, (chai / 10, samosa / 10))
    assert read(bill.guess) == pytest.approx(2 * read(chai / 10) + 3 * read(samosa / 10))
