"""What a learner has done, as small versioned records. The shell keeps them on the device.

Each answer, challenge, badge and lab has a key of its own, so two tabs never overwrite each
other's work. docs/formats.md lists the keys.
"""

import json
import zlib
from collections.abc import Mapping
from typing import Any

from learnloop.kit.page import Page

VERSION = 1


def parse(text: str) -> dict[str, Any]:
    """A record's fields, or none if this version cannot read it."""
    try:
        record = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return record if isinstance(record, dict) and record.get("v") == VERSION else {}


def why_passed(challenge: Mapping[str, Any]) -> str:
    """The sentence in a challenge's record, unless it is damaged."""
    why = challenge.get("why")
    return why if isinstance(why, str) else ""


def spare_key(key: str, text: str) -> str:
    """Where a second version of a record is kept."""
    return f"spare/{zlib.crc32(text.encode(errors='replace')):08x}/{key}"


class Progress:
    def __init__(self, stored: dict[str, str], page: Page) -> None:
        self.stored, self._page = stored, page
        self.found_damage = False

    def read(self, key: str) -> dict[str, Any]:
        """A record, or an empty one if there is none that this version can read."""
        if record := parse(self.stored.get(key, "{}")):
            return record
        self.set_aside(key)
        return {}

    def write(self, key: str, **fields: object) -> None:
        self.write_text(key, json.dumps({"v": VERSION, **fields}))

    def write_text(self, key: str, text: str) -> None:
        if self.stored.get(key) != text:
            self.stored[key] = self._page.frame.store[key] = text

    def set_aside(self, key: str) -> None:
        """Keep a copy of a record that cannot be read, before new work takes its place."""
        if key in self.stored:
            self.found_damage = True
            self.write_text(f"unread/{key}", self.stored[key])
