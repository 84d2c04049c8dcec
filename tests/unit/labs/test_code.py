"""The code page: the real functions, the exercises, mistakes, and when code may run."""

import builtins

import numpy as np
import pytest

from learnloop.labs.code.exercises import EXERCISES
from support.labs import Bench

LOOP = """for round in range(rounds):
        guesses = guess(weights, inputs)
        loss, blame = measure(guesses, answers)
        slope = find_slope(weights, inputs, blame)
        nudge(weights, slope, step_size)"""
RIGHT = {
    "guess": ["weeks * weight + offset"],
    "measure": ["guesses - answers", "np.mean(misses ** 2)"],
    "find_slope": ["np.sum(blame * weeks)", "np.sum(blame)"],
    "nudge": ["step_size * slope"],
    "train": [LOOP],
}
WRONG = [
    ("guess", ["weeks * weight"], "The guesses should be [3, 7], but your code gives [2, 6]."),
    ("guess", ["weeks * 2 + 1"], "The guesses should be"),  # right for the first case alone
    (
        "measure",
        ["guesses - answers", "np.sum(misses ** 2)"],
        "should be 5, but your code gives 10",
    ),
    ("measure", ["answers - guesses", "np.mean(misses ** 2)"], "The blame should be [−1, 3]"),
    ("find_slope", ["np.sum(blame)", "np.sum(blame)"], "The slope should be [8, 2]"),
    ("nudge", ["-step_size * slope"], "The weights should be [1.2, 0.8]"),
    ("train", [LOOP.replace("range(rounds)", "range(1)")], "rounds 3"),
]


def write(bench, code):
    bench.set(f"{bench.lab.task}_code", code)
    bench.finish()
    return bench.text("stage")


def fill(bench, task, gaps):
    bench.set("task", task)
    code = bench.lab.text(task)
    for gap in gaps:
        code = code.replace("...", gap, 1)
    return write(bench, code)


def edited(old, new):
    bench = Bench("code/code")
    assert old in bench.lab.text("real")
    write(bench, bench.lab.text("real").replace(old, new))
    return bench


def test_the_code_in_the_editor_trains_exactly_as_the_course_does():
    bench, course = Bench("code/code"), Bench("code/code").play()
    bench.do("run_code")
    bench.finish()
    assert all(map(bench.lab.program.wrote, ["guess", "measure", "find_slope", "nudge"]))
    assert (bench.lab.round, bench.lab.now.loss) == (150, course.now.loss)
    assert np.array_equal(bench.lab.weights, course.weights)
    assert "Weights after" in bench.panel("arithmetic").text()


def test_the_suggested_edits_do_what_the_page_hints():
    usual = Bench("code/code").play()
    uphill = edited("-=", "+=")
    assert uphill.lab.now.loss > 100 * usual.history()[0].loss
    assert "downhill" in uphill.text("advice")
    assert edited("blame.sum()", "0").lab.weights[1] == 6
    moved = edited("def guess", "start = [4, 0]\ndef guess").lab
    assert moved.weights == pytest.approx(usual.weights, abs=0.2)
    signs = edited("* slope", "* np.sign(slope)").lab
    assert abs(signs.weights - signs.before.weights) == pytest.approx([0.1, 0.1])
    bigger = Bench("code/code", step_size=1).play()
    assert edited("2 / count", "20 / count").lab.weights == pytest.approx(bigger.weights)


def test_the_five_exercises_end_in_a_loop_that_is_all_the_learners():
    bench = Bench("code/code")
    for task, gaps in RIGHT.items():
        assert "Passed." in fill(bench, task, gaps)
        assert bench.frame.say.startswith("Passed.")
        assert ("Next exercise" in bench.text("stage")) == (task != "train")
    assert bench.lab.passed == tuple(EXERCISES)
    assert all(map(bench.lab.program.wrote, EXERCISES))
    assert bench.lab.weights == pytest.approx(Bench("code/code").play().weights)
    assert Bench("code/code", bench.stored).text("lead").count("✓") == 5


@pytest.mark.parametrize(("task", "gaps", "why"), WRONG)
def test_a_wrong_answer_is_shown_a_case_that_it_fails(task, gaps, why):
    bench = Bench("code/code")
    assert why in fill(bench, task, gaps)
    assert not bench.lab.passed


@pytest.mark.parametrize("task", EXERCISES)
def test_neither_the_starter_nor_an_empty_editor_passes(task):
    bench = Bench("code/code", task=task)
    bench.do("run_code")
    bench.finish()
    assert "three dots" in bench.frame.say or "Not yet" in bench.frame.say
    assert "no function called" in write(bench, "")
    assert not bench.lab.passed


@pytest.mark.parametrize(
    ("body", "line", "why"),
    [
        ("if True\n    pass", 2, "colon"),
        ("x = (1 +\nreturn x", 2, "never closed"),
        ("x = 1\n  y = 2", 3, "spaces"),
        ("return inputs × 2", 2, "Use * to multiply"),
        ("x = 1\nreturn wieghts", 3, "“wieghts”"),
        ("return inputs[:, 0] * weights", 2, "shape (6,), and the other (2,)"),
        ("x = 1\nreturn inputs * 2", 3, "table of 6 × 1"),
        ("x = ...\nreturn 2 * x", 2, "three dots"),
        ("return weights[2]", 2, "count from 0"),
        ("x = inputs[:, 0]", 2, "Nothing came back"),
        ("return 'tall'", 2, "must return 6 numbers"),
        ("return inputs ^ 2", 2, "** 2"),
        ("x = np.sqrt(-inputs[:, 0])\ny = x + 1\nreturn y", 2, "has no answer"),
        ("x = 1\nreturn inputs[:, 0] / 0", 3, "has no answer"),
        ("x = 1\nwhile x: x += 1", 3, "went on and on"),
        ("return guess(weights, inputs)", 2, "calling itself"),
        ("import no_such_library", 2, "not on this page"),
        ("raise SystemExit", 2, "Python stopped here"),
    ],
)
def test_a_mistake_is_explained_at_its_line_and_the_last_run_stays(body, line, why):
    bench = edited("-=", "-= 0.5 *")
    weights = bench.lab.weights.copy()
    write(bench, "def guess(weights, inputs):\n    " + body.replace("\n", "\n    "))
    field = bench.region("stage").css_first("textarea").attributes
    assert int(field["data-line"]) == line
    assert why in field["data-note"]
    assert why in bench.frame.say
    assert np.array_equal(bench.lab.weights, weights)


def test_a_mistake_late_in_a_run_stops_it_at_the_last_good_round():
    bench = edited("    weights -=", "    1 / int(weights[0] < 1.5)\n    weights -=")
    assert bench.lab.state == "diverged"
    assert 0 < bench.lab.round < 150
    assert "divides by zero" in bench.text("advice")


@pytest.mark.parametrize(
    "code",
    [
        "def measure(g, a): return 0, 0 * g",
        "def nudge(w, s, z): pass",
        "start = [1e20, 0]",
        "start = [1]\ndef guess(w, x): return x[:, 0] * w[0]",
        "start = np.array(3)",
        "del guess",
        "print('<img src=x>' * 9999)",
        "a\0b",
    ],
)
def test_odd_code_breaks_nothing(code):
    bench = Bench("code/code")
    write(bench, code)
    for panel in ("history", "arithmetic", "compare"):
        bench.step()
        assert bench.panel(panel).text()


def test_code_is_saved_before_it_runs_and_stored_code_waits_to_be_asked(monkeypatch):
    runs = []
    monkeypatch.setattr(builtins, "witness", runs.append, raising=False)
    first = Bench("code/code")
    assert "witness(1)" in str(first.set("real_code", "witness(1)").store)
    assert runs == []
    first.finish()
    first.do("seek", value=7)
    first.finish()
    saved = first.do("save_work").download[1]
    runs.clear()

    from_file = Bench("code/code")
    from_file.do("open_work", filename="a.zip", size=len(saved), data=saved)
    for bench in (Bench("code/code", first.stored), from_file):
        assert "has not been run" in bench.text("stage")
        bench.do("carry_on")
        bench.play()
        bench.do("reset")
        write(bench, "witness(1)  # an edit is not a request to run it")
        for task in (*EXERCISES, "real"):
            bench.set("task", task)
            bench.finish()
    assert runs == []

    later = Bench("code/code", first.stored)
    later.do("run_code")
    later.finish()
    assert (runs, later.lab.round) == ([1], 7)


def test_a_bad_file_start_again_and_the_usual_settings_lose_no_code():
    bench = edited("-=", "-= 0.5 *")
    code, words = bench.lab.text("real"), bench.text()
    bench.do("open_work", filename="a.zip", size=3, data=b"bad")
    assert "could not be opened" in bench.text("notice")
    assert bench.text() == words
    bench.do("start_again")
    assert bench.lab.text("real") != code
    bench.do("start_again")
    bench.do("restore_the_rest")
    assert bench.lab.text("real") == code
