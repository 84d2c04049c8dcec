"""The record to print and hand in."""

import json
from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any

from learnloop.course.learner.desk import Desk
from learnloop.course.learner.journal import Outline, Sitting, Standing
from learnloop.course.learner.problems import out_of
from learnloop.course.progress import why_passed
from learnloop.course.progress_file import LONGEST_NAME, tidy
from learnloop.describe.words import _
from learnloop.kit.html import Child, Html, el, readouts
from learnloop.kit.lab import action


class Record(Desk):
    @action
    def sign(self, value: str) -> None:
        self.progress.write("setting/name", value=tidy(value))

    def stage(self) -> Child:
        field = el(
            "input",
            type="text",
            value=self.name,
            maxlength=LONGEST_NAME,
            dir="auto",
            autocomplete="off",
            data_eager=True,
            data_change=json.dumps({"do": "sign"}),
        )
        signing = el(
            "div",
            el("label", _("Your name or class number, if you want it on the record"), field),
            el("button", _("Print or save as PDF"), type="button", cls="main", data_print=True),
            cls="signing with-python",
        )
        label = _("The record, as it will print")
        return signing, el(
            "div", self._sheet(), cls="sheet", tabindex=0, role="group", aria_label=label
        )

    def _sheet(self) -> Iterator[Child]:
        standings = [(lesson, self.journal.standing(lesson)) for lesson in self.journal.lessons]
        yield el("h3", _("Record of learning: {course}", course=self.course["title"]))
        name = el("bdi", self.name) if self.name else el("span", cls="blank")
        today = date.today().isoformat() if self.page.address else ""  # the build has no address
        yield el("p", el("span", el("b", _("Name")), " ", name), el("span", today), cls="whose")
        yield el(
            "p",
            el("b", _("This record is self-reported.")),
            " ",
            _("It comes from the learner’s device. It has not been checked, and can be edited."),
        )
        yield self._totals(standings)
        for kind, heading in (("final", _("Final checks")), ("review", _("Reviews"))):
            if sittings := self.journal.sittings(kind):
                yield el("p", el("b", heading), " ", "; ".join(map(_sitting, sittings)))
        for lesson, standing in standings:
            if standing.started:
                yield _lesson(lesson, standing)
        if waiting := [lesson["title"] for lesson, standing in standings if not standing.started]:
            yield el("h4", _("Not started")), el("p", " · ".join(waiting))

    def _totals(self, standings: list[tuple[Outline, Standing]]) -> Html:
        def among(count: int, kind: str) -> str:
            return out_of(count, sum(len(lesson[kind]) for lesson, _standing in standings))

        at_once = sum(
            answer.get("first") == lesson["questions"][name]["right"]
            for lesson, standing in standings
            for name, answer in standing.answers.items()
        )
        every = [standing for _lesson, standing in standings]
        return readouts(
            (_("Badges"), out_of(sum(s.badge for s in every), len(every))),
            (_("Questions right"), among(sum(s.solved for s in every), "questions")),
            (_("Right first time"), among(at_once, "questions")),
            (_("Challenges done"), among(sum(len(s.challenges) for s in every), "challenges")),
        )


def _sitting(sitting: Sitting) -> str:
    day = date.fromtimestamp(sitting.began / 1000).isoformat()
    score = out_of(sitting.score, len(sitting.items))
    if sitting.finished:
        return _("{score} on {day}", score=score, day=day)
    return _("{score} on {day} (not finished)", score=score, day=day)


def _lesson(lesson: Outline, standing: Standing) -> Html:
    rows: list[tuple[Child, Child, str]] = []
    for lab, asked in lesson["predictions"].items():
        if choice := asked["choices"].get(standing.predictions.get(lab)):
            rows.append((asked["question"], choice, _("Predicted")))
    for name, title in lesson["challenges"].items():
        done = standing.challenges.get(name)
        why, result = (why_passed(done), _("Done")) if done else ("", _("Not yet"))
        rows.append((_("Challenge: {title}", title=title), why, result))
    for name, question in lesson["questions"].items():
        rows.append((Html(question["ask"]), *_answer(question, standing.answers.get(name, {}))))
    head = el("tr", (el("th", c, scope="col") for c in (_("Task"), _("My answer"), _("Result"))))
    body = (el("tr", el("th", a, scope="row"), el("td", b), el("td", c)) for a, b, c in rows)
    badge = el("span", _("Badge earned"), cls="won") if standing.badge else None
    whole = el("table", el("thead", head), el("tbody", body))
    return el("div", el("h4", lesson["title"], " ", badge), whole, cls="entry")


def _answer(question: Mapping[str, Any], answer: Mapping[str, Any]) -> tuple[Child, str]:
    first, last = (question["choices"].get(str(answer.get(when))) for when in ("first", "choice"))
    if not last:
        return "", _("Not answered")
    said: Child = Html(last["text"])
    if first and first is not last:
        said = said, el("small", _("First try:"), " ", Html(first["text"]))
    if answer.get("first") == question["right"]:
        return said, _("Right first time")
    return said, _("Right later") if answer.get("solved") is True else _("Not yet right")
