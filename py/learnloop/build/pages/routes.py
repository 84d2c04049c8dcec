"""Ways through the course for the time that a class has, timed from the compiled lessons."""

import re
from collections.abc import Mapping
from typing import NamedTuple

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
    id: str = ""  # in its link, so that the lesson's page can lead to the next step

    @property
    def minutes(self) -> int:
        return self.lesson.minutes[self.depth]

    @property
    def link(self) -> str:
        """From the site's top."""
        return f"{self.lesson.path}/index.html" + f"#depth={self.depth}&step={self.id}" * bool(
            self.id
        )


class Slot(NamedTuple):
    """A stretch of a class, in minutes from its start."""

    kind: str  # "start", "screen", "talk" or "end"
    start: int
    end: int
    step: Step | None


class Sitting(NamedTuple):
    title: str
    steps: list[Step]
    allowed: int = 0  # minutes, if it has a set length

    @property
    def minutes(self) -> int:
        return sum(step.minutes for step in self.steps)

    def timetable(self) -> list[Slot]:
        """The time off screen is shared between the start, a talk after each step, and the end."""
        each, over = divmod(max(self.allowed - self.minutes, 0), len(self.steps) + 2)
        lengths: list[tuple[str, int, Step | None]] = [("start", each + (over > 0), None)]
        for place, step in enumerate(self.steps, 1):
            lengths += [("screen", step.minutes, step), ("talk", each + (over > place), step)]
        slots, now = [], 0
        for kind, minutes, step_or_none in [*lengths, ("end", each, None)]:
            slots.append(Slot(kind, now, now + minutes, step_or_none))
            now += minutes
        return [slot for slot in slots if slot.end > slot.start]


class Route(NamedTuple):
    title: str
    summary: str
    sittings: list[Sitting]
    name: str = ""  # in the addresses of its pages; the whole course has none

    @property
    def minutes(self) -> int:
        return sum(sitting.minutes for sitting in self.sittings)

    @property
    def spare(self) -> int:
        return sum(sitting.allowed for sitting in self.sittings) - self.minutes


def routes(library: Library, built: Mapping[str, Lesson]) -> list[Route]:
    """Those of routes.toml whose lessons are all built, and then the whole course."""
    spot, found = Spot(library.file("routes.toml")), []
    given = read_toml(spot.file, dict[str, _Route]) if spot.file.exists() else {}
    for count, (key, route) in enumerate(given.items(), 1):
        name = key if re.fullmatch("[a-z][a-z0-9_-]*", key) else str(count)
        written = {
            title: [_step(step, library, spot.find(key, step)) for step in steps]
            for title, steps in route.sittings.items()
            if steps
        }
        if all(slug in built for steps in written.values() for slug, _depth in steps):
            sittings = []
            for number, (title, steps) in enumerate(written.items(), 1):
                places = enumerate(steps, 1)
                each = [Step(built[s], depth, f"{name}.{number}.{n}") for n, (s, depth) in places]
                sittings.append(Sitting(title, each, route.minutes))
            found.append(Route(route.title, route.summary, sittings, name))
    parts = [
        Sitting(part.title, [Step(built[slug], "lesson") for slug in part.lessons if slug in built])
        for part in library.course.parts
    ]
    summary = _(
        "One lesson for each class. The rest of the class is for the worksheet, the "
        "discussion and the activity without computers."
    )
    return [*found, Route(_("The whole course"), summary, [part for part in parts if part.steps])]


def _step(written: str, library: Library, spot: Spot) -> tuple[str, str]:
    slug, _colon, depth = written.partition(":")
    if slug not in library.slugs or depth not in ("", "short", "deep"):
        raise spot.error(f"{written!r} is not a lesson, with or without :short or :deep")
    return slug, depth or "lesson"
