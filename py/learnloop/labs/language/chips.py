"""Tokens as a row of chips. They are HTML, so the browser can draw any script."""

import unicodedata
from collections.abc import Sequence

from learnloop.describe.tokens import token_name
from learnloop.describe.words import N_, _, ngettext
from learnloop.figure.marks import Ink
from learnloop.kit.html import Child, Html, el
from learnloop.ml.pieces import Piece

_STYLES_SAID = {"faded": N_("not read"), "new": N_("new"), "pasted": N_("pasted in")}


def chip(
    text: str, under: str = "", *, ink: Ink | None = None, cls: str = "", said: str = ""
) -> Html:
    """One token, maybe with a note under it, which a screen reader gets as `said` if that is given.

    `cls` may be "faded", "gap", "new", "pasted" or "split".
    """
    spaced = text.startswith(" ")  # the stylesheet draws a dot for the space
    letters = el("bdi", text, cls="spaced" if spaced else None, data_end=text == "\n")
    if text == "\n":
        under = under or _("end")
    note = el("small", under, aria_hidden="true" if said else None) if under else None
    mark = token_name(text) if token_name(text) != text.strip(" ") and under != _("end") else ""
    unseen = ", ".join(filter(None, (mark, said, _(_STYLES_SAID.get(cls, "")))))
    spoken = el("span", " ", unseen, cls="unseen") if unseen else None
    return el("li", letters, note, spoken, cls=cls, data_ink=ink)


def chips(label: str, *row: Child) -> Html:
    """A row of `chip`s. `label` names it for a screen reader."""
    return el("ol", row, cls="chips", aria_label=label, role="list")


def piece_chips(
    label: str, pieces: Sequence[Piece], new: int | None = None, *, counts: bool = False
) -> Html:
    """Text as a tokenizer cut it, with each token's number, or else just how many there are.

    The `new` token stands out. The row runs the way that the text's first letter does.
    """

    def one(piece: Piece) -> Html:
        cls = "new" if new in piece.tokens else "split" if len(piece.tokens) > 1 else ""
        under = str(len(piece.tokens)) if counts else " ".join(map(str, piece.tokens))
        said = _("token {numbers}", numbers=under)
        if counts:
            said = ngettext("{count} token", "{count} tokens", len(piece.tokens))
        elif piece.text.startswith(" ") and piece.text.strip(" "):
            said = _("after a space, token {numbers}", numbers=under)
        return chip(piece.text, under, cls=cls, said=said)

    kinds = (unicodedata.bidirectional(letter) for piece in pieces for letter in piece.text)
    first = next((kind for kind in kinds if kind in ("L", "R", "AL")), "L")
    return el("div", chips(label, map(one, pieces)), dir="ltr" if first == "L" else "rtl")
