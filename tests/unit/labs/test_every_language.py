"""In the pseudo-language, no English is left in any lab that a lesson places."""

import itertools
from random import Random

import pytest

from learnloop.build.locales.languages import ENGLISH, speak
from learnloop.build.locales.pseudo import write_pseudo
from learnloop.build.places import CONTENT
from learnloop.describe.numbers import number, read_number
from learnloop.describe.words import ngettext
from learnloop.kit.panels import panels_of
from learnloop.kit.settings import Number, Text
from learnloop.kit.training import TrainingLab
from support import labs
from support.english import english_beyond_data, spoken_html
from support.labs import EVERY_LAB, Bench


@pytest.fixture(scope="module", autouse=True)
def pseudo(tmp_path_factory):
    language = write_pseudo(CONTENT, tmp_path_factory.mktemp("locales"))
    with pytest.MonkeyPatch.context() as patch:
        for slug, folder in labs.FOLDERS.items():
            patch.setitem(labs.FOLDERS, slug, language.folder / folder.relative_to(CONTENT))
        labs.activities.cache_clear()
        speak(language)
        yield language
    speak(ENGLISH)
    labs.activities.cache_clear()


@pytest.fixture(autouse=True)
def steady_clock(monkeypatch):
    """So that a tick does the same work, and a model writes the same text, on any machine."""
    for name in ("perf_counter", "monotonic"):
        monkeypatch.setattr(f"time.{name}", itertools.count(step=0.005).__next__)


class Listener(Bench):
    """Keeps everything that the lab shows or says."""

    def __init__(self, name):
        self.heard = set()
        super().__init__(name)

    def send(self, action):
        frame = super().send(action)
        self.heard |= {frame.say, (frame.narration or {}).get("text", "")}
        for html in frame.html.values():
            self.heard.update(spoken_html(html))
        for figure in frame.figures.values():
            self.heard.update(str(w) for mark in figure["marks"] for w in mark.get("words", ()))
        return frame

    def look_around(self):
        lab = self.lab
        for panel in panels_of(lab):
            self.do("open_panel", name=panel)
        self.do("open_panel", name="")
        for figure in lab.charts.figures.values():
            for series in figure.series:
                self.heard |= {series.words(0), series.words(len(series.places) - 1)}
        self.heard |= {getattr(lab, name)().why for name in dir(type(lab)) if lab.has("goal", name)}


@pytest.mark.parametrize("name", EVERY_LAB)
def test_no_english_is_left_in_a_lab(name):
    bench, random = Listener(name), Random(name)
    bench.look_around()
    if isinstance(bench.lab, TrainingLab):
        bench.step(2)
    for setting in bench.lab.declared.values():
        bench.set(setting.name, {"refused": True})
        if isinstance(setting, Text):
            bench.set(setting.name, "?" * (setting.longest + 1))
        if isinstance(setting, Number):
            bench.set(setting.name, "?")
            bench.set(setting.name, 1e12)
    for _ in range(25):
        action = bench.random_action(random)
        typing = action["do"] == "set" and isinstance(bench.lab.declared[action["name"]], Text)
        if not typing:  # what a learner types is theirs
            bench.do(**action)
    bench.look_around()
    assert english_beyond_data(bench.heard, bench.lab) == {}


@pytest.mark.parametrize("name", [n for n in ("dots/watch", "sampling/draw") if n in EVERY_LAB])
def test_a_sentence_that_skips_the_catalogue_is_found(name, monkeypatch):
    monkeypatch.setattr(type(Bench(name).lab), "tools", lambda lab: "Your last run is saved.")
    bench = Listener(name)
    assert "your last run is saved." in str(english_beyond_data(bench.heard, bench.lab)).lower()


def test_there_are_three_plural_forms():
    dots = "Removed. {count} dot is left.", "Removed. {count} dots are left."
    assert [ngettext(*dots, count)[-1] for count in (1, 2, 5, 12, 22)] == list("¹²³³²")


def test_a_minus_sign_stays_on_the_left_and_can_be_read_back():
    assert number(-2.5, 1) == "\u200e−2.5"
    assert read_number(number(-2.5, 1)) == -2.5
