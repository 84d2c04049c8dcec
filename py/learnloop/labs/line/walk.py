"""One round of the loop, a phase at a time, with its sums filled in."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from learnloop.describe.arithmetic import Working, explain
from learnloop.describe.numbers import figure, number, plain
from learnloop.describe.rounds import Words
from learnloop.describe.words import N_, _
from learnloop.figure.axes import Axis
from learnloop.figure.marks import Figure
from learnloop.kit.html import Child, at_hand, button, buttons, el
from learnloop.kit.lab import Lab, Outcome, action, outcome
from learnloop.kit.panels import working_html
from learnloop.kit.run import Run
from learnloop.kit.settings import Data, within
from learnloop.kit.trainer import Trainer
from learnloop.labs.line.drawings import average_square, draw_stems, machine
from learnloop.labs.line.garden import STEP_SIZE, loss_of, set_up
from learnloop.labs.line.scene import SEEDLINGS, guesses, watched
from learnloop.ml.arrays import Array

GUESS, MEASURE, SLOPE, NUDGE = range(4)
LAST = 4 * 30 - 1  # the last phase of the last round that can be walked
_VALLEYS = (-2.5, 3.5), (1.0, 11.0)  # the weights and the offsets that are drawn
_LEADS = (
    N_("Multiply a seedling’s weeks by the weight, and add the offset. Here is seedling 1."),
    N_("A miss is the guess minus the real height. Square it. Then average all 12 squares."),
    N_(
        "Each miss pulls the line towards its dot. For the offset, total the misses. For the "
        "weight, first multiply each miss by its weeks. Then double each total and divide by 12."
    ),
    N_(
        "From each number, take away its slope times the step size, {step_size}. "
        "So a slope below zero makes the number bigger."
    ),
)
_LABELS = (
    (N_("Its guess"),),
    (N_("Seedling 1’s miss"), N_("Its square"), N_("Total of the squares, shared by 12")),
    (N_("Slope for the weight"), N_("Slope for the offset")),
    (N_("New weight"), N_("New offset")),
)
_ADVICE = {  # by weight, and whether its slope is below zero
    (0, True): N_("A bigger weight would lower the loss."),
    (0, False): N_("A smaller weight would lower the loss."),
    (1, True): N_("A bigger offset would lower the loss."),
    (1, False): N_("A smaller offset would lower the loss."),
}


class Round(NamedTuple):
    before: Array
    slope: Array
    after: Array
    phases: list[tuple[str, Working]]


@lru_cache(maxsize=4)
def walked(round: int) -> Round:
    """This round of the very run that the next lab plays."""
    trainer = Trainer(Run({}), lambda _values: set_up(), lambda _setup: {})
    for _round in range(round):
        trainer.advance()
    with trainer.first_nudge(watched()) as worked:
        assert worked
        phases = list(explain(worked).items())
        return Round(worked.model.weights.copy(), worked.nudge.slope, worked.after, phases)


def _clean_place(place: Any) -> int:
    return int(within(place, 0, LAST))


def valley(round: Round, which: int, nudged: bool) -> Figure:
    """The loss as one weight changes and the other stays put, with the slope as a ramp."""
    name, now = watched()[which], round.before[which]
    tried, way = np.linspace(*_VALLEYS[which], 29), np.eye(2)[which]
    chart = Figure(
        _("{name}: how the loss changes with it", name=name),
        Axis(tried[0], tried[-1], (_("weight"), _("offset"))[which], ticks=4),
        Axis(0, 20, _("loss"), ticks=2),
        height=96,
    )
    losses = [loss_of(round.before + (value - now) * way) for value in tried]
    chart.line(tried, losses, "train", key="valley")
    ramp, loss = np.array([-0.9, 0.9]), loss_of(round.before)
    chart.line(now + ramp, loss + ramp * round.slope[which], "model", width=3, key="ramp")
    chart.dots(now, loss, "model", size=4, fill="hollow")
    at = round.after[which] if nudged else now
    chart.dots(at, loss_of(round.before + (at - now) * way), "model", size=6, key="ball")
    return chart


class Walk(Lab):
    code = ("ml.loop.train",)

    place = Data(N_("How far you have walked"), 0, _clean_place)  # four to a round

    @property
    def phase(self) -> int:
        return self.place % 4

    @property
    def count(self) -> int:
        """Which round is being walked, from 1."""
        return self.place // 4 + 1

    @property
    def weights(self) -> Array:
        round = walked(self.count)
        return round.after if self.phase == NUDGE else round.before

    @action
    def go(self, by: int) -> None:
        self.update(place=min(max(self.place + by, 0), LAST))
        self.report()

    def stage(self) -> Child:
        titles = [title for title, _working in walked(self.count).phases]
        loop = (
            el("li", title, aria_current="step" if phase == self.phase else None)
            for phase, title in enumerate(titles)
        )
        onward = _("Next: {phase}", phase=titles[(self.phase + 1) % 4])
        moves = buttons(
            button(onward, "go", cls="main next-phase", enabled=self.place < LAST, by=1),
            button(_("Back"), "go", enabled=self.place > 0, by=-1),
            button(_("Reset"), "restore"),
        )
        ring = el("ol", loop, cls="four-phases", aria_label=_("The loop"))
        return at_hand(el("div", moves, cls="walking")), ring, self.show("line", self._picture())

    def _picture(self) -> Figure:
        chart, training, weights = SEEDLINGS.chart(300), set_up().training, self.weights
        weeks, guessed = SEEDLINGS.across(training), guesses(weights, training.inputs)
        if self.phase == GUESS:
            draw_stems(chart, training)
        elif self.phase == SLOPE:
            SEEDLINGS.draw_squares(chart, weights, training, strength=0.3)
            self._draw_pull(chart)
        else:
            SEEDLINGS.draw_squares(chart, weights, training)
        if self.phase == NUDGE:
            before = walked(self.count).before
            SEEDLINGS.draw_line(chart, before, width=1.5, alpha=0.45)
            SEEDLINGS.name_line(chart, before, _("before"), "soft", 0.9, 14)
        SEEDLINGS.draw_line(chart, weights, key="model")
        SEEDLINGS.draw_examples(chart, weights, training, held=False)
        if self.phase in (GUESS, MEASURE):
            chart.dots(weeks, guessed, "model", shape="diamond", size=5.5)
            height, guess = training.answers[0], guessed[0]
            first = _("seedling 1: {height} cm", height=plain(height))
            its = _("its guess: {guess} cm", guess=plain(guess, 4))
            up = -16 if height > guess else 16
            chart.text(weeks[0], height, first, "train", anchor="end", shift=(6, up), bold=True)
            chart.text(weeks[0], guess, its, "model", anchor="end", shift=(6, -up), bold=True)
        return chart

    def _draw_pull(self, chart: Figure) -> None:
        """Arrows for the way that the slopes will send each part of the line."""
        round, weeks = walked(self.count), np.array([0.25, 1, 2, 2.75])
        starts, ends = guesses(round.before, weeks), guesses(round.after, weeks)
        for week, start, end in zip(weeks, starts, ends, strict=True):
            tip = start + np.sign(end - start) * max(abs(end - start), 0.45)
            neck = tip - np.sign(end - start) * 0.45
            chart.segments(week, start, week, neck, "model", width=4)
            chart.area([week - 0.06, week, week + 0.06], [neck, tip, neck], "model", alpha=1)

    def side(self) -> Child:
        title, working = walked(self.count).phases[self.phase]
        lead = _(_LEADS[self.phase], step_size=plain(STEP_SIZE))
        labelled = zip(working.sums, _LABELS[self.phase], strict=True)
        sums = [line._replace(label=_(label)) for line, label in labelled]
        card = working_html(title, replace(working, lead=lead, sums=sums))
        return (
            el("h3", _("The sums"), cls="unseen"),
            el("ol", card, cls="phases one-phase", style=f"counter-reset:phase {self.phase}"),
            self._sketch(),
        )

    def _sketch(self) -> Child:
        """A picture of what the sums mean."""
        round = walked(self.count)
        if self.phase == GUESS:
            weeks = set_up().training.inputs[0, 0]
            return machine(weeks, round.before, guesses(round.before, weeks)[0])
        if self.phase == MEASURE:
            return self.show("square", average_square(loss_of(round.before)))
        charts = (
            self.show(f"valley-{which}", valley(round, which, self.phase == NUDGE))
            for which in watched()
        )
        return el("div", charts, cls="valleys")

    def describe(self) -> Words:
        round, facts = walked(self.count), self.facts()
        headlines = (
            N_("Round {round}: the line makes a guess for each seedling."),
            N_("Round {round}: the average square, which is the loss, is {loss}."),
            N_("Round {round}: the slopes show which way is downhill."),
            N_("Round {round}: the nudge takes the loss from {loss} to {new_loss}."),
        )
        details = (
            _("For seedling 1 it guesses {guess} cm. The real height is {height} cm.", **facts),
            _("Seedling 1 is missed by {miss} cm, so its square has an area of {square}.", **facts),
            " ".join(_(_ADVICE[which, bool(s < 0)]) for which, s in enumerate(round.slope)),
            SEEDLINGS.describe_line(round.after),
        )
        return Words(_(headlines[self.phase], **facts), details[self.phase])

    def tables(self) -> Child:
        return SEEDLINGS.table(self.weights, set_up().training)

    def facts(self) -> dict[str, str]:
        round, training = walked(self.count), set_up().training
        guess, height = guesses(round.before, training.inputs)[0], training.answers[0]
        first = {"guess": guess, "height": height, "miss": abs(guess - height)}
        first |= {"square": (guess - height) ** 2, "slope": round.slope[0]}
        first |= {"weight": round.before[0], "new_weight": round.after[0]}
        losses = {"loss": figure(loss_of(round.before)), "new_loss": figure(loss_of(round.after))}
        return {k: plain(v, 4) for k, v in first.items()} | losses | {"round": number(self.count)}

    @outcome
    def after_one_round(self) -> Outcome | None:
        if self.place < NUDGE:
            return None
        before, after = loss_of(walked(1).before), loss_of(walked(1).after)
        said = _(
            "One round took the loss from {before} to {after}. The line is better, but not right.",
            before=figure(before),
            after=figure(after),
        )
        return Outcome("better", said)


LAB = Walk
