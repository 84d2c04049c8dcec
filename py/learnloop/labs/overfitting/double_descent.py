"""Past one weight for each reading, the held-back loss falls a second time."""

import numpy as np

from learnloop.data import garden
from learnloop.describe.numbers import number
from learnloop.describe.rounds import Words
from learnloop.describe.words import N_, _
from learnloop.figure.axes import Axis, round_up
from learnloop.figure.marks import Figure
from learnloop.kit.html import Child, button, buttons, readouts
from learnloop.kit.lab import Lab, Outcome, action, outcome
from learnloop.kit.settings import Count
from learnloop.labs.overfitting import picture
from learnloop.labs.overfitting.fits import DAYS, Fit, best_count, day_setting, fit, losses_table
from learnloop.labs.overfitting.picture import loss_text

PEAK = garden.SET_SIZE
COUNTS = (*range(1, PEAK + 1), 18, 20, 24, 32, 50, 100, 200)


class DoubleDescent(Lab):
    needs = ("linear-algebra.so",)
    code = ("ml.curves.Leap",)

    count = Count(N_("Weights in the curve"), PEAK, 1, COUNTS[-1], stops=COUNTS)
    seed = day_setting()

    def _fits(self) -> dict[int, Fit]:
        """Up to the peak, and past it only as far as the learner has gone."""
        counts = {count for count in COUNTS if count <= max(self.count, PEAK)} | {self.count}
        return {count: fit(self.seed, count) for count in sorted(counts)}

    def stage(self) -> Child:
        chart, day = picture.day_chart(260), garden.day(self.seed)
        weights = fit(self.seed, self.count).weights
        picture.draw_fit(chart, weights, training=day.training, development=day.development)
        key = picture.key("training", "development")
        return key, self.show("day", chart), self.control("count")

    def side(self) -> Child:
        fits, now = self._fits(), fit(self.seed, self.count)
        counts, held = list(fits), [each.development for each in fits.values()]
        top = min(round_up(max(held)), 60)
        ticks = tuple((count, number(count)) for count in (1, 4, PEAK, 50, 200))
        chart = Figure(
            _("Both losses, as the weights grow past the number of readings"),
            Axis(0.9, 220, _("weights in the curve"), ticks, log=True),
            Axis(0, top, _("loss"), ticks=3),
            height=190,
        )
        chart.segments(self.count, 0, self.count, top, "model", width=9, alpha=0.15, key="now")
        picture.draw_losses(chart, counts, [each.training for each in fits.values()], held)
        peak = min(fits[PEAK].development, top)
        chart.text(PEAK, peak, _("development"), "held", anchor="start", shift=(12, 4))
        chart.text(PEAK, 0, _("training"), "train", anchor="start", shift=(0, -11))
        heights = np.minimum(held, top)
        chart.stops("losses", counts, heights, lambda i: fits[counts[i]].words(), voice="held")
        return readouts(
            (_("Training loss"), loss_text(now.training), "train"),
            (_("Development loss"), loss_text(now.development), "held"),
        ), self.show("losses", chart)

    def tools(self) -> Child:
        return buttons(button(_("Try another day"), "new_day", cls="quiet"))

    @action
    def new_day(self) -> None:
        self.update(seed=(self.seed + 1) % DAYS)
        self.report()

    def tables(self) -> Child:
        return losses_table(self._fits().values())

    def describe(self) -> Words:
        if self.count < PEAK:
            headline = _("Fewer weights than readings: the curve cannot fit them all.")
        elif self.count == PEAK:
            headline = _("One weight for each reading: just one curve fits them all.")
        else:
            headline = _(
                "More weights than readings: many curves fit. It takes the one with the smallest "
                "weights."
            )
        now = fit(self.seed, self.count)
        return Words(headline, f"{now.words()} {picture.shape_words(now.weights)}")

    def facts(self) -> dict[str, str]:
        counts = {"dip": best_count(self.seed), "peak": PEAK, "last": COUNTS[-1]}
        losses = {name: loss_text(fit(self.seed, n).development) for name, n in counts.items()}
        return losses | {"most": number(COUNTS[-1])}

    @outcome
    def past_the_peak(self) -> Outcome | None:
        if self.count < 50:
            return None
        peak, now = (fit(self.seed, count).development for count in (PEAK, self.count))
        said = _("The development loss went from {peak} to {now}.")
        said = said.format(peak=loss_text(peak), now=loss_text(now))
        return Outcome("falls" if now < peak else "rises", said)


LAB = DoubleDescent
