"""A chart of examples and a line, and the words for what is on it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from learnloop.data.penguins import USUAL_FLIPPER
from learnloop.describe.numbers import number, plain
from learnloop.describe.words import N_, _
from learnloop.figure.axes import Axis
from learnloop.figure.marks import Figure, Ink
from learnloop.kit.html import Html, table
from learnloop.ml.arrays import Array
from learnloop.ml.linear import Linear
from learnloop.ml.loop import Examples

ASPECT = 1.35


def guesses(weights: Array, inputs: ArrayLike) -> Array:
    return Linear(weights).guess(np.asarray(inputs, float).reshape(-1, 1))


def watched() -> dict[int, str]:
    return {0: _("Weight"), 1: _("Offset")}


@dataclass(frozen=True)
class Scene:
    label: str
    x: Axis
    y: Axis
    origin: float  # where an input of zero lies on the x axis
    ends: tuple[float, float]  # the two inputs at which the line is described
    name_at: float  # how far along the x axis there is room to name the model, under its line
    line_words: str
    point_words: tuple[str, str]  # for a training example, and a held-back one

    def chart(self, height: int = 330) -> Figure:
        x, y = (Axis(a.low, a.high, _(a.title), a.ticks) for a in (self.x, self.y))
        return Figure(_(self.label), x, y, height=height, aspect=ASPECT)

    def across(self, examples: Examples) -> Array:
        return examples.inputs[:, 0] + self.origin

    def draw_line(
        self,
        chart: Figure,
        weights: Array,
        ink: Ink = "model",
        width: float = 3.5,
        dash: tuple[int, ...] = (),
        alpha: float = 1,
        key: str = "",
    ) -> None:
        edges = np.array([self.x.low, self.x.high])
        heights = guesses(weights, edges - self.origin)
        chart.line(edges, heights, ink, width=width, dash=dash, alpha=alpha, key=key)

    def name_line(
        self, chart: Figure, weights: Array, name: str, ink: Ink, share: float, down: int = -14
    ) -> None:
        """Label a line this far along the x axis, if it is in view there."""
        x = self.x.value(share)
        y = guesses(weights, x - self.origin)
        if 0.04 < self.y.share(y)[0] < 0.96:
            chart.text(x, y, name, ink, shift=(0, down), bold=True, key=f"name {name}")

    def draw_squares(
        self, chart: Figure, weights: Array, examples: Examples, strength: float = 1
    ) -> None:
        """Each miss as a square, as wide on the screen as it is tall, reaching inwards."""
        xs, guessed = self.across(examples), guesses(weights, examples.inputs)
        tall = np.abs(guessed - examples.answers) / (self.y.high - self.y.low)
        wide = tall / ASPECT * (self.x.high - self.x.low)
        far = xs + np.where(self.x.share(xs) < 0.5, wide, -wide)
        for index, corners in enumerate(zip(xs, examples.answers, far, guessed, strict=True)):
            x0, y0, x1, y1 = corners
            around = [x0, x1, x1, x0, x0], [y0, y0, y1, y1, y0]
            chart.area(*around, "mistake", alpha=0.1 * strength, key=f"square {index}")
            chart.line(*around, "mistake", width=1, alpha=0.55 * strength, key=f"edge {index}")
        misses = xs, examples.answers, xs, guessed
        chart.segments(*misses, "mistake", width=2.5, alpha=strength, key="misses")

    def draw_examples(
        self, chart: Figure, weights: Array, examples: Examples, held: bool, size: float = 5.5
    ) -> None:
        spots = self.across(examples), examples.answers
        if held:
            chart.dots(*spots, "held", size=size - 0.5, fill="hollow")
        else:
            chart.dots(*spots, "train", size=size)
        words = partial(self._point, weights, examples, held)
        chart.stops("held" if held else "training", *spots, words)

    def describe_line(self, weights: Array) -> str:
        left, right = (number(height, 1) for height in guesses(weights, self.ends))
        weight, offset = (number(w, 2) for w in weights)
        numbers = _("Its weight is {w} and its offset is {o}.", w=weight, o=offset)
        return f"{_(self.line_words, left=left, right=right)} {numbers}"

    def _point(self, weights: Array, examples: Examples, held: bool, point: int) -> str:
        (row,) = self._rows(weights, examples.take(slice(point, point + 1)))
        parts = dict(zip(("x", "y", "guess", "miss"), row, strict=False))
        return _(self.point_words[held], number=point + 1, **parts)

    def _rows(self, weights: Array, examples: Examples) -> Iterator[list[str]]:
        guessed = guesses(weights, examples.inputs)
        for x, y, guess in zip(self.across(examples), examples.answers, guessed, strict=True):
            yield [
                plain(x),
                plain(y),
                *(number(n, 2) for n in (guess, guess - y, (guess - y) ** 2)),
            ]

    def table(self, weights: Array, examples: Examples, held: bool = False) -> Html:
        heads = [_("Example"), _(self.x.title), _(self.y.title), _("Guess"), _("Miss"), _("Square")]
        rows = ([number(n + 1), *row] for n, row in enumerate(self._rows(weights, examples)))
        return table(_("Held-back examples") if held else _("Training examples"), heads, rows)


SEEDLINGS = Scene(
    N_("Made-up seedlings as dots, and a line that guesses their heights"),
    Axis(-0.15, 3.15, N_("weeks since planting"), ticks=4),
    Axis(0, 12, N_("height (cm)"), ticks=6),
    origin=0,
    ends=(0, 3),
    name_at=0.92,
    line_words=N_("The line runs from {left} cm at week 0 to {right} cm at week 3."),
    point_words=(
        N_("Seedling {number}: {x} weeks, {y} cm. Guess {guess}, miss {miss}."),
        N_("Held-back seedling {number}: {x} weeks, {y} cm. Guess {guess}, miss {miss}."),
    ),
)
PENGUINS = Scene(
    N_("Real penguins as dots, and a line that guesses their masses"),
    Axis(16.5, 23.5, N_("flipper length (cm)"), ticks=7),
    Axis(2, 7, N_("mass (kg)")),
    origin=USUAL_FLIPPER,
    ends=(17 - USUAL_FLIPPER, 23 - USUAL_FLIPPER),
    name_at=0.08,
    line_words=N_(
        "The line runs from {left} kg for a 17 cm flipper to {right} kg for 23 cm. "
        "The offset is its guess for 20 cm."
    ),
    point_words=(
        N_("Penguin {number}: {x} cm, {y} kg. Guess {guess}, miss {miss}."),
        N_("Held-back penguin {number}: {x} cm, {y} kg. Guess {guess}, miss {miss}."),
    ),
)
