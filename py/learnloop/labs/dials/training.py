"""Training turns the dials."""

import numpy as np

from learnloop.data.stall import NEW, ORDERS, examples
from learnloop.describe.diagnosis import Diagnosis
from learnloop.describe.rounds import Record, Words
from learnloop.describe.words import N_, _
from learnloop.figure.losses import PINNED_DASH
from learnloop.figure.marks import Figure, columns
from learnloop.kit.html import Child
from learnloop.kit.lab import Outcome, Verdict, goal, outcome
from learnloop.kit.settings import Choice, Count
from learnloop.kit.trainer import Setup
from learnloop.kit.training import TrainingLab, rounds_setting, step_size_setting
from learnloop.labs.dials.bills import Bill, Pair, bills_table, pair_words, rupees, slips
from learnloop.labs.dials.picture import DIALS, TOP, mark_dials, mark_pairs, price_map, stall
from learnloop.ml.arrays import Array
from learnloop.ml.linear import Linear
from learnloop.ml.losses import squared_loss
from learnloop.ml.optimizers import Descent

_CLOSE, _FAR = 0.5, 5  # rupees
_TURNED = {  # by dial, and which way it went
    (0, 1): N_("The chai dial went up to {price}."),
    (0, -1): N_("The chai dial went down to {price}."),
    (0, 0): N_("The chai dial is at {price}."),
    (1, 1): N_("The samosa dial went up to {price}."),
    (1, -1): N_("The samosa dial went down to {price}."),
    (1, 0): N_("The samosa dial is at {price}."),
}


def _reading(record: Record) -> Pair:
    """The dials to the nearest ten paise. Bills use these, so that their sums come out right."""
    chai, samosa = np.round(np.asarray(record.weights), 1).tolist()
    return chai, samosa


def _path(records: list[Record]) -> Array:
    return np.array([record.weights for record in records])


class ByTraining(TrainingLab):
    without = ("seed",)
    code = ("ml.loop.train", "ml.linear.Linear", "ml.losses.squared_loss", "ml.optimizers.Descent")
    quickening = 0.33

    orders = Choice(
        N_("Train on"),
        "both",
        {"both": N_("Orders 1 and 2"), "first": N_("Order 1 alone"), "chai": N_("Chai only")},
    )
    start_chai = Count(N_("Start: chai dial"), 5, 0, TOP)
    start_samosa = Count(N_("Start: samosa dial"), 5, 0, TOP)
    step_size = step_size_setting(0.01, 0.001, 0.2)
    rounds = rounds_setting(150, 1000)

    def prepare(self) -> Setup:
        model = Linear([self.start_chai, self.start_samosa])
        return Setup(model, squared_loss, Descent(self.step_size), examples(ORDERS[self.orders]))

    def watched(self) -> dict[int, str]:
        return dict(enumerate(map(_, DIALS.values())))

    @property
    def dials(self) -> Pair:
        return _reading(self.now)

    @property
    def bills(self) -> list[Bill]:
        return [Bill(order, self.dials) for order in ORDERS[self.orders]]

    @property
    def new_bill(self) -> Bill:
        return Bill(NEW, self.dials)

    @property
    def fits(self) -> bool:
        return all(abs(bill.miss) <= _CLOSE for bill in self.bills)

    def stage(self) -> Child:
        return stall(self, self.dials, 150, by_hand=False), slips([*self.bills, self.new_bill])

    def side(self) -> Child:
        return self.show("map", self._map()), self.loss_readouts()

    def _map(self) -> Figure:
        chart, history = price_map(ORDERS[self.orders], 170), self.history()
        if self.pinned:
            pinned = _path(self.pinned.history)
            chart.line(*columns(pinned), "yours", width=2.5, dash=PINNED_DASH)
            chart.text(*columns(pinned[-1:]), _("pinned"), "yours", shift=(0, -12))
        chart.line(*columns(_path(history)), "model", width=1.5, alpha=0.6)
        chart.dots(*columns(_path(history)), "model", size=3, alpha=0.6)
        mark_dials(chart, self.dials, movable=False)
        mark_pairs(chart, "path", list(map(_reading, history)), N_("On the way: {pair}."))
        return chart

    def describe(self) -> Words:
        ways = np.sign(np.subtract(self.dials, _reading(self.before or self.now))).astype(int)
        turns = (_(_TURNED[d, way], price=rupees(self.dials[d])) for d, way in enumerate(ways))
        return Words(" ".join(turns), " ".join(b.news() for b in [*self.bills, self.new_bill]))

    def advice(self) -> Words:
        if self.fits and self.diagnosis() is not Diagnosis.BLOWN_UP:
            why = _("It is very close on its bills, so the nudges are now tiny.")
            return Words(_("Settled."), why)
        return super().advice()

    def tables(self) -> Child:
        return bills_table([*self.bills, self.new_bill])

    def facts(self) -> dict[str, str]:
        amounts = dict(zip(DIALS, self.dials, strict=True))
        amounts |= {"guess": self.bills[0].guess, "new_guess": self.new_bill.guess}
        amounts |= {"new_bill": NEW.bill, "bill": self.bills[0].order.bill}
        return super().facts() | {name: rupees(amount) for name, amount in amounts.items()}

    # What the lesson asks.

    @outcome
    def the_new_order(self) -> Outcome | None:
        if self.round < self.rounds:
            return None
        bill = self.new_bill
        said = _(
            "It never trained on the new order. It guessed {guess}, and the real bill is {bill}.",
            guess=rupees(bill.guess),
            bill=rupees(NEW.bill),
        )
        return Outcome("right" if abs(bill.miss) <= _CLOSE else "wrong", said)

    @outcome
    def the_samosa_dial(self) -> Outcome | None:
        if self.round < self.rounds:
            return None
        start, end = self.start_samosa, self.dials[1]
        prices = {"start": rupees(start), "end": rupees(end)}
        said = _("The samosa dial began at {start} and ended at {end}.", **prices)
        return Outcome("up" if end > start else "down" if end < start else "still", said)

    @goal
    def right_bills_wrong_prices(self) -> Verdict:
        if self.round == 0 or not self.fits:
            return Verdict(False, _("Train until it matches the bills that it trains on."))
        if abs(self.new_bill.miss) < _FAR:
            return Verdict(False, _("It does well on the new order too. Give it less to go on."))
        said = _(
            "It matches what it trained on, using {pair}. Yet it is {miss} off on the new order.",
            pair=pair_words(self.dials),
            miss=rupees(abs(self.new_bill.miss)),
        )
        return Verdict(True, said)


LAB = ByTraining
