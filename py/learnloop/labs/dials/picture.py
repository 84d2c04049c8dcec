"""The stall's two dials, and the map of every way to set them."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from learnloop.data.stall import Order
from learnloop.describe.words import N_, _
from learnloop.figure.axes import Axis
from learnloop.figure.marks import Figure, columns
from learnloop.kit.html import Child, Html, el
from learnloop.kit.lab import Lab
from learnloop.labs.dials.bills import Pair, dials_words, drawing, name_of, pair_words, rupees
from learnloop.ml.arrays import Array

TOP = 30  # rupees, at the end of a dial
DIALS = {"chai": N_("Chai dial"), "samosa": N_("Samosa dial")}
_SWEEP = 1.5 * math.pi  # the turn from 0 to TOP
_KNOB, _GRIP, _TRACK, _LABELS = 0.56, 0.45, 0.67, 0.93  # distances from the middle


def _around(price: ArrayLike, distance: ArrayLike) -> tuple[Array, Array]:
    turn = (np.asarray(price) / TOP - 0.5) * _SWEEP
    return np.asarray(distance) * np.sin(turn), np.asarray(distance) * np.cos(turn)


def price_towards(x: float, y: float) -> float:
    """What a dial reads when it points at this spot, given as shares of its figure."""
    return TOP * (0.5 + math.atan2(x - 0.5, 0.5 - y) / _SWEEP)


def _dial(label: str, price: float, height: int, movable: bool) -> Figure:
    span = Axis(-1, 1, ticks=0)
    dial = Figure(label, span, span, height=height, aspect=1, margins=(2, 6, 0, 6))
    shown, ticks = min(max(price, 0), TOP), np.arange(TOP + 1)
    dial.line(*_around(np.linspace(0, TOP, 48), _TRACK), "rule", width=5)
    dial.line(*_around(np.linspace(0, shown, 48), _TRACK), "model", width=5, key="arc")
    reach = np.where(ticks % 5, 0.77, 0.81)
    dial.segments(*_around(ticks, 0.74), *_around(ticks, reach), "soft")
    tens = ticks[::10]
    dial.text(*_around(tens, _LABELS), [str(ten) for ten in tens], "soft", size=12, halo=False)
    rim = np.linspace(0, 1, 145)
    ridged = _KNOB + 0.012 * np.cos(2 * math.pi * 18 * rim)
    turned = shown + rim * TOP * 2 * math.pi / _SWEEP
    dial.area(*_around(turned, ridged), "model", alpha=1, key="knob")
    dial.area(*_around(rim * TOP * 2 * math.pi / _SWEEP, 0.35), "paper", alpha=1)
    grip = _around([shown], _GRIP)
    dial.segments(*_around([shown], 0.4), *_around([shown], 0.53), "paper", width=4, key="notch")
    text = rupees(price)
    reading = text if -10 < price < 100 else "?"  # a longer number would not fit on the knob
    dial.text(0, 0, reading, "model", size=22 if movable else 14, bold=True, halo=False)
    if movable:
        dial.stops(label, *grip, lambda _point: text, movable=True)
        dial.keys = _("Arrow keys turn the dial by one. Page Up and Page Down turn it by five.")
    return dial


def stall(lab: Lab, dials: Pair, height: int, by_hand: bool) -> Html:
    """The two dials under the stall's awning."""

    def column(index: int, name: str) -> Child:
        label = _("{dial}: {price}", dial=_(DIALS[name]), price=rupees(dials[index]))
        movable = by_hand and name not in lab.hidden
        face = lab.show(name, _dial(label, dials[index], height, movable))
        under = lab.control(name) if movable else el("p", _(DIALS[name]), aria_hidden="true")
        return el("div", el("div", face, drawing(index), cls="face"), under)

    return el("div", (column(*each) for each in enumerate(DIALS)), cls="stall")


def fitting_pairs(order: Order) -> list[Pair]:
    """Every setting in whole rupees that gets this bill right."""
    prices = range(TOP + 1)
    return [
        (c, s) for c in prices for s in prices if order.cups * c + order.plates * s == order.bill
    ]


def price_map(orders: Sequence[Order], height: int) -> Figure:
    """Each spot is one setting of both dials. An order's line is all those that fit its bill."""
    chart = Figure(
        _("A map of every way to set the two dials"),
        Axis(0, TOP, _("chai dial (₹)"), ticks=6),
        Axis(0, TOP, _("samosa dial (₹)"), ticks=3),
        height=height,
        aspect=min(440 / height, 2),
    )
    samosa = np.array([0, TOP])
    for order in orders:
        chai = (order.bill - order.plates * samosa) / order.cups
        chart.line(chai, samosa, "train", width=2.5)
        high = 21.5 if order.plates > order.cups else 27.5
        beside = (order.bill - order.plates * high) / order.cups
        label = _("fits {order}", order=name_of(order))
        chart.text(beside, high, label, "train", anchor="start", shift=(8, -5), bold=True)
    return chart


def mark_dials(chart: Figure, dials: Pair, movable: bool) -> None:
    """The spot where the dials are now."""
    chai, samosa = dials
    chart.line([0, chai, chai], [samosa, samosa, 0], "model", width=1, dash=(2, 4), key="guides")
    chart.dots(chai, samosa, "model", size=8, key="dials")
    if 0 <= chai <= TOP and 0 <= samosa <= TOP:
        chart.text(chai, samosa, _("dials"), "model", shift=(36, -13), bold=True, key="name")
    chart.stops("dials", chai, samosa, lambda _point: dials_words(dials), movable=movable)


def mark_pairs(chart: Figure, name: str, pairs: Sequence[Pair], sentence: str) -> None:
    """Let the keyboard walk these settings. `sentence` has a place for each {pair}."""
    spots = np.array(pairs).reshape(-1, 2)
    chart.stops(name, *columns(spots), lambda point: _(sentence, pair=pair_words(pairs[point])))
