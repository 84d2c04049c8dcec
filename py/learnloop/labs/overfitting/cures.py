"""One overfitted curve, and four cures to try on it, one at a time."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from learnloop.data import garden
from learnloop.describe.numbers import number
from learnloop.describe.rounds import Words
from learnloop.describe.words import N_, _
from learnloop.figure.axes import BARE, Axis
from learnloop.figure.marks import Figure
from learnloop.kit.html import Child, at_hand, readouts, table
from learnloop.kit.lab import Lab, Outcome, Verdict, goal, outcome
from learnloop.kit.settings import Choice, Count, Number
from learnloop.labs.overfitting import picture
from learnloop.labs.overfitting.picture import USUAL_DAY, loss_text
from learnloop.labs.overfitting.stopping import ROUNDS, slow_fit
from learnloop.ml.arrays import Array
from learnloop.ml.batches import joined
from learnloop.ml.curves import curve_at, curve_loss, fit_curve
from learnloop.ml.loop import Examples

SIZE = garden.SET_SIZE
TARGET = 5  # the development loss that counts as cured
# Each cure has the name of the setting that is its dose.
CURES = {
    "readings": N_("More data"),
    "count": N_("Simpler model"),
    "charge": N_("Regularization"),
    "stop_at": N_("Stop early"),
}
_CHARGES = (0, 0.00003, 0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3)
_TOP = 30  # of the loss axis


class Cured(NamedTuple):
    weights: Array
    training: Examples
    loss: float  # on the development set


@lru_cache(maxsize=1)
def _weights_by_round(seed: int) -> list[Array]:
    setup = slow_fit(seed)
    kept = [setup.model.weights.copy()]
    for round in range(1, ROUNDS + 1):
        list(setup.nudges(round))
        kept.append(setup.model.weights.copy())
    return kept


@lru_cache(maxsize=32)
def cured(seed: int, cure: str = "", dose: float = 0) -> Cured:
    """The curve with one weight for each reading, after this cure alone."""
    day = garden.day(seed)
    training = day.training
    if cure == "readings":
        more = garden.fresh_readings(int(dose) - SIZE, seed)
        training = joined([training, more])
    if cure == "stop_at":
        weights = _weights_by_round(seed)[int(dose)]
    else:
        count = int(dose) if cure == "count" else SIZE
        weights = fit_curve(training, count, dose if cure == "charge" else 0)
    return Cured(weights, training, curve_loss(weights, day.development))


class Cures(Lab):
    needs = ("linear-algebra.so",)
    code = ("ml.curves.fit_curve", "ml.penalty.Penalized")

    cure = Choice(N_("Cure"), "readings", CURES)
    readings = Count(
        N_("Training readings"), SIZE, SIZE, 400, stops=(SIZE, 18, 20, 25, 30, 50, 100, 200, 400)
    )
    count = Count(N_("Weights in the curve"), SIZE, 1, SIZE)
    charge = Number(N_("Charge for large weights"), 0, 0, 3, stops=_CHARGES)
    stop_at = Count(N_("Stop at round"), ROUNDS, 0, ROUNDS)

    def _after(self, cure: str) -> Cured:
        return cured(USUAL_DAY, cure, self.values[cure])

    def _losses(self) -> list[tuple[str, float]]:
        each = [(_(name), self._after(cure).loss) for cure, name in CURES.items()]
        return [(_("No cure"), cured(USUAL_DAY).loss), *each]

    def _sets(self) -> dict[str, Examples]:
        training = self._after(self.cure).training
        return {"training": training, "development": garden.day(USUAL_DAY).development}

    def changed(self, name: str) -> None:
        if name in CURES:
            self.update(cure=name)

    def stage(self) -> Child:
        chart = picture.day_chart(240)
        if self.values[self.cure] != self.declared[self.cure].default:
            sick = curve_at(cured(USUAL_DAY).weights, picture.TIMES)
            picture.draw_other(chart, sick, _("no cure"))
        picture.draw_fit(chart, self._after(self.cure).weights, **self._sets())
        doses = {cure: self.control(cure) for cure in CURES}
        day = picture.key(*self._sets()), self.show("day", chart)
        return self.control("cure"), day, at_hand(doses[self.cure])

    def side(self) -> Child:
        now = self._after(self.cure)
        losses = readouts(
            (_("Training loss"), loss_text(curve_loss(now.weights, now.training)), "train"),
            (_("Development loss"), loss_text(now.loss), "held"),
        )
        return losses, self.show("cures", self._bars())

    def _bars(self) -> Figure:
        names, losses = zip(*self._losses(), strict=True)
        chart = Figure(
            _("The development loss after each cure"),
            Axis(0, _TOP, _("development loss"), ticks=3),
            BARE,
            height=190,
            margins=(16, 34, 42, 104),
        )
        rows, ends = 0.9 - 0.2 * np.arange(len(names)), np.minimum(losses, _TOP)
        now = 1 + list(CURES).index(self.cure)
        chart.boxes(0, rows - 0.065, ends, rows + 0.065, "held", alpha=0.22, outline=1, key="all")
        chart.boxes(0, rows[now] - 0.065, ends[now], rows[now] + 0.065, "held", key="now")
        chart.segments(TARGET, 0, TARGET, 1, "text", dash=(3, 3))
        chart.text(TARGET, 1, _("target"), shift=(0, -8), size=12)
        chart.text(0, rows, names, anchor="end", shift=(-8, 0))
        values = [loss_text(loss) for loss in losses]
        chart.text(ends, rows, values, anchor="start", shift=(5, 0), bold=True, key="values")
        said = _("{cure}: development loss {loss}.")
        chart.stops("cures", ends, rows, lambda i: said.format(cure=names[i], loss=values[i]))
        return chart

    def tables(self) -> Child:
        rows = [(name, loss_text(loss)) for name, loss in self._losses()]
        losses = table(_("The cures"), [_("Cure"), _("Development loss")], rows)
        return losses, picture.readings_table(self._after(self.cure).weights, **self._sets())

    def describe(self) -> Words:
        now, before = self._after(self.cure), cured(USUAL_DAY).loss
        losses = {"before": loss_text(before), "now": loss_text(now.loss)}
        if self.values[self.cure] == self.declared[self.cure].default:
            headline = _("No cure yet: the development loss is {now}. Move the slider.", **losses)
        elif now.loss < TARGET:
            headline = _("Cured: the development loss fell from {before} to {now}.", **losses)
        elif curve_loss(now.weights, now.training) > now.loss / 2:  # it misses both sets alike
            headline = _("Too much: the curve is now too stiff, with a loss of {now}.", **losses)
        else:
            headline = _("Still overfitted, with a development loss of {now}.", **losses)
        how = {
            "readings": _("More readings leave the curve less room to swing."),
            "count": _("With fewer weights, the curve cannot make fast wiggles."),
            "charge": _("Sharp wiggles need large weights, so a charge smooths them out."),
            "stop_at": _("Training learns the broad shape first, and the noise later."),
        }
        return Words(headline, f"{how[self.cure]} {picture.shape_words(now.weights)}")

    def facts(self) -> dict[str, str]:
        return {"target": number(TARGET), "uncured": loss_text(cured(USUAL_DAY).loss)}

    @outcome
    def training_loss_moves(self) -> Outcome | None:
        now, sick = self._after(self.cure), cured(USUAL_DAY)
        if now.loss >= TARGET:
            return None
        before, after = (curve_loss(each.weights, each.training) for each in (sick, now))
        said = _("The cure took the training loss from {before} to {after}.")
        said = said.format(before=loss_text(before), after=loss_text(after))
        return Outcome("rises" if after > before else "falls", said)

    @goal
    def all_four(self) -> Verdict:
        if left := [_(name) for cure, name in CURES.items() if self._after(cure).loss >= TARGET]:
            return Verdict(False, _("Still above the target: {cures}.", cures=", ".join(left)))
        return Verdict(True, _("Each of the four cures, by itself, repairs the same curve."))


LAB = Cures
