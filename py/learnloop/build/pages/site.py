"""From content to a folder of static files."""

import tempfile
from pathlib import Path

from learnloop.build.downloads import node_tool, progress
from learnloop.build.lessons.lesson import Lesson, Library
from learnloop.build.lessons.own import blaming_labs
from learnloop.build.lessons.schema import Spot
from learnloop.build.locales.languages import ENGLISH, languages_of, speak
from learnloop.build.locales.pseudo import write_pseudo
from learnloop.build.output import Output
from learnloop.build.pages.course import add_course_pages
from learnloop.build.pages.learners import add_learner_pages
from learnloop.build.pages.teachers import add_teacher_pages
from learnloop.build.pages.writer import Writer


def build_site(
    content: Path, folder: Path, only: tuple[str, ...] = (), pseudo: bool = False
) -> None:
    """With `only`, just those lessons are built, for a quick look.

    Each translation is a whole site in a folder of its own, so a learner keeps only one offline.
    """
    node_tool("npm")  # if it is missing, say so before any slow work
    languages = languages_of(content)
    with tempfile.TemporaryDirectory() as scratch, blaming_labs(content):
        if pseudo:
            languages.append(write_pseudo(content, Path(scratch)))
        try:
            for language in languages:
                library = Library(content, language)
                library.languages = languages
                _build_language(library, folder / language.path, only)
        finally:
            speak(ENGLISH)
    (folder / ".nojekyll").touch()


def _build_language(library: Library, folder: Path, only: tuple[str, ...]) -> None:
    lessons = []
    for slug in library.chosen(only):
        progress(f"Running the labs of {library.language.path}{slug}")
        lessons.append(Lesson(library, slug))
    if not lessons:
        raise Spot(library.file("course.toml")).find("lessons").error("no lesson is listed yet")
    used = {key for lesson in lessons for key in lesson.prose.used_terms}
    library.glossary = {
        k: t for k, t in library.terms.items() if k in used or k in library.term_homes
    }
    site = Writer(library, lessons, Output(folder))
    progress("Writing the pages")
    add_course_pages(site)
    add_learner_pages(site)
    add_teacher_pages(site)
    site.shell.add_service_worker()
