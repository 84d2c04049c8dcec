"""What a learner's records add up to: badges, scores, and the ideas that are due for review."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from learnloop.course.progress import parse
from learnloop.course.progress_file import ProgressFile

Outline: TypeAlias = Mapping[str, Any]  # a lesson, as build/pages/learners.py describes it


class Sitting(NamedTuple):
    """One review or final check."""

    began: int  # milliseconds since 1970; also the seed of its numbers
    items: list[str]  # each "<lesson>/<question>", or "<lesson>" for its fresh problem
    answers: list[list[Any]]  # so far: each the choice, and whether it was right

    @property
    def score(self) -> int:
        return sum(right for _choice, right in self.answers)

    @property
    def finished(self) -> bool:
        return len(self.answers) == len(self.items)


class Standing(NamedTuple):
    """In one lesson."""

    badge: bool
    started: bool
    answers: dict[str, dict[str, Any]]
    challenges: dict[str, dict[str, Any]]
    predictions: dict[str, str]

    @property
    def solved(self) -> int:
        return sum(answer.get("solved") is True for answer in self.answers.values())


def read_sitting(began: str, record: Mapping[str, Any]) -> Sitting | None:
    match record:
        case {"items": [_, *_] as items, "answers": [*answers]} if began.isdecimal():
            shapes = ([*map(type, each)] if isinstance(each, list) else [] for each in answers)
            sound = all(shape == [str, bool] for shape in shapes) and len(began) < 15
            if sound and len(answers) <= len(items) and all(isinstance(i, str) for i in items):
                return Sitting(int(began), list(items), answers)
    return None


@dataclass
class Journal:
    lessons: Sequence[Outline]
    stored: dict[str, str]  # the page's own, so always up to date

    def standing(self, lesson: Outline) -> Standing:
        slug = lesson["slug"]
        ours = {k: text for k, text in self.stored.items() if k.split("/")[1:2] == [slug]}
        file = ProgressFile(ours)

        def known(found: Mapping[str, Any], names: str) -> dict[str, Any]:
            return {n: found[f"{slug}/{n}"] for n in lesson[names] if f"{slug}/{n}" in found}

        return Standing(
            f"badge/{slug}" in ours,
            bool(ours),
            known(file.under("answer"), "questions"),
            known(file.under("challenge"), "challenges"),
            known(file.predictions(), "predictions"),
        )

    def sittings(self, kind: str) -> list[Sitting]:
        """Oldest first."""
        found = (read_sitting(*each) for each in ProgressFile(self.stored).under(kind).items())
        return sorted(sitting for sitting in found if sitting)

    def practice(self) -> Iterator[tuple[str, bool]]:
        """Each item answered in a review or final check, and whether rightly. Oldest first."""
        for sitting in sorted(self.sittings("review") + self.sittings("final")):
            for item, (_choice, right) in zip(sitting.items, sitting.answers, strict=False):
                yield item, right

    def missed(self) -> list[str]:
        """Items that are due. A lesson's question missed at the first try, on any device, makes
        that question and the lesson's fresh problem due, until each is got right in practice."""
        right = {
            f"{o['slug']}/{n}": q["right"] for o in self.lessons for n, q in o["questions"].items()
        }
        due: dict[str, bool] = {}
        for key, text in sorted(self.stored.items()):
            item = key.partition("answer/")[2]
            if item in right and parse(text).get("first", right[item]) != right[item]:
                due[item] = due[item.partition("/")[0]] = True
        due |= {item: not was_right for item, was_right in self.practice()}
        return [item for item in due if due[item]]
