"""The pad: one drawing, made with a pointer or with the keys, or one picture put there."""

from typing import Any

from learnloop.describe.numbers import Refusal
from learnloop.describe.words import N_, _
from learnloop.figure.axes import Axis
from learnloop.figure.marks import Figure
from learnloop.kit.html import Child, el
from learnloop.kit.lab import action
from learnloop.kit.settings import Data, within
from learnloop.kit.workbench import WorkbenchLab
from learnloop.labs.drawings.ink import PAD, Stroke, drawn, unpacked
from learnloop.labs.drawings.samples import sample
from learnloop.labs.drawings.words import picture_words

MOST_POINTS = 2000
_STEP = 10  # for each key press
_MOVES = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}
_MOVES |= {"Home": (-1, -1), "PageUp": (1, -1), "End": (-1, 1), "PageDown": (1, 1)}


def clean_picture(picture: Any) -> str:
    within(len(picture), 0, 2000)
    unpacked(picture + "")
    return str(picture)


def _clean_strokes(strokes: Any) -> tuple[Stroke, ...]:
    within(sum(within(len(stroke), 1, MOST_POINTS) for stroke in strokes), 0, MOST_POINTS)
    return tuple(
        tuple((int(within(x, 0, PAD)), int(within(y, 0, PAD))) for x, y in stroke)
        for stroke in strokes
    )


class PadLab(WorkbenchLab):
    """The pad shows the learner's strokes. With none, it shows `shown`, which a stroke replaces."""

    strokes = Data[tuple[Stroke, ...]](N_("The drawing"), (), _clean_strokes, effect="view")
    shown = Data(N_("The picture on the pad"), drawn(sample(1, 99)), clean_picture, effect="view")

    _stroke: Stroke = ()  # the one that the pointer is in the middle of
    _pen: tuple[int, int] | None = None  # where the keyboard's pen is, once it has been used
    _pen_down = False

    @property
    def on_pad(self) -> str:
        return drawn(self.strokes) or self.shown

    def pad_news(self) -> str:
        """What to say when the pad has changed."""
        return picture_words(self.on_pad)

    def put_on_pad(self, picture: str = "", strokes: tuple[Stroke, ...] = ()) -> None:
        if sum(map(len, strokes)) > MOST_POINTS:
            raise Refusal(_("The pad is full. Undo a line, or clear it."))
        self.update(strokes=strokes, shown=picture)
        self._pen_down = False
        self.after_view(lambda: self.announcer.answer(self.pad_news()))

    def pad_figure(self) -> Figure:
        x, y = Axis(0, PAD, ticks=0), Axis(PAD, 0, ticks=0)
        pad = Figure(_("Draw here"), x, y, height=250, aspect=1, margins=(2, 2, 2, 2))
        pad.pad = f"{self.id}--pen-keys"
        strokes = [stroke for stroke in (*self.strokes, self._stroke) if stroke]
        if not strokes:
            pad.field(unpacked(self.shown), inks=("text", "text"), alpha=1)
        if not strokes and not self.shown:
            pad.text(PAD / 2, PAD / 3, _("Draw here"), "soft", size=17)
        for stroke in strokes:
            xs, ys = zip(*stroke, strict=True)
            pad.line([xs[0] + 0.01, *xs], [ys[0], *ys], "text", width=9)
        if self._pen:
            pad.dots(*self._pen, "model", size=8, fill="solid" if self._pen_down else "hollow")
        return pad

    def pen_keys(self) -> Child:
        keys = _(
            "On the pad, arrow keys move a pen. Space puts it down or lifts it. "
            "Home, End, Page Up and Page Down move it at a slant."
        )
        return el("small", keys, id=f"{self.id}--pen-keys", cls="for-keys")

    def drew(self, phase: str, x: float, y: float) -> None:
        point, stroke = (round(x), round(y)), self._stroke
        if phase == "down":
            self._stroke, self._pen = (point,), None
        elif not stroke or phase in ("hover", "leave"):
            self.unchanged = True
        elif phase != "drag":
            self._stroke = ()
            end = (point,) if phase == "up" else ()
            self.put_on_pad(strokes=(*self.strokes, stroke + end))
        elif max(abs(point[0] - stroke[-1][0]), abs(point[1] - stroke[-1][1])) >= 2:
            self._stroke += (point,)
        if self._stroke:
            self.redrawn = {"pad": self.pad_figure()}

    def pen_key(self, key: str, shift: bool) -> None:
        old = self._pen = self._pen or (PAD // 2, PAD // 2)
        if key not in _MOVES:
            if self._pen_down or key == "Escape":
                self._pen_down = False
                lifted = _("Pen up. {news}", news=self.pad_news())
                self.after_view(lambda: self.announcer.answer(lifted))
                return
            self.put_on_pad(strokes=(*self.strokes, (old,)))
            self._pen_down = True
        else:
            x, y = (min(max(a + _STEP * b, 0), PAD) for a, b in zip(old, _MOVES[key], strict=True))
            self._pen = x, y
            if self._pen_down and self.strokes:
                self.put_on_pad(strokes=(*self.strokes[:-1], (*self.strokes[-1], self._pen)))
                self._pen_down = True
        where = {"across": self._pen[0] // _STEP, "down": self._pen[1] // _STEP}
        said = (
            _("Drawing at {across} across, {down} down.", **where)
            if self._pen_down
            else _("Pen up at {across} across, {down} down.", **where)
        )
        self.after_view(lambda: self.announcer.answer(said))

    @action
    def undo_line(self) -> None:
        self.put_on_pad(strokes=self.strokes[:-1])

    @action
    def clear_pad(self) -> None:
        self.put_on_pad()
