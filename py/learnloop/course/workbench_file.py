"""The file that carries all of a learner's workbench work to another device.

It is exported along with the progress file, but apart from it: that one is handed in, and this one
holds the learner's own tables, texts and pictures. docs/formats.md describes it.
"""

import json
import re
from collections.abc import Iterable, Mapping

from learnloop.course.progress import Progress
from learnloop.course.progress_file import WORK, workbench_runs
from learnloop.describe.numbers import Refusal
from learnloop.describe.words import _
from learnloop.kit.page import Frame
from learnloop.kit.versions import (
    RUN,
    Version,
    as_latest,
    as_spare,
    stored_versions,
    unzipped,
    version,
    zipped,
)

MOST_BYTES = 500_000_000
_PART = re.compile(r"(?:.*/)?(lab/[\w-]+/[\w-]+)/(\d{1,4})/(run\.json|files/\w+)")


def dump(records: Mapping[str, str], held: Mapping[str, bytes], benches: Iterable[str]) -> bytes:
    parts: dict[str, str | bytes] = {"learnloop.json": json.dumps({"v": 1, "kind": WORK})}
    for key, run in workbench_runs(records, benches).items():
        latest, others = stored_versions(key, run, held)
        for place, work in enumerate([latest, *others.values()], 1):
            parts[f"{key}/{place}/run.json"] = work[RUN]
            files = {file: data for file, data in work.items() if not file.startswith(".")}
            parts |= {f"{key}/{place}/files/{file}": data for file, data in files.items()}
    return zipped(parts)


def load(data: bytes) -> list[tuple[str, Version]]:
    """Each version and its lab's key. A lab's latest version comes before its others."""
    folders: dict[tuple[str, int], dict[str, bytes]] = {}
    with unzipped(data, MOST_BYTES) as parts:
        # Unzipping and zipping again often puts everything inside a folder.
        about = json.loads({n.rpartition("/")[2]: d for n, d in parts.items()}["learnloop.json"])
        if about["v"] > 1:
            raise Refusal(_("It was made with a newer version of this course."))
        if about["kind"] != WORK:
            raise Refusal(_("It is from one workbench page. Open it on that page, under Save."))
        for name, contents in parts.items():
            if part := _PART.fullmatch(name):
                files = folders.setdefault((part[1], int(part[2])), {})
                files[part[3].removeprefix("files/")] = contents
        return [
            (key, version(files.pop("run.json").decode().encode(), files))
            for (key, _place), files in sorted(folders.items())
        ]


def take_in(data: bytes, benches: Iterable[str], progress: Progress, frame: Frame) -> None:
    """Where this device has work of its own, that stays, and the file's is another version."""
    found = load(data)
    ours = workbench_runs(dict.fromkeys(dict(found), ""), benches)
    if not ours:
        raise Refusal(_("It holds no work for this course’s workbench pages."))
    for key, work in found:
        if key in ours:
            run = work[RUN].decode()
            if progress.stored.get(key, run) == run:
                progress.write_text(key, run)
                frame.files |= as_latest(key, work)
            else:
                frame.files |= as_spare(key, work)
