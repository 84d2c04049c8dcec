"""What a class's progress files say, taken together.

A wrong first answer stands for a wrong idea: each wrong choice was written to catch one. Later
answers say less, as a learner may try every choice.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from learnloop.course.progress_file import ProgressFile
from learnloop.describe.words import _

# The lessons in plain text, by slug, as `build.pages.teachers.outline` lists them.
Outline: TypeAlias = Mapping[str, Mapping[str, Any]]


def questions_of(outline: Outline) -> Iterator[tuple[str, Mapping[str, Any], Mapping[str, Any]]]:
    """Each question's "<lesson>/<question>", its lesson, and itself."""
    for slug, lesson in outline.items():
        for name, question in lesson["questions"].items():
            yield f"{slug}/{name}", lesson, question


class Learner:
    """One file, less anything that this course does not ask."""

    def __init__(self, file: ProgressFile, filename: str, outline: Outline) -> None:
        self.file, self.filename, self.name = file, filename, file.name or filename
        self.first: dict[str, str] = {}
        self.solved: set[str] = set()
        self.right_at_once = 0
        answers, passed = file.under("answer"), file.under("challenge")
        for key, _lesson, question in questions_of(outline):
            answer = answers.get(key, {})
            if isinstance(first := answer.get("first"), str) and first in question["choices"]:
                self.first[key] = first
                self.right_at_once += first == question["right"]
                if answer.get("solved") is True:
                    self.solved.add(key)
        self.badges = len(file.under("badge").keys() & outline.keys())
        self.challenges = sum(
            f"{slug}/{name}" in passed for slug in outline for name in outline[slug]["challenges"]
        )

    def is_copy_of(self, other: "Learner") -> bool:
        return (self.name, self.file.records) == (other.name, other.file.records)

    def counts(self) -> dict[str, int]:
        return {
            _("Badges"): self.badges,
            _("Questions tried"): len(self.first),
            _("Right first time"): self.right_at_once,
            _("Right in the end"): len(self.solved),
            _("Challenges"): self.challenges,
        }


class WrongIdea(NamedTuple):
    lesson: str
    ask: str
    chosen: str
    why: str
    right: str
    held_by: int  # learners who chose it first
    asked: int  # learners who tried the question
    unsolved: int  # of those who chose it, how many never got the question right


def wrong_ideas(learners: Sequence[Learner], outline: Outline) -> list[WrongIdea]:
    """The most widely held first."""
    ideas = []
    for key, lesson, question in questions_of(outline):
        tried = [learner for learner in learners if key in learner.first]
        unsolved = Counter(learner.first[key] for learner in tried if key not in learner.solved)
        right = question["choices"][question["right"]]["text"]
        for chosen, count in Counter(learner.first[key] for learner in tried).items():
            if chosen != question["right"]:
                choice = question["choices"][chosen]
                words = lesson["title"], question["ask"], choice["text"], choice["why"], right
                ideas.append(WrongIdea(*words, count, len(tried), unsolved[chosen]))
    return sorted(ideas, key=lambda idea: (-idea.held_by, idea.asked))


class Standing(NamedTuple):
    """The class in one lesson."""

    slug: str
    learners: int  # who tried any of its questions
    tried: int  # answers
    right_at_once: int
    solved: int


def standings(learners: Sequence[Learner], outline: Outline) -> Iterator[Standing]:
    """For each lesson that anyone has answered a question in."""
    for slug, lesson in outline.items():
        right = {key: asked["right"] for key, _lesson, asked in questions_of({slug: lesson})}
        if tries := [(x, key) for x in learners for key in right if key in x.first]:
            at_once = sum(x.first[key] == right[key] for x, key in tries)
            solved = sum(key in x.solved for x, key in tries)
            yield Standing(slug, len({x for x, _key in tries}), len(tries), at_once, solved)


def idea_rows(learners: Sequence[Learner], outline: Outline) -> list[list[object]]:
    words = [_("Lesson"), _("Question"), _("Wrong choice"), _("Why it is wrong"), _("Right choice")]
    counts = [_("Chose it first"), _("Tried the question"), _("Not yet right")]
    return [[*words, *counts], *map(list, wrong_ideas(learners, outline))]


def learner_rows(learners: Sequence[Learner], outline: Outline) -> list[list[object]]:
    """A row for each learner, which ends with their first choice in each question."""
    asked = [each for each in questions_of(outline) if any(each[0] in x.first for x in learners)]
    headings = [f"{lesson['title']}: {question['ask']}" for _key, lesson, question in asked]
    rows: list[list[object]] = [[_("Name"), _("Saved"), *learners[0].counts(), *headings]]
    for learner in learners:
        firsts = [
            question["choices"][learner.first[key]]["text"] if key in learner.first else ""
            for key, _lesson, question in asked
        ]
        rows.append([learner.name, learner.file.saved, *learner.counts().values(), *firsts])
    return rows
