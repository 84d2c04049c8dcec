"""The teacher's kit: routes, notes, worksheets, the class summary, and what `package` reads."""

import json
from dataclasses import asdict
from typing import Any

from markupsafe import Markup

from learnloop.build.exports.gift import gift
from learnloop.build.exports.package import GIFT, LAUNCH, OUTLINE
from learnloop.build.exports.suspend import launch_data
from learnloop.build.lessons.lesson import Lesson, Text
from learnloop.build.lessons.rehearsal import Rehearsal
from learnloop.build.lessons.schema import LabEntry, Spot
from learnloop.build.pages.routes import routes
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
    ways = routes(library, {lesson.slug: lesson for lesson in lessons})
    site.write("teachers/index.html", "teachers.html", lessons=lessons, routes=ways)
    for lesson in lessons:
        _add_lesson(site, lesson)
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


def _add_lesson(site: Writer, lesson: Lesson) -> None:
    library = site.library
    notes = Text(library, library.file(f"{lesson.path}/teacher.md"), "../../")
    notes.labs = lesson.labs
    blocks = notes.compile() if notes.file.exists() else []
    cited = [{"key": key, **dict(library.sources[key])} for key in notes.prose.used_sources]
    folder, sheet = f"teachers/{lesson.slug}", worksheet(lesson)
    site.write(f"{folder}/index.html", "notes.html", lesson=lesson, notes=blocks, cited=cited)
    for name in ("worksheet", "key"):
        site.write(
            f"{folder}/{name}.html", "worksheet.html", lesson=lesson, sheet=sheet, key=name == "key"
        )
