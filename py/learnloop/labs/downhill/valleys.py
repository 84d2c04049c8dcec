"""One hump, three rush hours: a loss with several valleys, where the start decides the end."""

import math

import numpy as np

from learnloop.describe import arithmetic
from learnloop.describe.arithmetic import Sum, Worked, Working, averaged, rounded, term
from learnloop.describe.diagnosis import Diagnosis, advice
from learnloop.describe.numbers import figure, number
from learnloop.describe.rounds import Words
from learnloop.describe.words import N_, _
from learnloop.figure.marks import Figure
from learnloop.kit.lab import Outcome, Verdict, goal, outcome
from learnloop.kit.settings import Number, Toggle, Values
from learnloop.kit.training import rounds_setting, step_size_setting
from learnloop.labs.downhill.picture import path_of
from learnloop.labs.downhill.terrain import NEAR, RUSHES, Bottom, Terrain
from learnloop.labs.downhill.walk import Walk
from learnloop.ml.arrays import Array
from learnloop.ml.hump import Hump

_NAMES = N_("breakfast"), N_("lunch"), N_("dinner")  # of the valleys, from left to right
_SAFE_STEP = 0.2  # a step size much over this bounces in the deepest valley
_OTHER_STARTS = [(x, y) for x in (7.5, 10.8, 12, 15.5, 16.8, 20.5) for y in (1, 9.5)]


class Valleys(Walk):
    pace = 20
    controls = ("step_size", "others")
    code = ("ml.loop.train", "ml.hump.Hump")

    step_size = step_size_setting(_SAFE_STEP, 0.001, 5)
    start_across = Number(N_("Start: middle"), 11, 7, 21)
    start_up = Number(N_("Start: height"), 1.5, 0, 10)
    others = Toggle(N_("Add 12 other starts"), False)
    rounds = rounds_setting(120, 1000)

    @property
    def terrain(self) -> Terrain:
        return RUSHES

    def rival_settings(self) -> list[Values]:
        return [{"start_across": x, "start_up": y} for x, y in _OTHER_STARTS if self.others]

    def draw_paths(self, chart: Figure) -> None:
        for rival in self.rivals():
            ys, xs = path_of(rival.history()).T
            chart.line(xs, ys, "text", width=1.3, alpha=0.7)
            chart.dots(xs[0], ys[0], "text", shape="diamond", size=3, fill="hollow")
            chart.dots(xs[-1], ys[-1], "text", size=3.5)
        ys, xs = np.array([bottom.weights for bottom in RUSHES.bottoms]).T
        chart.text(xs, ys, [_(name) for name in _NAMES], shift=(0, -21))
        super().draw_paths(chart)

    def weight_words(self, weights: Array) -> str:
        return _("middle {x}, height {y}", x=number(weights[1], 1), y=number(weights[0], 1))

    def _valley(self, bottom: Bottom) -> dict[str, str]:
        name = next(n for n, b in zip(_NAMES, RUSHES.bottoms, strict=True) if b is bottom)
        return {"valley": _(name), "loss": figure(bottom.loss)}

    def place_words(self) -> str:
        if bottom := RUSHES.arrived(self.weights):
            said = _("The hump sits on the {valley} rush.", **self._valley(bottom))
            if bottom is RUSHES.deepest:
                said += " " + _("This is the deepest of the three valleys.")
            else:
                deepest = self._valley(RUSHES.deepest)
                said += " " + _("The {valley} valley is deeper, with a loss of {loss}.", **deepest)
        else:
            nearest = min(RUSHES.bottoms, key=lambda b: abs(b.weights[1] - self.weights[1]))
            where = {"here": self.weight_words(self.weights), **self._valley(nearest)}
            said = _("The hump has {here}. The nearest of three valleys is {valley}.", **where)
        if self.others:
            ends = [RUSHES.arrived(rival.setup.model.weights) for rival in self.rivals()]
            a, b, c = (sum(end is bottom for end in ends) for bottom in RUSHES.bottoms)
            tally = _("Other starts now in a ring: breakfast {a}, lunch {b}, dinner {c}.")
            said += " " + tally.format(a=a, b=b, c=c)
        return said

    def diagnosis(self) -> Diagnosis:
        """The loss here is high even at a bottom, which hides changes that the map makes plain."""
        found = super().diagnosis()
        if found is Diagnosis.CRAWLING and self.step_size >= _SAFE_STEP:
            return Diagnosis.LEARNING
        if found is Diagnosis.SETTLED and self.before:
            moved = self.weights - path_of([self.before])[0]
            return Diagnosis.BOUNCING if np.hypot(*moved) > NEAR else found
        return found

    def advice(self) -> Words:
        if self.diagnosis() is not Diagnosis.SETTLED:
            return super().advice()
        name, what_to_try = advice(Diagnosis.SETTLED)  # The map leaves no doubt.
        if RUSHES.arrived(self.weights) is not RUSHES.deepest:
            what_to_try = _("The ground here is nearly flat. To get lower, try another start.")
        return Words(name, what_to_try)

    @outcome
    def where_it_ends(self) -> Outcome | None:
        if self.round < self.rounds:
            return None
        if not (bottom := RUSHES.arrived(self.weights)):
            return Outcome("nowhere", _("It has not come to rest in any valley."))
        valley = self._valley(bottom)
        said = _("It ended in the {valley} valley, where the loss is {loss}.", **valley)
        return Outcome("deepest" if bottom is RUSHES.deepest else "other", said)

    @goal
    def deepest_from_afar(self) -> Verdict:
        if RUSHES.arrived(self.weights) is not RUSHES.deepest:
            return Verdict(False, _("The model is not in the ring of the deepest valley."))
        if self.start_up > 2:
            return Verdict(False, _("That is the valley. Now start with a height of 2 or less."))
        said = _("From this start, downhill leads to the deepest valley. The loss is {loss}.")
        return Verdict(True, said.format(loss=figure(self.now.loss)))


@arithmetic.guess_working.register
def _guess(model: Hump, worked: Worked) -> Working:
    height, middle = map(rounded, model.weights)
    hour = rounded(worked.nudge.inputs[0, 0])
    gap = rounded(hour - middle)
    share = rounded(math.exp(-gap * gap / 2))
    sums = [
        Sum(_("Gap from the middle"), f"{term(hour)} − {term(middle)}", gap),
        Sum(_("Share of the height"), f"e^(−{term(gap)} × {term(gap)} ÷ 2)", share),
        Sum(_("Guess"), f"{term(height)} × {term(share)}", rounded(height * share)),
    ]
    lead = _("Take the first example. The further it is from the middle, the lower the hump.")
    return Working(lead, sums)


@arithmetic.slope_working.register
def _slope(model: Hump, worked: Worked) -> Working:
    missed = model.guess(worked.nudge.inputs) - worked.nudge.answers
    parts = {name: missed * model.pulls()[place] for place, name in worked.watched.items()}
    lead = _(
        "A miss is the guess minus the answer. For the height, multiply each miss by its share. "
        "For the middle, multiply each miss by its guess and its gap. Total these, and divide by "
        "the number of examples. Squaring doubles the slope."
    )
    sums = [averaged(_("Slope: {name}", name=name), part, 2) for name, part in parts.items()]
    return arithmetic.with_table(Working(lead, sums), {_("Miss"): missed, **parts})


LAB = Valleys
