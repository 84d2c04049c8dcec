"""The learner works the six-weight network forwards, by hand."""

from learnloop.describe.numbers import Refusal, read_number
from learnloop.describe.rounds import Words
from learnloop.describe.words import N_, _
from learnloop.kit.html import Child, button, buttons, el, table
from learnloop.kit.lab import Lab, Outcome, action, outcome
from learnloop.kit.settings import Text
from learnloop.labs.networks import six
from learnloop.labs.networks.six import INPUTS, NEURONS, SixWeights, short

_FIELDS = "top", "bottom", "output"
_INTO = (0, 2), (1, 3), (4, 5)  # the wires into each neuron


class Hand(Lab):
    code = ("ml.network.Network.guess",)

    top = Text(NEURONS[0], "", 12, enter="check")
    bottom = Text(NEURONS[1], "", 12, enter="check")
    output = Text(N_("Output"), "", 12, enter="check")

    model = SixWeights()

    def _right(self, neuron: int) -> bool:
        try:
            return read_number(self.values[_FIELDS[neuron]]) == self.model.values()[neuron]
        except Refusal:
            return False

    def _next(self) -> int | None:
        return next((neuron for neuron in range(len(_FIELDS)) if not self._right(neuron)), None)

    def _terms(self, neuron: int) -> dict[str, str]:
        fed = self.model.values()[:2] if neuron == 2 else INPUTS[0]
        weights = self.model.on_wires(self.model.weights)[list(_INTO[neuron])]
        return dict(zip("abcd", map(short, (fed[0], weights[0], fed[1], weights[1])), strict=True))

    def _sum(self, neuron: int) -> str:
        said = {"name": _(NEURONS[neuron]), "total": short(self.model.values()[neuron])}
        return _("{name}: {a} × {b} + {c} × {d} = {total}.", **said, **self._terms(neuron))

    def stage(self) -> Child:
        shown = [short(v) if self._right(n) else "?" for n, v in enumerate(self.model.values())]
        asked = self._next()
        lit = range(6) if asked is None else _INTO[asked]
        return self.show("network", six.draw(self.model.on_wires(self.model.weights), shown, lit))

    def side(self) -> Child:
        show = button(_("Show me this one"), "give", enabled=self._next() is not None)
        fields = el("div", map(self.control, _FIELDS), cls="answers")
        return fields, buttons(button(_("Check"), "check", cls="main"), show)

    def describe(self) -> Words:
        asked = self._next()
        done = " ".join(self._sum(neuron) for neuron in range(len(_FIELDS)) if self._right(neuron))
        if asked is None:
            guess = short(self.model.values()[-1])
            return Words(
                _("All three are right. The network’s guess is {guess}.", guess=guess), done
            )
        terms, name = self._terms(asked), _(NEURONS[asked])
        if self.values[_FIELDS[asked]].strip():
            hint = _("Multiply first: {a} × {b}, and {c} × {d}. Then add the two results.", **terms)
            return Words(_("{name}: not yet.", name=name), f"{hint} {done}")
        given = _("It gets {a} on a wire of weight {b}, and {c} on a wire of weight {d}.", **terms)
        return Words(_("{name}: what does it give?", name=name), f"{given} {done}")

    def tables(self) -> Child:
        weights = map(short, self.model.on_wires(self.model.weights))
        rows = zip(map(_, six.WIRES_NAMED), weights, strict=True)
        return table(_("The six weights"), [_("Wire"), _("Weight")], rows)

    def facts(self) -> dict[str, str]:
        return dict(zip(_FIELDS, map(short, self.model.values()), strict=True))

    @outcome
    def which_is_larger(self) -> Outcome | None:
        if not (self._right(0) and self._right(1)):
            return None
        top, bottom = self.model.values()[:2]
        said = _(
            "The top neuron gives {top}, and the bottom one {bottom}. "
            "They get the same inputs, so only their weights make them differ.",
            **self.facts(),
        )
        return Outcome("same" if top == bottom else "top" if top > bottom else "bottom", said)

    @action
    def check(self) -> None:
        self.report()
        if (asked := self._next()) is not None and not self.values[_FIELDS[asked]].strip():
            self.after_report(_("Type its answer in the box first."))

    @action
    def give(self) -> None:
        if (asked := self._next()) is not None:
            self.set(_FIELDS[asked], short(self.model.values()[asked]))


LAB = Hand
