"""A network that has learned the spirals, with every weight on show, to switch off and on."""

from functools import cache, partial
from typing import Any

import numpy as np

from learnloop.data.playground import SIDE, deal, features, map_inputs
from learnloop.describe.network_arithmetic import locate, neuron_name
from learnloop.describe.numbers import number, percent
from learnloop.describe.regions import patches
from learnloop.describe.rounds import Words
from learnloop.describe.words import N_, _, ngettext
from learnloop.figure.axes import Axis
from learnloop.figure.examples import draw_kinds
from learnloop.figure.marks import Figure
from learnloop.kit.html import Child, at_hand, button, buttons, table
from learnloop.kit.lab import Lab, Outcome, action, outcome
from learnloop.kit.settings import Data, within
from learnloop.labs.networks.maps import blank_map, draw_border, shade
from learnloop.labs.networks.stories import STORIES
from learnloop.ml.arrays import Array
from learnloop.ml.batches import epoch
from learnloop.ml.chance import Chance
from learnloop.ml.loop import Examples, train
from learnloop.ml.losses import log_loss
from learnloop.ml.network import Network
from learnloop.ml.optimizers import Adam

_FED = "x", "y", "wave_x", "wave_y"
_WIDE = 8
_EPOCHS = 40
_FEW = 0.02  # of the held-back dots


def _untrained() -> Network:
    return Network([len(_FED), _WIDE, _WIDE, 1], "tanh", Chance(0))


@cache
def _learned() -> Array:
    model, (spots, answers) = _untrained(), deal("spirals").training
    examples = Examples(features(spots, _FED), answers)
    batches = (b for n in range(1, _EPOCHS + 1) for b in epoch(examples, 50, Chance(0, n)))
    for _nudge in train(model, log_loss, Adam(0.03), batches):
        pass
    return model.weights


@cache
def _effects() -> Array:
    """For each weight, the share of held-back dots whose guess changes when it alone is zero."""
    model, inputs = _untrained(), features(deal("spirals").held_back.inputs, _FED)
    model.weights[:] = _learned()
    before, shares = model.guess(inputs) > 0, np.zeros(len(model.weights))
    for place, weight in enumerate(_learned()):
        model.weights[place] = 0
        shares[place] = ((model.guess(inputs) > 0) != before).mean()
        model.weights[place] = weight
    return shares


def _clean_places(places: Any) -> tuple[int, ...]:
    return tuple(sorted({int(within(place, 0, len(_learned()) - 1)) for place in places}))


def _to_cells(places: Array, pointer: Array, size: Array) -> Array:
    """Cells are wider than they are tall, so only a little of the way across counts."""
    return np.asarray((np.abs(places - pointer) * size).dot([0.2, 1]))


class BlackBox(Lab):
    cut = Data[tuple[int, ...]](N_("Weights set to zero"), (), _clean_places)

    def model(self, cut: tuple[int, ...]) -> Network:
        model = _untrained()
        model.weights[:] = _learned()
        model.weights[list(cut)] = 0
        return model

    def _scores(self, cut: tuple[int, ...]) -> Array:
        return self.model(cut).guess(map_inputs(_FED)).reshape(SIDE, SIDE)

    def _right(self, cut: tuple[int, ...]) -> str:
        spots, answers = deal("spirals").held_back
        guesses = self.model(cut).guess(features(spots, _FED)) > 0
        return percent(float((guesses == answers).mean()))

    def _name(self, place: int) -> str:
        model = _untrained()
        layer, source, neuron = locate(model, place)
        name = neuron_name(model, layer, neuron)
        if source is None:
            return _("{neuron}: offset", neuron=name)
        return _("{neuron}: wire {number}", neuron=name, number=source + 1)

    def _cell_words(self, row: int, column: int) -> str:
        place = row * _WIDE + column
        said = {"name": self._name(place), "weight": number(_learned()[place], 2)}
        if place in self.cut:
            return _("{name}. Set to zero; it was {weight}.", **said)
        return _("{name}. Weight {weight}.", **said)

    def stage(self) -> Child:
        model = self.model(self.cut)
        weights = model.weights
        rows, across = np.divmod(np.arange(len(weights)), _WIDE)
        layers = [locate(model, place)[0] for place in range(len(weights))]
        rows += np.array(layers)  # a row is left free above each layer, for its name
        x, y = Axis(-0.5, _WIDE - 0.5, ticks=0), Axis(rows[-1] + 0.5, -0.5, ticks=0)
        chart = Figure(_("Every weight, as a number"), x, y, height=456, margins=(22, 4, 4, 4))
        chart.keys = _("Arrow keys go from weight to weight. Enter sets one to zero.")
        cells = np.zeros((rows[-1] + 1, _WIDE))
        cells.flat[rows * _WIDE + across] = np.tanh(weights / 2)
        chart.field(cells, (x.low, y.low, x.high, y.high), alpha=0.4, smooth=False)
        cut = list(self.cut)
        left, top = across[cut] - 0.46, rows[cut] - 0.44
        chart.boxes(left, top, left + 0.92, top + 0.88, "mistake", alpha=0, outline=2)
        chart.text(across, rows, [number(weight, 1) for weight in weights], halo=False)
        names = [_("Into layer 1"), _("Into layer 2"), _("Into the output")]
        tops = [rows[layers.index(layer)] - 0.9 for layer in range(len(names))]
        chart.text(x.low, tops, names, anchor="start", bold=True)
        for row, first in enumerate(range(0, len(weights), _WIDE)):
            xs, ys = across[first : first + _WIDE], rows[first : first + _WIDE]
            words, gaps = partial(self._cell_words, row), partial(_to_cells, chart.places(xs, ys))
            chart.stops(str(row), xs, ys, words, gaps=gaps)
        return self.show("weights", chart)

    def side(self) -> Child:
        chart = blank_map(_("Map of the network’s guesses"), STORIES["spirals"], 290)
        scores = self._scores(self.cut)
        shade(chart, np.tanh(scores / 2), 0.36)
        if self.cut:
            draw_border(chart, self._scores(()), "yours", 1)
        draw_border(chart, scores)
        draw_kinds(chart, *deal("spirals").held_back, held_back=True, size=2.4)
        back = button(_("Put them all back"), "restore", enabled=bool(self.cut))
        return at_hand(self.show("map", chart)), buttons(back)

    def describe(self) -> Words:
        if not self.cut:
            headline = _(
                "These {weights} numbers get {right} of held-back dots right.", **self.facts()
            )
            return Words(headline, _("Tap a number, or press Enter on it, to set it to zero."))
        headline = ngettext(
            "With {count} weight at zero, it gets {right} right.",
            "With {count} weights at zero, it gets {right} right.",
            len(self.cut),
            right=self._right(self.cut),
        )
        changed = (self._scores(self.cut) > 0) != (self._scores(()) > 0)
        share = _("The guess changed on {share} of the map.", share=percent(float(changed.mean())))
        count = len(patches(changed))
        spread = _("The change is spread over {count} patches.", count=count) if count > 1 else ""
        before = _(
            "With every weight, it got {right} right: that is the thin line.", **self.facts()
        )
        return Words(headline, f"{before} {share} {spread}")

    def tables(self) -> Child:
        weights = enumerate(self.model(self.cut).weights)
        rows = ([self._name(place), number(weight, 2)] for place, weight in weights)
        return table(_("Every weight"), [_("Which"), _("Weight")], rows)

    def facts(self) -> dict[str, str]:
        return {"weights": number(len(_learned())), "right": self._right(())}

    @outcome
    def how_much_one_matters(self) -> Outcome | None:
        if not self.cut:
            return None
        slight = _effects() < _FEW
        said = _(
            "We tried each weight alone. {slight} of the {weights} change under {few} of the "
            "held-back guesses. The one that matters most changes {most}.",
            slight=number(int(slight.sum())),
            weights=number(len(slight)),
            few=percent(_FEW),
            most=percent(float(_effects().max())),
        )
        return Outcome("few" if slight.all() else "depends" if slight.any() else "many", said)

    def picked(self, series: str, point: int) -> None:
        self.switch(int(series) * _WIDE + point)

    @action
    def switch(self, place: int) -> None:
        self.update(cut=set(self.cut) ^ {place})
        # Later than the chart's own words for the number, so that the result is what is heard.
        self.after_view(self.report)


LAB = BlackBox
