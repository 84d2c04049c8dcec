"""A model trained on the learner's own mix of four voices."""

from collections import Counter
from collections.abc import Generator
from functools import cache, cached_property, lru_cache, partial
from typing import NamedTuple

from learnloop.data import stories
from learnloop.data.language import SetUp, fixed_sample, loss_on
from learnloop.describe.diagnosis import Diagnosis
from learnloop.describe.numbers import figure, number, percent
from learnloop.describe.rounds import Words
from learnloop.describe.words import N_, _
from learnloop.figure.axes import Axis, round_up
from learnloop.figure.bars import Bar, bar_chart
from learnloop.figure.marks import Figure
from learnloop.kit.html import Child, el, table
from learnloop.kit.lab import Outcome, Verdict, goal, outcome
from learnloop.kit.settings import Choice, Count, Values
from learnloop.kit.slices import Slow
from learnloop.kit.training import rounds_setting
from learnloop.labs.language.writing import WritingLab
from learnloop.labs.whose_text.voices import BLOCKED, INKS, NAMES, passes
from learnloop.ml.loop import Examples

_SAMPLES = 4
_HEARD = 40  # samples, when voices are counted
_MEASURE_GAP = 8  # rounds
_MEASURED = 192  # held-back tokens of each voice


@lru_cache(maxsize=4)
def _recipe(parts: tuple[int, ...], filter: str) -> SetUp:
    keep = partial(passes, BLOCKED[filter]) if BLOCKED[filter] else None
    return stories.mix_set_up(dict(zip(NAMES, parts, strict=True)), keep)


@cache
def _held_back(voice: str) -> Examples:
    return fixed_sample(stories.held_back_examples(voice), _MEASURED)


class Measured(NamedTuple):
    round: int
    losses: dict[str, float]


class Mix(WritingLab):
    needs = stories.NEEDS
    controls = tuple(NAMES)

    rounds = rounds_setting(120, 1000)
    storyteller = Count(NAMES["storyteller"], 1, 0, 10)
    cook = Count(NAMES["cook"], 1, 0, 10)
    pirate = Count(NAMES["pirate"], 8, 0, 10)
    commentator = Count(NAMES["commentator"], 0, 0, 10)
    filter = Choice(
        N_("Filter"),
        "none",
        {"none": N_("Off"), "violent": N_("Violent words"), "dialect": N_("Non-standard English")},
    )

    last_mix: dict[str, float] | None = None  # the losses at the end of the run before

    def parts(self) -> tuple[int, ...]:
        """With nothing chosen, equal parts."""
        parts = tuple(self.values[voice] for voice in NAMES)
        return parts if any(parts) else (1,) * len(parts)

    def shares(self) -> dict[str, float]:
        parts = self.parts()
        return {voice: part / sum(parts) for voice, part in zip(NAMES, parts, strict=True)}

    def recipe(self) -> SetUp:
        return _recipe(self.parts(), self.filter)

    def _apply(self, values: Values) -> None:
        if values.keys() & {*NAMES, "filter"} and self.round >= self.rounds:
            self.last_mix = self.losses()
        super()._apply(values)

    @cached_property
    def _measured(self) -> Slow[Measured]:
        return Slow(self.clock)

    @cached_property
    def _heard(self) -> Slow[Counter[str | None]]:
        return Slow(self.clock)

    def losses(self) -> dict[str, float]:
        """During Play they are measured only now and then, to leave the time for training."""
        last = self._measured.value
        if last and self.playing and 0 <= self.round - last.round < _MEASURE_GAP:
            return last.losses

        def measuring() -> Generator[None, None, Measured]:
            losses = {}
            for voice in NAMES:
                losses[voice] = loss_on(self.model, _held_back(voice))
                yield
            return Measured(self.round, losses)

        return self._measured.latest(self.now, measuring()).losses

    def heard(self) -> Counter[str | None]:
        """How many of some samples are in each voice."""
        return self._heard.latest(self.now, self._hearing())

    def _hearing(self) -> Generator[None, None, Counter[str | None]]:
        return Counter(map(stories.voice_of, (yield from self.writing(self.model, _HEARD))))

    def stage(self) -> Child:
        round, lines = self.samples(_SAMPLES)

        def sample(line: str) -> Child:
            voice = stories.voice_of(line) if round else None
            tag = el("small", _(NAMES[voice]) if voice else _("No clear voice"))
            return el("li", tag, el("span", line or _("(nothing)")), data_ink=INKS.get(voice or ""))

        samples = el("ul", map(sample, lines), cls="sayings tagged")
        return self.show("mix", self._mix_chart()), el("div", self.samples_heading(round), samples)

    def _mix_chart(self) -> Figure:
        shares = self.shares().items()
        bars = [Bar(_(NAMES[voice]), share, percent(share), INKS[voice]) for voice, share in shares]
        axis = Axis(0, 1, _("share of the training text"), ticks=0)
        return bar_chart(_("The mix"), bars, axis, row=24)

    def _loss_chart(self) -> Figure:
        losses, last = self.losses(), self.last_mix or {}
        bars = [
            Bar(_(NAMES[voice]), loss, figure(loss), INKS[voice], said=self._loss_words(voice))
            for voice, loss in losses.items()
        ]
        top = round_up(max(8, *losses.values(), *last.values()))
        axis = Axis(0, top, _("held-back loss (lower is better)"), ticks=4)
        if last:
            bars = [
                bar._replace(shown=_("{now} (was {old})", now=bar.shown, old=figure(old)))
                for bar, old in zip(bars, last.values(), strict=True)
            ]
        chart = bar_chart(_("Held-back loss for each source"), bars, axis, row=30)
        chart.margins = (4, 108 if last else 46, *chart.margins[2:])
        return chart

    def _loss_words(self, voice: str) -> str:
        now = {"name": _(NAMES[voice]), "loss": figure(self.losses()[voice])}
        if self.last_mix:
            old = figure(self.last_mix[voice])
            return _("{name}: loss {loss}, and {old} with the last mix.", old=old, **now)
        return _("{name}: loss {loss}.", **now)

    def side(self) -> Child:
        return self.loss_readouts(), self.show("voices", self._loss_chart())

    def describe(self) -> Words:
        mix = ", ".join(f"{_(NAMES[v])} {percent(share)}" for v, share in self.shares().items())
        detail = _("The mix is: {mix}.", mix=mix)
        if not any(self.values[voice] for voice in NAMES):
            detail = _("Every slider is at 0, so the model gets equal parts.")
        if self.round == 0:
            return Words(_("The model has no voice yet."), detail)
        losses = self.losses()
        best, worst = (pick(losses, key=losses.__getitem__) for pick in (min, max))
        headline = _(
            "Best at {best}, with a loss of {low}. Worst at {worst}, with {high}.",
            best=_(NAMES[best]),
            low=figure(losses[best]),
            worst=_(NAMES[worst]),
            high=figure(losses[worst]),
        )
        return Words(headline, detail)

    def advice(self) -> Words:
        missing = [_(NAMES[voice]) for voice, share in self.shares().items() if not share]
        shows = self.round >= self.rounds or self.diagnosis() is Diagnosis.OVERFITTING
        if missing and shows and self.step_size <= self.usual["step_size"]:
            hint = _("More rounds cannot teach it what is not in the mix: {names}.")
            return Words(_("Text is missing."), hint.format(names=", ".join(missing)))
        return super().advice()

    def spoken(self) -> Words:
        headline, detail = self.describe()
        return Words(headline, f"{detail} {self.first_sample(_SAMPLES)}")

    def tables(self) -> Child:
        rows = (
            [_(NAMES[voice]), percent(share), figure(self.losses()[voice])]
            for voice, share in self.shares().items()
        )
        return table(_("Each source"), [_("Source"), _("Share"), _("Held-back loss")], rows)

    def facts(self) -> dict[str, str]:
        losses = {f"{voice}_loss": figure(loss, 2) for voice, loss in self.losses().items()}
        shares = {f"{voice}_share": percent(share) for voice, share in self.shares().items()}
        return super().facts() | losses | shares

    @outcome
    def how_it_talks(self) -> Outcome | None:
        if self.round < self.rounds or self.busy:
            return None
        if (heard := self._heard.fresh(self.now, self._hearing())) is None:
            return None
        counts = ", ".join(f"{_(NAMES[voice])} {number(heard[voice])}" for voice in NAMES)
        said = _("The voices of {count} samples: {counts}.", count=_HEARD, counts=counts)
        if heard[None]:
            said = f"{said} {_('No clear voice: {count}.', count=heard[None])}"
        if self.shares()["pirate"] <= 0.5:  # not the mix that was asked about
            return Outcome("other", said)
        share = heard["pirate"] / max(_HEARD - heard[None], 1)
        return Outcome("only" if share == 1 else "mostly" if share > 0.5 else "even", said)

    @goal
    def fair_cook(self) -> Verdict:
        if self.round < min(self.rounds, self.usual["rounds"]):
            return Verdict(False, _("Train to the end first: press Play."))
        losses = self.losses()
        worst, cook = max(losses, key=losses.__getitem__), self.heard()["cook"]
        if losses[worst] >= 2:
            return Verdict(False, f"{self._loss_words(worst)} {_('Try more of that text.')}")
        said = _("{cook} of {count} samples are in the cook’s voice.", cook=cook, count=_HEARD)
        return Verdict(cook > _HEARD / 2, said)


LAB = Mix
