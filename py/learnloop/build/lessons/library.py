"""A course in one language: where its files are, and what all of its pages share."""

from pathlib import Path
from typing import TypeVar

from learnloop.build.lessons.own import adopt
from learnloop.build.lessons.schema import Course, Source, Spot, Term, read_toml
from learnloop.build.locales.languages import Language, languages_of, speak
from learnloop.build.places import CONTENT, BuildError, course_sources, source_files

T = TypeVar("T")


def translatable_files(content: Path) -> list[str]:
    roots = [root for root in course_sources(content) if root.name not in ("data", "locales")]
    files = (file for root in roots for file in source_files(root) if file.name != "LICENSE.md")
    return [f.relative_to(content).as_posix() for f in files if f.suffix in (".md", ".toml")]


class Library:
    """The outline, glossary and sources. Making one also sets the language, data and labs."""

    def __init__(self, content: Path, language: Language | None = None) -> None:
        self.content = content
        self.languages = languages_of(content)
        self.language = language or self.languages[0]
        adopt(content)
        speak(self.language)
        self.course = read_toml(self.file("course.toml"), Course)
        self.slugs = [slug for part in self.course.parts for slug in part.lessons]
        listed = self.slugs + self.course.workbench
        for slug in listed:
            if listed.count(slug) > 1:
                raise Spot(self.file("course.toml")).find(slug).error(f"{slug!r} is listed twice")
        self.terms, self.term_homes = self._gather("glossary", dict[str, Term])
        self.glossary = self.terms  # those that the site lists
        self.sources, _homes = self._gather("sources", dict[str, Source])

    def chosen(self, only: tuple[str, ...]) -> list[str]:
        """The lessons and workbench pages to build: those named, or else all."""
        listed = self.slugs + self.course.workbench
        for slug in only:
            if slug not in listed:
                raise BuildError(f"There is no lesson {slug!r}. There are: {', '.join(listed)}.")
        return list(only) or listed

    def folder(self, slug: str) -> str:
        return f"workbench/{slug}" if slug in self.course.workbench else f"lessons/{slug}"

    def file(self, name: str) -> Path:
        """A file of the course: its translation if there is one, and otherwise the original."""
        folder = self.language.folder
        return folder / name if folder and (folder / name).is_file() else self.content / name

    def shared_file(self, name: str) -> Path:
        """The same, for a file that learnloop supplies if the course has none."""
        return self.file(name) if self.file(name).is_file() else CONTENT / name

    def is_untranslated(self, file: Path) -> bool:
        folder = self.language.folder
        return bool(self.language.path and folder and not file.is_relative_to(folder))

    def _gather(
        self, folder: str, shape: type[dict[str, T]]
    ) -> tuple[dict[str, T], dict[str, str]]:
        """Every entry in a folder of TOML files, and the name of the file that each is in.

        A course may also use learnloop's entries, which have no such name.
        """
        entries: dict[str, T] = {}
        homes: dict[str, str] = {}
        for file in sorted((CONTENT / folder).glob("*.toml")) if self.content != CONTENT else ():
            entries |= read_toml(file, shape)
        for file in sorted((self.content / folder).glob("*.toml")):
            translated = self.file(f"{folder}/{file.name}")
            for key, entry in (read_toml(file, shape) | read_toml(translated, shape)).items():
                if key in homes:
                    raise Spot(file).find(key).error(f"{key!r} is also in {homes[key]}.toml")
                entries[key], homes[key] = entry, file.stem
        return entries, homes
