"""The file that carries a learner's progress to another device, or to a teacher.

It holds the records of `course.progress` as they were stored, so even one that this version cannot
read makes the trip. docs/formats.md describes it.
"""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import Any

from learnloop.course.progress import parse, spare_key
from learnloop.describe.numbers import Refusal
from learnloop.describe.words import _
from learnloop.kit.files import check_size

KIND, VERSION = "learnloop-progress", 1
WORK = "learnloop-workbench"  # the kind of the file that is exported along with it
MOST_BYTES = 20_000_000
LONGEST_NAME = 80
_KEY = re.compile(r"[\w/-]{1,300}")


@dataclass(frozen=True)
class ProgressFile:
    records: dict[str, str]  # by key, as stored
    name: str = ""  # as the learner typed it, if they did
    saved: str = ""  # the day, as 2027-01-31
    workbench: bool = False  # whether a workbench file was exported along with it

    def under(self, kind: str) -> dict[str, dict[str, Any]]:
        """The readable records of a kind: `under("answer")` is keyed by "<lesson>/<question>"."""
        return {
            key.removeprefix(f"{kind}/"): record
            for key, text in self.records.items()
            if key.startswith(f"{kind}/") and (record := parse(text))
        }

    def predictions(self) -> dict[str, str]:
        """The key of each predicted choice, by "<lesson>/<lab>"."""
        runs = ((lab, run.get("settings")) for lab, run in self.under("lab").items())
        made = ((lab, given.get("prediction")) for lab, given in runs if isinstance(given, dict))
        return {lab: choice for lab, choice in made if choice and isinstance(choice, str)}


def dump(file: ProgressFile) -> str:
    about = {"kind": KIND, "v": VERSION, "name": file.name, "saved": file.saved}
    about |= {"workbench": True} if file.workbench else {}
    return json.dumps({**about, "records": dict(sorted(file.records.items()))}, indent=1) + "\n"


def portable(records: Mapping[str, str], benches: Iterable[str]) -> dict[str, str]:
    """All but workbench runs, which are of no use without their files."""
    left = [f"/lab/{slug}/" for slug in benches]
    return {k: text for k, text in records.items() if not any(each in f"/{k}" for each in left)}


def workbench_runs(records: Mapping[str, str], benches: Iterable[str]) -> dict[str, str]:
    folders = tuple(f"lab/{slug}/" for slug in benches)
    return {key: text for key, text in records.items() if key.startswith(folders)}


def _name(records: Mapping[str, str]) -> str:
    return tidy(parse(records.get("setting/name", "")).get("value"))


def filename(kind: str, records: Mapping[str, str], ending: str) -> str:
    words = re.sub(r'[\x00-\x20<>:"/\\|?*.]+', " ", _name(records)).split()
    return "-".join([kind, *words, date.today().isoformat()]) + ending


def export(records: Mapping[str, str], benches: Iterable[str]) -> tuple[str, str]:
    """A file's name and contents."""
    today, more = date.today().isoformat(), bool(workbench_runs(records, benches))
    file = ProgressFile(portable(records, benches), _name(records), today, more)
    return filename(KIND, records, ".json"), dump(file)


def load(data: str | bytes) -> ProgressFile:
    check_size(len(data), MOST_BYTES)
    damaged = Refusal(_("This progress file is damaged or cut short. Export it again."))
    try:
        stored = json.loads(data.removeprefix("\ufeff") if isinstance(data, str) else data)
    except (ValueError, RecursionError):
        if KIND in str(data[:100]):
            raise damaged from None
        stored = None
    if not isinstance(stored, dict) or stored.get("kind") != KIND:
        raise Refusal(_("This is not a progress file. Choose one exported from the Progress page."))
    version, records = stored.get("v"), stored.get("records")
    if type(version) is int and version > VERSION:
        raise Refusal(_("It was made with a newer version of this course."))
    if version != VERSION or not isinstance(records, dict):
        raise damaged
    if not all(_KEY.fullmatch(key) and isinstance(text, str) for key, text in records.items()):
        raise damaged
    name, saved = (tidy(stored.get(field)) for field in ("name", "saved"))
    return ProgressFile(records, name, saved, stored.get("workbench") is True)


def tidy(name: object) -> str:
    """A name as one short line that can be written as UTF-8."""
    text = " ".join(name.split()) if isinstance(name, str) else ""
    return text[:LONGEST_NAME].encode(errors="replace").decode()


def merge(mine: Mapping[str, str], theirs: Mapping[str, str]) -> dict[str, str]:
    """Both sets of records in one. Merging the same file again changes nothing.

    Where they differ, mine stays in use and theirs is kept under `spare_key`. A question solved in
    either is solved, and a record that can be read takes the place of one that cannot. Settings
    belong to the device, so theirs only fill gaps.
    """
    merged = {**theirs, **mine}
    for key in mine.keys() & theirs.keys():
        used, spare = mine[key], theirs[key]
        ours, other = parse(used), parse(spare)
        if used == spare or (ours and (ours == other or key.startswith("setting/"))):
            continue
        if other and (not ours or _goes_further(other, ours)):
            used, spare = spare, used
        elif other.get("solved") is True and ours.get("solved") is not True:
            used = json.dumps({**ours, "choice": other.get("choice"), "solved": True})
            merged[spare_key(key, mine[key])] = mine[key]
        merged[key] = used
        if parse(used) != parse(spare) or not parse(used):
            merged[spare_key(key, spare)] = spare
    return merged


def _goes_further(sitting: dict[str, Any], other: dict[str, Any]) -> bool:
    """Whether these are one review or final check, and the first has more of it answered."""
    more, fewer = sitting.get("answers"), other.get("answers")
    return (
        isinstance(more, list) and isinstance(fewer, list) and more[: len(fewer)] == fewer != more
    )
