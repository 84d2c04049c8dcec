"""A lab as named regions of HTML. The build and the running page both draw it from here."""

import json
import time

import numpy as np

from learnloop.describe.diagnosis import Diagnosis
from learnloop.describe.numbers import number
from learnloop.describe.rounds import Words
from learnloop.describe.words import _
from learnloop.kit.html import Child, Html, button, el, join
from learnloop.kit.lab import Lab, Outcome
from learnloop.kit.panels import panels_of
from learnloop.kit.settings import Values
from learnloop.kit.training import TrainingLab

_PANEL_GAP = 0.5  # seconds between redraws of an open panel during Play
_TEXT_GAP = 0.2  # and between redraws of the text, in a lab with `moving` figures


class View:
    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self._sent: dict[str, Html] = {}
        self._drawn_for: tuple[Values, frozenset[str]] | None = None
        self._controls = Html()
        self._panel_time = self._text_time = 0.0
        self._awaited = False  # the learner is waiting, and no progress bar is on show
        self._result: Words | None = None  # of the prediction, as on show
        self._untold = False  # whether that result has appeared, and is still to be announced
        self._working = ""  # the label of the progress bar on show

    def regions(self) -> dict[str, Html]:
        lab = self.lab
        lab.charts.figures = {}
        parts: dict[str, Child] = {"stage": lab.stage(), "side": lab.side(), "words": _words(lab)}
        shown = lab.controls if lab.placement.controls is None else lab.placement.controls
        lab.placed.update(shown)
        if lead := lab.lead():
            parts["lead"] = lead
        if self._drawn_for != (lab.values, lab.hidden):
            self._drawn_for = lab.values, lab.hidden
            self._controls = join(map(lab.control, shown))
        parts |= {"controls": self._controls, "tools": lab.tools(), "notice": _notice(lab)}
        if isinstance(lab, TrainingLab):
            parts |= {"transport": _transport(lab), "advice": _advice(lab)}
        if lab.placement.prediction:
            parts["predict"] = lab.question.pills(f"{lab.id}--prediction", lab.prediction)
            result = _outcome(lab)
            self._untold |= bool(result and self._sent and not self._result)
            self._result = result
            parts["outcome"] = result and el("p", el("strong", result.headline), " ", result.detail)
        return {name: join(part) for name, part in parts.items()}

    def update(self, urgent: bool = True) -> None:
        """Add what has changed to the page's frame."""
        lab, frame = self.lab, self.lab.page.frame
        if not lab.unchanged:
            self._draw(urgent)
        behind = bool(lab.clock.behind)
        while lab.afterwards and not (lab.unchanged or behind):
            lab.afterwards.pop(0)()
        if not lab.afterwards:
            self._announce_what_appeared()
        frame.busy[lab.id], frame.hurry = lab.busy or behind, lab.hurried
        awaited = lab.job.quiet > 0 if lab.job else behind and not lab.busy
        if awaited != self._awaited:
            self._awaited = awaited
            frame.attributes.setdefault(lab.id, {})["data-awaited"] = json.dumps(awaited)

    def _announce_what_appeared(self) -> None:
        """A prediction's result and a progress bar come unasked, away from the keyboard's focus."""
        lab = self.lab
        if self._untold and self._result:
            lab.announcer.add(" ".join(self._result))
        working = lab.job.label if lab.job and lab.job.quiet <= 0 else ""
        if working and working != self._working and not lab.announcer.message:
            lab.announcer.add(working)
        self._untold, self._working, lab.known = False, working, None

    def _draw(self, urgent: bool) -> None:
        lab, frame = self.lab, self.lab.page.frame
        passing = not urgent and lab.busy and not (lab.job or lab.afterwards or lab.clock.behind)
        moving = lab.moving() if passing and time.monotonic() < self._text_time else lab.redrawn
        for name, figure in moving.items():
            lab.charts.take(name, figure)
        if not moving:
            with lab.clock.while_drawing():
                self._update_text(urgent)
        for name, figure in (moving or lab.charts.figures).items():
            handles = [series.places for series in figure.series if series.movable]
            frame.figures[f"{lab.id}--figure-{name}"] = {
                "marks": figure.marks,
                "handles": np.concatenate(handles) if handles else [],
                "drawnWidth": figure.drawn_width,
                "dissolve": figure.dissolve,
            }
        frame.attributes[lab.id] = attributes(lab)

    def _update_text(self, urgent: bool) -> None:
        lab, frame = self.lab, self.lab.page.frame
        self._text_time = time.monotonic() + _TEXT_GAP
        regions = self.regions()
        panel = panels_of(lab).get(lab.panel) if lab.panel else None
        if panel and (urgent or not lab.busy or time.monotonic() > self._panel_time):
            self._panel_time = time.monotonic() + _PANEL_GAP
            heading = el("h3", panel.title, cls="unseen")
            regions[f"panel-{lab.panel}"] = join(heading, panel.draw(lab))
        for name, html in regions.items():
            if self._sent.get(name) != html:
                frame.html[f"{lab.id}--{name}"] = self._sent[name] = html


def attributes(lab: Lab) -> dict[str, str]:
    if isinstance(lab, TrainingLab):
        return {"data-round": str(lab.round), "data-state": lab.state}
    return {"data-state": "running" if lab.busy else "idle"}


def _words(lab: Lab) -> Child:
    headline, detail = lab.on_show = lab.describe()
    if isinstance(lab, TrainingLab):
        headline = _("Round {round}: {news}", round=number(lab.round), news=headline)
    return el("p", el("strong", headline), " ", el("span", detail))


def _advice(lab: TrainingLab) -> Child:
    diagnosis = lab.diagnosis()
    name, what_to_try = lab.advice()
    if lab.round == 0 and diagnosis is Diagnosis.EARLY:
        name, what_to_try = _("Not trained yet."), _("Press Step for one round, or Play for more.")
    return el("p", el("strong", name), " ", what_to_try, data_diagnosis=diagnosis)


def _transport(lab: TrainingLab) -> Child:
    able, id = not lab.trainer.blown_up, f"{lab.id}--round"
    where = _("Round {round} of {end}", round=number(lab.round), end=number(lab.end))
    scrubber = el(
        "input",
        type="range",
        id=id,
        min=0,
        max=lab.end,
        value=lab.round,
        aria_label=_("Round"),
        aria_valuetext=where,
        data_change=json.dumps({"do": "seek"}),
    )
    label, do = (_("Pause"), "pause") if lab.playing else (_("Play"), "play")
    own_start = type(lab).new_start is not TrainingLab.new_start
    has_seed = (own_start or "seed" in lab.declared) and "seed" not in lab.hidden
    return (
        el(
            "div",
            button(label, do, cls=f"main {do}", enabled=able),
            button(_("Step"), "step", cls="step", enabled=able),
            button(_("Back"), "back", cls="back", enabled=lab.round > 0),
            button(_("Reset"), "reset", cls="reset"),
            cls="buttons",
        ),
        el("div", el("span", where, aria_hidden="true"), scrubber, cls="scrubber"),
        button(_("New random start"), "new_start", cls="quiet") if has_seed else None,
    )


def _notice(lab: Lab) -> Child:
    if lab.job and lab.job.quiet <= 0:
        bar = el("progress", value=f"{lab.job.done:.2f}", aria_label=lab.job.label)
        return el("p", el("span", lab.job.label), bar, button(_("Stop"), "stop"), cls="working")
    if lab.notice:
        return el("p", lab.notice, cls="refusal")
    if isinstance(lab, TrainingLab) and lab.left_off:
        label = _("Return to round {round}", round=number(lab.left_off[1]))
        return el("p", el("span", _("Your last run is saved.")), button(label, "carry_on"))
    return None


def _outcome(lab: Lab) -> Words | None:
    asked = lab.placement.prediction or {}
    result: Outcome | None = getattr(lab, asked["outcome"])()
    if result is None:
        return None
    said = ""
    if lab.prediction in asked["choices"]:
        said = _("You predicted: “{choice}”.", choice=asked["choices"][lab.prediction])
    heading = _("As you predicted.") if lab.prediction == result.choice else _("What happened.")
    return Words(heading, f"{result.what_happened} {said}".strip())
