"""The panels under a lab. Each is one click away, and is drawn only while it is open."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from learnloop.describe.arithmetic import Working, explain
from learnloop.describe.numbers import figure, number, plain
from learnloop.describe.words import N_, _
from learnloop.kit.history import history_table
from learnloop.kit.html import Child, Html, button, buttons, el, table
from learnloop.kit.lab import Lab
from learnloop.kit.run import dump_run, pack
from learnloop.kit.settings import Choice, Data, Toggle
from learnloop.kit.training import TrainingLab

_SPEECH = Choice(
    N_("Screen reader announcements"),
    "full",
    {"off": N_("Off"), "brief": N_("Brief"), "full": N_("Full")},
)
_SPEECH.name = "speech"
_SOUND = Toggle(N_("Play the loss as a tone each round"), False)
_SOUND.name = "sound"


class Panel(NamedTuple):
    title: str
    draw: Callable[[Any], Child]


def panels_of(lab: Lab) -> dict[str, Panel]:
    """The Code panel never changes, so the build adds it."""
    panels = {}
    if _adjustable(lab):
        panels["settings"] = Panel(_("Settings"), _settings)
    if isinstance(lab, TrainingLab):
        panels["history"] = Panel(_("History"), _history)
        panels["arithmetic"] = Panel(_("Arithmetic"), arithmetic)
        panels["compare"] = Panel(_("Compare"), _compare)
        panels["sound"] = Panel(_("Sound"), _sound)
    elif type(lab).tables is not Lab.tables:
        panels["table"] = Panel(_("Table"), type(lab).tables)
    for name, (title, method) in lab.panels().items():
        panels[name] = Panel(title, getattr(type(lab), method))
    return panels | ({"share": Panel(_("Share"), _share)} if lab.shareable else {})


def _adjustable(lab: Lab) -> list[str]:
    """The settings that have a control: the lab's own first."""
    names = [name for name, setting in lab.declared.items() if not isinstance(setting, Data)]
    return sorted(names, key=lambda name: hasattr(TrainingLab, name))


def _calling(action: str, *children: Child) -> Html:
    """Controls that call this action with their name and value, and not `set`."""
    return el("div", children, cls="controls", data_change=json.dumps({"do": action}))


def _settings(lab: Lab) -> Child:
    placed = set(lab.placed)
    rest = [lab.control(name) for name in _adjustable(lab) if name not in placed]
    lab.placed = placed
    do = "restore_the_rest" if lab.own_work else "restore"
    restore = None if lab.hidden else buttons(button(_("Use the lesson’s settings"), do))
    return el("div", rest, cls="controls"), restore


def _history(lab: TrainingLab) -> Child:
    return history_table(lab), buttons(button(_("Download as CSV"), "download")), lab.tables()


def working_html(title: str, working: Working) -> Html:
    """One phase of the arithmetic."""
    sums = (
        el(
            "li",
            el("span", label),
            el("code", f"{expression} = {plain(result, 15)}", data_sum=True),
        )
        for label, expression, result in working.sums
    )
    rows = None
    if working.rows:
        caption = _("Every example: {phase}", phase=title)
        rows = el("details", el("summary", caption), table(title, working.columns, working.rows))
    return el("li", el("h4", title), el("p", working.lead), el("ul", sums, cls="sums"), rows)


def arithmetic(lab: TrainingLab) -> Child:
    with lab.trainer.first_nudge(lab.watched()) as worked:
        if worked is None:
            return el("p", _("Train for one round, and its sums will appear here."))
        phases = [working_html(*phase) for phase in explain(worked).items()]
    several = _("These sums are for the first nudge of round {round}.", round=number(lab.round))
    one = _("These sums took the model to round {round}.", round=number(lab.round))
    rounding = _("Numbers are rounded to four digits, and you can redo each line yourself.")
    lead = el("p", several if lab.setup.batches else one, " ", rounding)
    return lead, el("ol", phases, cls="phases")


def _compare(lab: TrainingLab) -> Child:
    pinned = lab.pinned
    pin = buttons(button(_("Unpin") if pinned else _("Pin this run"), "pin"))
    if not pinned:
        return pin, el(
            "p",
            _(
                "A pinned run stays on the chart as a dotted line. Then move the round slider to "
                "any round, change a setting, and go on. The new run is drawn over the old one."
            ),
        )
    then, now = pinned.history[-1], lab.now
    rows = [[_("Round"), number(then.round), number(now.round)]]
    rows.append([_("Training loss"), figure(then.loss), figure(now.loss)])
    if then.held_loss is not None and now.held_loss is not None:
        rows.append([_("Held-back loss"), figure(then.held_loss), figure(now.held_loss)])
    for name, setting in lab.declared.items():
        both = pinned.values[name], lab.values[name]
        if setting.effect != "view" and both[0] != both[1]:
            said = (
                [_("as they were"), _("edited")]
                if isinstance(setting, Data)
                else map(setting.say, both)
            )
            rows.append([_(setting.label), *said])
    return pin, table(_("How the runs differ"), [_("What"), _("Pinned run"), _("This run")], rows)


def _sound(lab: TrainingLab) -> Child:
    announcer = lab.announcer
    sound = _SOUND.control(f"{lab.id}--sound-on", announcer.sound)
    speech = _SPEECH.control(f"{lab.id}--speech", announcer.speech)
    how = _(
        "A higher tone is a higher loss. The smooth tone is training; the buzzy one is held-back."
    )
    hear = buttons(button(_("Hear the whole run"), "listen"))
    return el("p", how), _calling("prefer", sound, speech), hear


def link_to(lab: Lab) -> str:
    hidden = ",".join(sorted(lab.to_hide | lab.hidden))
    run = pack(dump_run(lab.run, lab.round))
    return f"{lab.page.address}#lab={lab.id}{'&hide=' * bool(hidden)}{hidden}&run={run}"


def _share(lab: Lab) -> Child:
    id, link = f"{lab.id}--link", link_to(lab)
    label = _("This link opens the lab just as it is now. It holds anything you typed here.")
    field = el("input", type="text", id=id, value=link, readonly=True)
    boxes = (
        el(
            "label",
            el("input", type="checkbox", name=name, checked=name in lab.to_hide),
            _("Hide “{label}”", label=_(lab.declared[name].label)),
        )
        for name in _adjustable(lab)
        if name not in lab.hidden
    )
    hiding = el("summary", _("Hide controls, for a class")), _calling("hide", boxes)
    return (
        el("div", el("label", label, for_=id), field, cls="text"),
        buttons(
            el("button", _("Copy the link"), type="button", data_copy=id, data_done=_("Copied."))
        ),
        el("details", hiding, cls="toggle") if _adjustable(lab) else None,
        _alone(lab, f"{link}&alone"),
    )


def _alone(lab: Lab, link: str) -> Child:
    id = f"{lab.id}--embed"
    size = {"width": "100%", "height": 780, "style": "border:0"}
    code = el("iframe", cls=None, src=link, title=lab.placement.title, allow="fullscreen", **size)
    field = el("textarea", f"{code}\n", id=id, rows=3, readonly=True, dir="ltr", spellcheck="false")
    label = el("label", _("Paste this code into your own web page."), for_=id)
    opener = el("a", _("Open it alone in a new tab"), href=link, target="_blank", cls="button")
    copy = el("button", _("Copy the code"), type="button", data_copy=id, data_done=_("Copied."))
    summary = el("summary", _("This lab alone, for a projector or your own page"))
    return el(
        "details", summary, el("div", label, field, cls="text"), buttons(copy, opener), cls="embed"
    )
