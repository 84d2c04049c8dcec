"""One opening with five endings, one nudge at a time: a chance climbs to its share of the text."""

from typing import ClassVar

import numpy as np

from learnloop.data import stories
from learnloop.data.language import SetUp
from learnloop.describe.diagnosis import Diagnosis, advice
from learnloop.describe.numbers import figure, number, percent
from learnloop.describe.rounds import Words, loss_words
from learnloop.describe.tokens import chance_text
from learnloop.describe.words import N_, _
from learnloop.figure.axes import Axis
from learnloop.figure.marks import Figure
from learnloop.kit.html import Child, el
from learnloop.kit.lab import Outcome, Verdict, goal, outcome
from learnloop.kit.settings import Count
from learnloop.kit.trainer import Setup
from learnloop.kit.training import TrainingLab, rounds_setting, step_size_setting
from learnloop.labs.language.chances import chance_chart, chance_table
from learnloop.labs.language.training import LanguageLab
from learnloop.labs.next_word.story import OPENING, opening
from learnloop.ml.arrays import Array
from learnloop.ml.loop import Examples
from learnloop.ml.losses import cross_entropy
from learnloop.ml.optimizers import Descent
from learnloop.ml.sampling import next_chances
from learnloop.ml.vocabulary import window

ENDINGS = (" mat", " bed", " roof", " sofa", " piano")
_WANTED = (0.7, 0.8)


class Endings(LanguageLab):
    needs = stories.NEEDS
    nudges_a_round = 1
    pace = 12
    time_slice = TrainingLab.time_slice
    code = ("ml.loop.train", "ml.next_token.NextToken", "ml.losses.cross_entropy")
    scores: ClassVar = {"mat": N_("Chance of “mat” (%)")}

    rounds = rounds_setting(60, 1000)
    step_size = step_size_setting(0.05, 0.001, 1)
    mats = Count(N_("Lines that end in “mat”"), 1, 1, 30)

    def recipe(self) -> SetUp:
        return stories.story_set_up()

    @property
    def mat(self) -> int:
        return self.recipe().vocabulary.labels.index(ENDINGS[0])

    @property
    def share(self) -> float:
        """How much of the text ends in "mat"."""
        return self.mats / (self.mats + len(ENDINGS) - 1)

    def prepare(self) -> Setup:
        recipe = self.recipe()
        answers = recipe.vocabulary.encode(ENDINGS[0] * self.mats + "".join(ENDINGS[1:]))
        inputs = window(opening(), recipe.sizes.context).repeat(len(answers), axis=0)
        examples = Examples(inputs, np.array(answers))
        return Setup(self.first_model(), cross_entropy, Descent(self.step_size), examples)

    def score(self, setup: Setup) -> dict[str, float]:
        return {"mat": 100 * float(next_chances(self.model_of(setup), opening())[self.mat])}

    def chances(self) -> Array:
        return next_chances(self.model, opening())

    def stage(self) -> Child:
        def line(ending: str, times: int) -> Child:
            copies = el("small", _("× {times}", times=times)) if times > 1 else None
            return el("li", OPENING, el("strong", ending), " ", copies)

        lines = (line(ending, self.mats if ending == ENDINGS[0] else 1) for ending in ENDINGS)
        title = el("p", el("strong", _("All of its training text")), cls="over")
        return el("div", title, el("ul", lines, cls="lines")), self.show("climb", self._climb())

    def _climb(self) -> Figure:
        history, end = self.history(), self.end
        rounds, chances = [r.round for r in history], [r.scores["mat"] / 100 for r in history]
        ticks = tuple((share, percent(share)) for share in (0, 0.25, 0.5, 0.75, 1))
        chart = Figure(
            _("The chance of “mat”, nudge by nudge"),
            Axis(0, end, _("nudges"), whole=True),
            Axis(0, 1, _("chance of “mat”"), ticks),
            height=210,
        )
        if self.round >= self.rounds // 2:  # not before: it would give the prediction away
            chart.segments(0, self.share, end, self.share, "train", dash=(5, 4), width=1.5)
            chart.text(0, self.share, _("its share of the text"), anchor="start", shift=(4, -10))
        chart.area([0, *rounds, self.round], [0, *chances, 0], "model", alpha=0.12)
        chart.line(rounds, chances, "model", width=3)
        chart.dots(self.round, chances[-1], "model", key="now")

        def words(point: int) -> str:
            chance = chance_text(chances[point])
            return _("Nudge {round}: {chance}.", round=number(rounds[point]), chance=chance)

        chart.stops("mat", rounds, chances, words, voice="train")
        return chart

    def side(self) -> Child:
        chances, labels = self.chances(), self.recipe().vocabulary.labels
        mat = _("Chance of “mat”"), chance_text(chances[self.mat]), "model"
        bars = chance_chart(labels, chances, count=5, marked=self.mat, row=22)
        return self.loss_readouts(mat), self.show("chances", bars), self.control("mats")

    def describe(self) -> Words:
        now = chance_text(self.now.scores["mat"] / 100)
        old = chance_text(self.before.scores["mat"] / 100) if self.before else now
        if old == now:
            headline = _("The chance of “mat” is {now}.", now=now)
        else:
            headline = _("The chance of “mat” went from {old} to {now}.", old=old, now=now)
        return Words(headline, loss_words(self.before, self.now))

    def advice(self) -> Words:
        gaps = [record.scores["mat"] / 100 - self.share for record in self.history()[-5:]]
        if all(abs(gap) < 0.01 for gap in gaps):
            return Words(_("Settled."), _("The chances match the text. More rounds will not help."))
        if self.diagnosis() is Diagnosis.SETTLED and min(gaps) < -0.02 and max(gaps) > 0.02:
            return advice(Diagnosis.BOUNCING)  # The loss hides a swing that the chance shows.
        if self.diagnosis() is Diagnosis.CRAWLING and self.step_size >= self.usual["step_size"]:
            return Words(_("Learning."), _("Each nudge does little, but they add up."))
        return TrainingLab.advice(self)

    def tables(self) -> Child:
        return chance_table(self.recipe().vocabulary.labels, self.chances(), marked=self.mat)

    def facts(self) -> dict[str, str]:
        chance = float(self.chances()[self.mat])
        return super().facts() | {"mat": chance_text(chance), "surprise": figure(-np.log(chance))}

    @outcome
    def where_it_stops(self) -> Outcome | None:
        if self.round < self.rounds:
            return None
        chance = float(self.chances()[self.mat])
        said = _(
            "“mat” has a chance of {chance}. It ends {share} of the lines.",
            chance=chance_text(chance),
            share=percent(self.share),
        )
        return Outcome("all" if chance > 0.9 else "half" if chance > 0.35 else "fifth", said)

    @goal
    def three_in_four(self) -> Verdict:
        low, high = _WANTED
        last = [record.scores["mat"] / 100 for record in self.history()[-5:]]
        now = chance_text(last[-1])
        if not low <= last[-1] <= high:
            return Verdict(False, _("The chance of “mat” is {now} at this round.", now=now))
        if max(last) - min(last) > 0.02:
            return Verdict(False, _("It is {now}, but still moving. Train some more.", now=now))
        why = _("It settled at {now}, as “mat” ends {share} of your lines.")
        return Verdict(True, why.format(now=now, share=percent(self.share)))


LAB = Endings
