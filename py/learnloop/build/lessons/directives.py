"""Splits a lesson's Markdown at its directives.

`::lab name` stands alone. `::: deep Title` opens a block, and `:::` closes it.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path

from learnloop.build.lessons.schema import Spot, read_text

SINGLES = ("lab", "challenge", "code")
BLOCKS = ("deep", "belief", "note")


@dataclass
class Piece:
    kind: str  # "text", or a directive
    text: str
    spot: Spot
    inside: list["Piece"] = field(default_factory=list)


def read_pieces(file: Path) -> list[Piece]:
    open_blocks = [Piece("page", "", Spot(file))]
    fenced = False
    for number, line in enumerate(read_text(file).splitlines(), 1):
        spot, pieces = Spot(file, number), open_blocks[-1].inside
        fenced ^= line.lstrip().startswith(("```", "~~~"))
        directive = None if fenced else re.fullmatch(r"\s*(:{2,})\s*(\S*)\s*(.*?)\s*", line)
        if not directive:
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
