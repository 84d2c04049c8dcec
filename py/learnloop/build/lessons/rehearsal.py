"""Runs each lab at build time, for its first view, its recorded run and the numbers in prose."""

import inspect
import traceback
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

from learnloop import labs
from learnloop.build.lessons.listings import listing
from learnloop.build.lessons.schema import LabEntry, Spot
from learnloop.build.places import BuildError
from learnloop.build.recipes import has_asset
from learnloop.course.session import lab_class
from learnloop.data import assets
from learnloop.describe.numbers import Refusal
from learnloop.describe.words import _
from learnloop.figure.svg import write_svg
from learnloop.kit.history import history_table
from learnloop.kit.html import Html, el, join
from learnloop.kit.lab import Lab, Placement
from learnloop.kit.page import Page
from learnloop.kit.panels import panels_of
from learnloop.kit.training import TrainingLab
from learnloop.kit.view import View, attributes

_RECORDED_ROUNDS = 10


def perform(lab: Lab, actions: Iterable[Mapping[str, Any]]) -> None:
    """Carry out each action to its end, as a patient learner would."""
    for action in actions:
        View(lab).regions()
        lab.act(**action)
        if lab.notice:
            raise Refusal(lab.notice)
        lab.finish()


def _is_own_lab(filename: str) -> bool:
    """Whether it is in a course's own labs/, which `own.adopt` puts after learnloop's."""
    return filename.startswith(tuple(labs.__path__[1:]))


class Rehearsal:
    def __init__(self, id: str, entry: LabEntry, spot: Spot) -> None:
        self.entry, self.spot = entry, spot
        try:
            self.lab_class = lab_class(entry.kind)
        except (AttributeError, ModuleNotFoundError) as error:
            if error.name != "LAB" and not f"learnloop.labs.{entry.kind}".startswith(
                f"{error.name}"
            ):
                raise  # the lab is there, and has a fault
            raise spot.find("kind").error(f"unknown lab {entry.kind!r} ({error})") from None
        for name in [*entry.settings, *(entry.controls or ())]:
            if name not in self.lab_class.settings():
                known = ", ".join(self.lab_class.settings())
                problem = f"the lab {entry.kind!r} has no setting {name!r}; it has {known}"
                raise spot.find(name).error(problem)
        for name in (*self.lab_class.needs, *self.lab_class.later):
            try:
                if not has_asset(name):
                    assets.read(name)  # from the course's own data
            except BuildError:
                raise spot.find("kind").error(
                    f"this lab needs data/{name}, which is missing"
                ) from None
        if entry.prediction:
            self.require("outcome", entry.prediction.outcome, spot)
        self.placement = Placement(id, **entry.model_dump(exclude={"record"}))
        self._facts: dict[int, dict[str, str]] = {}

    def require(self, role: str, name: str, spot: Spot) -> None:
        if not self.lab_class.has(role, name):
            known = ", ".join(n for n in dir(self.lab_class) if self.lab_class.has(role, n))
            problem = f"the lab {self.entry.kind!r} has no {role} {name!r}"
            raise spot.find(name).error(f"{problem}; it has {known or 'none'}")

    def fresh(self) -> Lab:
        page = Page(still=lambda figure: Html(write_svg(figure)))
        try:
            return self.lab_class(self.placement, page)
        except Refusal as refusal:
            raise self.spot.find("settings").error(str(refusal)) from None

    def after(self, actions: Iterable[Mapping[str, Any]], spot: Spot) -> Lab:
        """A fresh lab, after an author's actions."""
        lab = self.fresh()
        for action in actions:
            self._perform(lab, action, spot)
        return lab

    def _perform(self, lab: Lab, action: Mapping[str, Any], spot: Spot) -> None:
        given = dict(action)
        do = str(given.pop("do", ""))
        self.require("action", do, spot)
        try:
            inspect.signature(getattr(lab, do)).bind(**given)
        except TypeError as error:
            raise spot.find(do).error(f"the action {do!r}: {error}") from None
        if do == "set" and str(given["name"]) not in lab.declared:
            raise spot.find(given["name"]).error(f"the lab has no setting {given['name']!r}")
        try:
            perform(lab, [action])
        except Refusal as refusal:
            raise spot.find(do).error(str(refusal)) from None
        except (ArithmeticError, LookupError, TypeError, ValueError) as error:
            frames = traceback.extract_tb(error.__traceback__)
            if not given or any(_is_own_lab(frame.filename) for frame in frames):
                raise  # the fault is in the lab
            problem = f"the action {do!r} cannot take {given!r} ({type(error).__name__})"
            raise spot.find(do).error(problem) from None

    @cached_property
    def _default_run(self) -> tuple[Lab, list[Html]]:
        """The lab at the end of its default run, and the descriptions on the way."""
        lab, said = self.fresh(), []
        actions = self.entry.record or []
        if self.entry.record is None and isinstance(lab, TrainingLab):
            stops = {round(lab.rounds * n / _RECORDED_ROUNDS) for n in range(_RECORDED_ROUNDS + 1)}
            actions = [{"do": "seek", "value": stop} for stop in sorted(stops - {0})]
        for action in actions:
            self._perform(lab, action, self.spot.find("record"))
            said.append(View(lab).regions()["words"])
        return lab, said

    @property
    def finished(self) -> Lab:
        return self._default_run[0]

    def facts(self, round: int | None) -> dict[str, str]:
        """At the end of the default run, or at a given round."""
        if round is None:
            return self._default_run[0].facts()
        if round not in self._facts:
            lab = self.after([{"do": "seek", "value": round}] if round else [], self.spot)
            self._facts[round] = lab.facts()
        return self._facts[round]

    def cover(self, name: str) -> Html:
        """A figure from the end of the default run, without its labels."""
        lab = self._default_run[0]
        lab.charts.figures = {}
        join(lab.stage(), lab.side())
        figure = lab.charts.figures.get(name or next(iter(lab.charts.figures), ""))
        if figure is None and not name:
            return Html()
        if figure is None:
            raise self.spot.error(f"this lab has no figure {name!r} for the lesson's cover")
        figure.marks = [mark for mark in figure.marks if mark["kind"] != "text"]
        shape = f"aspect-ratio:{figure.aspect}" if figure.aspect else "width:100%"
        return el("div", Html(write_svg(figure)), style=shape)

    def recorded(self) -> Html:
        lab, said = self._default_run
        if not said:
            return join(lab.tables())
        steps = el("ul", (el("li", words) for words in said))
        history = history_table(lab, _RECORDED_ROUNDS + 1) if isinstance(lab, TrainingLab) else None
        return join(steps, history, View(lab).regions().get("outcome"))

    def block(self, first: bool) -> dict[str, Any]:
        """What the lab's template needs."""
        lab = self.fresh()
        panels = {name: panel.title for name, panel in panels_of(lab).items()}
        return {
            "id": lab.id,
            "kind": self.entry.kind,
            "title": self.entry.title,
            "first": first,
            "layout": self.entry.layout or lab.layout,
            "regions": View(lab).regions(),
            "attributes": attributes(lab),
            "panels": panels | ({"code": _("Code")} if lab.code else {}),
            "code": [listing(name) for name in lab.code],
            "recorded": self.recorded(),
        }
