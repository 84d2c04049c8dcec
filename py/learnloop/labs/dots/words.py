"""The dots lab in words."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from learnloop.data.days import EDGE
from learnloop.describe.boundary import line_words
from learnloop.describe.numbers import number, percent
from learnloop.describe.rounds import Record, Words, loss_words
from learnloop.describe.words import N_, _, ngettext
from learnloop.ml.losses import squash

if TYPE_CHECKING:
    from learnloop.labs.dots.lab import Dots

_DOTS = {  # by shape, and whether it is held back
    (0, 0): N_("Dot {number} of {all}: a circle at warmth {x}, wind {y}."),
    (1, 0): N_("Dot {number} of {all}: a square at warmth {x}, wind {y}."),
    (0, 1): N_("Dot {number} of {all}: a held-back circle at warmth {x}, wind {y}."),
    (1, 1): N_("Dot {number} of {all}: a held-back square at warmth {x}, wind {y}."),
}


def mistakes_words(lab: "Dots", before: Record | None) -> str:
    wrong, dots = int(lab.now.scores["mistakes"]), len(lab.setup.training.answers)
    if before is None:
        return ngettext(
            "{count} of {all} filled dots is on the wrong side.",
            "{count} of {all} filled dots are on the wrong side.",
            wrong,
            all=dots,
        )
    sizes = {"all": dots, "before": before.scores["mistakes"]}
    if wrong < sizes["before"]:
        return ngettext(
            "{count} of {all} filled dots is on the wrong side, down from {before}.",
            "{count} of {all} filled dots are on the wrong side, down from {before}.",
            wrong,
            **sizes,
        )
    if wrong > sizes["before"]:
        return ngettext(
            "{count} of {all} filled dots is on the wrong side, up from {before}.",
            "{count} of {all} filled dots are on the wrong side, up from {before}.",
            wrong,
            **sizes,
        )
    return ngettext(
        "{count} of {all} filled dots is on the wrong side, as before.",
        "{count} of {all} filled dots are on the wrong side, as before.",
        wrong,
        **sizes,
    )


def _held_back_words(lab: "Dots") -> str:
    sizes = {"wrong": lab.now.scores["held_mistakes"], "all": sum(day[3] for day in lab.days)}
    if not sizes["all"]:
        return ""
    if lab.before is None:
        return _("Held-back mistakes: {wrong} of {all}.", **sizes)
    before = lab.before.scores["held_mistakes"]
    if before == sizes["wrong"]:
        return _("Held-back mistakes: still {wrong} of {all}.", **sizes)
    return _(
        "Held-back mistakes: {wrong} of {all}, against {before} before.", before=before, **sizes
    )


def describe(lab: "Dots") -> Words:
    weights, before = lab.weights, lab.before
    headline = mistakes_words(lab, before)
    if before and np.linalg.norm(weights - before.weights) < 0.03 * np.linalg.norm(weights):
        headline = f"{headline} {_('Little changed.')}"
    warmth, wind, offset = (number(weight, 2) for weight in weights)
    numbers = _("Weights: warmth {a}, wind {b}, offset {c}.", a=warmth, b=wind, c=offset)
    details = line_words(weights, EDGE), loss_words(before, lab.now), _held_back_words(lab), numbers
    return Words(headline, " ".join(filter(None, details)))


def ending(lab: "Dots") -> str:
    said = line_words(lab.weights, EDGE)
    if lab.prediction != "own":
        return said
    (x0, y0), (x1, y1) = lab.own_line
    inputs = lab.setup.training.inputs
    yours = (inputs - (x0, y0)).dot([y0 - y1, x1 - x0]) > 0
    same = int((yours == (lab.setup.model.guess(inputs) > 0)).sum())
    sizes = {"same": max(same, len(inputs) - same), "all": len(inputs)}
    return f"{said} {_('Your line splits {same} of the {all} filled dots the same way.', **sizes)}"


def _guess(lab: "Dots", point: int) -> str:
    x, y, kind, _held = lab.days[point]
    score = lab.setup.model.guess(np.array([[x, y]]))
    chance = percent(float(squash(score)[0]))
    if (score[0] > 0) == kind:
        return _("Correct side; chance of a storm {chance}.", chance=chance)
    return _("Wrong side; chance of a storm {chance}.", chance=chance)


def dot_words(lab: "Dots", point: int) -> str:
    x, y, kind, held = lab.days[point]
    where = {"number": point + 1, "all": len(lab.days), "x": number(x, 1), "y": number(y, 1)}
    return f"{_(_DOTS[kind, held], **where)} {_guess(lab, point)}"


def dot_rows(lab: "Dots") -> Iterator[list[str]]:
    for point, (x, y, kind, held) in enumerate(lab.days):
        shape, use = _("square") if kind else _("circle"), _("held back") if held else _("training")
        yield [number(point + 1), number(x, 1), number(y, 1), shape, use, _guess(lab, point)]
