"""The course's own pages: home, the lessons, the workbench, and the reference pages."""

from dataclasses import asdict
from statistics import median
from typing import Any

from learnloop.build.lessons.lesson import Lesson, Text
from learnloop.build.lessons.rehearsal import Rehearsal
from learnloop.build.lessons.schema import Spot
from learnloop.build.pages.notices import licence_texts
from learnloop.build.pages.writer import Writer
from learnloop.describe.words import ngettext


def add_course_pages(site: Writer) -> None:
    _home(site)
    for index in range(len(site.lessons)):
        _lesson(site, index)
    for bench in site.benches:
        _with_labs(site, bench, "workbench.html")
    _reference(site)


def _home(site: Writer) -> None:
    data = block = None
    if entry := site.library.course.hero:
        hero = Rehearsal("hero", entry, Spot(site.library.file("course.toml")).find("hero"))
        labs, block = {"hero": asdict(hero.placement)}, hero.block(first=True)
        lesson = {"slug": "home", "labs": labs, "questions": {}, "challenges": {}}
        runtime = site.runtime.for_page(hero.lab_class.needs, [entry.kind], hero.lab_class.later)
        data = {"lesson": lesson, "runtime": runtime}
    length = ngettext(
        "{count} lesson of about {each} minutes.",
        "{count} lessons of about {each} minutes each.",
        len(site.lessons),
        each=round(median([lesson.minutes["lesson"] for lesson in site.lessons] or [0])),
    )
    values = {"hero": block, "lessons": site.lessons, "length": length}
    site.write("index.html", "home.html", page_data=data, benches=site.benches, **values)


def _lesson(site: Writer, index: int) -> None:
    previous, lesson, next = [None, *site.lessons, None][index : index + 3]
    assert lesson
    leans_on = [site.by_slug[slug] for slug in lesson.activities.leans_on if slug in site.by_slug]
    (part,) = (part for part in site.library.course.parts if lesson.slug in part.lessons)
    values = {"part": part, "previous": previous, "next": next, "leans_on": leans_on}
    _with_labs(site, lesson, "lesson.html", **values)


def _with_labs(site: Writer, lesson: Lesson, template: str, **values: Any) -> None:
    kinds = [lesson.labs[id].entry.kind for id in lesson.placed]
    data = {
        "lesson": lesson.for_python(),
        "runtime": site.runtime.for_page(lesson.needs(), kinds, lesson.later()),
    }
    site.write(f"{lesson.path}/index.html", template, page_data=data, lesson=lesson, **values)


def _reference(site: Writer) -> None:
    library = site.library
    terms = [
        {"key": key, "lesson": site.by_slug.get(library.term_homes.get(key, "")), **dict(term)}
        for key, term in sorted(library.glossary.items(), key=lambda item: item[1].name.casefold())
    ]
    site.write("glossary/index.html", "glossary.html", terms=terms)
    file = library.file("pages/about.md")
    about = Text(library, file, "../").compile() if file.is_file() else []
    notices = Text(library, library.shared_file("pages/notices.md"), "../").compile()
    site.write("about/index.html", "about.html", text=about)
    texts = licence_texts()
    whole = "\n\n".join(f"{'=' * 72}\n{name}\n{'=' * 72}\n\n{text}" for name, text in texts.items())
    site.output.add("notices/licences.txt", whole.encode("utf-8-sig"))
    shipped = [source for source in library.sources.values() if source.shipped]
    values = {"text": notices, "licensed": list(texts), "data_sources": shipped}
    site.write("notices/index.html", "notices.html", **values)
