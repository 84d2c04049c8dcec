"""The class summary."""

import csv
import io
import json

import pytest

from learnloop.build.lessons.lesson import Lesson, Library
from learnloop.build.pages.teachers import outline
from learnloop.build.places import CONTENT
from learnloop.course.class_page import ClassSummary
from learnloop.course.classroom import standings, wrong_ideas
from learnloop.course.progress_file import ProgressFile, dump
from learnloop.kit.lab import Placement
from learnloop.kit.view import View
from support.classes import CLASS, progress


@pytest.fixture(scope="module")
def asked():
    return outline([Lesson(Library(CONTENT), "dots")])


@pytest.fixture
def lab(asked):
    lab = ClassSummary(Placement("class", "course.class_page", settings={"outline": asked}))
    for name, data in CLASS.items():
        add(lab, name, data)
    return lab


def add(lab, name, data):
    lab.act("add", filename=name, size=len(data), data=data)


def shown(lab):
    return "".join(View(lab).regions().values())


def downloaded(lab, what):
    lab.act("download", what=what)
    return list(csv.DictReader(io.StringIO(lab.page.frame.download[1].removeprefix("\ufeff"))))


def test_wrong_first_choices_are_counted_among_those_who_tried(lab, asked):
    ideas = wrong_ideas(lab.learners, asked)
    assert [idea[-3:] for idea in ideas] == [(3, 4, 1), (1, 1, 0), (1, 3, 1)]
    assert ideas[0].chosen == "Its list of the days it has seen gets longer."
    assert downloaded(lab, "wrong-ideas")[0]["Chose it first"] == "3"


def test_a_lesson_is_scored_on_the_answers_that_were_given(lab, asked):
    assert list(standings(lab.learners, asked)) == [("dots", 4, 8, 3, 6)]
    assert "75%" in shown(lab)
    assert "The answer: The three numbers that place the line." in shown(lab)


def test_names_stay_text_in_the_page_and_the_csv(lab):
    assert "<img" not in shown(lab)
    rows = {row["Name"]: row for row in downloaded(lab, "learners")}
    assert set(rows) == {"Asha", "'=1+1", "<img src=x onerror=alert(1)>", "d.json"}
    counts = [rows["Asha"][n] for n in ("Questions tried", "Right first time", "Right in the end")]
    assert counts == ["3", "1", "3"]
    assert rows["d.json"]["Questions tried"] == "1"


def test_each_bad_or_repeated_file_is_named_and_the_rest_are_kept(lab):
    add(lab, "cut.json", CLASS["a.json"][:90])
    add(lab, "a (1).json", CLASS["a.json"])
    lab.act("add", filename="film.mp4", size=10**9)
    add(
        lab,
        "odd.json",
        dump(ProgressFile({"answer/dots/changes": json.dumps({"v": 1, "first": []})})).encode(),
    )
    assert len(lab.learners) == 5
    for words in ("cut short", "already counted", "film.mp4", "3 files were left out"):
        assert words in shown(lab)


def test_two_files_with_one_name_are_pointed_out_and_one_can_be_removed(lab):
    add(lab, "later.json", progress("Asha", changes="dots"))
    assert "“Asha” is on more than one file" in shown(lab)
    place = [learner.filename for learner in lab.learners].index("a.json")
    for _click in range(2):
        lab.act("remove", place=place, filename="a.json")
    assert len(lab.learners) == 4
    assert "more than one file" not in shown(lab)
