"""The effects that the overfitting lesson teaches, and the claims of its prose."""

import numpy as np
import pytest

from learnloop.data import garden
from learnloop.labs.overfitting import cures, peeking, resampling, stopping
from learnloop.labs.overfitting.fits import best_count, fit
from learnloop.labs.overfitting.picture import USUAL_DAY
from learnloop.ml.curves import curve_loss
from support.labs import Bench

SEEDS = range(10)
MOST = garden.SET_SIZE
UNSEEN = garden.fresh_readings(1000, seed=12345)  # in no set, on any of these days


def on_most_seeds(holds):
    return sum(bool(holds(seed)) for seed in SEEDS) >= 9


@pytest.fixture(params=["development", "unseen"])
def loss(request):
    """Each effect must show on the page's own small set, and on many readings that it never saw."""
    if request.param == "unseen":
        return lambda seed, weights: curve_loss(weights, UNSEEN)
    return lambda seed, weights: curve_loss(weights, garden.day(seed).development)


def test_the_three_sets_share_no_reading():
    day = garden.day(0)
    assert [len(readings.inputs) for readings in day] == [MOST] * 3
    assert len({time for readings in day for time in readings.inputs}) == 3 * MOST


def test_held_back_loss_is_a_u(loss):
    def is_a_u(seed):
        stiff, middle, wild = (loss(seed, fit(seed, count).weights) for count in (1, 6, MOST))
        return min(stiff, wild) > 2 * middle

    assert on_most_seeds(is_a_u)


@pytest.mark.parametrize("seed", SEEDS)
def test_training_loss_falls_all_the_way(seed):
    losses = [fit(seed, count).training for count in range(1, MOST + 1)]
    assert (np.diff(losses) <= 1e-9).all()


@pytest.mark.parametrize(
    ("cure", "dose"), [("readings", 100), ("count", 6), ("charge", 0.01), ("stop_at", 8)]
)
def test_each_cure_lowers_the_held_back_loss(loss, cure, dose):
    def cures_it(seed):
        untreated = cures.cured(seed, cure, cures.Cures.settings()[cure].default)
        treated = cures.cured(seed, cure, dose)
        return loss(seed, treated.weights) < 0.75 * loss(seed, untreated.weights)

    assert on_most_seeds(cures_it)


def test_the_second_descent_appears(loss):
    def descends_twice(seed):
        dip, peak, far = (loss(seed, fit(seed, count).weights) for count in (6, MOST, 200))
        return max(dip, far) < 0.5 * peak and fit(seed, 200).training < 1e-6

    assert on_most_seeds(descends_twice)


def test_choosing_on_the_test_set_flatters_and_choosing_on_another_does_not():
    def flatters(seed):
        reported, fresh = peeking.averages(seed, "test", 100)
        fair_reported, fair_fresh = peeking.averages(seed, "development", 100)
        return reported < 0.6 * fresh and fair_reported == pytest.approx(fair_fresh, rel=0.12)

    assert on_most_seeds(flatters)


def test_more_tries_flatter_more():
    gaps = [np.subtract(*peeking.averages(0, "test", tries)) for tries in (1, 3, 10, 100)]
    assert gaps == sorted(gaps, reverse=True)


def test_stiff_curves_share_a_miss_and_flexible_ones_scatter():
    (stiff_bias, stiff_variance), (bias, variance) = map(resampling.parts, (2, resampling.MOST))
    assert stiff_bias > 10 * max(stiff_variance, bias)
    assert variance > 10 * max(stiff_variance, bias)


def test_the_first_dip_is_lower_than_the_second_on_the_lessons_day():
    assert fit(USUAL_DAY, best_count(USUAL_DAY)).development < fit(USUAL_DAY, 200).development


@pytest.mark.parametrize(("cure", "dose"), [("count", 1), ("charge", 3), ("stop_at", 0)])
def test_three_cures_can_be_overdone(cure, dose):
    bench = Bench("overfitting/cures")
    bench.set(cure, dose)
    assert "too stiff" in bench.text()


def test_a_cure_raises_the_training_loss():
    bench = Bench("overfitting/cures")
    bench.set("charge", 0.01)
    assert bench.lab.training_loss_moves().choice == "rises"


def test_the_u_holds_only_what_was_tried():
    bench = Bench("overfitting/flex")
    for count in (16, 5):
        bench.set("count", count)
    rows = bench.panel("table").css_first("tbody").css("th")
    assert [row.text() for row in rows] == ["1", "5", "16"]
    assert bench.lab.which_is_best().choice == "between"


def test_the_test_set_is_hidden_until_opened_and_opens_once():
    bench = Bench("overfitting/flex")
    for count in (2, 3, 4, 16):
        bench.set("count", count)
    assert "test" not in bench.panel("table").text()
    assert "sealed" in bench.text("side")

    bench.do("open_test")
    assert "test" in bench.panel("table").text()
    bench.set("count", 5)
    bench.do("open_test")
    assert "only once" in bench.text("notice")
    assert "used up" in bench.text("side")
    assert not bench.lab.chose_then_tested().passed

    bench.do("new_day")
    assert "sealed" in bench.text("side")
    assert list(bench.lab.tries) == [1]


def test_long_training_overfits_and_stopping_early_stops_it():
    bench = Bench("overfitting/rounds")
    bench.do("play")
    bench.finish()
    best, last = bench.lab.best, bench.lab.now
    assert last.held_loss > 5 * best.held_loss
    assert last.loss < best.loss
    assert bench.lab.how_it_goes().choice == "rises"
    assert "Overfitting" in bench.text("advice")
    np.testing.assert_array_equal(
        bench.lab.weights, cures.cured(USUAL_DAY, "stop_at", last.round).weights
    )

    bench.do("reset")
    bench.set("stop_early", True)
    bench.do("play")
    bench.finish()
    assert bench.lab.round == best.round + stopping.PATIENCE


@pytest.mark.parametrize(
    ("cure", "dose", "verdict"),
    [("charge", 0.1, "Too much"), ("charge", 0.001, "Still over"), ("readings", 30, "Still over")],
)
def test_a_near_miss_of_the_target_is_blamed_on_the_right_side(cure, dose, verdict):
    bench = Bench("overfitting/cures")
    bench.set(cure, dose)
    assert bench.text().startswith(verdict)


def test_a_curve_that_follows_the_day_is_not_called_stiff_when_luck_favours_a_wilder_one():
    assert best_count(1) > 10
    assert Bench("overfitting/flex", seed=1, count=4).text().startswith("A fair fit")
    assert Bench("overfitting/flex", seed=1, count=3).text().startswith("Too stiff")
