"""The controls around the playground's pictures."""

import json
from functools import cache
from typing import TYPE_CHECKING

import numpy as np

from learnloop.data.playground import deal
from learnloop.describe.numbers import number
from learnloop.describe.words import _, ngettext
from learnloop.figure.examples import KINDS
from learnloop.kit.html import Child, Html, button, buttons, el, join
from learnloop.kit.settings import Number
from learnloop.labs.networks.playground import words
from learnloop.labs.networks.playground.diagram import Part, shown_inputs
from learnloop.labs.networks.playground.settings import WIDTHS
from learnloop.labs.networks.stories import STORIES, feature_name

if TYPE_CHECKING:
    from learnloop.labs.networks.playground.lab import Playground

_EDITS = json.dumps({"do": "edit"})


@cache
def _thumbnail(name: str) -> Html:
    spots, answers = deal(name).training
    clear = np.abs(answers) > 0.2 if STORIES[name].amount else np.ones(len(answers), bool)
    paths = []
    for kind, (ink, _shape) in enumerate(KINDS):
        dots = (spots[clear & ((answers > 0) == kind)] * (10, -10)).astype(int).tolist()
        paths.append(el("path", d="".join(f"M{x} {y}h0" for x, y in dots), data_ink=ink))
    return el("svg", paths, viewBox="-60 -60 120 120", aria_hidden="true", cls=f"of-{name}")


def examples(lab: "Playground") -> Html:
    """The sets of examples as pictures, and how they are dealt."""
    lab.placed.add("examples")
    state = {"type": "radio", "name": f"{lab.id}--examples", "data_name": "examples"}
    pictures = (
        el(
            "label",
            el("input", cls=None, value=name, checked=name == lab.examples, **state),
            el("span", _thumbnail(name), _(story.name)),
        )
        for name, story in STORIES.items()
    )
    picker = el("fieldset", el("legend", _("Examples")), el("div", pictures, cls="pills"))
    fresh = button(_("New examples"), "regenerate", cls="quiet")
    return el(
        "div",
        None if "examples" in lab.hidden else picker,
        el("p", _(lab.story.told), cls="story"),
        map(lab.control, ("noise", "trained", "batch_size")),
        None if "dealing" in lab.hidden else fresh,
        cls="examples",
    )


def training(lab: "Playground") -> Html:
    names = "step_size", "bend", "optimizer", "l1", "l2", "speed"
    return el("div", map(lab.control, names), cls="knobs")


def _stepper(lab: "Playground", name: str, shown: str, fewer: str, more: str) -> Child:
    lab.placed.add(name)
    setting, value = lab.declared[name], lab.values[name]
    assert isinstance(setting, Number)

    def press(sign: str, label: str, by: int) -> Html | None:
        able = setting.low <= value + by <= setting.high
        face = el("span", sign, aria_hidden="true"), el("span", label, cls="unseen")
        return None if name in lab.hidden else button(face, "grow", enabled=able, name=name, by=by)

    return press("−", fewer, -1), el("span", shown), press("+", more, 1)


def shape(lab: "Playground") -> Html:
    """Above the network: its layers, and the neurons in each."""
    layers = ngettext("{count} hidden layer", "{count} hidden layers", lab.layers)
    depth = _stepper(lab, "layers", layers, _("Remove a layer"), _("Add a layer"))
    count = ngettext("{count} weight", "{count} weights", len(lab.weights))
    neurons = ngettext("{count} hidden neuron", "{count} hidden neurons", sum(lab.hidden_sizes))
    lab.placed.update(WIDTHS)
    widths = []
    for layer, name in enumerate(WIDTHS[: lab.layers], 1):
        fewer = _("Remove a neuron from layer {layer}", layer=layer)
        more = _("Add a neuron to layer {layer}", layer=layer)
        stepper = _stepper(lab, name, number(lab.values[name]), fewer, more)
        widths.append(
            el("div", stepper, cls="stepper", style=f"--at:{layer / (lab.layers + 1):.3f}")
        )
    return join(
        el(
            "div",
            el("b", _("Inputs")),
            el("div", neurons if lab.simple else depth, el("small", count), cls="stepper"),
            el("b", _("Output")),
            cls="depth",
        ),
        el("div", widths, cls="widths"),
    )


def inputs(lab: "Playground") -> Html:
    """A switch beside each input's map."""

    def switch(feature: str) -> Html:
        name, label = f"feed_{feature}", el("span", feature_name(lab.story, feature))
        if lab.simple:
            return el("div", label)
        lab.placed.add(name)
        state = {"checked": lab.values[name], "disabled": name in lab.hidden}
        return el("label", el("input", cls=None, type="checkbox", name=name, **state), label)

    switches = map(switch, shown_inputs(lab))
    kind = "inputs" if lab.simple else "inputs pills"
    return el("div", switches, cls=kind, role="group", aria_label=_("Inputs"))


def _wire_key() -> Html:
    def entry(kind: str, meaning: str) -> Html:
        return el("span", el("i", cls=kind), meaning)

    wires = entry("above", _("weight above zero")), entry("below", _("below zero"))
    how = _("Pick a neuron to see its map large. Pick a neuron or a wire to set its weights.")
    return join(el("p", wires, _("thicker: bigger"), cls="symbols"), el("small", how))


def editor(lab: "Playground", part: Part | None) -> Html:
    """The weights of the chosen wire or neuron, to set by hand."""
    if part is None or part.column == 0:
        return el("div", _wire_key(), cls="editor")
    if part.wire:
        place = lab.place_of(part)
        dial = Number(words.weight_name(lab, place), 0, -5, 5, step=0.05)
        dial.name = str(place)
        control = dial.control(f"{lab.id}--weight", round(float(lab.weights[place]), 2))
        cut = buttons(button(_("Set to zero"), "edit", name=str(place), value=0))
        return el("div", control, cut, cls="editor", data_change=_EDITS)
    layer = part.column - 1
    wires, offsets = lab.network.by_layer(np.arange(len(lab.weights)))[layer]
    places = [*enumerate(wires[:, part.number]), (None, offsets[part.number])]
    fields = (
        el(
            "label",
            el("span", words.source_name(lab, layer, source)),
            el("input", type="text", name=place, value=f"{lab.weights[place]:z.2f}"),
        )
        for source, place in places
    )
    label = _("Weights of {neuron}", neuron=words.neuron_name(lab, part))
    return el("div", fields, cls="editor", data_change=_EDITS, role="group", aria_label=label)


def map_tools(lab: "Playground") -> Html:
    pen, edits = lab.control("pen"), None
    if "pen" not in lab.hidden and (lab.pen != "look" or lab.own_dots()):
        edits = buttons(
            button(_("Add a dot"), "add"),
            button(_("Remove a dot"), "remove", enabled=bool(lab.own_dots())),
            el("small", _("Drag your dot, or choose it and use Shift with an arrow key.")),
        )
    return el("div", lab.control("show_held"), lab.control("two_tone"), pen, edits, cls="map-tools")
