"""The pictures of scenes 1 to 5: how a trained model makes a guess.

Each function draws one beat. `shot` counts the pictures within that beat, from 0.
"""

import numpy as np

from learnloop.describe.numbers import number
from learnloop.describe.words import _
from learnloop.figure.marks import columns
from learnloop.labs.tour.cast import Network, lattice, sentence, tile, weight_dots, weight_marks
from learnloop.labs.tour.sketch import HEIGHT, Box, Sketch, around
from learnloop.labs.tour.story import NUDGES, OTHER_PROMPT, RARE_WORD, Story


def poster(s: Sketch, story: Story, shot: int) -> None:
    cell, across = s.pick((31, 31), (17, 16))
    tile(s, story.weights[-1], s.middle, s.pick(222, 208), cell, across)
    guess = story.names[story.trained.chances.argmax()] if shot else "?"
    sentence(
        s, [*story.words(story.trained.tokens), guess], s.pick(38, 28), s.pick(34, 17), "model"
    )


def close_up(s: Sketch, story: Story, shot: int) -> None:
    weights, cell = story.weights[-1], s.pick((130, 120), (75, 90))
    places = lattice(len(weights), s.pick(31, 16)) * cell
    s.card(Box(0, 0, s.width, HEIGHT), "model", 0.07, 16, "weights card")
    weight_dots(s, weights, places - (0, 14), s.pick(66, 46))
    seen = (places < (s.width, HEIGHT)).all(axis=1)
    values, size = [number(weight, 2) for weight in weights[seen]], s.pick(22, 16)
    xs, ys = columns(places[seen])
    s.figure.text(xs, ys + s.pick(36, 24), values, size=size, bold=True, halo=False)
    for x, y, value in zip(xs, ys, values, strict=True):
        s.spoken(x, y - 14, _("weight {value}", value=value))


def among_many(s: Sketch, story: Story, shot: int) -> None:
    across, pitch = s.pick((17, 61), (5, 60))
    places = lattice(across * 5, across) * pitch + (s.middle - across * pitch / 2, 0)
    for x, y in places:
        far = np.hypot((x - s.middle) / s.middle, (y - 2.5 * pitch) / 260)
        if far > 0.01:
            s.card(around(x, y, 51, 51), "model", max(0.34 - 0.27 * far, 0.04), 6)
    ours = tile(s, story.weights[-1], s.middle, 2.5 * pitch, 3)
    s.outline(ours.grown(1), "text", 6)
    many = _("GPT-3: {count} million tiles like ours", count=story.quoted["millions_of_ours"])
    s.label(s.middle, 334, many, "text", s.pick(24, 16), bold=True)


def cut_up(s: Sketch, story: Story, shot: int) -> None:
    words, size = story.words(story.sentence), s.pick(52, 29)
    places = s.flow(words, 175, size, gap=1.15 if shot else s.pick(0.3, 0.55))
    if not shot:
        places[-1, 0] -= s.pick(0.27, 0.5) * size  # A full stop follows its word with no space.
    for place, (word, (x, y)) in enumerate(zip(words, places, strict=True)):
        s.chip(x, y, word, size, alpha=0.1 * shot, key=f"token {place}")


def _numbered(s: Sketch, story: Story, numbers: bool) -> None:
    words, size = story.words(story.sentence), s.pick(40, 15.5)
    for place, (x, y) in enumerate(s.flow(words, s.pick(56, 40), size)):
        s.chip(x, y, words[place], size, key=f"token {place}")
        if numbers:
            below = y + s.pick(68, 36)
            s.label(x, below, number(story.sentence[place]), "model", s.pick(40, 24), bold=True)


def rare_word(s: Sketch, story: Story, shot: int) -> None:
    _numbered(s, story, numbers=False)
    tokenizer, size = story.vocabulary.tokenizer, s.pick(40, 26)
    pieces = [tokenizer.decode([token]).strip() for token in tokenizer.encode(RARE_WORD)]
    s.label(s.middle, s.pick(180, 150), _("a word that is not in the diary"))
    places = s.flow(pieces, s.pick(245, 205), size, gap=1.05 * shot)
    for place, (x, y) in enumerate(places):
        s.chip(x, y, pieces[place], size, "three", 0.12 * shot, f"piece {place}")


def numbered(s: Sketch, story: Story, shot: int) -> None:
    _numbered(s, story, numbers=True)
    s.label(s.middle, s.pick(192, 126), _("every token that this model knows"))
    across, cell = s.pick((8, (126, 68)), (4, (75, 53)))
    corner = s.middle - across * cell[0] / 2, s.pick(214, 144)
    for token, (x, y) in enumerate(lattice(len(story.names), across) * cell + corner):
        used = token in story.sentence
        s.card(around(x, y, cell[0] - 8, cell[1] - 8), "train", 0.14 if used else 0.04, 9)
        s.label(x, y - s.pick(12, 9), story.names[token], "text", bold=used)
        s.label(x, y + s.pick(13, 10), number(token), "model", bold=used)


def _model_between(s: Sketch, story: Story) -> Network:
    x, cell, across = s.pick((430, 18, 16), (114, 9, 8))
    card = tile(s, story.weights[-1], x, 192, cell, across)
    s.label(x, s.pick(11, 30), _("the model"), "model", bold=True, key="note")
    s.arrow(card.left - s.pick(76, 22), 192, card.left - s.pick(18, 4), 192)
    if s.wide:
        s.arrow(card.right + 18, 192, card.right + 76, 192)
    return Network(s, story)


def question(s: Sketch, story: Story, shot: int) -> None:
    _model_between(s, story).tokens(story.trained.tokens)
    box = s.pick(around(830, 192, 220, 110), around(240, 192, 84, 64))
    if not s.wide:
        s.arrow(162, 192, 190, 192)
    s.outline(box, "model", dashed=True)
    s.label(box.x, box.y, "?", "model", s.pick(60, 36), bold=True)


def chances(s: Sketch, story: Story, shot: int) -> None:
    network = _model_between(s, story)
    network.tokens(story.trained.tokens)
    network.bars(story.trained.chances if shot else None, story.answer)


def other_chances(s: Sketch, story: Story, shot: int) -> None:
    network, other = _model_between(s, story), story.working(NUDGES, OTHER_PROMPT)
    network.tokens(other.tokens, stressed=1)
    network.bars(other.chances, int(other.chances.argmax()))


def _one_neuron(s: Sketch, story: Story, stage: int) -> None:
    """The neuron that passes on the most. Its inputs come first, then its wires, then its sum."""
    network, working = Network(s, story), story.trained
    model, neuron, ys = working.model, int(working.hidden.argmax()), network.input_ys
    mine = model.by_part(np.arange(len(model.weights))).hidden_wires[:, neuron]
    weights, size = model.weights[mine], s.pick(19, 13)
    inputs_x, weights_x, start = s.pick((225, 312, 456), (79, 130, 162))
    x, y, radius = s.pick((660, 192, 56), (258, 120, 33))
    ends, widths = network.ends(model).T, np.zeros(len(model.weights))
    ends[:, 2:] = ends[:, :2]
    ends[mine, 0] = ends[mine, 2] = start
    if stage:
        ends[mine, 2:] = x, y
        widths[mine] = 1 + s.pick(5, 3) * np.abs(weights)
    weight_marks(s, model.weights, ends, widths, 0.8)
    network.tokens(working.tokens)
    s.label(inputs_x, 11, _("inputs"), said="")
    for height, value, weight in zip(ys, working.inputs, weights, strict=True):
        s.card(around(inputs_x, height, s.pick(76, 42), 28), "model", 0.12, 8)
        said = _("input {value}", value=number(value, 2))
        s.label(inputs_x, height + 1, number(value, 2), "model", size, bold=True, said=said)
        if stage:
            times = f"× {number(weight, 2)}"
            s.label(weights_x, height + 1, times, "one" if weight < 0 else "two", size, bold=True)
        if stage and s.wide:
            s.label(402, height + 1, f"≈ {number(value * weight, 1)}", "text", size)
    s.figure.dots(x, y, "soft", size=radius, fill="hollow", key="neuron")
    s.label(x, y - radius - s.pick(18, 30), _("one neuron"), "text", bold=True)
    if stage:
        s.label(weights_x, 11, _("weights"), said="")
    if stage > 1:
        offset = model.parts.hidden_offsets[neuron]
        total = number(working.inputs @ weights + offset, 1)
        s.label(x, y - s.pick(19, 12), _("total"))
        s.label(x, y + s.pick(11, 8), total, "model", s.pick(34, 20), bold=True)
        offset_text = _("offset: {value}", value=number(offset, 1))
        s.label(x, y + s.pick(radius + 20, -radius - 13), offset_text)


def neuron_inputs(s: Sketch, story: Story, shot: int) -> None:
    _one_neuron(s, story, 0)


def neuron_sum(s: Sketch, story: Story, shot: int) -> None:
    _one_neuron(s, story, 1 + shot)


def neuron_bend(s: Sketch, story: Story, shot: int) -> None:
    _one_neuron(s, story, 2)
    box = s.pick(Box(790, 102, 1020, 282), Box(212, 246, 299, 352))
    s.arrow(*s.pick((728, 192, 778, 192), (266, 166, 266, 236)))
    s.card(box, "model", 0.07)
    left, top, right, floor = box.grown(-s.pick(30, 12))
    top, floor = top + s.pick(0, 14), floor - s.pick(4, 10)
    s.figure.line([left, box.x, right], [floor, floor, top], "model", width=3.5)
    s.label(box.x, floor + s.pick(17, 12), "0", said="")
    share = 0.8 * shot  # The chart ends a little beyond this neuron's total.
    x, y = box.x + share * (right - box.x), floor + share * (top - floor)
    s.figure.dots(x, y, "model", size=s.pick(9, 6), key="signal")
    if shot:
        out = _("out: {value}", value=story.quoted["signal"])
        s.label(
            x - s.pick(16, 6),
            y - s.pick(8, 15),
            out,
            "model",
            s.pick(22, 14),
            anchor="end",
            bold=True,
        )


def _layers(s: Sketch, story: Story, layers: int, lit: int) -> Network:
    network = Network(s, story)
    network.wires(story.trained.model, layers)
    network.layers(story.trained, layers, lit)
    network.tokens(story.trained.tokens)
    s.label(network.hidden_x, 11, _("layer 1"))
    if layers > 1:
        s.label(network.output_x, 11, _("layer 2"))
        network.bars(story.trained.chances if lit > 2 else None, story.answer if lit > 2 else None)
    return network


def first_layer(s: Sketch, story: Story, shot: int) -> None:
    _layers(s, story, 1, 0)


def second_layer(s: Sketch, story: Story, shot: int) -> None:
    _layers(s, story, 2, 0)


def forward(s: Sketch, story: Story, shot: int) -> None:
    """Sparks run along the wires. Each is as large as what its wire carries."""
    network, working = _layers(s, story, 2, shot + 1), story.trained
    model, ends = working.model, network.ends(working.model)
    carried = np.zeros(len(model.weights))
    parts, places = model.by_part(carried), model.by_part(np.arange(len(carried)))
    parts.hidden_wires[:] = np.abs(model.parts.hidden_wires * working.inputs[:, None])
    parts.score_wires[:] = np.abs(model.parts.score_wires * working.hidden[:, None])
    for layer, wires in enumerate((places.hidden_wires.ravel(), places.score_wires.ravel())):
        xs, ys = ends[2:, wires] if shot > layer else ends[:2, wires]
        sizes = s.pick(10, 7) * np.sqrt(carried[wires] / carried[wires].max())
        sizes *= 1 if shot == layer else 0.5 if shot == layer + 1 < 2 else 0
        s.figure.segments(xs, ys, xs + 0.3, ys, "model", width=sizes, key=f"sparks {layer}")
