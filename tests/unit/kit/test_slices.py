"""Work cut into slices. With no patience at all, every piece takes a tick of its own."""

import numpy as np
import pytest

from learnloop.course.session import lab_class
from learnloop.kit.slices import Clock, Slow
from learnloop.kit.training import TrainingLab
from support.labs import ONE_OF_EACH, Bench, kind

HEAVY = ["next-word/train", "whose-text/mix", "text/text"]
TRAINING = [name for name in ONE_OF_EACH if issubclass(lab_class(kind(name)), TrainingLab)]


def same(whole, sliced):
    whole.finish()
    sliced.finish()
    assert sliced.html == whole.html
    assert sliced.frame.say.split(". ")[0] == whole.frame.say.split(". ")[0] != ""


@pytest.mark.parametrize("name", TRAINING)
def test_slices_change_no_weight_and_no_word(name):
    whole, sliced = benches = Bench(name), Bench(name, patience=0)
    for bench in benches:
        bench.step(5)
    same(whole, sliced)
    for bench in benches:
        bench.do("step")
        bench.do("back")
    same(whole, sliced)
    assert sliced.lab.round == 5
    assert np.array_equal(sliced.lab.weights, whole.lab.weights)


@pytest.mark.parametrize("name", HEAVY)
def test_pause_is_heard_in_mid_round_and_does_no_work(name):
    whole, bench = Bench(name), Bench(name, patience=0)
    start, passes = bench.lab.weights.copy(), []
    bench.do("play")
    for _ in range(3):
        assert bench.do("tick", seconds=1).hurry
    model = bench.lab.setup.model
    model.guess = lambda inputs, guess=model.guess: passes.append(len(inputs)) or guess(inputs)
    assert bench.do("pause").attributes[bench.id]["data-state"] == "idle"
    assert set(passes) <= {1}  # the chances after one prompt, and no batch
    assert bench.lab.round == 0
    assert np.array_equal(bench.lab.weights, start)
    for each in (whole, bench):
        each.step()
    same(whole, bench)


def test_a_long_step_shows_progress_and_can_be_stopped():
    bench = Bench("text/text", patience=0)
    assert bench.do("step").attributes[bench.id] == {"data-awaited": "true"}
    assert not bench.do("tick", seconds=0.1).html
    bench.do("tick", seconds=0.2)
    assert bench.region("notice").css_first("progress")
    assert "Stop" in bench.text("notice")
    assert not bench.do("stop").busy[bench.id]
    assert bench.lab.round == 0


def test_a_change_in_mid_round_is_not_trained_on_half_the_old_setting():
    whole, sliced = benches = Bench("next-word/train"), Bench("next-word/train", patience=0)
    sliced.do("play")
    sliced.do("tick", seconds=1)
    sliced.do("pause")
    for bench in benches:
        bench.set("step_size", 0.005)
        bench.step()
    same(whole, sliced)


def test_only_a_view_is_given_an_old_value():
    def count(to):
        yield from range(to)
        return to

    slow = Slow(clock := Clock(0))
    with clock.while_drawing():
        assert slow.fresh("a", count(2)) is None
        assert slow.latest("a", count(2)) == 2
        assert slow.latest("b", count(3)) == 2
    assert clock.behind
    assert slow.latest("b", count(3)) == 3


def test_news_that_waited_for_the_view_does_not_talk_over_a_later_reply():
    bench = Bench("next-word/train", patience=0)
    bench.step()
    while not bench.lab.clock.behind:
        bench.do("tick", seconds=0)
    assert bench.do("pin").say == "This run is pinned."
    bench.finish()
    assert bench.frame.say == ""
