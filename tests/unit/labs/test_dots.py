"""What the dots lesson says about its runs."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog
from sklearn.linear_model import LogisticRegression

from learnloop.describe.boundary import crossings
from support.labs import Bench


def run(name, rounds, **settings):
    bench = Bench(name, **settings)
    bench.do("seek", value=rounds)
    bench.finish()
    return bench


def can_be_split(dots):
    rows = (2 * dots.answers[:, None] - 1) * np.c_[dots.inputs, np.ones(len(dots.answers))]
    return linprog([0, 0, 0], -rows, -np.ones(len(rows)), bounds=(None, None)).success


def test_the_default_run_shows_what_the_lesson_claims():
    lab = run("dots/watch", 10).lab
    history = lab.history()
    assert (len(lab.setup.training.answers), len(lab.setup.held_back.answers)) == (24, 8)
    assert not can_be_split(lab.setup.training)
    assert history[0].scores["mistakes"] > 12
    for old, new in pairwise(history):
        assert new.loss < old.loss - 0.001
        assert new.held_loss < old.held_loss - 0.001
    assert history[7].scores["mistakes"] == history[8].scores["mistakes"] > 0
    nudges = [np.linalg.norm(new.weights - old.weights) for old, new in pairwise(history)]
    assert nudges == sorted(nudges, reverse=True)
    assert lab.where_it_ends().choice == "falling"


def test_every_start_ends_on_scikit_learns_line():
    bench = Bench("dots/watch", step_size=1)
    peer = LogisticRegression(C=1e12, tol=1e-10).fit(*bench.lab.setup.training)
    starts = set()
    for _ in range(3):
        bench.do("new_start")
        starts.add(tuple(bench.lab.weights))
        bench.do("seek", value=1500)
        bench.finish()
        assert bench.lab.weights == pytest.approx([*peer.coef_[0], *peer.intercept_], abs=1e-3)
    assert len(starts) == 3


def test_on_dots_that_can_be_split_the_weights_keep_growing():
    lab = run("dots/split", 1000).lab
    assert can_be_split(lab.setup.training)
    sizes = [np.linalg.norm(record.weights) for record in lab.history()[3:]]
    assert sizes == sorted(sizes)
    assert (lab.now.scores["mistakes"], lab.whether_it_grows().choice) == (0, "grow")


def test_held_back_dots_never_move_the_line():
    whole = run("dots/edit", 5)
    bare = run("dots/edit", 5, days=whole.lab.days[:24])
    assert np.array_equal(whole.lab.weights, bare.lab.weights)
    assert "eld-back" not in bare.text()


def test_an_edit_keeps_the_weights_and_the_last_dot_stays():
    bench = run("dots/edit", 3, days=[[0, 0, 0, 0], [1, 1, 1, 0]])
    weights = bench.lab.weights.copy()
    for _ in range(2):
        bench.do("key", figure="dots", key="Home")
        bench.do("remove")
    assert len(bench.lab.days) == 1
    assert "at least one dot" in bench.text("notice")
    assert np.array_equal(bench.lab.weights, weights)


@given(st.lists(st.integers(-30, 30), min_size=3, max_size=3))
def test_the_described_edges_are_on_the_line(weights):
    across, up, offset = weights
    met = crossings(np.array(weights, float), 5)
    for side, at in met.items():
        x, y = {"left": (-5, at), "right": (5, at), "top": (at, 5), "bottom": (at, -5)}[side]
        assert across * x + up * y + offset == pytest.approx(0, abs=1e-9)
    if abs(offset) < 5 * (abs(across) + abs(up)):
        assert len(met) == 2


@pytest.mark.parametrize(("step_size", "choice"), [(30, "grow"), (0.001, "other")])
def test_no_step_size_makes_the_weights_seem_to_stop(step_size, choice):
    assert run("dots/split", 1000, step_size=step_size).lab.whether_it_grows().choice == choice
