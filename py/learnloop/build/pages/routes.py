"""Ways through the course for the time that a class has, timed from the compiled lessons."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pydantic import BaseModel

from learnloop.build.lessons.lesson import Lesson, Library
from learnloop.build.lessons.schema import Spot, read_toml
from learnloop.describe.words import _


class _Route(BaseModel, extra="forbid"):
    title: str
    summary: str
    minutes: int  # in each sitting
    sittings: dict[str, list[str]]  # by title: "slug", or "slug:short" or "slug:deep"


class Step(NamedTuple):
    lesson: Lesson
    depth: str

    @property
    def minutes(self) -> int:
        return self.lesson.minutes[self.depth]


def routes(library: Library, built: Mapping[str, Lesson]) -> list[dict[str, Any]]:
    """Those of routes.toml whose lessons are all built, and then the whole course."""
    spot, found = Spot(library.file("routes.toml")), []
    given = read_toml(spot.file, dict[str, _Route]) if spot.file.exists() else {}
    for name, route in given.items():
        sittings = {
            title: [_step(step, library, spot.find(name, step)) for step in steps]
            for title, steps in route.sittings.items()
        }
        if all(slug in built for steps in sittings.values() for slug, _depth in steps):
            steps = {
                t: [Step(built[s], depth) for s, depth in each] for t, each in sittings.items()
            }
            found.append(_timed(route.title, route.summary, steps, route.minutes))
    parts = {
        part.title: [Step(built[slug], "lesson") for slug in part.lessons if slug in built]
        for part in library.course.parts
    }
    summary = _(
        "One lesson for each class. The rest of the class is for the worksheet, the "
        "discussion and the activity without computers."
    )
    return [*found, _timed(_("The whole course"), summary, parts, 0)]


def _step(written: str, library: Library, spot: Spot) -> tuple[str, str]:
    slug, _colon, depth = written.partition(":")
    if slug not in library.slugs or depth not in ("", "short", "deep"):
        raise spot.error(f"{written!r} is not a lesson, with or without :short or :deep")
    return slug, depth or "lesson"


def _timed(title: str, summary: str, steps: dict[str, list[Step]], allowed: int) -> dict[str, Any]:
    sittings = [
        {"title": name, "steps": each, "minutes": sum(step.minutes for step in each)}
        for name, each in steps.items()
        if each
    ]
    minutes = sum(step.minutes for each in steps.values() for step in each)
    spare = allowed * len(sittings) - minutes
    return {
        "title": title,
        "summary": summary,
        "sittings": sittings,
        "minutes": minutes,
        "spare": spare,
    }
