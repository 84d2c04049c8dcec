"""The text page: train a model on the text, see what it writes, score it and export it."""

from collections.abc import Generator, Iterator
from typing import Any, ClassVar, NamedTuple, cast

import numpy as np

from learnloop.data.copies import SHORTEST
from learnloop.data.corpus import SAMPLE
from learnloop.describe import transformer_sums  # noqa: F401 (it registers the arithmetic)
from learnloop.describe.diagnosis import Diagnosis
from learnloop.describe.numbers import figure, number, plain
from learnloop.describe.rounds import Words, loss_words
from learnloop.describe.tokens import chance_text
from learnloop.describe.words import N_, _
from learnloop.kit.html import Child, button, buttons, el
from learnloop.kit.lab import action
from learnloop.kit.run import Run
from learnloop.kit.settings import Choice, Number, Text
from learnloop.kit.slices import Slow
from learnloop.kit.trainer import Setup
from learnloop.kit.training import rounds_setting, step_size_setting
from learnloop.labs.language.chances import chance_table
from learnloop.labs.language.prompts import LONGEST
from learnloop.labs.language.samples import Samples
from learnloop.labs.language.training import commonest_offsets, settling_advice
from learnloop.labs.text import export, models, reading, samples, views
from learnloop.labs.text.samples import Sample
from learnloop.labs.text.source import TextSource
from learnloop.ml.arrays import Array
from learnloop.ml.chance import Chance
from learnloop.ml.losses import softmax
from learnloop.ml.pieces import Piece, pieces

_SAMPLES = 4
_MOST_SCORED = 12
_RELAPSE = 1.15  # times its best: a held-back loss that has clearly risen


class Written(NamedTuple):
    round: int
    lines: list[Sample]
    reply: Sample  # to the prompt


class TextLab(TextSource):
    needs = (SAMPLE, export.SCRIPT)
    wait_for_reading = (*TextSource.wait_for_reading, "score_all")
    pace: ClassVar[float] = 30
    time_slice: ClassVar[float] = 0.05
    code = (
        "ml.loop.train",
        "ml.tokenizer.merges_among",
        "ml.next_token.NextToken",
        "ml.transformer",
        "ml.attention",
    )

    kind = Choice(
        N_("Model"),
        "network",
        {"network": N_("The lesson’s model"), "transformer": N_("A small transformer")},
    )
    plan = Choice(
        N_("Length of the run"),
        "250",
        {"250": N_("Short"), "1000": N_("Long"), "5000": N_("Very long")},
        hint=N_("A big text needs a longer run. Steps shrink in the second half of a run."),
    )
    rounds = rounds_setting(250, 5000)
    step_size = step_size_setting(0.01, 0.0001, 1)
    prompt = Text(N_("Your prompt"), "The cat sat on the", LONGEST, effect="view", eager=True)
    temperature = Number(N_("Temperature"), 0.8, 0, 2, effect="view")
    head = Choice(
        N_("The transformer’s attention head"),
        "0",
        {
            "0": N_("Block 1, head 1"),
            "1": N_("Block 1, head 2"),
            "2": N_("Block 2, head 1"),
            "3": N_("Block 2, head 2"),
        },
        effect="view",
    )

    _written_from: str | None = None
    _scored: tuple[str, list[tuple[str, int, float]]] = "", []

    # The model.

    @property
    def model(self) -> models.Writer:
        return cast(models.Writer, self.setup.model)

    def prepare(self) -> Setup:
        return models.set_up(self.corpus, self.kind, self.seed, self.step_size, int(self.plan))

    def watched(self) -> dict[int, str]:
        return commonest_offsets(self, self.labels)

    def open(self, run: Run, round: int = 0) -> None:
        self._draws = self._replies = 0
        if run.settings["text"] != self._written_from:  # A sample's marks are places in its text.
            self._written_from = run.settings["text"]
            self._samples, self._reply = Samples[Sample](self), Slow[Sample](self.clock)
        super().open(run, round)

    @action
    def set(self, name: str, value: Any) -> None:
        super().set(name, value)
        if name == "plan":
            self.update(rounds=int(self.plan))
        elif name in ("prompt", "temperature"):
            self.after_view(lambda: self.announcer.answer(views.reply_words(self)))

    # What it writes.

    def prompt_pieces(self) -> list[Piece]:
        return pieces(self.corpus.tokenizer, self.prompt)

    def chances(self) -> Array:
        scores = models.next_scores(self.model, self.corpus.tokenizer.encode(self.prompt))
        return softmax(scores.astype(np.float64))

    @action
    def pause(self) -> None:
        """The samples on show stay: people pause to read them."""
        if self.playing:
            self._samples.hold()
        super().pause()

    def written(self) -> Written:
        asked = self._draws, self.temperature
        round, lines = self._samples.on_show(asked, self._writing_lines())
        replied = round if self.busy else self.round  # At rest, it agrees with the chances shown.
        wanted = self.trainer, replied, lines, self.prompt, self._replies, self.temperature
        reply = self._writing(self.prompt, Chance(self.seed, 4, replied, self._replies))
        return Written(round, lines, self._reply.latest(wanted, reply))

    def _writing_lines(self) -> Generator[None, None, list[Sample]]:
        chance, lines = Chance(self.seed, 3, self.round, self._draws), []
        for _line in range(_SAMPLES):
            lines.append((yield from self._writing("", chance)))
        return lines

    def _writing(self, prompt: str, chance: Chance) -> Generator[None, None, Sample]:
        tokens = self.corpus.tokenizer.encode(prompt)
        writer = samples.writing(self.model, self.corpus, tokens, chance, self.temperature)
        return (yield from writer)

    def _samples_aloud(self, count: int) -> str:
        lines = self.written().lines
        if samples.stray_note(lines[:count]):
            return _("What it writes is still a jumble of letters and stray bytes.")
        said = " ".join(line.text for line in lines[:count]).strip() or _("(nothing)")
        return f"{_('It writes: {line}', line=said)} {samples.copied_words(lines)}"

    @action
    def write_more(self) -> None:
        self._draws += 1
        self.after_view(lambda: self.announcer.answer(self._samples_aloud(_SAMPLES)))

    @action
    def reply(self) -> None:
        self._replies += 1
        self.after_view(lambda: self.announcer.answer(views.reply_words(self)))

    # Scores and exports.

    @property
    def scored(self) -> list[tuple[str, int, float]]:
        """Losses on all the held-back text. With other tokens they could not be compared."""
        return self._scored[1] if self._scored[0] == self.text else []

    @action
    def score_all(self) -> None:
        def job() -> Iterator[float]:
            loss = yield from models.whole_loss(self.model, self.corpus.held_back)
            row = self.declared["kind"].say(self.kind), self.round, loss
            self._scored = self.text, [*self.scored, row][-_MOST_SCORED:]
            self.job = None
            said = _("The loss on all the held-back text is {loss}.", loss=figure(loss))
            self.announcer.answer(said)

        self.playing = False
        self.start_job(_("Scoring all the held-back text"), job())

    def exports(self) -> Child:
        what = _(
            "Or take the model with you: its weights, its tokenizer, and a short Python script "
            "that gives the same chances. A model can repeat its text, so share it with care."
        )
        return el("p", what), buttons(button(_("Download the model and script"), "export"))

    @action
    def export(self) -> None:
        data = export.exported(self.kind, self.model, self.corpus.tokenizer)
        self.page.frame.download = "my-language-model.zip", data

    # The view.

    def lead(self) -> Child:
        return super().lead(), views.choosing(self)

    def stage(self) -> Child:
        return views.writing(self)

    def side(self) -> Child:
        count = _("Weights"), number(len(self.weights)), "text"
        return self.loss_readouts(count), self.loss_chart(120)

    def tools(self) -> Child:
        return views.prompting(self)

    def tables(self) -> Child:
        return chance_table(self.labels, self.chances())

    def panels(self) -> dict[str, tuple[str, str]]:
        own = {"tokens": (_("Tokenizer"), "tokens_panel"), "held": (_("Held back"), "held_panel")}
        return own | super().panels()

    def tokens_panel(self) -> Child:
        return views.tokens_panel(self)

    def held_panel(self) -> Child:
        return views.held_back_panel(self)

    def describe(self) -> Words:
        if self.round == 0:
            headline = _("All {count} tokens have about the same chance.", count=len(self.labels))
        else:
            typical = chance_text(float(np.exp(-(self.now.held_loss or 0))))
            headline = _("A held-back token typically gets a chance of {chance}.", chance=typical)
        return Words(headline, loss_words(self.before, self.now))

    def spoken(self) -> Words:
        headline, detail = self.describe()
        return Words(headline, f"{detail} {self._samples_aloud(1)}")

    def diagnosis(self) -> Diagnosis:
        """Small batches always wobble, and on a short text the wobble can hide overfitting."""
        found = super().diagnosis()
        if found is not Diagnosis.BOUNCING or self.step_size > self.usual["step_size"]:
            return found
        best = min(self.history(), key=lambda record: record.held_loss or 0)
        worse = (self.now.held_loss or 0) > _RELAPSE * (best.held_loss or 0)
        return Diagnosis.OVERFITTING if worse and self.now.loss < best.loss else Diagnosis.LEARNING

    def advice(self) -> Words:
        planned = int(self.plan) * models.NUDGES_A_ROUND
        return (
            settling_advice(self, self.round * models.NUDGES_A_ROUND, planned) or super().advice()
        )

    def facts(self) -> dict[str, str]:
        return super().facts() | {
            "most_mb": plain(reading.MOST_BYTES / 1e6),
            "fewest": number(reading.FEWEST),
            "plenty": number(reading.PLENTY),
            "looks_back": number(models.LOOKS_BACK),
            "stretch": number(models.STRETCH),
            "shortest_copy": number(SHORTEST),
        }
