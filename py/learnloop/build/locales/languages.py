"""A course's languages. Each is a folder under locales/: translated files and a catalogue."""

import gettext
import io
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from learnloop.build.lessons.schema import LANGUAGE_TAG, Course, read_toml
from learnloop.build.locales.catalogues import compiled_catalogue
from learnloop.build.places import BuildError
from learnloop.describe.words import use_catalogue

_WORDY = tuple(f"learnloop.{name}." for name in ("labs", "kit", "figure", "describe"))


class _Given(BaseModel, extra="forbid"):
    name: str
    direction: Literal["ltr", "rtl"] = "ltr"


@dataclass(frozen=True)
class Language:
    tag: str
    name: str
    direction: str = "ltr"
    folder: Path | None = None
    path: str = ""  # of its pages, within the site

    def catalogue(self) -> bytes:
        """As a .mo file, or empty if it has none."""
        file = self.folder and self.folder / "messages.po"
        return compiled_catalogue(file) if file and file.is_file() else b""


ENGLISH = Language("en", "English")
_spoken = [b""]


def check_tag(tag: str, where: object) -> None:
    if not re.fullmatch(LANGUAGE_TAG, tag):
        raise BuildError(f"{where}: {tag!r} is not a language tag, such as fr or pt-BR")


def read_language(folder: Path, first: bool = False) -> Language:
    check_tag(folder.name, folder)
    given = read_toml(folder / "language.toml", _Given)
    path = "" if first else f"{folder.name}/"
    return Language(folder.name, given.name, given.direction, folder, path)


def languages_of(content: Path) -> list[Language]:
    """The one that the course is written in, and then its translations."""
    tag = read_toml(content / "course.toml", Course).language
    own = content / "locales" / tag
    first = ENGLISH if tag == "en" and not own.is_dir() else read_language(own, first=True)
    folders = sorted(content.glob("locales/[!.]*"))
    return [first, *(read_language(f) for f in folders if f.is_dir() and f != own)]


def speak(language: Language) -> None:
    """From now on, this process writes its sentences in that language."""
    catalogue = language.catalogue()
    if catalogue == _spoken[0]:
        return
    _spoken[0] = catalogue
    read = gettext.GNUTranslations if catalogue else gettext.NullTranslations
    use_catalogue(read(io.BytesIO(catalogue) if catalogue else None))
    # A page has one language for life, so labs are free to cache sentences. A build has several.
    for module in [module for name, module in sys.modules.items() if name.startswith(_WORDY)]:
        members = list(vars(module).values())
        members += [m for kind in members if isinstance(kind, type) for m in vars(kind).values()]
        for member in members:
            if hasattr(member, "cache_clear") and member.__module__.startswith(_WORDY):
                member.cache_clear()
