"""One picture of the film, drawn in pixels from the top left. It has a wide and a tall form."""

import zlib
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeVar

import numpy as np

from learnloop.describe.tokens import token_name
from learnloop.describe.words import _
from learnloop.figure.axes import Axis
from learnloop.figure.marks import Figure, Ink, columns
from learnloop.ml.arrays import Array

T = TypeVar("T")
HEIGHT = 360
_TURNS = np.radians(np.concatenate([np.linspace(a, a + 90, 6) for a in (0, 90, 180, 270)]))
# Letters' widths in bold, as shares of the text's size. Others take the usual width.
_WIDTHS = {
    **dict.fromkeys("ijl. ", 0.28),
    **dict.fromkeys("ftr()", 0.37),
    **dict.fromkeys("mw%…", 0.88),
}
_USUAL_WIDTH = 0.56


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def x(self) -> float:
        return (self.left + self.right) / 2

    @property
    def y(self) -> float:
        return (self.top + self.bottom) / 2

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)


def around(x: float, y: float, width: float, height: float) -> Box:
    return Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)


def text_width(text: str, size: float) -> float:
    return size * sum(_WIDTHS.get(letter, _USUAL_WIDTH) for letter in text)


class Sketch:
    def __init__(self, label: str, wide: bool, seconds: float) -> None:
        self.wide, self.width = wide, 1040 if wide else 300
        self.middle = self.width / 2
        self.small = self.pick(17, 13)  # the size of a plain label
        self._written: list[tuple[float, float, str]] = [(self.middle, HEIGHT / 2, label)]
        self.figure = Figure(
            label,
            Axis(0, self.width, ticks=0),
            Axis(HEIGHT, 0, ticks=0),
            height=HEIGHT,
            aspect=self.width / HEIGHT,
            margins=(0, 0, 0, 0),
            zooms=True,
            dissolve=seconds,
        )

    def pick(self, wide: T, tall: T) -> T:
        return wide if self.wide else tall

    def finished(self) -> Figure:
        """A mark with no key is named by its looks, so that it stays, or else fades away."""
        for mark in self.figure.marks:
            looks = f"{mark['ink']}{mark.get('words')}".encode() + mark["at"].tobytes()
            mark["key"] = mark["key"] or str(zlib.crc32(looks))
        xs, ys, said = zip(*self._written, strict=True)
        self.figure.stops("written", xs, ys, said.__getitem__)
        self.figure.keys = _("Arrow keys read what is written in the picture.")
        self.figure.captioned = False
        return self.figure

    def spoken(self, x: float, y: float, text: str) -> None:
        """A stop for the arrow keys. A bare number joins the text that it is beside or under."""
        last_x, last_y, last = self._written[-1]
        bare = any(map(str.isdigit, text)) and not any(map(str.isalpha, text))
        under = abs(x - last_x) < 2 and 0 < y - last_y < 70 and not last[-1:].isdigit()
        if bare and len(self._written) > 1 and (abs(y - last_y) < 4 or under):
            self._written[-1] = last_x, last_y, f"{last} {text}"
        elif text.strip():
            self._written.append((x, y, token_name(text)))

    def label(
        self,
        x: float,
        y: float,
        text: str,
        ink: Ink = "soft",
        size: float = 0,
        *,
        anchor: Literal["start", "middle", "end"] = "middle",
        bold: bool = False,
        key: str = "",
        said: str | None = None,  # for the arrow keys, if the text alone would not make sense
    ) -> None:
        size = size or self.small
        self.figure.text(x, y, text, ink, size=size, anchor=anchor, bold=bold, halo=False, key=key)
        self.spoken(x, y, text if said is None else said)

    def card(self, box: Box, ink: Ink, alpha: float, radius: float = 14, key: str = "") -> None:
        self.figure.area(*columns(_rounded(box, radius)), ink, alpha=alpha, key=key)

    def outline(
        self, box: Box, ink: Ink, radius: float = 14, dashed: bool = False, key: str = ""
    ) -> None:
        edge = _rounded(box, radius)
        closed = np.concatenate([edge, edge[:1]])
        self.figure.line(*columns(closed), ink, dash=(5, 6) if dashed else (), key=key)

    def chip(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        ink: Ink = "train",
        alpha: float = 0.1,
        key: str = "",
    ) -> Box:
        """A token on a tinted card. With an `alpha` of 1, the card is solid."""
        box = around(x, y, text_width(text, size) + 0.8 * size, 1.7 * size)
        self.card(box, ink, alpha, 0.36 * size, key and f"{key} card")
        self.label(
            x, y + 0.04 * size, text, "paper" if alpha == 1 else ink, size, bold=True, key=key
        )
        return box

    def flow(self, words: Sequence[str], y: float, size: float, gap: float = 1) -> Array:
        """(words, 2): where words go, in centred lines around this height. `gap` is in letters."""
        lines: list[list[float]] = [[]]
        for word in words:
            width = text_width(word, size) + gap * size
            if sum(lines[-1]) + width > self.width:
                lines.append([])
            lines[-1].append(width)
        top = y - (len(lines) - 1) * 1.05 * size
        return np.array(
            [
                (
                    self.middle - sum(line) / 2 + sum(line[:place]) + width / 2,
                    top + 2.1 * size * row,
                )
                for row, line in enumerate(lines)
                for place, width in enumerate(line)
            ]
        )

    def arrow(self, x0: float, y0: float, x1: float, y1: float, ink: Ink = "soft") -> None:
        turn = np.arctan2(y0 - y1, x0 - x1) + np.array([-0.6, 0.6])
        xs, ys = [x0, *(x1 + 9 * np.cos(turn))], [y0, *(y1 + 9 * np.sin(turn))]
        self.figure.segments(xs, ys, x1, y1, ink, width=2)


def _rounded(box: Box, radius: float) -> Array:
    """(points, 2) around a box with round corners."""
    radius = max(min(radius, (box.right - box.left) / 2, (box.bottom - box.top) / 2), 0)
    left, top, right, bottom = box.grown(-radius)
    centres = np.repeat([(right, bottom), (left, bottom), (left, top), (right, top)], 6, axis=0)
    return np.asarray(centres + radius * np.stack([np.cos(_TURNS), np.sin(_TURNS)], axis=1))
