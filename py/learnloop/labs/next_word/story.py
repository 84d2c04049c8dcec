"""The story model, trained from random weights, against a table of counts."""

from functools import cache
from typing import ClassVar

from learnloop.data import stories
from learnloop.data.language import SetUp, fixed_sample, loss_on
from learnloop.describe.numbers import figure, number
from learnloop.describe.rounds import Words, loss_words
from learnloop.describe.tokens import chance_text, chances_words, quoted
from learnloop.describe.words import N_, _
from learnloop.figure.losses import loss_chart
from learnloop.kit.html import Child, el, table
from learnloop.kit.lab import Outcome, outcome
from learnloop.kit.run import Run
from learnloop.kit.trainer import Setup
from learnloop.labs.language.chances import chance_chart, chance_table
from learnloop.labs.language.chips import chip, chips
from learnloop.labs.language.training import MEASURED
from learnloop.labs.language.writing import WritingLab
from learnloop.ml.arrays import Array
from learnloop.ml.bigram import Bigram
from learnloop.ml.losses import cross_entropy
from learnloop.ml.sampling import next_chances
from learnloop.ml.vocabulary import window

OPENING = "The cat sat on the"
_KEPT = (0, 10, 30)  # rounds from which a sample stays on show
_SAMPLES = 3
_JUDGED = 100  # samples


@cache
def opening() -> list[int]:
    return stories.story_set_up().vocabulary.encode(OPENING)


@cache
def hidden_token() -> int:
    """What comes next in the first held-back sentence with this opening."""
    recipe = stories.story_set_up()
    inputs, answers = recipe.held_back
    return int(answers[(inputs == window(opening(), recipe.sizes.context)).all(axis=1)][0])


@cache
def table_loss(count: int | None = MEASURED) -> float:
    """The loss of a table of counts, on the held-back examples that the chart uses, or on all."""
    recipe = stories.story_set_up()
    inputs, answers = fixed_sample(recipe.held_back, count) if count else recipe.held_back
    return cross_entropy(Bigram(recipe.training, recipe.sizes.tokens).guess(inputs), answers)[0]


class Story(WritingLab):
    needs = stories.NEEDS
    scores: ClassVar = {"hidden": N_("Chance of the hidden word (%)")}

    def recipe(self) -> SetUp:
        return stories.story_set_up()

    def open(self, run: Run, round: int = 0) -> None:
        self._kept: dict[int, str] = {}
        super().open(run, round)

    def score(self, setup: Setup) -> dict[str, float]:
        model, round = self.model_of(setup), setup.optimizer.memory.nudges // self.nudges_a_round
        if round in _KEPT:
            self._kept[round] = self.write(model, 1, round, 0, most=8)[0]
        return {"hidden": 100 * float(next_chances(model, opening())[hidden_token()])}

    def chances(self) -> Array:
        return next_chances(self.model, opening())

    def guessed(self) -> int | None:
        """The token of the learner's guess at the hidden word."""
        labels, guess = self.recipe().vocabulary.labels, f" {self.prediction}"
        return labels.index(guess) if guess in labels else None

    def earlier(self) -> list[tuple[str, str]]:
        return [(number(round), self._kept[round]) for round in _KEPT if round < self.round]

    def stage(self) -> Child:
        labels = self.recipe().vocabulary.labels
        shown = chip(labels[hidden_token()], ink="held", cls="gap")
        gap = shown if self.round >= self.rounds else chip("?", cls="gap")
        row = chips(_("The sentence so far"), (chip(labels[token]) for token in opening()), gap)
        bars = chance_chart(
            labels, self.chances(), count=5, marked=self.guessed(), ink="yours", row=20
        )
        round, lines = self.samples(_SAMPLES)
        now = el("ul", (el("li", line or _("(nothing)")) for line in lines), cls="sayings")
        return row, self.show("chances", bars), el("div", self.samples_heading(round), now)

    def side(self) -> Child:
        changed = [round for round in self.trainer.changed if round <= self.round]
        pinned = self.pinned.history if self.pinned else []
        chart = loss_chart(self.history(), self.end, changed, pinned, 150)
        level = table_loss()
        chart.segments(0, level, chart.x.high, level, "soft", dash=(1, 4), width=1.5)
        chart.text(chart.x.high, level, _("table of counts"), "soft", anchor="end", shift=(0, -10))
        rival = _("Table’s loss"), figure(level), "yours"
        return self.loss_readouts(rival), self.show("loss", chart)

    def tools(self) -> Child:
        def kept(round: str, line: str) -> Child:
            return el("li", el("small", _("Round {round}", round=round)), line or _("(nothing)"))

        rows = [kept(*each) for each in self.earlier()]
        return (
            el("ul", rows, cls="earlier", aria_label=_("What it wrote earlier")) if rows else None
        )

    def describe(self) -> Words:
        held = self.now.held_loss or 0
        if self.round == 0:
            count = number(self.recipe().sizes.tokens)
            headline = _("All {count} tokens have about the same chance.", count=count)
        elif held < table_loss():
            headline = _("Held-back loss {loss}, better than the table.", loss=figure(held))
        else:
            headline = _("Held-back loss {loss}, worse than the table.", loss=figure(held))
        top = chances_words(self.recipe().vocabulary.labels, self.chances(), 2)
        return Words(
            headline, f"{loss_words(self.before, self.now._replace(held_loss=None))} {top}"
        )

    def spoken(self) -> Words:
        headline, detail = self.describe()
        return Words(headline, f"{detail} {self.first_sample(_SAMPLES)}")

    def tables(self) -> Child:
        labels = self.recipe().vocabulary.labels
        earlier = table(_("What it wrote earlier"), [_("Round"), _("Sample")], self.earlier())
        chances = chance_table(labels, self.chances(), marked=self.guessed())
        return chances, earlier if self.earlier() else None

    def facts(self) -> dict[str, str]:
        recipe, lines = self.recipe(), self.write(self.model, _JUDGED)
        fitting = list(filter(stories.well_formed, lines))
        seen = set(stories.lines().training)
        return super().facts() | {
            "even": chance_text(1 / recipe.sizes.tokens),
            "hidden_chance": chance_text(self.chances()[hidden_token()]),
            "sentences": number(len(seen)),
            "held_sentences": number(len(stories.lines().held_back)),
            "measured": number(MEASURED),
            "rough_loss": figure(self.now.held_loss or 0, 1),
            "table_loss": figure(table_loss()),
            "whole_table_loss": figure(table_loss(None)),
            "whole_held_loss": figure(loss_on(self.model, recipe.held_back)),
            "judged": number(_JUDGED),
            "fitting": number(len(fitting)),
            "new": number(sum(line not in seen for line in fitting)),
        }

    @outcome
    def hidden_word(self) -> Outcome | None:
        if self.round < self.rounds:
            return None
        label = self.recipe().vocabulary.labels[hidden_token()]
        said = _(
            "The hidden word was {word}. The model gives it {chance}.",
            word=quoted(label),
            chance=chance_text(self.chances()[hidden_token()]),
        )
        return Outcome(label.strip(), said)


LAB = Story
