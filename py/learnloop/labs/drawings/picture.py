"""What the drawings page shows: the guess, the pixels behind it, and a card for each class."""

import json
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from learnloop.describe.numbers import percent
from learnloop.describe.words import _, ngettext
from learnloop.figure.axes import Axis
from learnloop.figure.marks import Figure, Ink
from learnloop.kit.files import chooser
from learnloop.kit.html import Child, Html, button, buttons, el
from learnloop.labs.drawings.collecting import MOST_BYTES
from learnloop.labs.drawings.ink import seen, unpacked
from learnloop.labs.drawings.learning import is_held
from learnloop.labs.drawings.predict import SEEN, SIDE
from learnloop.labs.drawings.words import picture_words, strongest
from learnloop.ml.arrays import Array

if TYPE_CHECKING:
    from learnloop.labs.drawings.lab import Drawings

_ACROSS = 5  # small pictures in a row
_CELL = SIDE + 8


def _map(lab: "Drawings", name: str, title: str, label: str, values: Array, ink: Ink) -> Html:
    figure = Figure(label, height=96, aspect=1, margins=(1, 1, 1, 1))
    figure.field(values.reshape(SEEN, SEEN).clip(0), inks=(ink, ink), alpha=1, smooth=False)
    if name in ("for", "against"):  # over a ghost of the drawing, to show where they lie
        ghost = seen(lab.on_pad).reshape(SEEN, SEEN)
        figure.field(ghost, inks=("soft", "soft"), alpha=0.13, smooth=False)
    figure.boxes(0, 0, 1, 1, "rule", alpha=0, outline=2)
    return el("div", lab.show(name, figure), el("small", title, aria_hidden="true"), cls="pixels")


def verdict(lab: "Drawings") -> Child:
    """The chance of each class, and three maps of the drawing on the pad."""
    if not lab.on_pad or not lab.ready:
        return el("p", lab.guess_words(), cls="no-guess")
    chances, guess, _rival, pulls = lab.reading()
    rows = (
        el(
            "li",
            el("bdi", lab.names[kind]),
            el("span", cls="chance-bar", style=f"--share:{chances[kind]:.3f}"),
            el("span", percent(chances[kind])),
            cls="top" if kind == guess else None,
        )
        for kind in sorted(np.argsort(-chances, kind="stable")[:4].tolist())
    )
    pixels, name = seen(lab.on_pad), lab.names[guess]
    pulls = pulls / (abs(pulls).max() + 1e-12)
    sees = _("The drawing, centred and resized. {words}", words=picture_words(lab.on_pad))
    helped = _("Ink that counted for “{name}”", name=name)
    hurt = _("Ink that counted against it")
    maps = (
        _map(lab, "seen", _("What the model sees"), sees, pixels / (pixels.max() + 1e-12), "text"),
        _map(lab, "for", helped, _mostly(helped, pulls), pulls, "model"),
        _map(lab, "against", hurt, _mostly(hurt, -pulls), -pulls, "mistake"),
    )
    return el("ul", rows, cls="class-chances", aria_label=_("Chances")), el("div", maps, cls="maps")


def _mostly(what: str, values: Array) -> str:
    if values.max() <= 0:
        return _("{what}: none.", what=what)
    return _("{what}: most of all at the {place}.", what=what, place=strongest(values))


def picture_chooser(lab: "Drawings", kind: int | None, label: str, **more: object) -> Html:
    call = {"do": "add_picture", "kind": kind}
    options = {"accept": "image/*", "data_shrink": 2 * SIDE, "data_drop": True, **more}
    return chooser(f"{lab.id}--pictures-{kind}", label, call, MOST_BYTES, **options)


@lru_cache(maxsize=16)
def _mosaic(pictures: tuple[str, ...]) -> Array:
    sheet = np.zeros((-(-len(pictures) // _ACROSS) * _CELL, _ACROSS * _CELL), np.float32)
    for place, picture in enumerate(pictures):
        y, x = (n * _CELL + (_CELL - SIDE) // 2 for n in divmod(place, _ACROSS))
        sheet[y : y + SIDE, x : x + SIDE] = unpacked(picture)
    return sheet


def _gallery(lab: "Drawings", kind: int) -> Figure:
    pictures, names, guesses = lab.album[kind], lab.names, lab.guesses()[kind]
    rows = -(-len(pictures) // _ACROSS)
    x, y = Axis(-0.5, _ACROSS - 0.5, ticks=0), Axis(rows - 0.5, -0.5, ticks=0)
    label = _("The pictures of “{name}”", name=names[kind])
    figure = Figure(label, x, y, height=46 * rows, aspect=_ACROSS / rows, margins=(1, 1, 1, 1))
    figure.field(_mosaic(pictures), inks=("text", "text"), alpha=1)
    places = np.arange(len(pictures))
    ys, xs = divmod(places, _ACROSS)
    held = np.array([is_held(place) for place in range(len(pictures))])
    lefts, tops = xs[~held] - 0.45, ys[~held] - 0.45
    figure.boxes(lefts, tops, lefts + 0.9, tops + 0.9, "rule", alpha=0, outline=1)
    around = 0.45 * np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]])
    for place in places[held]:
        figure.line(xs[place] + around[0], ys[place] + around[1], "held", width=1.5, dash=(3, 4))
    wrong = (guesses != kind) & (lab.round > 0)
    figure.dots(xs[wrong] + 0.3, ys[wrong] - 0.3, "mistake", shape="cross")
    if (chosen := lab.charts.chosen(str(kind))) is not None and chosen < len(pictures):
        left, top = xs[chosen] - 0.47, ys[chosen] - 0.47
        figure.boxes(left, top, left + 0.94, top + 0.94, "model", alpha=0.12, outline=3)

    def words(place: int) -> str:
        parts = {"number": place + 1, "guess": names[guesses[place]]}
        said = (
            _("Picture {number}, held back. Guess: “{guess}”.", **parts)
            if held[place]
            else _("Picture {number}, for training. Guess: “{guess}”.", **parts)
        )
        return f"{said} {picture_words(pictures[place])}"

    figure.stops(str(kind), xs, ys, words, ring=False)
    figure.keys = _("Arrow keys go from picture to picture. Enter puts one on the pad.")
    return figure


def card(lab: "Drawings", kind: int, wants: Array) -> Html:
    name, count = lab.names[kind], len(lab.album[kind])
    field = el(
        "input",
        type="text",
        id=f"{lab.id}--name-{kind}",
        name=kind,
        value=lab.typed[kind],
        placeholder=name,
        maxlength=24,
        dir="auto",
        spellcheck="false",
        autocomplete="off",
        aria_label=_("Name of class {number}", number=kind + 1),
        data_change=json.dumps({"do": "rename"}),
    )
    tally = ngettext("{count} picture", "{count} pictures", count)
    body: Child = el("p", _("No pictures yet. Draw one on the pad, or drop some here."))
    if count:
        looks = _("Where ink suggests “{name}”", name=name)
        wants = wants / (abs(wants).max() + 1e-12)
        sought = _map(lab, f"wants-{kind}", _("Looks for"), _mostly(looks, wants), wants, "model")
        body = el("div", lab.show(f"class-{kind}", _gallery(lab, kind)), sought, cls="class-body")
    chosen = lab.chosen()
    picked = None
    if chosen and chosen[0] == kind:
        picked = el("small", lab.charts.figures[f"class-{kind}"].series[0].words(chosen[1]))
    row = buttons(
        picture_chooser(lab, kind, _("Add pictures"), multiple=True),
        button(_("Remove class"), "remove_class", kind=kind, cls="quiet"),
        button(_("Remove this picture"), "remove_picture", cls="quiet") if picked else None,
    )
    head = el("div", field, el("small", tally), cls="class-head")
    return el("div", head, body, row, picked, cls="class-card", role="group", aria_label=name)
