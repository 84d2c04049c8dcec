"""HTML in which text is always text: a plain string is escaped, and only `el` makes markup."""

import json
from collections.abc import Iterable, Sequence
from html import escape
from typing import TypeAlias


class Html(str):
    """Markup that is safe to put in the page."""

    def __html__(self) -> str:
        return self


Child: TypeAlias = "str | Iterable[Child] | None"
_VOID = {"input", "br", "hr"}


def join(*children: Child) -> Html:
    parts: list[str] = []
    for child in children:
        if isinstance(child, str):
            parts.append(child if isinstance(child, Html) else escape(child, quote=False))
        elif child is not None:
            parts.append(join(*child))
    return Html("".join(parts))


def el(tag: str, *children: Child, cls: str | None = None, **attributes: object) -> Html:
    """An element. Write `aria_label` for aria-label and `for_` for for; None leaves one out."""
    opening = f'<{tag} class="{escape(cls)}"' if cls else f"<{tag}"
    for key, value in attributes.items():
        if value is not None and value is not False:
            name = key.rstrip("_").replace("_", "-")
            opening += f" {name}" if value is True else f' {name}="{escape(str(value))}"'
    return Html(f"{opening}>" if tag in _VOID else f"{opening}>{join(*children)}</{tag}>")


def button(
    label: Child,
    action: str,
    *,
    cls: str | None = None,
    enabled: bool = True,
    pressed: bool | None = None,  # for a button that is either on or off
    **arguments: object,
) -> Html:
    """A button that calls the lab's `@action` of that name. Disabled, it keeps the focus."""
    call = json.dumps({"do": action, **arguments})
    state = {
        "aria_disabled": None if enabled else "true",
        "aria_pressed": None if pressed is None else json.dumps(pressed),
    }
    return el("button", label, cls=cls, type="button", data_do=call, **state)


def at_hand(part: Child) -> Html:
    """A control or small picture that, on a phone, stays on screen while its lab does."""
    return el("div", part, cls="at-hand")


def buttons(*row: Child) -> Html:
    return el("div", row, cls="buttons")


def table(caption: str, columns: Sequence[Child], rows: Iterable[Sequence[Child]]) -> Html:
    """A table whose first column heads its rows. If it is large, it scrolls inside its box."""
    head = el("tr", (el("th", column, scope="col") for column in columns))
    body = (el("tr", el("th", r[0], scope="row"), (el("td", c) for c in r[1:])) for r in rows)
    whole = el("table", el("caption", caption), el("thead", head), el("tbody", body))
    return el("div", whole, cls="table", tabindex=0, role="group", aria_label=caption)


def readouts(*pairs: tuple[str, str] | tuple[str, str, str]) -> Html:
    """Headline numbers: each a label, a value and, if it has one, its ink."""
    items = (
        el("div", el("dt", pair[0]), el("dd", pair[1]), data_ink=pair[2] if len(pair) > 2 else None)
        for pair in pairs
    )
    return el("dl", items, cls="readouts")
