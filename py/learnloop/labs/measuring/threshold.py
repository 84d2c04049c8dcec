"""Move the threshold, and trade misses for false alarms."""

from functools import cache

import numpy as np

from learnloop.data.places import answers
from learnloop.describe.numbers import percent, plain
from learnloop.describe.rounds import Words
from learnloop.describe.words import N_, _
from learnloop.figure.axes import BARE, Axis
from learnloop.figure.marks import Figure, Ink, Shape
from learnloop.kit.html import Child, at_hand, table
from learnloop.kit.lab import Outcome, Verdict, goal, outcome
from learnloop.kit.settings import Number
from learnloop.labs.measuring import finder
from learnloop.labs.measuring.finder import HELD_BACK
from learnloop.labs.measuring.marked import SpeechPager
from learnloop.labs.measuring.scores import (
    found_words,
    four_cells,
    score_facts,
    score_sums,
    score_words,
)
from learnloop.ml.arrays import Array
from learnloop.ml.chance import Chance
from learnloop.ml.metrics import Confusion

THRESHOLDS = (0, 1, 2, 3, 5, 10, 15, 20, 30, 40, 50, 60, 70, 80, 85, 90, 95, 98, 99, 100)  # in %
# The least precision and recall that each job needs.
MAP, COUNTS = (0.5, 0.95), (0.97, 0.5)
_LEAST, _MOST = 0.004, 0.996  # the chances at the chart's two edges


@cache
def counts_at(threshold: float) -> Confusion:
    return finder.read(HELD_BACK).table(threshold / 100)


def serves(counts: Confusion, job: tuple[float, float]) -> bool:
    return (counts.precision or 0) >= job[0] and (counts.recall or 0) >= job[1]


def _spread(chances: Array | float) -> Array:
    """Chances near 0 and 1 crowd together, so the chart uses the score that gives the chance."""
    kept = np.clip(chances, _LEAST, _MOST)
    return np.asarray(np.log(kept / (1 - kept)))


@cache
def _dots() -> tuple[list[str], Array, Array, Array]:
    """Every place word, and every other word that is on the chart, from least to most likely."""
    sentences, chances = finder.read(HELD_BACK)
    words = [word for sentence in sentences for word in sentence.words]
    places, order = answers(sentences) > 0, np.argsort(chances, kind="stable")
    shown = order[(places | (chances > _LEAST))[order]]
    heights = 0.5 * places[shown] + Chance(0).between(0.05, 0.33, len(shown))
    return [words[at] for at in shown], chances[shown], places[shown], heights


class Threshold(SpeechPager):
    needs = finder.NEEDS
    code = ("ml.metrics.confusion", "ml.metrics.Confusion")

    threshold = Number(N_("Mark a word if its chance is over (%)"), 50, 0, 100, stops=THRESHOLDS)

    @property
    def counts(self) -> Confusion:
        return counts_at(self.threshold)

    def stage(self) -> Child:
        speech = self.speech(finder.read(HELD_BACK), self.threshold / 100)
        return speech, at_hand(self.control("threshold"))

    def side(self) -> Child:
        return self.show("words", self._chart()), four_cells(self.counts), score_sums(self.counts)

    def _chart(self) -> Figure:
        ticks = tuple((float(_spread(c)), percent(c)) for c in (0.01, 0.1, 0.5, 0.9, 0.99))
        left, right = float(_spread(0)) - 0.2, float(_spread(1)) + 0.2
        chart = Figure(
            _("Words by their chance of being a place, and the threshold"),
            Axis(left, right, _("chance that the model gives the word"), ticks),
            BARE,
            height=120,
            margins=(4, 8, 42, 8),
        )
        words, chances, places, heights = _dots()
        xs, edge = _spread(chances), float(_spread(self.threshold / 100))
        marked = chances > self.threshold / 100
        chart.boxes(edge, 0, right, 1, "model", alpha=0.1, key="marked")
        chart.segments(left, 0.5, right, 0.5, "soft")
        kinds: list[tuple[Array, Ink, Shape]] = [
            (marked & places, "model", "circle"),
            (~marked & places, "mistake", "circle"),
            (marked & ~places, "mistake", "cross"),
            (~marked & ~places, "yours", "cross"),
        ]
        for these, ink, shape in kinds:
            solid = ink == "model"
            chart.dots(
                xs[these],
                heights[these],
                ink,
                shape=shape,
                size=3,
                fill="solid" if solid else "none",
                alpha=0.8,
            )
        chart.segments(edge, 0, edge, 1, "model", width=2.5, key="threshold")
        chart.text(left, 0.92, _("places"), anchor="start", shift=(4, 0), bold=True, size=12)
        chart.text(
            left,
            0.42,
            _("other words"),
            anchor="start",
            shift=(4, 0),
            bold=True,
            size=12,
        )
        for name, these in ("places", np.flatnonzero(places)), ("others", np.flatnonzero(~places)):

            def about(at: int, these: Array = these) -> str:
                said = _("“{word}”, not a place: {chance}.")
                if places[these[at]]:
                    said = _("“{word}”, a place: {chance}.")
                return said.format(word=words[these[at]], chance=percent(chances[these[at]]))

            chart.stops(name, xs[these], heights[these], about)
        return chart

    def tables(self) -> Child:
        columns = [_("Threshold"), _("Hits"), _("False alarms"), _("Misses")]
        columns += [_("Precision"), _("Recall"), _("F1")]
        shown = ("hits", "false_alarms", "misses", "precision", "recall", "f1")
        facts = {percent(at / 100): score_facts(counts_at(at)) for at in THRESHOLDS}
        rows = ([at, *(row[name] for name in shown)] for at, row in facts.items())
        return table(_("The scores at each threshold"), columns, rows)

    def describe(self) -> Words:
        return Words(found_words(self.counts), score_words(self.counts))

    def facts(self) -> dict[str, str]:
        facts = score_facts(counts_at(50))
        facts |= score_facts(counts_at(2), "low_") | score_facts(counts_at(90), "high_")
        for name, job in {"map": MAP, "counts": COUNTS}.items():
            facts[f"{name}_precision"], facts[f"{name}_recall"] = map(percent, job)
        return facts

    @outcome
    def when_lowered(self) -> Outcome | None:
        if self.threshold > 20:
            return None
        old, new = counts_at(50), self.counts
        said = _(
            "From 50% to {threshold}%, misses went from {old.misses} to {new.misses}, "
            "and false alarms from {old.false_alarms} to {new.false_alarms}."
        ).format(threshold=plain(self.threshold), old=old, new=new)
        if new.false_alarms <= old.false_alarms:
            return Outcome("both", said)
        return Outcome("misses" if new.misses < old.misses else "alarms", said)

    def _verdict(self, job: tuple[float, float], done: str) -> Verdict:
        scores = score_words(self.counts)
        if serves(self.counts, job):
            return Verdict(True, f"{scores} {done}")
        if (self.counts.recall or 0) < job[1]:
            return Verdict(False, f"{scores} {_('That misses too many places for this job.')}")
        return Verdict(False, f"{scores} {_('That is too many false alarms for this job.')}")

    @goal
    def suits_a_map(self) -> Verdict:
        return self._verdict(MAP, _("A person can cross out the false alarms."))

    @goal
    def suits_counts(self) -> Verdict:
        return self._verdict(COUNTS, _("Warn readers that the counts miss many places."))


LAB = Threshold
