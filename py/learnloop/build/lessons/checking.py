"""Compiles a course as a build would, with no Node and no browser, and gathers what is wrong."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from learnloop.build.lessons.lesson import Lesson, Text
from learnloop.build.lessons.library import Library, translatable_files
from learnloop.build.lessons.own import blaming_labs
from learnloop.build.lessons.rehearsal import Rehearsal
from learnloop.build.lessons.schema import Spot
from learnloop.build.lessons.teaching import Teaching
from learnloop.build.locales.catalogues import is_translated, read_catalogue, template
from learnloop.build.locales.languages import ENGLISH, Language, languages_of, speak
from learnloop.build.pages.worksheets import worksheet
from learnloop.build.places import BuildError, source_files


class Check:
    """`problems` has the first error in each page. `notes` say how far each translation is."""

    def __init__(self, content: Path, only: tuple[str, ...] = ()) -> None:
        self.content, self.only = content, only
        self.problems: list[str] = []
        self.notes: list[str] = []
        self.pages = 0
        with self._noting():
            for language in languages_of(content):
                with self._noting():
                    self._language(language)
        speak(ENGLISH)

    @contextmanager
    def _noting(self) -> Iterator[None]:
        try:
            with blaming_labs(self.content):
                yield
        except BuildError as error:
            self.problems += [str(error)] * (str(error) not in self.problems)

    def _language(self, language: Language) -> None:
        library = Library(self.content, language)
        outline = Spot(library.file("course.toml"))
        listed = library.slugs + library.course.workbench
        for slug in library.chosen(self.only):
            with self._noting():
                lesson = Lesson(library, slug)
                self._solve(lesson)
                worksheet(Teaching(library, lesson))
                self.pages += 1
        for file in sorted(self.content.glob("*/*/lesson.md")):
            if file.parent.name not in listed:
                self.problems.append(f"{file}:1: course.toml does not list {file.parent.name!r}")
        for file in sorted(self.content.glob("pages/*.md")):
            with self._noting():
                Text(library, library.file(f"pages/{file.name}"), "../").compile()
        if library.course.hero:
            Rehearsal("hero", library.course.hero, outline.find("hero")).block(first=True)
        if language.folder:
            self._translation(library, language.folder)

    def _solve(self, lesson: Lesson) -> None:
        for name, challenge in lesson.activities.challenges.items():
            spot = lesson.spot.find("challenges", name, "solution")
            lab = lesson.labs[challenge.lab].after(challenge.solution, spot)
            verdict = getattr(lab, challenge.goal)()
            if not verdict.passed:
                raise spot.error(f"the solution does not pass: {verdict.why}")

    def _translation(self, library: Library, folder: Path) -> None:
        originals = translatable_files(self.content)
        for file in source_files(folder):
            name = file.relative_to(folder).as_posix()
            if file.suffix in (".md", ".toml") and name not in [*originals, "language.toml"]:
                self.problems.append(f"{file}:1: the course has no {name} to translate")
        wanted = [message.id for message in template(self.content) if message.id]
        file, done = folder / "messages.po", 0
        if file.is_file():
            catalogue = read_catalogue(file)
            done = sum(is_translated(catalogue.get(id)) for id in wanted)
        left = [name for name in originals if library.is_untranslated(library.file(name))]
        self.notes.append(f"{folder.name}: {done} of {len(wanted)} sentences are translated.")
        self.notes += [f"{folder.name}: not translated: {name}" for name in left]
