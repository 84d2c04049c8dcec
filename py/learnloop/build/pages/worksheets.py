"""A lesson's worksheet and its key, made from the lesson's activities and its teacher.toml."""

import re
from typing import Any

from markupsafe import Markup

from learnloop.build.lessons.lesson import Lesson, walk
from learnloop.build.lessons.rehearsal import Rehearsal
from learnloop.build.lessons.teaching import Settled, Talk, Teaching
from learnloop.describe.words import _
from learnloop.kit.html import Html, join
from learnloop.kit.lab import Lab, Outcome

_ON_SCREEN = re.compile(r'<span class="meaning".*?</span>|<sup>\u200a\d+</sup>|</?a\b[^>]*>', re.S)


def unlinked(html: str) -> Markup:
    """A lesson's HTML for use away from its page: without links, glosses or source numbers."""
    return Markup(_ON_SCREEN.sub("", html))


def worksheet(teaching: Teaching) -> dict[str, Any]:
    """What the Lesson depth asks. Deep is left out."""
    lesson = teaching.lesson
    blocks = list(walk(lesson.blocks, deep=False))
    labs = [lesson.labs[block.content["id"]] for block in blocks if block.kind == "lab"]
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
    talk = teaching.given.talk
    return {
        "predictions": [_prediction(teaching, lab) for lab in labs if lab.entry.prediction],
        "picture": _drawing(teaching) or _any_picture(lesson, labs),
        "challenges": [_challenge(teaching, b.content) for b in blocks if b.kind == "challenge"],
        "questions": questions,
        "talk": talk and _asked(teaching, talk, "talk"),
    }


def _asked(teaching: Teaching, task: Talk, table: str) -> dict[str, Any]:
    return {p: unlinked(teaching.words(getattr(task, p), table, p)) for p in ("ask", "answer")}


def _challenge(teaching: Teaching, shown: dict[str, Any]) -> dict[str, Any]:
    lesson, name = teaching.lesson, shown["name"]
    solved = teaching.given.challenges.get(name)
    return {
        "title": shown["title"],
        "lab": lesson.labs[lesson.activities.challenges[name].lab].entry.title,
        "task": unlinked(shown["task"]),
        "hints": [unlinked(hint) for hint in shown["hints"]],
        "answer": solved and unlinked(teaching.words(solved.answer, "challenges", name)),
    }


def _prediction(teaching: Teaching, rehearsal: Rehearsal) -> dict[str, Any]:
    id, asked = rehearsal.placement.id, rehearsal.entry.prediction
    assert asked
    settled, place = teaching.given.predictions.get(id, Settled()), ("predictions", id)
    outcome: Outcome | None = getattr(teaching.ended(id, settled.record, *place), asked.outcome)()
    if settled.record is not None and not outcome:
        raise teaching.spot.find(*place).error("these actions do not settle the prediction")
    happened = outcome.what_happened if outcome else ""
    came_true = outcome.choice if outcome else None
    return {
        "id": id,
        "lab": rehearsal.entry.title,
        "ask": asked.question,
        "choices": [
            {"text": text, "right": key == came_true} for key, text in asked.choices.items()
        ],
        "answer": unlinked(teaching.words(settled.answer, *place)) if settled.answer else happened,
    }


def _drawing(teaching: Teaching) -> dict[str, Any] | None:
    """A figure as its lab starts, for the learner to draw on, and as the task leaves it."""
    if not (task := teaching.given.drawing):
        return None
    rehearsal = teaching.lesson.labs[task.lab]
    labs = rehearsal.fresh(), teaching.ended(task.lab, task.record, "drawing")
    before, after = (_figure(lab, task.figure) for lab in labs)
    if not (before and after):
        problem = f"the lab {task.lab!r} has no figure {task.figure!r} at its start and its end"
        raise teaching.spot.find("drawing", "figure").error(problem)
    picture = {"lab": rehearsal.entry.title, "before": before, "after": after}
    return picture | _asked(teaching, task, "drawing")


def _any_picture(lesson: Lesson, labs: list[Rehearsal]) -> dict[str, Any] | None:
    """The cover's figure if that lab is at this depth, and else the first lab's that has one."""
    id, _colon, name = lesson.activities.cover.partition(":")
    choices = [(lab, name) for lab in labs if lab.placement.id == id] + [(lab, "") for lab in labs]
    for rehearsal, name in choices:
        before, after = (_figure(lab, name) for lab in (rehearsal.fresh(), rehearsal.finished))
        if before and after:
            ask = _("This is how the lab starts. Use the lab. Then draw or mark what changed.")
            if before == after:
                ask = _("Use the lab. Then label the parts of this picture.")
            picture = {"lab": rehearsal.entry.title, "before": before, "after": after}
            return picture | {"ask": ask, "answer": " ".join(rehearsal.finished.describe())}
    return None


def _figure(lab: Lab, name: str) -> Html | None:
    lab.charts.figures = {}
    join(lab.stage(), lab.side())
    name = name or next(iter(lab.charts.figures), "")
    if figure := lab.charts.figures.get(name):
        figure.series.clear()  # on paper there are no points to walk
        return lab.show(name, figure)
    return None
