"""A course of one's own: checking it, serving it and translating it."""

import argparse
import shutil
import threading
from contextlib import closing
from http.client import HTTPConnection
from http.server import HTTPServer

import pytest

from learnloop.build.commands import translate
from learnloop.build.lessons.checking import Check
from learnloop.build.lessons.lesson import Lesson, Library
from learnloop.build.locales.catalogues import read_catalogue, write_catalogue
from learnloop.build.locales.languages import languages_of
from learnloop.build.places import CONTENT
from learnloop.build.serving.hosting import hosted
from learnloop.describe.words import _, ngettext
from support.commands import COMMAND, run
from support.guide import change, finished_course

LESSON, ACTIVITIES = "lessons/big-steps/lesson.md", "lessons/big-steps/activities.toml"
REMOVED = "Removed. {count} dot is left.", "Removed. {count} dots are left."


@pytest.fixture
def course(tmp_path):
    yield finished_course(tmp_path)
    Library(CONTENT)  # back to learnloop's own language, data and labs


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    """The files that `learnloop translate pl` writes."""
    content = finished_course(tmp_path_factory.mktemp("started"))
    translate.run(argparse.Namespace(content=content, tags=["pl", "qaa"]))
    return content / "locales"


@pytest.fixture
def polish(course, started):
    return shutil.copytree(started / "pl", course / "locales/pl")


def put(folder, translations):
    catalogue = read_catalogue(folder / "messages.po")
    for sentence, translation in translations.items():
        catalogue[sentence].string = translation
    write_catalogue(folder / "messages.po", catalogue)


def test_check_needs_no_node_and_fails_on_a_mistake(course):
    words = *COMMAND, "check", "--content", course
    assert run(*words, PATH="").stdout == "No problems in 1 page.\n"
    shutil.copytree(course / "lessons/big-steps", course / "lessons/stray")
    line = change(course / LESSON, "term:loss", "term:los")
    done = run(*words, PATH="")
    assert done.returncode == 1
    assert done.stderr.splitlines() == [
        f"{course / LESSON}:{line}: unknown term 'los'",
        f"{course / 'lessons/stray/lesson.md'}:1: course.toml does not list 'stray'",
    ]


@pytest.mark.parametrize(
    ("file", "right", "slip", "message"),
    [
        ("course.toml", '"big-steps"', '"big-steps", "next"', "no folder lessons/next"),
        (ACTIVITIES, "value = 0.25", "value = 0.01", "the solution does not pass"),
        (ACTIVITIES, "value = 0.25", "value = 25", "takes a number from"),
        (ACTIVITIES, "value = 0.25", "valeu = 0.25", "the action 'set'"),
        (ACTIVITIES, '"sprint"', '"sprnt"', "it has sprint"),
        (ACTIVITIES, '"kettle"', '"kettel"', "unknown lab"),
        ("labs/kettle.py", "def watched(self):", "def watched(self)", "expected ':'"),
        ("labs/kettle.py", "self.weights.sum()", "self.wieghts.sum()", "AttributeError"),
        ("labs/kettle.py", "import numpy as np", "import statistics", "cannot import statistics"),
        ("labs/kettle.py", "import numpy as np", "from numpy import random", "numpy.random"),
    ],
)
def test_a_slip_names_its_file_and_line(course, file, right, slip, message):
    line = change(course / file, right, slip)
    (problem,) = Check(course).problems
    assert problem.startswith(f"{course / file}:{line}: ")
    assert message in problem


@pytest.mark.parametrize("name", ["data/chat.txt", "labs/dots.py"])
def test_a_course_cannot_hide_learnloops_own_files(course, name):
    (course / name).write_text("")
    (problem,) = Check(course).problems
    assert "rename" in problem


def test_each_course_is_served_at_a_path_of_its_own(course, tmp_path, monkeypatch):
    monkeypatch.setattr("learnloop.build.serving.hosting.chosen_site", lambda options: tmp_path)
    paths = []
    for content in (CONTENT, course, shutil.copytree(course, tmp_path / "b/my-course"), course):
        with hosted(argparse.Namespace(content=content, watch=False)) as (_handler, path):
            paths.append(path)
    assert paths[0] == "/"
    assert paths[1] == paths[3]
    assert len(set(paths)) == 3


def test_the_template_has_the_sentences_of_code_templates_and_own_labs(started):
    sentences = read_catalogue(started / "messages.pot")
    for sentence in ("Step size", "Skip to the main text", "Boiling times", REMOVED[0]):
        assert sentence in sentences


def test_a_language_uses_what_is_translated_and_marks_what_is_not(course, polish):
    put(polish, {"Step": "Krok", REMOVED[0]: ("jedna", "{count} kropki", "{count} kropek")})
    translate.run(argparse.Namespace(content=course, tags=["pl"]))  # which keeps them
    library = Library(course, languages_of(course)[1])
    assert (library.language.name, _("Step"), _("Back")) == ("polski", "Krok", "Back")
    assert [ngettext(*REMOVED, n) for n in (1, 22, 5)] == ["jedna", "22 kropki", "5 kropek"]
    lesson = Lesson(library, "big-steps")
    assert lesson.untranslated
    assert lesson.blocks[0].attributes == {"lang": "en", "dir": "ltr"}

    shutil.copytree(course / "lessons", polish / "lessons")
    change(polish / LESSON, "Small steps", "Małe kroki")
    lesson = Lesson(library, "big-steps")
    assert not lesson.untranslated
    assert "Małe kroki" in lesson.blocks[0].content
    change(polish / ACTIVITIES, "choices.longer", "choices.dluzej")
    check = Check(course)
    assert "questions.too-big does not match" in check.problems[0]
    assert check.notes[0].startswith("pl: 2 of ")
    assert check.notes[1:] == ["pl: not translated: course.toml"]


def test_a_language_that_babel_does_not_know_keeps_its_plural_rule(course, started):
    folder = shutil.copytree(started / "qaa", course / "locales/qaa")
    change(folder / "messages.po", "plural=(n != 1)", "plural=(n != 7)")
    put(folder, {REMOVED[0]: ("seven", "other")})
    Library(course, languages_of(course)[1])
    assert [ngettext(*REMOVED, n) for n in (1, 7)] == ["other", "seven"]


@pytest.mark.parametrize(
    ("translation", "message"),
    [("Runda {runda}", "has {runda}"), ("Runda", "leaves out"), ("Runda {round", "partner")],
)
def test_a_translation_that_would_fail_on_the_page_is_refused(course, polish, translation, message):
    sentence = "Return to round {round}"
    put(polish, {sentence: translation})
    line = (polish / "messages.po").read_text("utf-8").splitlines().index(f'msgid "{sentence}"') + 1
    (problem,) = Check(course).problems
    assert problem.startswith(f"{polish / 'messages.po'}:{line}: ")
    assert message in problem


def test_a_course_is_served_only_below_its_path_and_the_top_leads_there(course, monkeypatch):
    (course / "index.html").write_text("home")
    monkeypatch.setattr("learnloop.build.serving.hosting.chosen_site", lambda options: course)
    with (
        hosted(argparse.Namespace(content=course, watch=False)) as (handler, path),
        HTTPServer(("127.0.0.1", 0), handler) as server,
    ):

        def get(address):
            threading.Thread(target=server.handle_request).start()
            with closing(HTTPConnection(*server.server_address)) as connection:
                connection.request("GET", address)
                reply = connection.getresponse()
                return reply.status, reply.getheader("Location"), reply.read()

        assert get("/") == (302, path, b"")
        assert get(path) == (200, None, b"home")
        assert get(f"{path}lessons")[:2] == (301, f"{path}lessons/")
        assert get("/index.html")[0] == 404
