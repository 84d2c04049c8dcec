"""A figure, and the few kinds of mark that every chart in the course is made of.

A lab draws in its own units. Marks hold places as shares of the plot (0 to 1, from the top left)
and sizes in pixels, so one figure fits any width. A mark with a `key` glides when it moves.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from learnloop.describe.announcer import Voice
from learnloop.figure.axes import BARE, Axis
from learnloop.ml.arrays import Array

# Each ink is a colour token in site/styles/tokens.css, and has one meaning in the whole course.
Ink: TypeAlias = Literal[
    "train",  # training examples and their loss: filled, solid
    "held",  # held-back examples and their loss: hollow, dashed
    "model",  # the model and its guesses
    "mistake",  # what it gets wrong
    "yours",  # the learner's own prediction or fit; a pinned run
    "one",  # kinds of thing: the first (circles, negative weights) ...
    "two",  # ... the second (squares, positive weights), and so on
    "three",
    "four",
    "text",
    "soft",
    "rule",
    "paper",
]
Shape: TypeAlias = Literal["circle", "square", "triangle", "diamond", "cross"]
Mark: TypeAlias = dict[str, Any]
Box: TypeAlias = tuple[float, float, float, float]  # left, bottom, right, top

# Outlines one unit in radius, as SVG paths. Both painters draw from these.
SHAPES: dict[Shape, str] = {
    "circle": "M-1 0A1 1 0 1 0 1 0A1 1 0 1 0-1 0Z",
    "square": "M-.88-.88H.88V.88H-.88Z",
    "triangle": "M0-1.15L1.1.8H-1.1Z",
    "diamond": "M0-1.2L1.2 0 0 1.2-1.2 0Z",
    "cross": "M-.9-.9L.9.9M.9-.9L-.9.9",
}


def columns(points: Array) -> tuple[Array, Array]:
    """A (points, 2) table as its xs and ys: `figure.line(*columns(points), ...)`."""
    return points[:, 0], points[:, 1]


@dataclass
class Stops:
    """A series of points that the keyboard can walk and the pointer can pick."""

    name: str
    places: Array  # (points, 2), as shares of the plot
    words: Callable[[int], str]
    movable: bool
    voice: Voice | None  # if set, a point's height is also played as a tone
    # For things that are not small dots: pixels to each from a pointer's place, given the size of
    # the plot; and False if the lab marks the chosen one itself.
    gaps: Callable[[Array, Array], Array] | None = None
    ring: bool = True


class Figure:
    """`label` names it for a screen reader. Its plot is `height` pixels tall, and as wide as
    there is room; with `aspect` (width over height) it keeps its shape, up to that height.
    With `zooms` as well, its text and lines shrink and grow with it, as in a photograph.

    With `dissolve`, a change takes that many seconds, and marks with a key also fade in and out.
    """

    def __init__(
        self,
        label: str,
        x: Axis = BARE,
        y: Axis = BARE,
        *,
        height: int = 360,
        aspect: float | None = None,
        margins: tuple[int, int, int, int] | None = None,  # pixels: top, right, bottom, left
        zooms: bool = False,
        dissolve: float = 0,
    ) -> None:
        self.label, self.x, self.y, self.height, self.aspect = label, x, y, height, aspect
        self.drawn_width = height * aspect if zooms and aspect else 0  # pixels, before any zoom
        self.dissolve = dissolve
        axis_marks, axis_margins = _axis_marks(x, y)
        self.margins = margins or axis_margins
        self.marks: list[Mark] = list(axis_marks)
        self.series: list[Stops] = []
        self.pad = ""  # for a figure to draw on: the id of the text that explains its keys
        self.keys = ""  # what the keys do, if it is more than walking and moving points
        self.captioned = True  # whether the chosen point's words are written under it
        self.upright = False  # whether each series is a column, walked with up and down

    def places(self, xs: ArrayLike, ys: ArrayLike) -> Array:
        """(points, 2) shares of the plot. Either list may be a single number."""
        across, up = self.x.share(xs), self.y.share(ys)
        places = np.empty((np.broadcast(across, up).size, 2), np.float32)
        places[:, 0], places[:, 1] = across, 1 - up
        return places

    def _add(self, kind: str, at: Array, **style: object) -> None:
        self.marks.append({"kind": kind, "at": at, **style})

    def dots(
        self,
        xs: ArrayLike,
        ys: ArrayLike,
        ink: Ink,
        *,
        shape: Shape = "circle",
        size: float = 5,  # radius
        fill: Literal["solid", "hollow", "none"] = "solid",
        alpha: float = 1,
        key: str = "",
    ) -> None:
        """Points. Those well outside the plot are left out."""
        fill = "none" if shape == "cross" else fill
        style = {"ink": ink, "path": SHAPES[shape], "size": size, "fill": fill, "alpha": alpha}
        self._add("dots", self.places(xs, ys), **style, key=key)

    def line(
        self,
        xs: ArrayLike,
        ys: ArrayLike,
        ink: Ink,
        *,
        width: float = 2,
        dash: Sequence[float] = (),
        alpha: float = 1,
        key: str = "",
    ) -> None:
        """A line through the points, cut off at the plot's edge."""
        self._add(
            "line", self.places(xs, ys), ink=ink, width=width, dash=dash, alpha=alpha, key=key
        )

    def area(
        self, xs: ArrayLike, ys: ArrayLike, ink: Ink, *, alpha: float = 0.15, key: str = ""
    ) -> None:
        """A filled polygon."""
        self._add("area", self.places(xs, ys), ink=ink, alpha=alpha, key=key)

    def _pairs(self, x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike) -> Array:
        starts, ends = self.places(x0, y0), self.places(x1, y1)
        if len(starts) != len(ends):
            starts, ends = np.broadcast_arrays(starts, ends)
        return np.concatenate([starts, ends], axis=1)

    def segments(
        self,
        x0: ArrayLike,
        y0: ArrayLike,
        x1: ArrayLike,
        y1: ArrayLike,
        ink: Ink,
        *,
        width: ArrayLike = 1,
        dash: Sequence[float] = (),
        alpha: float = 1,
        curved: bool = False,  # as wires: level at both ends, and cut square
        key: str = "",
    ) -> None:
        """Separate straight lines. Each may have its own width."""
        at = self._pairs(x0, y0, x1, y1)
        widths = np.full(len(at), width, np.float32)
        style = {"ink": ink, "widths": widths, "dash": dash, "alpha": alpha, "curved": curved}
        self._add("segments", at, **style, key=key)

    def boxes(
        self,
        x0: ArrayLike,
        y0: ArrayLike,
        x1: ArrayLike,
        y1: ArrayLike,
        ink: Ink,
        *,
        alpha: float = 1,  # of the fill
        outline: float = 0,  # its width
        key: str = "",
    ) -> None:
        """Rectangles between opposite corners: bars, squares, strips."""
        self._add(
            "boxes", self._pairs(x0, y0, x1, y1), ink=ink, alpha=alpha, width=outline, key=key
        )

    def text(
        self,
        xs: ArrayLike,
        ys: ArrayLike,
        words: str | Sequence[str],
        ink: Ink = "text",
        *,
        anchor: Literal["start", "middle", "end"] = "middle",
        shift: tuple[float, float] = (0, 0),  # pixels right and down
        size: float = 13,
        bold: bool = False,
        halo: bool = True,  # a paper-coloured edge, so that it reads over other marks
        room: Sequence[float] = (),  # each label's share of the plot's width; a wider one is hidden
        key: str = "",
    ) -> None:
        """One label, or one for each point. Labels may stand in the margins."""
        labels = [words] if isinstance(words, str) else list(words)
        style = {"ink": ink, "anchor": anchor, "shift": shift, "size": size, "bold": bold}
        fit = {"room": list(room)} if room else {}
        self._add("text", self.places(xs, ys), words=labels, **style, **fit, halo=halo, key=key)

    def field(
        self,
        values: Array,
        box: Box | None = None,
        *,
        inks: tuple[Ink, Ink] = ("one", "two"),
        alpha: float = 0.5,
        smooth: bool = True,
    ) -> None:
        """A heat map, (rows from the top, columns): -1 is the first ink, 0 clear, 1 the second."""
        cells = (values.clip(-1, 1) * 127).astype(np.int8)
        self._image("field", cells, box, inks=inks, alpha=alpha, smooth=smooth)

    def tiles(
        self,
        xs: ArrayLike,
        ys: ArrayLike,
        values: Array,
        *,
        size: float,  # of each side
        room: float = 1,  # on a narrow screen, a side shrinks to this share of the plot's width
        ink: Ink = "soft",  # of the outline
        outline: float = 1,
        alpha: float = 0.85,
    ) -> None:
        """A small, square heat map at each point: (points, rows, columns), coloured as `field`."""
        cells = (values.clip(-1, 1) * 127).astype(np.int8)
        shape = {"rows": cells.shape[1], "columns": cells.shape[2], "size": size, "room": room}
        style = {"inks": ("one", "two"), "ink": ink, "width": outline, "alpha": alpha}
        self._add("tiles", self.places(xs, ys), cells=cells, **shape, **style, smooth=True)

    def picture(self, pixels: Array, box: Box | None = None) -> None:
        """An image in its own colours: (rows from the top, columns, 3), from 0 to 1."""
        self._image("picture", (pixels.clip(0, 1) * 255).astype(np.uint8), box, smooth=False)

    def _image(self, kind: str, cells: Array, box: Box | None, **style: object) -> None:
        left, bottom, right, top = box or (self.x.low, self.y.low, self.x.high, self.y.high)
        at = self.places([left, right], [top, bottom])
        self._add(kind, at, cells=cells, rows=cells.shape[0], columns=cells.shape[1], **style)

    def stops(
        self,
        name: str,
        xs: ArrayLike,
        ys: ArrayLike,
        words: Callable[[int], str],
        *,
        movable: bool = False,
        voice: Voice | None = None,
        gaps: Callable[[Array, Array], Array] | None = None,
        ring: bool = True,
    ) -> None:
        """Let the keyboard walk these points. `words` describes the point with a given index."""
        places = self.places(xs, ys)
        if len(places):
            self.series.append(Stops(name, places, words, movable, voice, gaps, ring))


@lru_cache(maxsize=64)
def _axis_marks(x: Axis, y: Axis) -> tuple[list[Mark], tuple[int, int, int, int]]:
    """Grid lines, tick labels and titles, and the margins that they need."""
    across, up = x.labelled_ticks(), y.labelled_ticks()
    left = 10 + 7 * max((len(label) for _, label in up), default=0)
    margins = (26 if y.title else 10, 14, 10 + 14 * bool(across) + 18 * bool(x.title), left)
    if x == BARE == y:
        return [], margins
    paper = Figure("")
    soft: dict[str, Any] = {"ink": "soft", "size": 12, "halo": False}
    if across:
        spots = x.share([value for value, _ in across])
        paper.segments(spots, 0, spots, 1, "rule", alpha=0.6)
        paper.text(spots, 0, [label for _, label in across], shift=(0, 13), **soft)
    if up:
        spots = y.share([value for value, _ in up])
        paper.segments(0, spots, 1, spots, "rule", alpha=0.6)
        paper.text(0, spots, [label for _, label in up], anchor="end", shift=(-6, 0), **soft)
    if x.title:
        paper.text(1, 0, x.title, anchor="end", shift=(0, margins[2] - 11), **soft)
    if y.title:
        paper.text(0, 1, y.title, anchor="start", shift=(2 - left, -17), **soft)
    return paper.marks, margins
