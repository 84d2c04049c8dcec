"""Train the place finder, beside a marker that never marks and a rule about capitals."""

from dataclasses import replace
from functools import cache
from typing import ClassVar

from learnloop.data.places import answers, capital_rule, labelled
from learnloop.describe.numbers import number, percent
from learnloop.describe.rounds import Words, loss_words
from learnloop.describe.words import N_, _
from learnloop.kit.html import Child, el, table
from learnloop.kit.lab import Outcome, outcome
from learnloop.kit.settings import Count
from learnloop.kit.trainer import Setup
from learnloop.kit.training import TrainingLab, rounds_setting, step_size_setting
from learnloop.labs.measuring import clue_sums, finder  # noqa: F401 (it registers the sums)
from learnloop.labs.measuring.finder import HELD_BACK, Reading
from learnloop.labs.measuring.marked import SpeechPager
from learnloop.labs.measuring.scores import bar, found_words, score_facts
from learnloop.ml.losses import squash
from learnloop.ml.metrics import Confusion, confusion


@cache
def rivals() -> tuple[Confusion, Confusion]:
    """On the held-back speech: never marking, and the capital rule."""
    places = answers(speech := labelled(HELD_BACK))
    return confusion(places * 0, places), confusion(capital_rule(speech), places)


class Training(SpeechPager, TrainingLab):
    without = ("seed",)
    needs = finder.NEEDS
    code = ("data.word_clues.clues", "ml.clues.Clues", "ml.loop.train")
    scores: ClassVar = {
        "hits": N_("Hits"),
        "false_alarms": N_("False alarms"),
        "misses": N_("Misses"),
    }

    step_size = step_size_setting(finder.STEP_SIZE, 0.001, 3)
    rounds = rounds_setting(finder.ROUNDS, 100)
    shuffle = Count(N_("Number of the shuffle"), 0, 0, 9999)

    def prepare(self) -> Setup:
        speeches = finder.speeches()
        setup = finder.untrained(speeches.training, self.shuffle, self.step_size)
        return replace(setup, held_back=speeches.held_back)

    def watched(self) -> dict[int, str]:
        speeches = finder.speeches()
        return {
            speeches.no_capital: _("No capital"),
            speeches.capital: _("A capital in mid-sentence"),
            len(self.weights) - 1: _("Offset"),
        }

    @staticmethod
    def _reading(setup: Setup) -> Reading:
        scores = setup.model.guess(finder.examples(HELD_BACK).inputs)
        return Reading(labelled(HELD_BACK), squash(scores))

    def score(self, setup: Setup) -> dict[str, float]:
        return dict(self._reading(setup).table()._asdict())

    @property
    def counts(self) -> Confusion:
        return Confusion(*map(int, self.now.scores.values()))

    def stage(self) -> Child:
        return self.speech(self._reading(self.setup))

    def side(self) -> Child:
        def row(name: str, counts: Confusion) -> tuple[Child, ...]:
            accuracy = bar(counts.accuracy, 1) if self.round else "?"
            found = _("{hits} of {all}", hits=counts.hits, all=counts.hits + counts.misses)
            return name, accuracy, found, number(counts.false_alarms)

        never, rule = rivals()
        rows = (
            row(_("Never mark"), never),
            row(_("Mark capitals"), rule),
            row(_("The model"), self.counts),
        )
        columns = [_("Marker"), _("Accuracy"), _("Places found"), _("False alarms")]
        markers = el("div", table(_("On the whole held-back speech"), columns, rows), cls="tally")
        return markers, el("div", self.loss_readouts(), self.loss_chart(80), cls="loss-beside")

    def describe(self) -> Words:
        if self.round == 0:
            return Words(
                _("It marks nothing yet."),
                _("Train it to mark the places, and to reveal each accuracy."),
            )
        accuracy = _("Its accuracy is {accuracy}.", **score_facts(self.counts))
        return Words(found_words(self.counts), f"{accuracy} {loss_words(self.before, self.now)}")

    def facts(self) -> dict[str, str]:
        never, rule = rivals()
        sizes = {
            "words": number(never.total),
            "places": number(never.misses),
            "place_share": percent(never.misses / never.total, 1),
            "training_words": number(len(self.setup.training.answers)),
        }
        markers = score_facts(never, "never_") | score_facts(rule, "rule_")
        return super().facts() | sizes | markers | score_facts(self.counts)

    @outcome
    def accuracy_of_never(self) -> Outcome | None:
        if self.round == 0:
            return None
        accuracy = rivals()[0].accuracy or 0
        said = _("Never marking scores {never_accuracy}, and finds no places.", **self.facts())
        return Outcome("high" if accuracy > 0.75 else "half" if accuracy > 0.25 else "low", said)


LAB = Training
