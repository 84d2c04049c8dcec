"""Compiles a course's content: everything that the templates need, checked."""

import math
import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from markupsafe import Markup

from learnloop.build.lessons.directives import Piece, read_pieces
from learnloop.build.lessons.library import Library
from learnloop.build.lessons.listings import listing
from learnloop.build.lessons.prose import Prose
from learnloop.build.lessons.rehearsal import Rehearsal
from learnloop.build.lessons.schema import Activities, Question, Spot, read_toml
from learnloop.build.places import SITE
from learnloop.kit.workbench import WorkbenchLab

__all__ = ["Block", "Lesson", "Library", "Text", "walk"]

WORDS_A_MINUTE = 180
_MINUTES = {"challenge": 1.5, "code": 1.0, "question": 0.3}
# A lab's name is its element's id, so it cannot be one of these.
_IDS_OF_THE_PAGE = {
    id
    for name in ("base", "lesson")
    for id in re.findall(r' id="([\w-]+)"', (SITE / f"templates/{name}.html").read_text("utf-8"))
}


@dataclass
class Block:
    kind: str
    content: Any
    inside: list["Block"] = field(default_factory=list)
    attributes: dict[str, str] = field(default_factory=dict)  # its language, if not the page's


def walk(blocks: list[Block], deep: bool = True) -> Iterator[Block]:
    for block in blocks:
        if deep or block.kind != "deep":
            yield block
            yield from walk(block.inside, deep)


class Text:
    """A page of Markdown with directives. A lesson is one with labs and questions."""

    def __init__(self, library: Library, file: Path, home: str) -> None:
        self.labs: dict[str, Rehearsal] = {}
        self.prose = Prose(home, library.terms, library.sources, library.slugs, self._fact)
        self.file = file
        first = library.languages[0]
        self.untranslated = library.is_untranslated(file)
        self._marked = {"lang": first.tag, "dir": first.direction} if self.untranslated else {}

    def compile(self) -> list[Block]:
        return self._blocks(read_pieces(self.file))

    def _blocks(self, pieces: list[Piece]) -> list[Block]:
        blocks = []
        for piece in (piece for piece in pieces if piece.text.strip()):
            try:
                content, inside = self._content(piece), self._blocks(piece.inside)
                blocks.append(Block(piece.kind, content, inside, self._marked))
            except LookupError as error:
                if type(error) is not LookupError:
                    raise
                raise piece.spot.error(error.args[0]) from None
        return blocks

    def _content(self, piece: Piece) -> Any:
        if piece.kind in ("lab", "challenge"):
            raise LookupError(f"unknown {piece.kind} {piece.text!r}")
        if piece.kind == "code":
            return listing(piece.text)
        render = self.prose.blocks if piece.kind == "text" else self.prose.inline
        return render(piece.text, piece.spot)

    def _fact(self, name: str) -> str:
        parts = re.fullmatch(r"([\w-]+)(?:@(\d+))?\.(\w+)", name)
        if not parts or parts[1] not in self.labs:
            raise LookupError(f"{name!r} does not name a lab of this lesson")
        facts = self.labs[parts[1]].facts(int(parts[2]) if parts[2] else None)
        if parts[3] not in facts:
            raise LookupError(f"unknown fact {name!r}; the lab has {', '.join(facts)}")
        return facts[parts[3]]


class Lesson(Text):
    """A lesson, or a workbench page, which has the same files."""

    def __init__(self, library: Library, slug: str) -> None:
        self.path = library.folder(slug)
        if not (library.content / self.path).is_dir():
            outline = Spot(library.file("course.toml"))
            raise outline.find(slug).error(f"there is no folder {self.path}")
        super().__init__(library, library.file(f"{self.path}/lesson.md"), "../../")
        self.spot = spot = Spot(library.file(f"{self.path}/activities.toml"))
        self.activities = given = read_toml(spot.file, Activities)
        self.untranslated |= library.is_untranslated(spot.file)
        if spot.file != (original := library.content / self.path / "activities.toml"):
            _compare(given, read_toml(original, Activities), spot)
        self.slug, self.title, self.can_do = slug, given.title, given.can_do
        for other in set(given.leans_on) - set(library.slugs):
            raise spot.find("leans_on").error(f"unknown lesson {other!r}")
        for id, entry in given.labs.items():
            self.labs[id] = Rehearsal(id, entry, spot.find("labs", id))
        self.placed: list[str] = []
        self._challenges: set[str] = set()  # those that are placed
        self._passages, self._benches = 0, library.course.workbench

        self.points = [self.prose.inline(point, spot.find("points")) for point in given.points]
        self.blocks = self.compile()
        self.questions = {
            name: self._question(question, spot.find("questions", name))
            for name, question in given.questions.items()
        }
        self.twins = self._twins(self.extra(library, "review.toml"))
        self.read_next = self.prose.inline(given.read_next, spot.find("read_next"))
        if not self.placed:
            raise Spot(self.file).error("a lesson needs a ::lab")
        self._check_places()

        lab, _colon, figure = (given.cover or self.placed[0]).partition(":")
        if lab not in self.labs:
            raise spot.find("cover").error(f"unknown lab {lab!r}")
        self.cover = self.labs[lab].cover(figure)
        self.terms = [library.terms[key] for key in sorted(self.prose.used_terms)]
        self.sources = [{"key": k, **dict(library.sources[k])} for k in self.prose.used_sources]
        short = math.ceil(_reading(" ".join(self.points)) + given.lab_minutes + 1)
        self.minutes = {"short": short, "lesson": self._minutes(False), "deep": self._minutes(True)}

    def for_python(self) -> dict[str, Any]:
        """What the page hands to `course.Session`."""
        challenges = self.activities.challenges
        return {
            "slug": self.slug,
            "labs": {id: asdict(self.labs[id].placement) for id in self.placed},
            "files": any(issubclass(lab.lab_class, WorkbenchLab) for lab in self.labs.values()),
            "benches": self._benches,
            "questions": self.questions,
            "challenges": {name: {"lab": c.lab, "goal": c.goal} for name, c in challenges.items()},
        }

    def extra(self, library: Library, name: str) -> Spot | None:
        """An optional file of the lesson, if it is there in the language of the activities."""
        file = library.file(f"{self.path}/{name}")
        behind = library.is_untranslated(file) and not library.is_untranslated(self.spot.file)
        return Spot(file) if file.is_file() and not behind else None

    def needs(self) -> list[str]:
        return sorted({name for id in self.placed for name in self.labs[id].lab_class.needs})

    def later(self) -> list[str]:
        return sorted({name for id in self.placed for name in self.labs[id].lab_class.later})

    def _check_places(self) -> None:
        for id in _IDS_OF_THE_PAGE.intersection(self.placed):
            raise self.spot.find("labs", id).error(f"the page itself uses {id!r}; rename the lab")
        shallow = list(walk(self.blocks, deep=False))
        labs = [block.content["id"] for block in shallow if block.kind == "lab"]
        challenges = [block.content["name"] for block in shallow if block.kind == "challenge"]
        for name, challenge in self.activities.challenges.items():
            spot = self.spot.find("challenges", name)
            if name not in self._challenges or challenge.lab not in self.placed:
                raise spot.error("this challenge or its lab is not placed")
            if name in challenges and challenge.lab not in labs:
                raise spot.error("its lab is only in Deep, so put this challenge there too")

    def _content(self, piece: Piece) -> Any:
        name = piece.text
        if piece.kind == "lab" and name in self.labs:
            if name in self.placed:
                raise LookupError(f"the lab {name!r} is placed twice")
            self.placed.append(name)
            return self.labs[name].block(first=len(self.placed) == 1)
        if piece.kind == "challenge" and (challenge := self.activities.challenges.get(name)):
            if name in self._challenges:
                raise LookupError(f"the challenge {name!r} is placed twice")
            self._challenges.add(name)
            spot = self.spot.find("challenges", name)
            if challenge.lab not in self.labs:
                raise spot.find("lab").error(f"unknown lab {challenge.lab!r}")
            self.labs[challenge.lab].require("goal", challenge.goal, spot)
            task, *hints = (self.prose.inline(t, spot) for t in [challenge.task, *challenge.hints])
            return {"name": name, "title": challenge.title, "task": task, "hints": hints}
        if piece.kind == "text":  # search leads to each paragraph and list
            html = super()._content(piece)
            return Markup(re.sub(r"^<(p|ul|ol)>", self._passage, html, flags=re.M))
        return super()._content(piece)

    def _passage(self, opening: re.Match[str]) -> str:
        self._passages += 1
        return f'<{opening[1]} id="passage-{self._passages}">'

    def _twins(self, spot: Spot | None) -> dict[str, dict[str, Any]]:
        """For reviews: a question's idea, asked again about something else."""
        if not spot:
            return {}
        given = read_toml(spot.file, dict[str, Question])
        for name in sorted(given.keys() - self.questions.keys()):
            raise spot.find(name).error(f"the lesson has no question {name!r}")
        return {name: self._question(twin, spot.find(name)) for name, twin in given.items()}

    def _question(self, question: Question, spot: Spot) -> dict[str, Any]:
        if question.right not in question.choices:
            raise spot.find("right").error(f"{question.right!r} is not one of the choices")
        if "](term:" in question.model_dump_json():
            raise spot.error("a question cannot hold a term: link")
        choices = {
            key: {part: self.prose.inline(text, spot) for part, text in answer}
            for key, answer in question.choices.items()
        }
        ask = self.prose.inline(question.ask, spot)
        return {"ask": ask, "right": question.right, "choices": choices}

    def _minutes(self, deep: bool) -> int:
        """Reading, plus time in each lab, challenge, listing and question."""
        minutes = _MINUTES["question"] * len(self.questions) + _reading(" ".join(self.points))
        each = {"lab": self.activities.lab_minutes, **_MINUTES}
        for block in walk(self.blocks, deep):
            minutes += each[block.kind] if block.kind in each else _reading(block.content)
        return round(minutes)


def _compare(translated: Activities, original: Activities, spot: Spot) -> None:
    """A learner's work is shared between languages, so they must agree on its names."""

    def names(given: Activities) -> dict[tuple[str, str], object]:
        return (
            {("labs", id): lab.kind for id, lab in given.labs.items()}
            | {("challenges", id): (c.lab, c.goal) for id, c in given.challenges.items()}
            | {("questions", id): (q.right, set(q.choices)) for id, q in given.questions.items()}
        )

    ours, theirs = names(translated), names(original)
    for key in ours | theirs:
        if ours.get(key) != theirs.get(key):
            raise spot.find(*key).error(f"{'.'.join(key)} does not match the original's keys")


def _reading(html: str) -> float:
    shown = re.sub(r'<span class="meaning".*?</span>|<math.*?</math>', "", html, flags=re.S)
    return len(Markup(shown).striptags().split()) / WORDS_A_MINUTE
