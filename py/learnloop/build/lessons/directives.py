"""Splits a lesson's Markdown at its directives.

`::lab name` stands alone. `::: deep Title` opens a block, and `:::` closes it.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path

from markdown_it import MarkdownIt

from learnloop.build.lessons.schema import Spot, read_text

SINGLES = ("lab", "challenge", "code")
BLOCKS = ("deep", "belief", "note")
_DIRECTIVE = re.compile(r"\s*(:{2,})\s*(\S*)\s*(.*?)\s*")
# One with a colon missing, or behind the mark of a list or a quotation.
_NEARLY = re.compile(rf"[\s\d>*+.)-]*?(:|:{{2,}} *)({'|'.join(SINGLES + BLOCKS)}) ")
_OUTLINE = MarkdownIt("commonmark", {"html": False}).disable("inline")


@dataclass
class Piece:
    kind: str  # "text", or a directive
    text: str
    spot: Spot
    inside: list["Piece"] = field(default_factory=list)


def _fenced(lines: list[str], file: Path) -> set[int]:
    """The numbers of the lines of fenced code, where a directive is only text."""
    numbers: set[int] = set()
    for token in _OUTLINE.parse("\n".join(lines) + "\n"):
        if token.type == "fence" and token.map:
            start, end = token.map
            closed = token.content.count("\n") == end - start - 2
            if not closed and any(map(_DIRECTIVE.fullmatch, lines[start:end])):
                raise Spot(file, start + 1).error(f"this code is never closed with {token.markup}")
            numbers.update(range(start + 1, end + 1))
    return numbers


def read_pieces(file: Path) -> list[Piece]:
    open_blocks = [Piece("page", "", Spot(file))]
    lines = read_text(file).removesuffix("\n").split("\n")
    fenced = _fenced(lines, file)
    for number, line in enumerate(lines, 1):
        spot, pieces = Spot(file, number), open_blocks[-1].inside
        directive = None if number in fenced else _DIRECTIVE.fullmatch(line)
        if not directive:
            if number not in fenced and (nearly := _NEARLY.match(line)):
                meant = f"::{nearly[2]}" if nearly[2] in SINGLES else f"::: {nearly[2]}"
                raise spot.error(f"write {meant} at the start of a line")
            if not pieces or pieces[-1].kind != "text":
                pieces.append(Piece("text", "", spot))
            pieces[-1].text += line + "\n"
            continue
        colons, kind, text = directive.groups()
        if colons == ":::" and not kind:
            if len(open_blocks) == 1:
                raise spot.error("this ::: closes nothing")
            open_blocks.pop()
            continue
        if kind not in {"::": SINGLES, ":::": BLOCKS}.get(colons, ()):
            known = ", ".join([f"::{k}" for k in SINGLES] + [f"::: {k}" for k in BLOCKS])
            raise spot.error(f"unknown directive {colons}{kind}; there are {known}")
        if not text:
            raise spot.error(f"{kind} needs a name or a title after it")
        if kind in BLOCKS and open_blocks[-1].kind in (kind, "belief", "note"):
            break  # the block before this one was left open
        pieces.append(Piece(kind, text, spot))
        if kind in BLOCKS:
            open_blocks.append(pieces[-1])
    if len(open_blocks) > 1:
        raise open_blocks[-1].spot.error(f"this {open_blocks[-1].kind} is never closed with :::")
    return open_blocks[0].inside
