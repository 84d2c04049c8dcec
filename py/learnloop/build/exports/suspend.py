"""A learner's progress in the 4,096 characters that a SCORM 1.2 system keeps.

Each thing that can be true of a learner, such as "first chose this answer", has a short code made
from its name. The launch page sends the codes of those that are true. Names, unlike places in a
list, survive a new release. docs/formats.md describes the text.
"""

import base64
import hashlib
import json
from collections.abc import Iterator
from typing import Any, NamedTuple

from learnloop.build.places import BuildError
from learnloop.course.classroom import Outline
from learnloop.course.progress import VERSION
from learnloop.describe.words import _

HEAD, MOST, CODE = "learnloop1", 4096, 5
SETTINGS_ROOM = 400


class Fact(NamedTuple):
    key: str  # of the stored record
    has: dict[str, Any]  # what the record holds when this is true
    rest: dict[str, Any]  # what else a record needs, when it is made again

    @property
    def code(self) -> str:
        name = f"{self.key} {json.dumps(self.has, separators=(',', ':'))}"
        return base64.urlsafe_b64encode(hashlib.sha256(name.encode()).digest()).decode()[:CODE]


def _groups(outline: Outline) -> Iterator[list[Fact]]:
    """Of each group, at most one is true at a time."""
    record: dict[str, Any] = {"v": VERSION}
    for slug, lesson in outline.items():
        yield [Fact(f"badge/{slug}", {}, record)]
        for name, question in lesson["questions"].items():
            key, unsolved = f"answer/{slug}/{name}", record | {"solved": False}
            for field in ("first", "choice"):
                yield [Fact(key, {field: choice}, unsolved) for choice in question["choices"]]
            yield [Fact(key, {"solved": True}, record)]
        passed = record | {"why": _("You passed this on an earlier visit.")}
        for name in lesson["challenges"]:
            yield [Fact(f"challenge/{slug}/{name}", {}, passed)]
        for id, choices in lesson["predictions"].items():
            key, run = f"lab/{slug}/{id}", record | {"changes": [], "round": 0}
            yield [Fact(key, {"settings": {"prediction": choice}}, run) for choice in choices]


def launch_data(outline: Outline) -> dict[str, Any]:
    """What site/shell/suspend.js works from."""
    facts = [fact for group in _groups(outline) for fact in group]
    return {
        "format": {"head": HEAD, "most": MOST, "code": CODE, "settingsRoom": SETTINGS_ROOM},
        "facts": {fact.code: fact for fact in facts},
        "scored": [fact.code for fact in facts if "solved" in fact.has],
    }


def longest(outline: Outline) -> int:
    """The characters needed by a learner who has done everything."""
    return len(f"{HEAD}||") + CODE * len(list(_groups(outline))) + SETTINGS_ROOM


def check_fit(outline: Outline) -> None:
    if longest(outline) > MOST:
        raise BuildError(
            f"Progress in these lessons can take {longest(outline)} characters, and SCORM 1.2 "
            f"keeps {MOST}. Package fewer at a time, with --only."
        )
    seen: dict[str, Fact] = {}
    for fact in (fact for group in _groups(outline) for fact in group):
        if (other := seen.setdefault(fact.code, fact)) is not fact:
            raise BuildError(f"{fact.key} and {other.key} share a SCORM code. Rename one.")
