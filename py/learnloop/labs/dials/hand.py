"""The learner turns the dials, and is told only how far off each bill is."""

from typing import Any

from learnloop.data.stall import FIRST, ORDERS
from learnloop.describe.numbers import number
from learnloop.describe.rounds import Words
from learnloop.describe.words import N_, _
from learnloop.kit.html import Child, button, buttons
from learnloop.kit.lab import Lab, Outcome, Verdict, action, goal, outcome
from learnloop.kit.settings import Count, Data, Toggle
from learnloop.labs.dials.bills import (
    Bill,
    Pair,
    bills_table,
    dials_words,
    pair_words,
    rupees,
    slips,
)
from learnloop.labs.dials.picture import DIALS, TOP, fitting_pairs, price_towards, stall

FITS = fitting_pairs(FIRST)
_TURNS = {
    **dict.fromkeys(("ArrowRight", "ArrowUp"), 1),
    **dict.fromkeys(("ArrowLeft", "ArrowDown"), -1),
    **{"PageUp": 5, "PageDown": -5, "End": TOP, "Home": -TOP},
}


def _clean_found(pairs: Any) -> tuple[Pair, ...]:
    return tuple(dict.fromkeys(FITS[FITS.index(tuple(pair))] for pair in pairs))


class ByHand(Lab):
    code = ("ml.linear.Linear.guess",)

    chai = Count(DIALS["chai"], 5, 0, TOP)
    samosa = Count(DIALS["samosa"], 5, 0, TOP)
    second = Toggle(N_("Show the second order"), False)
    found = Data[tuple[Pair, ...]](N_("Pairs that you found for order 1"), (), _clean_found)

    _held = ""  # the dial that the pointer is turning

    @property
    def dials(self) -> Pair:
        return self.chai, self.samosa

    @property
    def bills(self) -> list[Bill]:
        return [Bill(order, self.dials) for order in ORDERS["both" if self.second else "first"]]

    def stage(self) -> Child:
        return stall(self, self.dials, 210, by_hand=True)

    def side(self) -> Child:
        return slips(self.bills)

    def tools(self) -> Child:
        return buttons(self.onward(), button(_("Start again"), "restore", cls="quiet"))

    def onward(self) -> Child:
        """The button for the next thing to try."""
        if "second" in self.hidden:
            return None
        label = _("Back to one customer") if self.second else _("Next customer")
        due = "main" if self.found and not self.second else None
        return button(label, "set", cls=due, name="second", value=not self.second)

    def describe(self) -> Words:
        return Words(" ".join(bill.news() for bill in self.bills), dials_words(self.dials))

    def tables(self) -> Child:
        return bills_table(self.bills)

    def facts(self) -> dict[str, str]:
        first = self.bills[0]
        amounts = {"chai": self.chai, "guess": first.guess, "bill": FIRST.bill, "off": -first.miss}
        return {name: rupees(n) for name, n in amounts.items()} | {"fits": number(len(FITS))}

    # Turning the dials.

    def changed(self, name: str) -> None:
        if self.dials in FITS:
            self.update(found=(*self.found, self.dials))

    def turn(self, **prices: float) -> None:
        self.update(**{n: min(max(round(p), 0), TOP) for n, p in prices.items()})
        self.changed("dials")
        self.report()

    @action
    def key(self, figure: str, key: str, shift: bool = False) -> None:
        if figure in DIALS:
            self.turn(**{figure: self.values[figure] + _TURNS.get(key, 0)})
        else:
            super().key(figure, key, shift)

    @action
    def point(self, figure: str, phase: str, x: float, y: float, size: list[float]) -> None:
        if figure not in DIALS:
            super().point(figure, phase, x, y, size)
            return
        price = price_towards(x, y)
        # Like a real knob, it stops at its ends and does not leap from one to the other.
        leaps = self._held == figure and abs(price - self.values[figure]) > TOP * 0.8
        on_number = abs(x - 0.5) + abs(y - 0.5) < 0.1
        if phase in ("drag", "tap") and not leaps and not on_number:
            self.turn(**{figure: price})
        self._held = figure if phase == "drag" else ""
        self.unchanged = phase in ("hover", "leave")

    # What the lesson asks.

    @outcome
    def how_many_fit(self) -> Outcome | None:
        if not self.found:
            return None
        yours = self.found[0]
        other = next(pair for pair in ((14, 14), *FITS) if pair != yours)
        said = _(
            "You matched order 1, using {yours}. But {other} matches it too. On these dials, "
            "{count} pairs do. One bill cannot tell you the prices, so call the next customer.",
            yours=pair_words(yours),
            other=pair_words(other),
            count=number(len(FITS)),
        )
        return Outcome("many", said)

    @goal
    def both_right(self) -> Verdict:
        if not self.second:
            return Verdict(False, _("Press Next customer, so that you have two bills to match."))
        if any(bill.miss for bill in self.bills):
            return Verdict(False, self.describe().headline)
        said = _("You found the hidden prices: {pair}.", pair=pair_words(self.dials))
        return Verdict(True, said)


LAB = ByHand
