"""The teacher's kit: routes, notes, worksheets, the class summary, and what `package` reads."""

import json
import math
from dataclasses import asdict
from typing import Any

from markupsafe import Markup

from learnloop.build.exports.gift import gift
from learnloop.build.exports.package import GIFT, LAUNCH, OUTLINE
from learnloop.build.exports.suspend import launch_data
from learnloop.build.lessons.lesson import Lesson
from learnloop.build.lessons.rehearsal import Rehearsal
from learnloop.build.lessons.schema import LabEntry, Spot
from learnloop.build.lessons.teaching import Teaching
from learnloop.build.pages.routes import Route
from learnloop.build.pages.worksheets import unlinked, worksheet
from learnloop.build.pages.writer import Writer
from learnloop.course.classroom import Outline
from learnloop.describe.words import _


def outline(lessons: list[Lesson]) -> Outline:
    """What each lesson asks of a learner, in plain text."""

    def plain(html: str) -> str:
        return Markup.striptags(unlinked(html))

    def question(given: dict[str, Any]) -> dict[str, Any]:
        choices = {k: {p: plain(t) for p, t in c.items()} for k, c in given["choices"].items()}
        return {"ask": plain(given["ask"]), "right": given["right"], "choices": choices}

    return {
        lesson.slug: {
            "title": lesson.title,
            "questions": {name: question(given) for name, given in lesson.questions.items()},
            "challenges": list(lesson.activities.challenges),
            "predictions": {
                id: list(asked.choices)
                for id in lesson.placed
                if (asked := lesson.labs[id].entry.prediction)
            },
        }
        for lesson in lessons
    }


def add_teacher_pages(site: Writer) -> None:
    library, output = site.library, site.output
    lessons = site.lessons
    sheets = {lesson.slug: _add_lesson(site, lesson) for lesson in lessons}
    for route in site.routes:
        if route.name:
            _add_route(site, route, sheets)
    output.add(GIFT, gift(lessons).encode())

    asked = outline(lessons)
    output.add(OUTLINE, json.dumps({"title": library.course.title, "lessons": asked}).encode())
    entry = LabEntry(kind="course.class_page", title=_("Your class"), settings={"outline": asked})
    summary = Rehearsal("class", entry, Spot(library.content / "course.toml"))
    labs = {"class": asdict(summary.placement)}
    page = {"slug": "teachers", "labs": labs, "questions": {}, "challenges": {}}
    data = {"lesson": page, "runtime": site.runtime.for_page([], [])}
    site.write("teachers/class.html", "class.html", page_data=data, lab=summary.block(first=True))

    places = ["index.html", *(f"{page.path}/index.html" for page in site.pages)]
    start = places[1] if len(site.pages) == 1 else places[0]
    site.write(LAUNCH, "launch.html", launch=launch_data(asked) | {"pages": places, "start": start})

    # Last, so that it can say how large the site is.
    size = sum((output.folder / file["url"]).stat().st_size for file in output.manifest())
    site.write("teachers/index.html", "teachers.html", lessons=lessons, size=math.ceil(size / 1e6))


def _add_lesson(site: Writer, lesson: Lesson) -> dict[str, Any]:
    """Gives its worksheet."""
    teaching = Teaching(site.library, lesson)
    folder, sheet = f"teachers/{lesson.slug}", worksheet(teaching)
    values = {"lesson": lesson, "sheet": sheet}
    site.write(f"{folder}/index.html", "notes.html", teaching=teaching, unlinked=unlinked, **values)
    for name in ("worksheet", "key"):
        site.write(f"{folder}/{name}.html", "worksheet.html", key=name == "key", **values)
    return sheet


def _add_route(site: Writer, route: Route, sheets: dict[str, dict[str, Any]]) -> None:
    """A page for learners to follow, and for each sitting a plan, one worksheet and its key."""
    site.write(f"routes/{route.name}/index.html", "route.html", route=route)
    for number, sitting in enumerate(route.sittings, 1):
        folder = f"teachers/routes/{route.name}/{number}"
        values = {"route": route, "sitting": sitting, "sheets": sheets, "unlinked": unlinked}
        site.write(f"{folder}/index.html", "plan.html", **values)
        for name in ("worksheet", "key"):
            site.write(f"{folder}/{name}.html", "route-sheet.html", key=name == "key", **values)
