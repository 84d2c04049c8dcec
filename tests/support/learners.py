"""A device with pages of the course open on it, in plain Python."""

import json
import tomllib

from selectolax.lexbor import LexborHTMLParser as parse

from learnloop.build.pages.learners import for_progress_page
from learnloop.course.learner.session import Session
from support.labs import FOLDERS, SLUGS, activities, placed


class _Lesson:
    """What the Progress page needs of a lesson, without the time that its labs take to run."""

    def __init__(self, slug):
        self.slug, self.path, self.placed = slug, f"lessons/{slug}", placed(slug)
        self.activities = activities(slug)
        self.title = self.activities.title
        self.questions = {name: q.model_dump() for name, q in self.activities.questions.items()}
        self.twins = tomllib.loads((FOLDERS[slug] / "review.toml").read_text("utf-8"))


class ProgressPage:
    def __init__(self, stored=None):
        lessons = [_Lesson(slug) for slug in sorted({"dots", *SLUGS})]
        self.stored, self.html = dict(stored or {}), {}
        course = for_progress_page("A course", lessons, ["table"])
        self.session = Session(course, dict(self.stored), "https://example.org/progress/")
        self.send(do="start")

    def send(self, **action):
        self.frame = self.session.act(action)
        self.frame.encode()
        self.html |= self.frame.html
        self.stored |= self.frame.store
        return self.frame

    def region(self, lab):
        parts = ("stage", "side", "words", "tools", "notice")
        return parse("".join(self.html[f"{lab}--{part}"] for part in parts))

    def text(self, lab):
        return self.region(lab).text(separator=" ")

    def take(self, data):
        self.send(lab="keep", do="take", filename="work.json", size=len(data), data=data)

    def answer(self, lab, rightly):
        """Answer the question on show, and move on."""
        problem = self.session.lab(lab).problem
        choice = next(key for key in problem.options if (key == problem.right) == rightly)
        self.send(lab=lab, do="choose", name="choice", value=choice)
        assert self.send(lab=lab, do="check").say.startswith("Right." if rightly else "Not quite.")
        self.send(lab=lab, do="next")

    def sit(self, lab, wrong=()):
        """A whole review or final check. Gives its items."""
        self.send(lab=lab, do="begin")
        sitting = self.session.lab(lab).sitting
        for item in sitting.items[len(sitting.answers) :]:
            self.answer(lab, item not in wrong)
        return sitting.items


def record(**fields):
    return json.dumps({"v": 1, **fields})
