"""A model that should tell squares from circles, and finds something easier to go by."""

from functools import lru_cache
from typing import ClassVar, NamedTuple

import numpy as np

from learnloop.data import pictures
from learnloop.data.bias_trials import (
    HELD_BACK,
    HELD_BACK_PICTURES,
    TRAINING,
    sorted_right,
    train_sorter,
)
from learnloop.data.pictures import SIDE, Kind
from learnloop.describe.numbers import number, percent
from learnloop.describe.rounds import Words
from learnloop.describe.words import N_, _, ngettext
from learnloop.figure.marks import Figure
from learnloop.kit.html import Child, el, table
from learnloop.kit.lab import Outcome, Verdict, goal, outcome
from learnloop.kit.settings import Count
from learnloop.labs.bias.asking import Asking, seed_setting
from learnloop.labs.bias.gallery import answer, in_words, tray
from learnloop.ml.arrays import Array
from learnloop.ml.linear import Linear

GOOD_ENOUGH = 18  # right, of each kind's held-back pictures
BUDGET = 16  # training pictures, in the challenge
_ZONES = (
    N_("Its weights are largest inside the shape, which shows only its colour."),
    N_("Its weights are largest along the outline, where squares and circles differ."),
    N_("Its weights are largest in the background, away from the shape."),
)


def pile(label: str, count: int) -> Count:
    """How many training pictures there are of one kind."""
    return Count(label, count, 0, 20)


class Sorted(NamedTuple):
    model: Linear
    right: dict[Kind, int]


@lru_cache(maxsize=8)
def _sort(counts: tuple[tuple[Kind, int], ...], seed: int) -> Sorted:
    model = train_sorter(dict(counts), seed)
    return Sorted(model, {kind: sorted_right(model, kind, seed) for kind, _count in counts})


def _pixel_weights(model: Linear) -> Array:
    """The size of each pixel's three weights, taken together: (rows, columns)."""
    sizes: Array = np.sqrt((model.weights[:-1].reshape(SIDE, SIDE, 3) ** 2).sum(axis=2))
    return sizes


def _largest_zone(model: Linear) -> str:
    sizes = _pixel_weights(model)
    return _(_ZONES[int(np.argmax([sizes[zone].mean() for zone in pictures.zones()]))])


class Shortcut(Asking):
    layout = "wide"
    code = ("ml.logistic.fit_logistic", "ml.loop.train", "ml.linear.Linear")
    piles: ClassVar[dict[str, Kind]]  # each `pile` setting, and its kind of picture
    puzzle: ClassVar[str]  # the pile that the prediction asks about

    seed = seed_setting()

    @property
    def sorted(self) -> Sorted:
        return _sort(tuple((kind, self.values[n]) for n, kind in self.piles.items()), self.seed)

    @property
    def total(self) -> int:
        return sum(self.values[name] for name in self.piles)

    def _label(self, name: str) -> str:
        return _(self.declared[name].label)

    def stage(self) -> Child:
        return el("div", map(self._card, self.piles), cls="piles")

    def _card(self, name: str) -> Child:
        kind, count = self.piles[name], self.values[name]
        label = ngettext(
            "{count} training picture: {kind}",
            "{count} training pictures, each {kind}",
            count,
            kind=in_words(kind),
        )
        training = pictures.album({kind: count}, self.seed, TRAINING).inputs
        new = pictures.album({kind: 1}, self.seed, HELD_BACK).inputs
        model, right = self.sorted
        said: Child = el("span", _("Not tested yet"))
        result = None
        if self.asked:
            guess = answer(model.guess(new)[0])
            sizes = {"right": right[kind], "all": HELD_BACK_PICTURES}
            result = "right" if right[kind] >= GOOD_ENOUGH else "wrong"
            said = (
                el("span", _("It says “{answer}”.", answer=guess)),
                el("strong", _("{right} of {all} right", **sizes)),
            )
        control = self.control(name)  # it names the pile, except where it is hidden
        sample = tray(_("A held-back picture: {kind}", kind=in_words(kind)), new, 1, 1, 60)
        return el(
            "div",
            el("div", control, el("strong", self._label(name), cls=control and "without-python")),
            el(
                "div",
                el("small", _("To train on")),
                self.show(name, tray(label, training, 5, 4, 128)),
            ),
            el(
                "div",
                self.show(f"new-{name}", sample),
                el("p", el("small", _("Held back")), said),
                data_test=result or "",
            ),
        )

    def side(self) -> Child:
        ask = self.ask_button(_("Test it on new pictures"))
        if not self.asked:
            return el("div", ask, cls="weight-map at-hand")
        model = self.sorted.model
        sizes = _pixel_weights(model)
        label = f"{_('A map of the model’s weights.')} {_largest_zone(model) * bool(self.total)}"
        chart = Figure(label, height=104, aspect=1, margins=(1, 1, 1, 1))
        shade = sizes / max(sizes.max(), 1e-9)
        chart.field(shade, inks=("model", "model"), alpha=1, smooth=False)
        chart.boxes(0, 0, 1, 1, "soft", alpha=0, outline=1)
        key = el("p", _("What it goes by: the stronger a pixel’s shade, the larger its weights."))
        return el("div", ask, self.show("weights", chart), key, cls="weight-map")

    def describe(self) -> Words:
        if not self.total:
            return Words(_("It has no pictures to learn from."), _("Every weight is still zero."))
        model, right = self.sorted
        if not self.asked:
            trained = ngettext(
                "The model has trained on {count} picture.",
                "The model has trained on {count} pictures.",
                self.total,
            )
            piles = (
                ngettext(
                    "{count} shows {kind}.",
                    "{count} show {kind}.",
                    self.values[name],
                    kind=in_words(kind),
                )
                for name, kind in self.piles.items()
                if self.values[name]
            )
            return Words(trained, " ".join(piles))
        scores = " ".join(
            _("{kind}: {right} right.", kind=self._label(name), right=right[kind])
            for name, kind in self.piles.items()
        )
        failing = sum(count < GOOD_ENOUGH for count in right.values())
        headline = _("It fails on {count} of the 4 kinds.", count=failing)
        tested = _("Each is tested on {count} held-back pictures.", count=HELD_BACK_PICTURES)
        return Words(
            headline if failing else _("It does well on all 4 kinds."),
            f"{tested} {scores} {_largest_zone(model)}",
        )

    def tables(self) -> Child:
        rows = (
            [
                in_words(kind),
                number(self.values[name]),
                number(self.sorted.right[kind]) if self.asked else _("Not tested yet"),
            ]
            for name, kind in self.piles.items()
        )
        right = _("Right, of {count} held back", count=HELD_BACK_PICTURES)
        return table(_("The pictures"), [_("Picture"), _("Trained on"), right], rows)

    def facts(self) -> dict[str, str]:
        right = self.sorted.right
        seen = [right[kind] for name, kind in self.piles.items() if self.values[name]]
        return {name: number(right[kind]) for name, kind in self.piles.items()} | {
            "each": number(HELD_BACK_PICTURES),
            "seen": percent(sum(seen) / (HELD_BACK_PICTURES * max(len(seen), 1))),
            "budget": number(BUDGET),
            "enough": number(GOOD_ENOUGH),
        }

    @outcome
    def what_it_says(self) -> Outcome | None:
        """About the lesson's own pictures, so that a repair does not rewrite what happened."""
        if not self.asked:
            return None
        first = tuple((kind, self.usual[name]) for name, kind in self.piles.items())
        kind = self.piles[self.puzzle]
        circles = _sort(first, self.usual["seed"]).right[kind]
        squares = HELD_BACK_PICTURES - circles
        sizes = {"squares": squares, "all": HELD_BACK_PICTURES}
        said = _("The first model said “square” for {squares} of {all} such circles.", **sizes)
        came_true = "circle" if circles >= GOOD_ENOUGH else "mixed"
        return Outcome("square" if squares >= GOOD_ENOUGH else came_true, said)

    @goal
    def repaired(self) -> Verdict:
        if not self.asked:
            return Verdict(False, _("Test the model on new pictures first."))
        right = self.sorted.right
        worst = min(self.piles, key=lambda name: right[self.piles[name]])
        sizes = {"right": right[self.piles[worst]], "all": HELD_BACK_PICTURES, "total": self.total}
        if sizes["right"] < GOOD_ENOUGH:
            why = _("{kind}: only {right} of {all} are right.", kind=self._label(worst), **sizes)
            return Verdict(False, why)
        if self.total > BUDGET:
            why = _(
                "It works, but with {total} pictures. Use {most} or fewer.", most=BUDGET, **sizes
            )
            return Verdict(False, why)
        why = _("{total} well-chosen pictures were enough for all four kinds.", **sizes)
        return Verdict(True, why)
