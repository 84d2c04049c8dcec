"""A progress file with any one part damaged is taken in or refused, and stops no page."""

import json
from functools import cache
from random import Random

from hypothesis import example, given

from learnloop.build.lessons.lesson import Lesson, Library
from learnloop.build.pages.teachers import outline
from learnloop.build.places import CONTENT, SITE
from learnloop.course.class_page import ClassSummary
from learnloop.course.progress import parse
from learnloop.course.progress_file import load
from learnloop.course.session import Session
from learnloop.kit.lab import Placement
from learnloop.kit.view import View
from support.damage import damaged_bytes, damaged_json, randoms
from support.labs import assert_sound
from support.learners import ProgressPage, record

SAMPLE = (SITE.parent / "tests/fixtures/formats/progress-v1.json").read_bytes()
MINE = {"answer/dots/hollow": record(choice="new", first="new", solved=True)}


@cache
def dots():
    return Lesson(Library(CONTENT), "dots")


def damaged_progress(random):
    """Most often inside one of its records, as each is JSON too."""
    if random.random() < 0.3:
        inside = damaged_json(SAMPLE, random).encode()
        return random.choice([inside, inside, damaged_bytes(SAMPLE, random)])
    file = json.loads(SAMPLE)
    records = file["records"]
    for key in random.sample([key for key in records if parse(records[key])], 3):
        records[key] = damaged_json(records[key], random)
    return json.dumps(file).encode()


@given(randoms)
@example(Random(23218310247733))  # a challenge with no sentence
def test_on_the_progress_page_and_then_in_a_lesson(random):
    page = ProgressPage(MINE)
    page.take(damaged_progress(random))
    if "Your work is as it was" in page.text("keep"):
        assert page.stored == MINE
        return
    if page.session.lab("keep").offered:
        page.send(lab="keep", do="accept")
    assert page.stored.items() >= MINE.items()
    for lab in ("review", "final"):
        assert "Question" in page.send(lab=lab, do="begin").say
    assert_sound(ProgressPage(page.stored).frame)
    assert load(page.send(do="export_progress").download[1]).records == page.stored

    lesson = Session(json.loads(json.dumps(dots().for_python())), page.stored, "")
    for action in [{"do": "start"}, {"lab": "edit", "do": "step"}]:
        assert_sound(lesson.act(action))
    assert lesson.act({"do": "answer", "question": "changes", "value": "list"}).say


@given(randoms)
def test_in_a_class_summary(random):
    settings = {"outline": outline([dots()])}
    lab = ClassSummary(Placement("class", "course.class_page", settings=settings))
    for name, data in {"sound.json": SAMPLE, "odd.json": damaged_progress(random)}.items():
        lab.act("add", filename=name, size=len(data), data=data)
    shown = "".join(View(lab).regions().values())
    assert "Sample" in shown
    assert "<img" not in shown
    assert len(lab.learners) == 2 or "odd.json" in shown
    for what in ("learners", "wrong-ideas"):
        lab.act("download", what=what)
        lab.page.frame.encode()
