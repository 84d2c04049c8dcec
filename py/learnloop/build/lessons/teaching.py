"""What a lesson has for its teacher: the notes in teacher.md, and the answers in teacher.toml."""

from collections.abc import Iterable
from typing import Any

from markupsafe import Markup
from pydantic import BaseModel

from learnloop.build.lessons.lesson import Lesson, Library, Text
from learnloop.build.lessons.schema import Name, read_toml
from learnloop.kit.lab import Lab


class Solved(BaseModel, extra="forbid"):
    answer: str


class Talk(Solved):
    ask: str


class Drawing(Talk):
    lab: str
    figure: str
    record: list[dict[str, Any]] | None = None  # for the key, in place of the default run


class Settled(BaseModel, extra="forbid"):
    """A prediction that the default run leaves open needs other actions, or words."""

    record: list[dict[str, Any]] | None = None
    answer: str = ""


class _File(BaseModel, extra="forbid"):
    talk: Talk | None = None
    drawing: Drawing | None = None
    predictions: dict[Name, Settled] = {}
    challenges: dict[Name, Solved] = {}


class Teaching:
    """Both files are optional."""

    def __init__(self, library: Library, lesson: Lesson) -> None:
        self.lesson = lesson
        self._text = text = Text(library, library.file(f"{lesson.path}/teacher.md"), "../../")
        text.labs = lesson.labs
        self.notes = text.compile() if text.file.is_file() else []
        self.cited = [{"key": k, **dict(library.sources[k])} for k in text.prose.used_sources]
        spot = lesson.extra(library, "teacher.toml")
        self.given = given = read_toml(spot.file, _File) if spot else _File()
        self.spot = spot or lesson.spot
        predicted = [id for id in lesson.placed if lesson.labs[id].entry.prediction]
        self._require("predictions", given.predictions, predicted)
        self._require("challenges", given.challenges, lesson.activities.challenges)
        self._require("drawing", [given.drawing.lab] if given.drawing else [], lesson.placed)

    def words(self, text: str, *place: str) -> Markup:
        """Text from this place in teacher.toml, with its numbers filled in."""
        return self._text.prose.inline(text, self.spot.find(*place))

    def ended(self, id: str, record: list[dict[str, Any]] | None, *place: str) -> Lab:
        """A lab after these actions or, with none, after its default run."""
        lab = self.lesson.labs[id]
        return lab.finished if record is None else lab.after(record, self.spot.find(*place))

    def _require(self, table: str, names: Iterable[str], known: Iterable[str]) -> None:
        for name in sorted(set(names) - set(known)):
            problem = f"{table}: the lesson has no {name!r}; it has {', '.join(known) or 'none'}"
            raise self.spot.find(table, name).error(problem)
