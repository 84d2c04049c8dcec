"""A lab's figures in the page: their frames, and walking them by keyboard or pointer."""

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from learnloop.describe.words import _
from learnloop.figure.marks import SHAPES, Figure, Ink, Shape, Stops
from learnloop.kit.html import Html, el

if TYPE_CHECKING:
    from learnloop.kit.lab import Lab

REACH = 20  # pixels from a point within which a pointer picks it
KEY_MOVE = 0.02  # of the plot, for each press
_ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}


def symbols(*entries: tuple[Shape, Ink, str, str]) -> Html:
    """A key to a chart's dots: each a shape, an ink, a fill and what it means."""

    def entry(shape: Shape, ink: Ink, fill: str, meaning: str) -> Html:
        path = el("path", d=SHAPES[shape])
        icon = el("svg", path, cls=fill, viewBox="-1.4 -1.4 2.8 2.8", data_ink=ink)
        return el("span", icon, meaning)

    return el("p", (entry(*each) for each in entries), cls="symbols", aria_hidden="true")


def _guide(figure: Figure) -> str:
    """What a screen reader says as the chart takes the focus: its scales, and its keys."""
    x, y, several = figure.x.title, figure.y.title, len(figure.series) > 1
    said = [x and _("Across: {title}.", title=x), y and _("Up: {title}.", title=y)]
    if figure.keys:
        said.append(figure.keys)
    elif not several:
        said.append(_("Arrow keys go from point to point."))
    elif figure.upright:
        said.append(_("Up and down arrows walk along a column. Left and right change column."))
    else:
        said.append(_("Left and right arrows walk along a set of points. Up and down change set."))
    if not figure.keys and any(series.movable for series in figure.series):
        said.append(_("Hold Shift with an arrow to move the point."))
    return " ".join(filter(None, said))


class Cursor(NamedTuple):
    figure: str
    series: str
    point: int


class Charts:
    def __init__(self, lab: "Lab") -> None:
        self.lab = lab
        self.figures: dict[str, Figure] = {}  # as last shown
        self.cursor: Cursor | None = None  # the chosen point
        self.hovered: Cursor | None = None
        self._dragging = False

    def take(self, name: str, figure: Figure) -> str:
        """Keep a figure as the one on show, mark its chosen point, and give that point's words."""
        self.figures[name] = figure
        caption = ""
        for cursor in (self.cursor, self.hovered):
            if cursor and cursor.figure == name and (series := self._series(cursor)):
                caption = series.words(cursor.point)
                at = series.places[[cursor.point]]
                ring = {"path": SHAPES["square"], "size": 17, "fill": "none", "ink": "text"}
                alpha = 1 if cursor is self.cursor else 0.35
                if series.ring:
                    figure.marks.append({"kind": "dots", "at": at, "alpha": alpha, **ring})
        return caption

    def show(self, name: str, figure: Figure) -> Html:
        caption = self.take(name, figure)
        id, guide = f"{self.lab.id}--figure-{name}", None
        access: dict[str, Any] = {"role": "img"}
        if figure.series:
            guide = el("span", _guide(figure), id=f"{id}--guide", hidden=True)
            access = {
                "role": "application",
                "aria_roledescription": _("chart"),
                "aria_describedby": f"{id}--guide",
                "tabindex": 0,
            }
        if figure.pad:
            access = {"role": "application", "aria_roledescription": _("drawing pad")}
            access |= {"aria_describedby": figure.pad, "tabindex": 0, "data_pad": True}
        sides = zip(("top", "right", "bottom", "left"), figure.margins, strict=True)
        style = "".join(f"--{side}:{size}px;" for side, size in sides)
        style += f"--height:{figure.height}px;"
        style += f"--aspect:{figure.aspect};" if figure.aspect else ""
        plot = el("div", self.lab.page.still(figure), cls="plot")
        chart = el(
            "div", plot, cls="chart", id=id, data_figure=name, aria_label=figure.label, **access
        )
        said = el("figcaption", el("span", caption)) if figure.series and figure.captioned else None
        shaped = "shaped" if figure.aspect else None
        return el("figure", guide, chart, said, cls=shaped, style=style)

    def chosen(self, series: str) -> int | None:
        """The index of the chosen point, if it is in this series."""
        return self.cursor.point if self.cursor and self.cursor.series == series else None

    def choose(self, figure: str, series: str, point: int) -> None:
        self.cursor = Cursor(figure, series, point)
        self.lab.after_view(self.speak)

    def key(self, name: str, key: str, shift: bool) -> None:
        figure = self.figures.get(name)
        if figure and figure.pad:
            self.lab.pen_key(key, shift)
        if not figure or not figure.series:
            return
        cursor = self.cursor if self.cursor and self.cursor.figure == name else None
        series = self._series(cursor) if cursor else None
        self.hovered, remark = None, ""
        if key == "Escape":
            self.cursor = None
        elif not (cursor and series):
            first = figure.series[0]
            self.cursor = Cursor(name, first.name, len(first.places) - 1 if key == "End" else 0)
        elif key in ("Enter", " "):
            self.lab.picked(series.name, cursor.point)
        elif shift and series.movable and key in _ARROWS:
            x, y = series.places[cursor.point] + KEY_MOVE * np.array(_ARROWS[key])
            self.lab.moved(series.name, cursor.point, *self._units(figure, x, y))
        else:
            self.cursor = self._walk(figure, series, cursor, key)
            if shift and key in _ARROWS and any(other.movable for other in figure.series):
                remark = _("That point cannot be moved.")
            elif self.cursor == cursor and len(series.places) > 1:
                remark = _("Last point.") if cursor.point else _("First point.")
        self._speak_after_view(remark)

    def point(self, name: str, phase: str, x: float, y: float, width: float, height: float) -> None:
        """`x` and `y` are shares of the plot, and the sizes are in pixels."""
        figure = self.figures.get(name)
        if not figure:
            return
        if figure.pad:
            self.lab.drew(phase, *self._units(figure, x, y))
            return
        # A press looks only for what can be dragged, so that no other point gets in its way.
        among = [series for series in figure.series if series.movable or phase != "down"]
        near = self._nearest(name, among, x, y, width, height)
        self.hovered = near if phase == "hover" else None
        if phase == "down":
            self._dragging = near is not None
            self.cursor = near or self.cursor
        elif phase == "drag" and self._dragging and self.cursor and self._series(self.cursor):
            self.lab.moved(self.cursor.series, self.cursor.point, *self._units(figure, x, y))
        elif phase == "tap" and near:
            self.cursor = near
            self.lab.picked(near.series, near.point)
        elif phase == "tap" and 0 <= x <= 1 and 0 <= y <= 1:
            self.lab.tapped(name, *self._units(figure, x, y))
        if phase in ("tap", "up"):
            self._dragging = False
            self._speak_after_view()

    def _speak_after_view(self, remark: str = "") -> None:
        """Say the chosen point. If it has changed the lab's headline, say that too."""
        lab, before = self.lab, self.lab.on_show.headline

        def speak() -> None:
            self.speak(remark)
            if not lab.busy and lab.on_show.headline != before:
                lab.announcer.add(lab.on_show.headline)

        lab.after_view(speak)

    def speak(self, remark: str = "") -> None:
        """Say the chosen point, and play it."""
        if self.cursor and (series := self._series(self.cursor)):
            self.lab.announcer.answer(f"{remark} {series.words(self.cursor.point)}".strip())
            if series.voice:
                height = 1 - float(series.places[self.cursor.point, 1])
                self.lab.announcer.play(height, series.voice)

    def _series(self, cursor: Cursor) -> Stops | None:
        figure = self.figures.get(cursor.figure)
        for series in figure.series if figure else ():
            if series.name == cursor.series and cursor.point < len(series.places):
                return series
        return None

    @staticmethod
    def _units(figure: Figure, x: float, y: float) -> tuple[float, float]:
        return figure.x.value(float(x)), figure.y.value(1 - float(y))

    @staticmethod
    def _walk(figure: Figure, series: Stops, cursor: Cursor, key: str) -> Cursor:
        """Left and right go along a series, and up and down to another; or the reverse."""
        along, across = _ARROWS.get(key, (0, 0))[:: -1 if figure.upright else 1]
        if across and len(figure.series) > 1:
            names = [other.name for other in figure.series]
            series = figure.series[(names.index(series.name) + across) % len(names)]
            across = 0
        count = len(series.places)
        leap = max(count // 10, 2)
        moves = {"Home": -count, "End": count, "PageUp": -leap, "PageDown": leap}
        point = cursor.point + moves.get(key, along + across)
        return Cursor(cursor.figure, series.name, min(max(point, 0), count - 1))

    @staticmethod
    def _nearest(
        name: str, among: list[Stops], x: float, y: float, width: float, height: float
    ) -> Cursor | None:
        best, found = float(REACH), None
        for series in among:
            gaps = np.hypot(*((series.places - (x, y)) * (width, height)).T)
            if series.gaps:
                gaps = series.gaps(np.array([x, y]), np.array([width, height]))
            if gaps.min() < best:
                best, found = gaps.min(), Cursor(name, series.name, int(gaps.argmin()))
        return found
