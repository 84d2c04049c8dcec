"""One neuron with two inputs: multiply, add, squash."""

import numpy as np

from learnloop.describe.numbers import number, percent, plain
from learnloop.describe.rounds import Words
from learnloop.describe.words import N_, _
from learnloop.figure.axes import Axis
from learnloop.figure.marks import Figure, Ink
from learnloop.figure.wires import draw_wires, thickness
from learnloop.kit.html import Child, el, table
from learnloop.kit.lab import Lab, Outcome, outcome
from learnloop.kit.settings import Number
from learnloop.labs.networks.drawing import draw_neurons, paper
from learnloop.ml.arrays import Array
from learnloop.ml.linear import Linear
from learnloop.ml.losses import squash

_FAR = 6  # of the total, on the chart of the squash
_NAMES = N_("cloud"), N_("wind")


class Neuron(Lab):
    code = ("ml.linear.Linear", "ml.losses.squash")

    cloud_weight = Number(N_("Cloud weight"), 2, -5, 5)
    wind_weight = Number(N_("Wind weight"), -1.3, -5, 5)
    cloud = Number(N_("Cloud (share of the sky)"), 0.9, 0, 1)
    wind = Number(N_("Wind (share of a gale)"), 0.4, 0, 1)
    offset = Number(N_("Offset"), 0, -5, 5)

    @property
    def inputs(self) -> Array:
        return np.array([self.cloud, self.wind])

    @property
    def model(self) -> Linear:
        return Linear([self.cloud_weight, self.wind_weight, self.offset])

    @property
    def total(self) -> float:
        return round(float(self.model.guess(self.inputs[None])[0]), 4)

    @property
    def output(self) -> float:
        return float(squash(np.array(self.total)))

    def stage(self) -> Child:
        chart = paper(_("One neuron: two inputs, their wires, the total and the output"), 230)
        weights, ups = self.model.weights[:2], np.array([0.86, 0.14])
        wires = np.array([[0, up, 0.6, 0.5] for up in ups])
        draw_wires(chart, wires, weights, thickness(weights, 22, 2.5))
        chart.segments(0.6, 0.5, 1, 0.5, "soft")
        for up, weight, side in zip(ups, weights, (-1, 1), strict=True):
            ink: Ink = "one" if weight < 0 else "two"
            times = f"× {plain(weight)}"
            chart.text(0.24, up, times, ink, shift=(0, side * 16), size=17, bold=True)
        draw_neurons(chart, np.array([[0, up] for up in ups]), [plain(x) for x in self.inputs])
        chart.text(0, ups, [_(name) for name in _NAMES], "soft", shift=(0, -36), size=14)
        draw_neurons(chart, np.array([[0.6, 0.5]]), [number(self.total, 2)], size=29)
        draw_neurons(chart, np.array([[1, 0.5]]), [number(self.output, 2)], "model", size=29)
        chart.text([0.6, 1], 0.5, [_("total"), _("output")], "soft", shift=(0, 43), size=14)
        if self.offset:
            added = _("offset {offset}", offset=plain(self.offset))
            chart.text(0.6, 0.5, added, shift=(0, -43), size=14)
        steps = [_("1. Multiply"), _("2. Add"), _("3. Squash")]
        chart.text([0.24, 0.6, 1], 0, steps, shift=(0, 22), size=14, bold=True)
        chart.margins = (16, 38, 32, 28)
        dials = el("div", self.control("cloud_weight"), self.control("wind_weight"), cls="pair")
        return self.show("neuron", chart), dials

    def side(self) -> Child:
        x, y = Axis(-_FAR, _FAR, _("total")), Axis(0, 1, _("output (chance of rain)"), ticks=2)
        chart = Figure(_("The squash: from the total to the output"), x, y, height=160)
        totals = np.linspace(-_FAR, _FAR, 61)
        total, output = min(max(self.total, -_FAR), _FAR), self.output
        chart.line(totals, squash(totals), "soft", width=2.5)
        chart.line([total, total, -_FAR], [0, output, output], "model", dash=(3, 5), key="guide")
        chart.dots(total, output, "model", size=7, key="now")
        whole = totals[::5]
        chart.stops(_("Squash"), whole, squash(whole), lambda i: _squash_words(whole[i]))
        return self.show("squash", chart)

    def describe(self) -> Words:
        cloud, wind = (plain(round(x, 4)) for x in self.inputs * self.model.weights[:2])
        said = {name: plain(self.values[name]) for name in ("cloud", "wind", "offset")}
        said |= {"a": plain(self.cloud_weight), "b": plain(self.wind_weight)}
        sums = _("Cloud: {cloud} × {a} = {c}. Wind: {wind} × {b} = {d}.", c=cloud, d=wind, **said)
        added = _("With the offset of {offset}, they add up to {total}.")
        added = added if self.offset else _("They add up to {total}.")
        chance = _("The chance of rain is {chance}.", chance=percent(self.output))
        total = added.format(total=plain(self.total), **said)
        return Words(_squash_words(self.total), f"{sums} {total} {chance}")

    def tables(self) -> Child:
        totals = np.arange(-_FAR, _FAR + 1.0)
        rows = ([number(t), number(o, 3)] for t, o in zip(totals, squash(totals), strict=True))
        return table(_("The squash"), [_("Total"), _("Output")], rows)

    def facts(self) -> dict[str, str]:
        return {"total": number(self.total, 2), "output": number(self.output, 2)}

    @outcome
    def how_high(self) -> Outcome | None:
        if self.cloud_weight < 5 or self.total < 3:
            return None
        said = _(
            "The total rose to {total}, but the output only reached {output}. "
            "The squash never lets it pass 1.",
            **self.facts(),
        )
        return Outcome("under" if self.output < 1 else "over", said)


def _squash_words(total: float) -> str:
    output = number(float(squash(np.array(total))), 2)
    return _("A total of {total} squashes to {output}.", total=number(total, 2), output=output)


LAB = Neuron
