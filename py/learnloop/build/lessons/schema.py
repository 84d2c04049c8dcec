"""The TOML files of a course, and reading them with errors that name a file and line."""

import ast
import re
import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias, TypeVar, cast

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from learnloop.build.places import BuildError

T = TypeVar("T")
LANGUAGE_TAG = r"[a-z]{2,3}(-[A-Za-z0-9]{2,8})*"
Name: TypeAlias = Annotated[str, Field(pattern=r"^[a-z][a-z0-9_-]*$")]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Prediction(_Strict):
    question: str
    choices: dict[Name, str]
    outcome: str


class LabEntry(_Strict):
    kind: str
    title: str
    settings: dict[str, Any] = {}
    controls: list[str] | None = None
    prediction: Prediction | None = None
    layout: Literal["split", "wide", "bare"] | None = None
    record: list[dict[str, Any]] | None = None  # the actions of the default run


class Challenge(_Strict):
    title: str
    lab: str
    goal: str
    task: str
    hints: list[str] = Field(min_length=1)
    solution: list[dict[str, Any]]  # actions that pass it; the tests replay them


class Answer(_Strict):
    text: str
    why: str


class Question(_Strict):
    ask: str
    right: str
    choices: dict[Name, Answer] = Field(min_length=2)


class Activities(_Strict):
    title: str
    can_do: str
    points: list[str] = []  # without them, the page has only one depth
    leans_on: list[str] = []
    read_next: str = ""
    cover: str = ""  # "lab:figure" for the home page; by default the first of each
    lab_minutes: float = Field(1.5, ge=0, le=1000)  # spent in each lab
    labs: dict[Name, LabEntry]
    challenges: dict[Name, Challenge] = {}
    questions: dict[Name, Question] = {}


class Term(_Strict):
    name: str
    meaning: str
    also: list[str] = []


class Source(_Strict):
    by: str
    title: str
    date: str
    url: Annotated[str, Field(pattern=r"^(https://.*)?$")] = ""
    licence: str = ""
    note: str = ""
    checked: bool = True
    shipped: bool = False  # the site carries some of it, so the notices page credits it


class Part(_Strict):
    title: str
    summary: str = ""
    lessons: list[Name]


class Course(_Strict):
    title: str
    summary: str = ""
    audience: str = ""
    language: str = Field("en", pattern=f"^{LANGUAGE_TAG}$")  # that it is written in
    idea: str = ""  # the heading of `loop`, on the home page
    loop: dict[str, str] = {}
    hero: LabEntry | None = None  # a lab for the home page
    parts: list[Part] = Field(min_length=1)
    workbench: list[Name] = []


@dataclass(frozen=True)
class Spot:
    """A place in a content file."""

    file: Path
    line: int = 1

    def error(self, problem: str) -> BuildError:
        return BuildError(f"{self.file}:{self.line}: {problem}")

    def find(self, *needles: object) -> "Spot":
        """The line reached by looking for each of these in turn."""
        lines, line = read_text(self.file).split("\n"), self.line
        for needle in needles:
            sought = re.compile(rf"(?<![\w-]){re.escape(str(needle))}(?![\w-])")
            keyed = re.compile(rf"{sought.pattern}\s*[=.\]]")
            for pattern in (keyed, sought):
                hits = [n for n in range(line, len(lines) + 1) if pattern.search(lines[n - 1])]
                if hits:
                    line = hits[0]
                    break
        return Spot(self.file, line)


def read_text(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except FileNotFoundError:
        raise Spot(file).error("this file is missing") from None
    except UnicodeDecodeError as error:
        line = file.read_bytes()[: error.start].count(b"\n") + 1
        raise Spot(file, line).error("this is not UTF-8 text; save the file as UTF-8") from None


def read_python(file: Path) -> ast.Module:
    try:
        return ast.parse(read_text(file))
    except SyntaxError as error:
        raise Spot(file, error.lineno or 1).error(error.msg) from None


@cache
def _parsed(text: str, shape: Any) -> Any:
    """Every course reads all of learnloop's glossary and sources, once for each language."""
    return TypeAdapter(shape).validate_python(tomllib.loads(text))


def read_toml(file: Path, shape: type[T]) -> T:
    """What it gives may be shared, so do not change it."""
    text = read_text(file)
    try:
        return cast(T, _parsed(text, cast(Any, shape)))
    except tomllib.TOMLDecodeError as error:
        line = re.search(r"line (\d+)", str(error))  # or else it is at the end
        number = int(line[1]) if line else text.rstrip().count("\n") + 1
        raise Spot(file, number).error(str(error)) from None
    except ValidationError as error:
        first = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
        problem = "unknown key" if first["type"] == "extra_forbidden" else first["msg"]
        where = " ".join(".".join(map(str, first["loc"])).split())
        raise Spot(file).find(*first["loc"]).error(f"{where}: {problem}") from None
    except (RecursionError, ValueError):
        lines = text.split("\n")
        spot = Spot(file, lines.index(max(lines, key=len)) + 1)
        raise spot.error("a value is too long, or too deeply nested") from None
