"""The Progress page's session. Whenever a record changes, every part of the page follows."""

from collections.abc import Mapping
from typing import Any

from learnloop.course import session
from learnloop.course.learner.desk import Desk
from learnloop.course.learner.journal import Journal
from learnloop.course.learner.keeping import Keeping
from learnloop.course.learner.problems import out_of
from learnloop.course.learner.record import Record
from learnloop.course.learner.sittings import FinalCheck, Review
from learnloop.describe.words import _
from learnloop.kit.html import join
from learnloop.kit.page import Frame
from learnloop.kit.view import View

DESKS: dict[str, type[Desk]] = {
    "review": Review,
    "final": FinalCheck,
    "record": Record,
    "keep": Keeping,
}


class Session(session.Session):
    def __init__(self, lesson: Mapping[str, Any], *rest: Any) -> None:
        super().__init__(lesson, *rest)
        self._shown: dict[str, str] | None = None
        for id, kind in DESKS.items():
            desk = kind(id, lesson, self._progress, self._page)
            self._views[id], self._saved[id] = View(desk), (desk.run, desk.round)

    def act(self, action: dict[str, Any]) -> Frame:
        frame = super().act(action)
        if self._shown != self._progress.stored:
            self._page.frame = frame
            for view in self._views.values():
                view.update()
            self._map(frame)
            self._page.frame, self._shown = Frame(), dict(self._progress.stored)
        return frame

    def _map(self, frame: Frame) -> None:
        journal = Journal(self._lesson["lessons"], self._progress.stored)
        standings = [journal.standing(lesson) for lesson in journal.lessons]
        for lesson, standing in zip(journal.lessons, standings, strict=True):
            id, total = f"map-{lesson['slug']}", len(lesson["questions"])
            status = _("Begun") if standing.started else _("Not started")
            if standing.badge:
                status = _("Badge earned")
            elif standing.answers:
                status = _("{score} right", score=out_of(standing.solved, total))
            frame.html[f"{id}--status"] = join(status)
            frame.attributes[id] = {
                "data-badge": "earned" if standing.badge else "",
                "style": f"--done:{standing.solved / max(total, 1):.2f}",
            }
        earned = out_of(sum(standing.badge for standing in standings), len(standings))
        frame.html["map--total"] = join(_("Badges earned: {score}.", score=earned))
