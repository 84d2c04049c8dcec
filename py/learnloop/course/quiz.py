"""A lesson's check-in, challenges and badge."""

from collections.abc import Mapping
from html import unescape
from re import sub
from typing import Any

from learnloop.course.progress import Progress, why_passed
from learnloop.describe.words import _, ngettext
from learnloop.kit.html import Html, el, join
from learnloop.kit.lab import Lab, Verdict
from learnloop.kit.page import Page


def spoken(html: Html) -> str:
    return unescape(sub("<[^>]*>", "", html))


def choices_html(id: str, question: Mapping[str, Any], chosen: str = "") -> Html:
    """`question` comes from the build, which has already made its text safe HTML."""
    return join(
        el(
            "label",
            el("input", type="radio", name=id, value=key, checked=key == chosen),
            el("span", Html(choice["text"])),
        )
        for key, choice in question["choices"].items()
    )


class Quiz:
    def __init__(self, lesson: Mapping[str, Any], progress: Progress, page: Page) -> None:
        self._slug, self._questions = lesson["slug"], lesson["questions"]
        self._challenges = lesson["challenges"]
        self._progress, self._page = progress, page

    def restore(self) -> None:
        """Show what was answered on an earlier visit."""
        for name, question in self._questions.items():
            chosen = self._progress.read(f"answer/{self._slug}/{name}").get("choice")
            if isinstance(chosen, str) and chosen in question["choices"]:
                id = f"question-{name}"
                self._page.frame.html[f"{id}--choices"] = choices_html(id, question, chosen)
                self._explain(name, chosen)
        for name in self._challenges:
            if done := self._progress.read(f"challenge/{self._slug}/{name}"):
                self._feedback(f"challenge-{name}", True, _("Done."), join(why_passed(done)))
        if self._questions:
            self._badge()

    def answer(self, name: str, chosen: str | None) -> None:
        question, key = self._questions[name], f"answer/{self._slug}/{name}"
        if chosen not in question["choices"]:
            said = self._feedback(f"question-{name}", None, _("Choose an answer first."), Html())
        else:
            earlier = self._progress.read(key)
            solved = earlier.get("solved") is True or chosen == question["right"]
            first = earlier.get("first", chosen)
            self._progress.write(key, choice=chosen, first=first, solved=solved)
            said = f"{self._explain(name, str(chosen))} {self._badge()}"
        self._page.announcer.answer(said.strip())

    def attempt(self, name: str, lab: Lab) -> None:
        verdict: Verdict = getattr(lab, self._challenges[name]["goal"])()
        if verdict.passed:
            self._progress.write(f"challenge/{self._slug}/{name}", why=verdict.why)
        heading = _("Done.") if verdict.passed else _("Not yet.")
        said = self._feedback(f"challenge-{name}", verdict.passed, heading, join(verdict.why))
        self._page.announcer.answer(said)

    def _explain(self, name: str, chosen: str) -> str:
        question = self._questions[name]
        right = chosen == question["right"]
        why = Html(question["choices"][chosen]["why"])
        return self._feedback(
            f"question-{name}", right, _("Right.") if right else _("Not quite."), why
        )

    def _feedback(self, id: str, right: bool | None, heading: str, why: Html) -> str:
        """Show it, and return it as words to be spoken."""
        result = {True: "right", False: "wrong", None: None}[right]
        shown = el("p", el("strong", heading), " ", why, data_result=result)
        self._page.frame.html[f"{id}--feedback"] = shown
        return spoken(shown)

    def _badge(self) -> str:
        """Show how near the badge is. Returns the news, if it has just been earned."""
        answers = (self._progress.read(f"answer/{self._slug}/{name}") for name in self._questions)
        left = sum(answer.get("solved") is not True for answer in answers)
        key, frame = f"badge/{self._slug}", self._page.frame
        had_it = bool(self._progress.read(key))
        status = _("You have earned this lesson’s badge.")
        if left and not had_it:
            status = ngettext(
                "Get {count} more question right to earn this badge.",
                "Get {count} more questions right to earn this badge.",
                left,
            )
        else:
            self._progress.write(key)
            frame.attributes["badge"] = {"data-badge": "earned"}
        frame.html["badge--status"] = join(status)
        return "" if had_it or left else status
