"""One version of a workbench's work, and the keys under which the device keeps it.

The latest version is at `<key>/<file>`. Others are at `spare/<name>/<key>/<file>`.
"""

import io
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TypeAlias

from learnloop.describe.numbers import Refusal
from learnloop.describe.words import _
from learnloop.kit.files import check_size

Version: TypeAlias = dict[str, bytes]  # its files by name, with these two among them
RUN = ".run"
NAME = ".version"  # The shell compares this, to tell that another tab has written.


def version(run: bytes, files: Mapping[str, bytes]) -> Version:
    return {**files, RUN: run, NAME: b"%08x" % zlib.crc32(run)}


def name_of(work: Version) -> str:
    return work[NAME].decode()


def as_latest(key: str, work: Version) -> dict[str, bytes]:
    return {f"{key}/{file}": data for file, data in work.items()}


def as_spare(key: str, work: Version) -> dict[str, bytes]:
    return as_latest(f"spare/{name_of(work)}/{key}", work)


def stored_versions(
    key: str, run: str, held: Mapping[str, bytes]
) -> tuple[Version, dict[str, Version]]:
    """The version with this run, if there is a run, and the others by name.

    A run and its files are written to two stores, so the files may be those of another run.
    """
    folders: dict[str, Version] = {}
    for path, data in held.items():
        folder, _slash, file = path.rpartition("/")
        if data and f"/{folder}".endswith(f"/{key}"):
            folders.setdefault(folder, {})[file] = data
    whole = (version(files[RUN], files) for files in folders.values() if RUN in files)
    others = {name_of(work): work for work in whole}
    if not run:
        return {}, others
    latest = version(run.encode(errors="replace"), folders.get(key, {}))
    return others.pop(name_of(latest), latest), others


def zipped(files: Mapping[str, str | bytes]) -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zip:
        for name, data in files.items():
            zip.writestr(name, data)
    return file.getvalue()


@contextmanager
def unzipped(data: bytes, most: int) -> Iterator[dict[str, bytes]]:
    """A saved file's parts. If one is missing or unsound, the file is refused."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as zip:
            check_size(sum(entry.file_size for entry in zip.infolist()), most)
            parts = {name: zip.read(name) for name in zip.namelist()}
        yield parts
    except (
        EOFError,
        LookupError,
        RuntimeError,
        TypeError,
        ValueError,
        zipfile.BadZipFile,
        zlib.error,
    ):
        raise Refusal(_("It is damaged, or it is not saved work from this course.")) from None
