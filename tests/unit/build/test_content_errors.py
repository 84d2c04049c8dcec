"""A slip in the content stops the build, and says where."""

import shutil

import pytest

from learnloop.build.lessons.lesson import Lesson, Library, walk
from learnloop.build.lessons.teaching import Teaching
from learnloop.build.pages.worksheets import worksheet
from learnloop.build.places import CONTENT, BuildError


@pytest.fixture
def content(tmp_path):
    return shutil.copytree(CONTENT, tmp_path / "content")


@pytest.mark.parametrize(
    ("file", "right", "slip", "message"),
    [
        ("lesson.md", "::lab edit", "::lba edit", "unknown directive"),
        ("lesson.md", "::lab edit", "::lab edti", "unknown lab"),
        ("lesson.md", "::lab edit", "::lab watch", "placed twice"),
        ("lesson.md", "::lab edit", ":::", "closes nothing"),
        ("lesson.md", "::lab edit", "::: note Left open", "never closed"),
        ("lesson.md", "::challenge clean", "::challenge claen", "unknown challenge"),
        ("lesson.md", "::code ml.loop.train", "::code ml.loop.trian", "no code named"),
        ("lesson.md", "term:offset", "term:ofset", "unknown term"),
        ("lesson.md", "source:soudry", "source:sodry", "unknown source"),
        ("lesson.md", "watch.held_dots", "watch.held_dost", "unknown fact"),
        ("lesson.md", "watch.held_dots }}", "watch.held_dots }", "write a number"),
        ("activities.toml", "lab_minutes", "lab_minuets", "unknown key"),
        ("activities.toml", 'right = "surer"', 'rihgt = "surer"', "unknown key"),
        ("activities.toml", 'right = "surer"', 'right = "sure"', "not one of the choices"),
        ("activities.toml", 'kind = "dots"', 'kind = "dost"', "unknown lab"),
        ("activities.toml", "editing = true", "edting = true", "no setting"),
        ("activities.toml", '"loss_rises"', '"loss_rose"', "no goal"),
        ("activities.toml", 'title = "No mistakes"', 'title = "No mistakes', "Illegal"),
        ("review.toml", "[hollow]", "[holow]", "no question 'holow'"),
        ("review.toml", 'right = "surer"', 'right = "sure"', "not one of the choices"),
        ("teacher.toml", "[challenges.clean]", "[challenges.claen]", "has no 'claen'"),
        ("teacher.toml", 'lab = "watch"', 'lab = "wacth"', "has no 'wacth'"),
        ("teacher.toml", 'figure = "dots"', 'figure = "dost"', "no figure 'dost'"),
        ("teacher.toml", "watch.mistakes", "watch.mistaeks", "unknown fact"),
        ("teacher.toml", "[talk]", "[predictions.watch]\nrecord = []\n[talk]", "do not settle"),
    ],
)
def test_a_slip_names_its_file_and_line(content, file, right, slip, message):
    path = content / "lessons/dots" / file
    text = path.read_text("utf-8")
    path.write_text(text.replace(right, slip, 1), "utf-8")
    line = text[: text.index(right)].count("\n") + 1
    with pytest.raises(BuildError, match=rf"{file}:{line}: .*{message}"):
        worksheet(Teaching(library := Library(content), Lesson(library, "dots")))


def test_files_saved_on_windows_give_the_same_lesson_and_html_stays_text(content):
    def text():
        lesson = Lesson(Library(content), "dots")
        return [b.content for b in walk(lesson.blocks) if b.kind == "text"], lesson.questions

    with (content / "lessons/dots/lesson.md").open("a") as file:
        file.write("\n<script>alert(1)</script>\n")
    clean = text()
    assert "&lt;script&gt;" in clean[0][-1]
    for path in (content / "lessons/dots").iterdir():
        path.write_text(path.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert text() == clean
