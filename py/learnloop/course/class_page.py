"""The teacher's class summary. The files stay in memory: nothing about a class is stored."""

from collections import Counter

from learnloop.course import progress_file
from learnloop.course.classroom import (
    Learner,
    Outline,
    WrongIdea,
    idea_rows,
    learner_rows,
    standings,
    wrong_ideas,
)
from learnloop.describe.numbers import Refusal, number, percent
from learnloop.describe.rounds import Words
from learnloop.describe.words import N_, _, ngettext
from learnloop.kit.files import check_size, chooser
from learnloop.kit.history import spreadsheet
from learnloop.kit.html import Child, button, buttons, el, table
from learnloop.kit.lab import Lab, Placement, action
from learnloop.kit.page import Page
from learnloop.kit.settings import Data

_ON_SHOW = 6  # wrong ideas; the rest are one click away


class ClassSummary(Lab):
    layout, shareable = "wide", False
    outline = Data[Outline](N_("Lessons"), {}, dict)

    def __init__(self, placement: Placement, page: Page | None = None) -> None:
        super().__init__(placement, page)
        self.learners: list[Learner] = []
        self.left_out: dict[str, str] = {}  # why, by the file's name

    @action
    def add(self, filename: str, size: int, data: bytes = b"") -> None:
        filename = progress_file.tidy(filename)
        try:
            check_size(size, progress_file.MOST_BYTES)
            learner = Learner(progress_file.load(data), filename, self.outline)
            if any(map(learner.is_copy_of, self.learners)):
                raise Refusal(_("This work is already counted."))
            self.learners = sorted([*self.learners, learner], key=lambda x: x.name.casefold())
            self.left_out.pop(filename, None)
        except Refusal as why:
            self.left_out[filename] = str(why)
        self.report()

    @action
    def remove(self, place: int, filename: str) -> None:
        """With the file's name, so that a second click cannot remove the next learner."""
        if [learner.filename for learner in self.learners[place : place + 1]] == [filename]:
            del self.learners[place]
        self.report()

    @action
    def clear(self) -> None:
        self.learners, self.left_out = [], {}
        self.report()

    @action
    def download(self, what: str) -> None:
        if self.learners:
            rows = {"learners": learner_rows, "wrong-ideas": idea_rows}[what]
            text = spreadsheet(rows(self.learners, self.outline))
            self.page.frame.download = f"class-{what}.csv", text

    def describe(self) -> Words:
        count, ideas = len(self.learners), wrong_ideas(self.learners, self.outline)
        headline = ngettext(
            "{count} learner’s file is open.", "{count} learners’ files are open.", count
        )
        notes = []
        if self.left_out:
            left = len(self.left_out)
            notes.append(
                ngettext("{count} file was left out.", "{count} files were left out.", left)
            )
        if ideas:
            notes.append(
                _("The most common wrong first choice is “{choice}”", choice=ideas[0].chosen)
            )
        elif count:
            notes.append(_("They hold no wrong first choices."))
        for name, times in Counter(learner.name for learner in self.learners).items():
            if times > 1:
                twice = _(
                    "“{name}” is on more than one file. If that is one learner, "
                    "remove the older file.",
                    name=name,
                )
                notes.append(twice)
        return Words(headline if count else _("No files are open yet."), " ".join(notes))

    def stage(self) -> Child:
        label = _("Choose the class’s progress files, or drop them here")
        most = progress_file.MOST_BYTES
        field = chooser(
            f"{self.id}--files", label, {"do": "add"}, most, multiple=True, data_drop=True
        )
        refused = (
            el("p", _("“{name}” was left out. {why}", name=name, why=why), cls="refusal")
            for name, why in self.left_out.items()
        )
        return el("div", field, cls="attachment with-python"), refused

    def tools(self) -> Child:
        if not self.learners:
            return None
        ideas = [_idea(idea) for idea in wrong_ideas(self.learners, self.outline)]
        common = None
        if ideas:
            common = el("h3", _("Common wrong ideas")), el("ol", ideas[:_ON_SHOW], cls="ideas")
        rest = el("summary", _("The other wrong ideas")), el("ol", ideas[_ON_SHOW:], cls="ideas")
        return (
            buttons(
                button(_("Download learners as CSV"), "download", what="learners"),
                button(_("Download wrong ideas as CSV"), "download", what="wrong-ideas"),
                button(_("Close all the files"), "clear", cls="quiet"),
            ),
            common,
            el("details", rest) if ideas[_ON_SHOW:] else None,
            self._lessons(),
            self._learners(),
        )

    def _lessons(self) -> Child:
        rows: list[list[Child]] = []
        for each in standings(self.learners, self.outline):
            # In a new tab, as leaving this page closes the files.
            notes = el(
                "a",
                self.outline[each.slug]["title"],
                href=f"{each.slug}/index.html",
                target="_blank",
            )
            shares = (percent(right / each.tried) for right in (each.right_at_once, each.solved))
            rows.append([notes, number(each.learners), *shares])
        columns = [_("Lesson"), _("Learners"), _("Right first time"), _("Right in the end")]
        return table(_("Each lesson"), columns, rows) if rows else None

    def _learners(self) -> Child:
        rows: list[list[Child]] = []
        for place, learner in enumerate(self.learners):
            label = _("Remove"), el("span", " ", learner.name, cls="unseen")
            remove = button(label, "remove", cls="quiet", place=place, filename=learner.filename)
            counts = map(number, learner.counts().values())
            rows.append([el("bdi", learner.name), learner.file.saved, *counts, remove])
        columns = [_("Name"), _("Saved"), *self.learners[0].counts(), _("File")]
        return table(_("Each learner"), columns, rows)


def _idea(idea: WrongIdea) -> Child:
    counts = {"count": number(idea.held_by), "asked": number(idea.asked)}
    share = f"--share:{idea.held_by / idea.asked:.0%}"
    return el(
        "li",
        el(
            "p",
            el("strong", _("{count} of {asked}", **counts)),
            el("span", cls="share", style=share),
            el("small", _("Not yet right: {count}", count=number(idea.unsolved))),
        ),
        el(
            "div",
            el("p", el("small", idea.lesson, " · ", idea.ask)),
            el("p", el("strong", _("“{choice}”", choice=idea.chosen))),
            el("p", idea.why),
            el("p", el("small", _("The answer: {answer}", answer=idea.right))),
        ),
    )


LAB = ClassSummary
