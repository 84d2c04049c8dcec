import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from learnloop.course.progress_file import ProgressFile, dump, load
from learnloop.describe.grouping import regroup, use_grouping
from learnloop.describe.numbers import number, read_number
from support.labs import SLUGS, Bench
from support.learners import ProgressPage, record

MISSED = {"answer/dots/changes": record(choice="weights", first="list", solved=True)}


@pytest.fixture(autouse=True, scope="module")
def still_clock():
    """The time is the seed of a review."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("learnloop.course.learner.sittings.time", lambda: 1_800_000_000)
        yield


def test_a_missed_idea_comes_back_until_it_is_got_right():
    page = ProgressPage(MISSED)
    assert page.sit("review", wrong=["dots"])[:2] == ["dots", "dots/changes"]
    assert "You got 5 out of 6 right." in page.text("review")
    assert "1 question is waiting" in page.text("review")
    assert ProgressPage(page.stored).sit("review")[0] == "dots"
    page.sit("review")
    assert "waiting" not in page.text("review")


def test_a_missed_question_comes_back_as_its_twin():
    page = ProgressPage(MISSED)
    page.send(lab="review", do="begin")
    page.answer("review", True)
    assert "A spam filter trains on a pile of emails." in page.text("review")
    assert "What changes when this model trains?" in page.text("record")


def test_a_review_mixes_the_lessons_that_were_begun():
    begun = sorted({"dots", *SLUGS})[:3]
    items = ProgressPage({f"badge/{slug}": record() for slug in begun}).sit("review")
    assert {item.partition("/")[0] for item in items[:3]} == set(begun)
    assert {item.partition("/")[0] for item in items} == set(begun)


def test_the_final_check_covers_every_lesson_and_feeds_the_review():
    page = ProgressPage()
    items = page.sit("final", wrong=["dots"])
    assert sorted(item.partition("/")[0] for item in items) == sorted({"dots", *SLUGS})
    assert f"{len(items) - 1} out of {len(items)} on 2" in page.text("record")
    assert [link.text() for link in page.region("final").css("a")] == ["Watch it learn"]
    assert "1 question is waiting" in page.text("review")


def test_an_answer_counts_once_through_a_reload_a_double_click_and_another_tab():
    page = ProgressPage(MISSED)
    page.send(lab="review", do="begin")
    assert page.send(lab="review", do="check").say == "Choose an answer first."
    page.answer("review", False)
    other = ProgressPage(page.stored)
    assert "Carry on from question 2" in other.text("review")
    other.send(lab="review", do="begin")
    assert other.text("review") == page.text("review")
    other.send(lab="review", do="choose", name="choice", value="dots")
    ((key, text),) = other.send(lab="review", do="check").store.items()
    assert not other.send(lab="review", do="check").store

    page.send(do="stored", key=key, value=text)
    page.send(lab="review", do="choose", name="choice", value="weights")
    assert not page.send(lab="review", do="check").store
    assert "another tab" in page.text("review")
    assert "Question 3 of 6" in page.text("review")


def test_the_record_holds_predictions_challenges_answers_and_badges():
    bench = Bench("dots/watch")
    bench.set("prediction", "flat")
    done = {"challenge/dots/clean": record(why="<i>None</i> wrong."), "badge/dots": record()}
    sheet = ProgressPage(bench.stored | MISSED | done).region("record")
    rows = [row.text(separator="|") for row in sheet.css("tbody tr")]
    assert rows[0].endswith("ten rounds?|Flat|Predicted")
    assert rows[1] == "Challenge: No mistakes|<i>None</i> wrong.|Done"
    assert "First try: Its list of the days" in rows[3]
    assert rows[3].endswith("Right later")
    assert sheet.css_first("h4").text() == "Watch it learn Badge earned"


def test_both_versions_of_a_lab_survive_two_tabs():
    first, second = Bench("dots/edit"), Bench("dots/edit")
    first.set("step_size", 0.7)
    second.send({"do": "stored", "key": "lab/dots/edit", "value": first.stored["lab/dots/edit"]})
    assert "another tab" in second.text("notice")
    second.set("step_size", 0.3)
    link = ProgressPage(second.stored).region("keep").css_first("a").attributes["href"]
    later = Bench("dots/edit", second.stored)
    assert later.lab.step_size == 0.3
    later.send({"do": "follow", "link": link})
    assert later.lab.step_size == 0.7


def test_import_brings_a_miss_and_the_rest_of_a_review_from_another_device():
    there = ProgressPage(MISSED | {"lab/table/table": record()})
    there.send(lab="review", do="begin")
    there.answer("review", True)
    started = {key: text for key, text in there.stored.items() if key.startswith("review/")}
    here = ProgressPage(started | {"answer/dots/changes": record(first="weights", solved=True)})
    there.sit("review", wrong=["dots/changes"])
    _name, file = there.send(do="export_progress").download
    assert "lab/table/table" not in load(file).records
    here.take(file.encode())
    assert "5 out of 6" in here.text("record")
    assert "1 question is waiting" in here.text("review")
    here.take(file.encode())
    assert "already on this device" in here.text("keep")


def test_a_bad_file_or_someone_elses_changes_nothing():
    page = ProgressPage()
    page.send(lab="record", do="sign", value=" Asha / 9B ")
    assert page.send(do="export_progress").download[0].startswith("learnloop-progress-Asha-9B-2")
    before = dict(page.stored)
    page.take(b"PK\x03\x04")
    assert "Your work is as it was." in page.text("keep")
    page.take(dump(ProgressFile(MISSED, "Ben")).encode())
    assert "belongs to “Ben”" in page.text("keep")
    assert page.stored == before
    page.send(lab="keep", do="accept")
    assert page.stored == before | MISSED


anything = st.recursive(
    st.none() | st.booleans() | st.integers(0, 2) | st.sampled_from(["dots", "list", "\ud800"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.just("prediction"), inner),
    max_leaves=4,
)
FIELDS = ["v", "choice", "first", "solved", "why", "value", "items", "answers", "settings"]
KEYS = ["answer/dots/changes", "challenge/dots/clean", "lab/dots/watch", "setting/name"]
KEYS += ["review/1", "final/x", "final/" + "9" * 20, "spare/0/lab/dots/watch"]


@given(st.dictionaries(st.sampled_from(FIELDS), anything))
def test_no_damaged_record_stops_the_page_or_is_left_out_of_an_export(fields):
    stored = dict.fromkeys(KEYS, json.dumps({"v": 1} | fields))
    page = ProgressPage(stored)
    assert "could not be read" in page.text("keep")
    assert "Question" in page.send(lab="review", do="begin").say
    assert load(page.send(do="export_progress").download[1]).records.items() >= stored.items()


@pytest.mark.parametrize(
    ("style", "written"),
    [
        ("lakh", "−1,23,45,678.2500"),
        ("spaces", "−12\u202f345\u202f678.2500"),
        (7, "−12,345,678.2500"),
    ],
)
def test_the_number_style_reaches_the_labs_and_can_be_typed_back(style, written):
    try:
        Bench("dots/watch", {"setting/numbers": record(value=style)})
        assert number(-12345678.25, 4) == written
        assert read_number(written) == -12345678.25
        scale = Bench("next-word/scale", {"setting/numbers": record(value=style)})
        assert (scale.lab.count(175e9) == "17,500 crore") == (style == "lakh")
    finally:
        use_grouping(None)
    assert [regroup(text, "lakh") for text in ("999", "1,000", "100,000")] == [
        "999",
        "1,000",
        "1,00,000",
    ]
