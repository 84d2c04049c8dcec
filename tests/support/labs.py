"""Driving labs in plain Python, as the page would."""

import json
import math
import os
import re
from dataclasses import asdict
from functools import cache

import numpy as np
from selectolax.lexbor import LexborHTMLParser as parse

from learnloop.build.lessons.schema import Activities, read_toml
from learnloop.build.places import CONTENT
from learnloop.course.session import Session
from learnloop.kit.lab import Placement
from learnloop.kit.panels import panels_of
from learnloop.kit.settings import Choice, Number, Text, Toggle
from learnloop.kit.training import TrainingLab

ONLY = os.environ.get("ONLY", "").split()
FOLDERS = {file.parent.name: file.parent for file in sorted(CONTENT.glob("*/*/activities.toml"))}
PAGES = {slug: f"{FOLDERS[slug].parent.name}/{slug}/" for slug in ONLY or FOLDERS}
SLUGS = [slug for slug, path in PAGES.items() if path.startswith("lessons/")]
AWKWARD_TEXTS = ["", " ", "<img src=x onerror=alert(1)>", "=1+1", "{x} %s", "नमस्ते 👩‍🔬", "a" * 9999]
_NOT_A_NUMBER = re.compile(r"(?<![\w=-])(nan|NaN|inf|Infinity|None)\b(?! of)")
KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End", "Enter", "Escape"]


@cache
def activities(slug):
    return read_toml(FOLDERS[slug] / "activities.toml", Activities)


def placed(slug):
    return re.findall(r"^::lab (\S+)", (FOLDERS[slug] / "lesson.md").read_text("utf-8"), re.M)


def kind(name):
    slug, id = name.split("/")
    return activities(slug).labs[id].kind


EVERY_LAB = [f"{slug}/{id}" for slug in PAGES for id in placed(slug)]
ONE_OF_EACH = list({kind(name): name for name in reversed(EVERY_LAB)}.values())


class Bench:
    """One lab of a lesson, such as "dots/watch", in a session. It keeps the page's HTML."""

    def __init__(self, name, stored=None, patience=math.inf, **settings):
        slug, self.id = name.split("/")
        entry = activities(slug).labs[self.id].model_dump(exclude={"record"})
        entry["settings"] |= settings
        labs = {self.id: asdict(Placement(self.id, **entry))}
        lesson = {"slug": slug, "labs": labs, "questions": {}, "challenges": {}}
        self.stored, self.html = dict(stored or {}), {}
        records = {key: value for key, value in self.stored.items() if isinstance(value, str)}
        self.session = Session(lesson, records, "https://example.org/page/", patience)
        for key in self.stored.keys() - records.keys():
            self.send({"do": "file", "key": key, "data": self.stored[key]})
        self.send({"do": "start"})
        self.lab = self.session.lab(self.id)

    def send(self, action):
        data = {key: value for key, value in action.items() if isinstance(value, bytes)}
        self.frame = self.session.act(json.loads(json.dumps(action, default=len)) | data)
        self.html |= self.frame.html
        self.stored |= self.frame.store | self.frame.files
        assert_sound(self.frame)
        return self.frame

    def do(self, do, **arguments):
        return self.send({"lab": self.id, "do": do, **arguments})

    def set(self, name, value):
        return self.do("set", name=name, value=value)

    def upload(self, name, filename, data):
        self.do("upload", name=name, filename=filename, size=len(data), data=data)
        self.finish()

    def finish(self):
        while self.lab.busy or self.lab.clock.behind:
            self.do("tick", seconds=1)

    def step(self, rounds=1):
        for _ in range(rounds):
            self.do("step")

    def play(self):
        """Press Play, wait for the end, and return the lab."""
        self.do("play")
        self.finish()
        return self.lab

    def region(self, name):
        return parse(self.html.get(f"{self.id}--{name}", ""))

    def panel(self, name):
        self.do("open_panel", name=name)
        return self.region(f"panel-{name}")

    def link(self):
        return self.panel("share").css_first("input[readonly]").attributes["value"]

    def text(self, name="words"):
        return " ".join(self.region(name).text(separator=" ").split())

    def random_action(self, random):
        """Something that a learner could do next."""
        lab, kind = (
            self.lab,
            random.choice(["button"] * 3 + ["set"] * 3 + ["chart"] * 2 + ["other"]),
        )
        shown = "".join(
            h
            for id, h in self.html.items()
            if "--panel-" not in id or id.endswith(lab.panel or "?")
        )
        calls = [json.loads(b.attributes["data-do"]) for b in parse(shown).css("[data-do]")]
        names = [name for name, setting in lab.declared.items() if extremes(setting)]
        if lab.busy and random.random() < 0.6:
            return {"do": "tick", "seconds": 0.7}
        if kind == "button" and calls:
            return random.choice(calls)
        if kind == "set" and names:
            name = random.choice(names)
            return {"do": "set", "name": name, "value": random.choice(extremes(lab.declared[name]))}
        if kind == "chart" and lab.charts.figures:
            figure = random.choice(list(lab.charts.figures))
            if random.random() < 0.5:
                key, shift = random.choice(KEYS), random.random() < 0.4
                return {"do": "key", "figure": figure, "key": key, "shift": shift}
            phase = random.choice(["down", "drag", "up", "tap", "tap", "hover", "leave"])
            x, y = random.uniform(-0.1, 1.1), random.uniform(-0.1, 1.1)
            return {
                "do": "point",
                "figure": figure,
                "phase": phase,
                "x": x,
                "y": y,
                "size": [60, 60],
            }
        others = [{"do": "open_panel", "name": name} for name in panels_of(lab)]
        if isinstance(lab, TrainingLab):
            others += [{"do": "seek", "value": random.randrange(4)}] * 2
        if lab.placement.prediction:
            choice = random.choice(list(lab.placement.prediction["choices"]))
            others.append({"do": "set", "name": "prediction", "value": choice})
        return random.choice(others)


def calculate(expression):
    """A printed sum, redone."""
    python = expression.translate(str.maketrans({"−": "-", "×": "*", "÷": "/", ",": None}))
    return eval(python.replace("^", "**"), {"e": math.e, "ln": math.log, "tanh": math.tanh})


def extremes(setting):
    match setting:
        case Number():
            return [setting.low, setting.high, setting.default]
        case Choice():
            return list(setting.options)
        case Toggle():
            return [False, True]
        case Text():
            return [*AWKWARD_TEXTS, ("the cat " * setting.longest)[: setting.longest]]
    return []


def assert_sound(frame):
    """It can be sent, no number in it is NaN or infinite, and no typed text became markup."""
    frame.encode()
    for figure in frame.figures.values():
        for mark in figure["marks"]:
            assert all(np.isfinite(v).all() for v in mark.values() if isinstance(v, np.ndarray))
            assert len(mark.get("words", mark["at"])) == len(mark["at"])
    for html in [*frame.html.values()]:
        assert "<img" not in html
        if _NOT_A_NUMBER.search(html):
            # A language model may write any word, so its samples and quoted tokens do not count.
            page = parse(html)
            while written := page.css_first(".sayings, [dir=auto]"):
                written.decompose()
            assert not _NOT_A_NUMBER.search(re.sub("“.*?”", "", page.text(separator=" "))), html
