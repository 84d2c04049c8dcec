"""The pages that belong to the learner: progress, settings and search."""

from typing import Any

from learnloop.build.lessons.lesson import Lesson
from learnloop.build.pages.app import add_app
from learnloop.build.pages.search import index_script
from learnloop.build.pages.writer import Writer
from learnloop.course.learner.session import DESKS, Session
from learnloop.describe.grouping import STYLES, regroup
from learnloop.describe.words import _
from learnloop.kit.view import View


def add_learner_pages(site: Writer) -> None:
    library, output = site.library, site.output
    lessons = [lesson for lesson in site.lessons if lesson.questions]
    course = for_progress_page(library.course.title, lessons, library.course.workbench)
    data = {"lesson": course, "runtime": site.runtime.for_page([], ["learner"])}
    values = {"lessons": lessons, "desks": _desks(course)}
    site.write("progress/index.html", "progress.html", page_data=data, **values)

    samples = {style: regroup("12,345,678", style) for style in STYLES}
    site.write("settings/index.html", "settings.html", samples=samples)
    index = output.add_hashed("assets/passages.js", index_script(library, site.pages))
    site.write("search/index.html", "search.html", index=index)
    add_app(output, library.course)


def for_progress_page(title: str, lessons: list[Lesson], benches: list[str]) -> dict[str, Any]:
    """What the page hands to its session."""
    return {
        "session": Session.__module__,
        "slug": "progress",
        "title": title,
        "lessons": [_outline(lesson) for lesson in lessons],
        "benches": benches,
        "labs": {},
        "questions": {},
        "challenges": {},
    }


def _outline(lesson: Lesson) -> dict[str, Any]:
    given = lesson.activities
    labs = {id: given.labs[id] for id in lesson.placed}
    return {
        "slug": lesson.slug,
        "title": lesson.title,
        "path": lesson.path,
        "questions": lesson.questions,
        "twins": lesson.twins,
        "challenges": {name: challenge.title for name, challenge in given.challenges.items()},
        "labs": {id: lab.title for id, lab in labs.items()},
        "predictions": {id: dict(lab.prediction) for id, lab in labs.items() if lab.prediction},
    }


def _desks(course: dict[str, Any]) -> list[dict[str, Any]]:
    """The parts of the Progress page as they are with no progress, for the labs' template."""
    titles = {
        "review": _("Review"),
        "final": _("Final check"),
        "record": _("Your record"),
        "keep": _("Export and import"),
    }
    session = Session(course, {}, "")
    same = {"layout": "wide", "attributes": {}, "panels": {}, "recorded": ""}
    return [
        {
            "id": id,
            "kind": id,
            "title": titles[id],
            "regions": View(session.lab(id)).regions(),
            **same,
        }
        for id in DESKS
    ]
