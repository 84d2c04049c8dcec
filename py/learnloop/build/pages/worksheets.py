"""A lesson's worksheet and its key, made from the lesson's own activities."""

import re
from typing import Any

from markupsafe import Markup

from learnloop.build.lessons.lesson import Lesson, walk
from learnloop.build.lessons.rehearsal import Rehearsal
from learnloop.kit.html import Html, join
from learnloop.kit.lab import Lab, Outcome

_ON_SCREEN = re.compile(r'<span class="meaning".*?</span>|<sup>\u200a\d+</sup>|</?a\b[^>]*>', re.S)


def unlinked(html: str) -> Markup:
    """A lesson's HTML for use away from its page: without links, glosses or source numbers."""
    return Markup(_ON_SCREEN.sub("", html))


def worksheet(lesson: Lesson) -> dict[str, Any]:
    """What the Lesson depth asks. Deep is left out."""
    blocks = list(walk(lesson.blocks, deep=False))
    labs = [lesson.labs[block.content["id"]] for block in blocks if block.kind == "lab"]
    challenges = [
        {
            "title": block.content["title"],
            "lab": lesson.labs[lesson.activities.challenges[block.content["name"]].lab].entry.title,
            "task": unlinked(block.content["task"]),
            "hints": [unlinked(hint) for hint in block.content["hints"]],
        }
        for block in blocks
        if block.kind == "challenge"
    ]
    questions = [
        {
            "ask": unlinked(question["ask"]),
            "choices": [
                {"right": key == question["right"], **{p: unlinked(t) for p, t in choice.items()}}
                for key, choice in question["choices"].items()
            ],
        }
        for question in lesson.questions.values()
    ]
    predictions = [_prediction(lab) for lab in labs if lab.entry.prediction]
    picture = _picture(lesson, labs)
    return {
        "predictions": predictions,
        "picture": picture,
        "challenges": challenges,
        "questions": questions,
    }


def _prediction(rehearsal: Rehearsal) -> dict[str, Any]:
    asked = rehearsal.entry.prediction
    assert asked
    outcome: Outcome | None = getattr(rehearsal.finished, asked.outcome)()
    came_true = outcome.choice if outcome else None
    return {
        "lab": rehearsal.entry.title,
        "ask": asked.question,
        "choices": [
            {"text": text, "right": key == came_true} for key, text in asked.choices.items()
        ],
        "happened": outcome.what_happened if outcome else "",
    }


def _picture(lesson: Lesson, labs: list[Rehearsal]) -> dict[str, Any] | None:
    """A figure as its lab starts, for the learner to draw on, and as the recorded run leaves it.

    It is the cover's if that lab is at this depth, and else the first lab's that has one.
    """
    id, _colon, name = lesson.activities.cover.partition(":")
    choices = [(lab, name) for lab in labs if lab.placement.id == id] + [(lab, "") for lab in labs]
    for rehearsal, name in choices:
        before, after = (_figure(lab, name) for lab in (rehearsal.fresh(), rehearsal.finished))
        if before and after:
            words = " ".join(rehearsal.finished.describe())
            return {"lab": rehearsal.entry.title, "before": before, "after": after, "words": words}
    return None


def _figure(lab: Lab, name: str) -> Html | None:
    lab.charts.figures = {}
    join(lab.stage(), lab.side())
    name = name or next(iter(lab.charts.figures), "")
    if figure := lab.charts.figures.get(name):
        figure.series.clear()  # on paper there are no points to walk
        return lab.show(name, figure)
    return None
