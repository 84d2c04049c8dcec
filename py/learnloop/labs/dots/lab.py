"""The dots lab's settings, model, edits and challenges."""

from itertools import pairwise
from typing import Any, ClassVar

import numpy as np

from learnloop.data.days import DAYS, EDGE, Day, examples
from learnloop.describe.boundary import lean
from learnloop.describe.numbers import Refusal, figure, number
from learnloop.describe.rounds import Words
from learnloop.describe.words import N_, _, ngettext
from learnloop.kit.html import Child, button, buttons, el, table
from learnloop.kit.lab import Outcome, Verdict, action, goal, outcome
from learnloop.kit.settings import Choice, Data, Number, Toggle, within
from learnloop.kit.trainer import Setup
from learnloop.kit.training import TrainingLab, step_size_setting
from learnloop.labs.dots import picture, words
from learnloop.ml.chance import Chance
from learnloop.ml.linear import Linear
from learnloop.ml.loop import Examples
from learnloop.ml.losses import log_loss
from learnloop.ml.optimizers import Descent

MOST_DOTS = 60
_ENOUGH_OF_EACH = 8


def _place(value: Any) -> float:
    return round(within(value, -EDGE, EDGE), 1)


def _clean_days(days: Any) -> tuple[Day, ...]:
    within(len(days), 1, MOST_DOTS)
    clean = tuple((_place(x), _place(y), int(k == 1), int(held == 1)) for x, y, k, held in days)
    within(sum(not held for *_rest, held in clean), 1, MOST_DOTS)
    return clean


def _clean_line(ends: Any) -> tuple[tuple[float, float], tuple[float, float]]:
    (x0, y0), (x1, y1) = ends
    return (_place(x0), _place(y0)), (_place(x1), _place(y1))


class Dots(TrainingLab):
    without = ("seed",)
    code = ("ml.loop.train", "ml.linear.Linear", "ml.losses.log_loss", "ml.optimizers.Descent")
    scores: ClassVar = {"mistakes": N_("Mistakes"), "held_mistakes": N_("Held-back mistakes")}

    step_size = step_size_setting(0.2, 0.001, 30)
    start_warmth = Number(N_("Start: warmth weight"), 0.5, -3, 3)
    start_wind = Number(N_("Start: wind weight"), -0.7, -3, 3)
    start_offset = Number(N_("Start: offset"), 0.5, -3, 3)
    editing = Toggle(N_("Let me edit the dots"), False, effect="view")
    tap = Choice(
        N_("A tap on an empty spot"),
        "circle",
        {"circle": N_("Adds a circle"), "square": N_("Adds a square"), "move": N_("Moves the dot")},
        effect="view",
    )
    days = Data(N_("The dots"), DAYS, _clean_days, effect="live")
    own_line = Data(N_("Your line"), ((-3.0, 0.0), (3.0, 0.0)), _clean_line, effect="view")

    def prepare(self) -> Setup:
        model = Linear([self.start_warmth, self.start_wind, self.start_offset])
        training, held_back = examples(self.days, False), examples(self.days, True)
        return Setup(model, log_loss, Descent(self.step_size), training, held_back)

    def score(self, setup: Setup) -> dict[str, float]:
        def mistakes(dots: Examples | None) -> int:
            return int(((setup.model.guess(dots.inputs) > 0) != dots.answers).sum()) if dots else 0

        return {"mistakes": mistakes(setup.training), "held_mistakes": mistakes(setup.held_back)}

    def watched(self) -> dict[int, str]:
        return {0: _("Warmth weight"), 1: _("Wind weight"), 2: _("Offset")}

    def stage(self) -> Child:
        return picture.key(), self.show("dots", picture.draw(self)), self._edits()

    def side(self) -> Child:
        wrong = {"wrong": self.now.scores["mistakes"], "all": len(self.setup.training.answers)}
        mistakes = _("Mistakes"), _("{wrong} of {all}", **wrong), "mistake"
        tap = self.control("tap")  # placed either way, so that it is never in the Settings panel
        losses = self.loss_readouts(mistakes), self.loss_chart(90 if self.editing else 130)
        return tap if self.editing else None, losses

    def describe(self) -> Words:
        return words.describe(self)

    def _edits(self) -> Child:
        if not self.editing:
            return None
        chosen = self.charts.chosen("dots") is not None
        edits = buttons(
            button(_("Add a dot"), "add"),
            button(_("Switch its shape"), "relabel", enabled=chosen),
            button(_("Remove it"), "remove", enabled=chosen),
        )
        keys = _("Or pick it with the arrow keys, then hold Shift.")
        how = el("small", _("Drag a dot to move it."), " ", el("span", keys, cls="for-keys"))
        return el("div", edits, how, cls="with-python")

    def tables(self) -> Child:
        columns = [_("Dot"), _("Warmth"), _("Wind"), _("Shape"), _("Used for"), _("Guess")]
        return table(_("The dots"), columns, words.dot_rows(self))

    def facts(self) -> dict[str, str]:
        counts = {name: number(count) for name, count in self.now.scores.items()}
        weights = dict(
            zip(("warmth", "wind", "offset"), (number(w, 2) for w in self.weights), strict=True)
        )
        trained, size = len(self.setup.training.answers), float(np.linalg.norm(self.weights))
        sizes = {"dots": number(trained), "held_dots": number(len(self.days) - trained)}
        moved = self.weights - self.before.weights if self.before else np.zeros(1)
        nudge = figure(float(np.linalg.norm(moved)), 2)
        return super().facts() | counts | weights | sizes | {"size": figure(size), "nudge": nudge}

    @action
    def new_start(self) -> None:
        # Each start is the seed of the next, so a link gives the same series of starts.
        start = self.start_warmth, self.start_wind, self.start_offset
        drawn = Chance(*(round(1000 * (w + 3)) for w in start)).between(-1.5, 1.5, 3).round(2)
        self.update(start_warmth=drawn[0], start_wind=drawn[1], start_offset=drawn[2])
        self.pause()

    # Editing the dots.

    def _replace(self, point: int, *days: Day) -> None:
        self.update(days=(*self.days[:point], *days, *self.days[point + 1 :]))

    def _chosen(self) -> int:
        point = self.charts.chosen("dots")
        if point is None or point >= len(self.days):
            raise Refusal(_("Choose a dot on the chart first."))
        return point

    def moved(self, series: str, point: int, x: float, y: float) -> None:
        if series == "dots":
            self._replace(point, (x, y, *self.days[point][2:]))
        else:
            self.update(own_line=[(x, y) if i == point else e for i, e in enumerate(self.own_line)])

    def tapped(self, figure: str, x: float, y: float) -> None:
        cursor = self.charts.cursor
        if figure == "dots" and cursor and cursor.series == "own":
            self.moved("own", cursor.point, x, y)
        elif figure != "dots" or not self.editing:
            super().tapped(figure, x, y)
        elif self.tap == "move":
            self.moved("dots", self._chosen(), x, y)
        else:
            self.add(x, y)

    @action
    def add(self, x: float | None = None, y: float | None = None) -> None:
        """At this spot, or else at the free spot nearest the middle."""
        if len(self.days) >= MOST_DOTS:
            raise Refusal(_("The chart holds {most} dots at most.", most=MOST_DOTS))
        if x is None or y is None:
            grid = np.mgrid[-4:4.1:0.5, -4:4.1:0.5].reshape(2, -1).T
            room = np.linalg.norm(grid[:, None] - np.array(self.days)[:, :2], axis=2).min(axis=1)
            x, y = grid[np.argmax(np.minimum(room, 0.8) - np.hypot(*grid.T) / 100)].tolist()
        self._replace(len(self.days), (x, y, int(self.tap == "square"), 0))
        self.charts.choose("dots", "dots", len(self.days) - 1)

    @action
    def relabel(self) -> None:
        x, y, kind, held = self.days[self._chosen()]
        self._replace(self._chosen(), (x, y, 1 - kind, held))
        self.after_view(self.charts.speak)

    @action
    def remove(self) -> None:
        if len(self.setup.training.answers) == 1 and not self.days[self._chosen()][3]:
            raise Refusal(_("The model needs at least one dot to train on."))
        self._replace(self._chosen())
        self.charts.cursor = None
        left = ngettext(
            "Removed. {count} dot is left.", "Removed. {count} dots are left.", len(self.days)
        )
        self.announcer.answer(left)

    # What the lesson asks.

    @outcome
    def where_it_ends(self) -> Outcome | None:
        if self.round < self.rounds:
            return None
        return Outcome(lean(self.weights), words.ending(self))

    @outcome
    def whether_it_grows(self) -> Outcome | None:
        if self.round < self.rounds:
            return None
        history = self.history()
        halfway = history[len(history) // 2 - 1]
        old, new = (
            float(np.linalg.norm(w)) for w in (halfway.weights, self.weights) if w is not None
        )
        sizes = {"old": figure(old), "round": number(halfway.round), "new": figure(new)}
        said = _("The weights had a size of {old} in round {round}, and have {new} now.", **sizes)
        if self.now.scores["mistakes"]:  # not the case that was asked about
            return Outcome("other", f"{said} {_('But it still makes mistakes.')}")
        if old < new and sizes["old"] == sizes["new"]:
            said = f"{said} {_('They still grow, too slowly for these digits to show.')}"
        return Outcome("grow" if new > old else "stop", said)

    @goal
    def no_mistakes(self) -> Verdict:
        answers = self.setup.training.answers
        if min(answers.sum(), len(answers) - answers.sum()) < _ENOUGH_OF_EACH:
            need = _("Keep at least {count} filled dots of each shape.", count=_ENOUGH_OF_EACH)
            return Verdict(False, need)
        if self.round == 0:
            return Verdict(False, _("Train the model first: press Play."))
        if self.now.scores["mistakes"]:
            return Verdict(False, words.mistakes_words(self, None))
        return Verdict(True, _("A straight line splits your filled dots, and the model found one."))

    @goal
    def loss_rises(self) -> Verdict:
        for old, new in pairwise(self.history()):
            if new.round not in self.trainer.changed and new.loss > 1.05 * old.loss:
                sizes = {"round": new.round, "old": figure(old.loss), "new": figure(new.loss)}
                why = _("In round {round} the loss rose from {old} to {new}: it overshot.", **sizes)
                return Verdict(True, why)
        return Verdict(False, _("No nudge in this run has made the training loss clearly worse."))
