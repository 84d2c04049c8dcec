"""What the code page shows of a run, and of how the code fared."""

from typing import TYPE_CHECKING

import numpy as np

from learnloop.describe.numbers import number, plain
from learnloop.describe.rounds import Words
from learnloop.describe.words import _
from learnloop.figure.marks import Figure
from learnloop.kit.html import Child, button, buttons, el, table
from learnloop.kit.lab import Verdict
from learnloop.labs.code.exercises import EXERCISES, listed
from learnloop.labs.code.mistakes import Mistake
from learnloop.labs.code.program import PARTS
from learnloop.labs.line.scene import SEEDLINGS, guesses
from learnloop.ml.arrays import Array

if TYPE_CHECKING:
    from learnloop.labs.code.lab import OwnCode

_TRAIL = 8  # earlier lines
_WEEKS = np.linspace(0.1, 2.9, 29)


def _guessed(lab: "OwnCode", weights: Array, weeks: Array) -> Array | None:
    """By the code that is running, which need not draw a straight line."""
    try:
        return (
            lab.program.guess(weights, weeks[:, None]) if lab.program else guesses(weights, weeks)
        )
    except Mistake:
        return None


def chart(lab: "OwnCode") -> Figure:
    figure = SEEDLINGS.chart(170)
    figure.aspect = None
    earlier = lab.history()[:-1]
    for record in earlier[:3] + earlier[3 :: len(earlier) // _TRAIL + 1]:
        if (
            record.weights is not None
            and (old := _guessed(lab, record.weights, _WEEKS)) is not None
        ):
            figure.line(_WEEKS, old, "model", width=1, alpha=0.25)
    training, held = lab.setup.training, lab.setup.held_back or lab.setup.training
    weeks = np.concatenate([training.inputs, held.inputs])[:, 0]
    heights, count = np.concatenate([training.answers, held.answers]), len(training.answers)
    guessed = _guessed(lab, lab.weights, weeks)
    figure.dots(weeks[:count], heights[:count], "train")
    figure.dots(weeks[count:], heights[count:], "held", size=4.5, fill="hollow")
    if (line := _guessed(lab, lab.weights, _WEEKS)) is not None:
        figure.line(_WEEKS, line, "model", width=3.5, key="model")
    whose = _("your code") if lab.program else _("the course’s code")
    figure.text(0, 11, whose, "model", anchor="start", shift=(6, 0), bold=True)

    def words(point: int) -> str:
        parts = {"x": plain(weeks[point]), "y": plain(heights[point]), "number": point + 1}
        if guessed is None:
            return _("Seedling {number}: {x} weeks, {y} cm.", **parts)
        guess, miss = number(guessed[point], 2), number(guessed[point] - heights[point], 2)
        return _(SEEDLINGS.point_words[point >= count], guess=guess, miss=miss, **parts)

    figure.stops("seedlings", weeks, heights, words)
    return figure


def describe(lab: "OwnCode") -> str:
    weights = _("The weights are {weights}.", weights=listed(lab.weights))
    if (ends := _guessed(lab, lab.weights, np.array([1.0, 2.0]))) is None:
        return weights
    heights = {"first": number(ends[0], 1), "second": number(ends[1], 1)}
    return (
        _("It guesses {first} cm at week 1 and {second} cm at week 2.", **heights) + f" {weights}"
    )


def result_words(lab: "OwnCode") -> Words:
    if lab.mistake:
        return Words(_("There is a mistake."), str(lab.mistake))
    if isinstance(lab.result, Verdict):
        return Words(_("Passed.") if lab.result.passed else _("Not yet."), lab.result.why)
    if lab.task in lab.unasked and (lab.values[f"{lab.task}_code"] or lab.task == "train"):
        return Words(
            _("This code has not been run."),
            _(
                "It came from a file or an earlier visit. Code can read and change what this "
                "site has saved, so read it first, and run it only if you trust it."
            ),
        )
    if not lab.program:
        return Words("", _("Until you run your code, the chart shows the course’s own."))
    borrowed = ", ".join(part for part in PARTS if not lab.program.wrote(part))
    rest = _("These are the course’s own: {names}.", names=borrowed) if borrowed else ""
    return Words(_("Your code ran."), rest)


def result(lab: "OwnCode") -> Child:
    headline, detail = result_words(lab)
    state = "failed" if lab.mistake else ""
    if isinstance(lab.result, Verdict) and not lab.mistake:
        state = "passed" if lab.result.passed else "failed"
    original = None
    if lab.mistake and lab.mistake.original:
        original = el("br"), el("small", _("Python says: {error}", error=lab.mistake.original))
    said = el("p", el("strong", headline), " ", detail, original, cls=f"code-result {state}")
    label, printed = _("What your code printed"), lab.printed.getvalue()
    output = el("pre", printed, cls="printed", tabindex=0, role="group", aria_label=label)
    later = [*EXERCISES][[*EXERCISES].index(lab.task) + 1 :] if state == "passed" else []
    onward = (buttons(button(_("Next exercise"), "set", name="task", value=n)) for n in later[:1])
    return said, output if printed else None, onward


def first_nudge(lab: "OwnCode") -> Child:
    """We cannot write out the sums of code that we did not write, so show what it gave."""
    with lab.trainer.first_nudge({}) as worked:
        if worked is None:
            return el("p", _("Train for one round, and its numbers will appear here."))
        rows = {
            _("Weights before"): worked.model.weights,
            _("Guesses"): worked.nudge.guesses,
            _("Loss"): worked.nudge.loss,
            _("Slope"): worked.nudge.slope,
            _("Weights after"): worked.after,
        }
        caption = _("What your code gave in round {round}", round=number(lab.round))
        return table(caption, [_("What"), _("Numbers")], [(n, listed(v)) for n, v in rows.items()])
