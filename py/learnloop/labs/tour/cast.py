"""What comes back in scene after scene: the sentence, the weights, the network and the bars.

Each keeps its key, so it glides from one scene into the next. A weight is always one short,
round-ended line, so the very same mark is a dot in one scene and a wire in another.
"""

import math
from collections.abc import Sequence

import numpy as np

from learnloop.describe.numbers import percent
from learnloop.describe.words import _
from learnloop.figure.marks import Ink, columns
from learnloop.labs.tour.sketch import Box, Sketch, around
from learnloop.labs.tour.story import Story, Working
from learnloop.ml.arrays import Array
from learnloop.ml.next_token import NextToken

_LARGE = 2.0  # a weight of this size is drawn as large as any


def sentence(s: Sketch, words: Sequence[str], y: float, size: float, last: Ink = "train") -> Array:
    """Tokens in a line. The last is solid: it is the model's guess, or the real next token."""
    places = s.flow(words, y, size)
    for place, (word, (x, height)) in enumerate(zip(words, places, strict=True)):
        ink, alpha = (last, 1.0) if place == len(words) - 1 else ("train", 0.1)
        s.chip(x, height, word, size, ink, alpha, f"token {place}")
    return places


def weight_marks(
    s: Sketch, weights: Array, ends: Array, widths: Array, alpha: float, key: str = "weights"
) -> None:
    """`ends` is (weights, 4). Blue is below zero, and orange above."""
    signs: dict[Ink, Array] = {"one": weights < 0, "two": weights >= 0}
    for ink, chosen in signs.items():
        x0, y0, x1, y1 = ends.T
        s.figure.segments(x0, y0, x1, y1, ink, width=widths * chosen, alpha=alpha, key=key + ink)


def weight_dots(
    s: Sketch, weights: Array, places: Array, size: float, key: str = "weights"
) -> None:
    widths = size * (0.2 + 0.75 * np.sqrt(np.minimum(np.abs(weights) / _LARGE, 1)))
    ends = np.concatenate([places, places + np.array([0.3, 0])], axis=1)
    weight_marks(s, weights, ends, widths, 0.92, key)


def lattice(count: int, across: int) -> Array:
    """(count, 2): the middle of each cell of a grid, row by row, in cells."""
    return np.stack([np.arange(count) % across, np.arange(count) // across], axis=1) + 0.5


def tile(
    s: Sketch,
    weights: Array,
    x: float,
    y: float,
    cell: float,
    across: int = 16,
    key: str = "weights",
) -> Box:
    """The whole model, one dot a weight, on a card."""
    box = around(x, y, across * cell, math.ceil(len(weights) / across) * cell)
    card = box.grown(min(0.6 * cell, 12))
    s.card(card, "model", 0.07, min(cell, 16), f"{key} card")
    weight_dots(s, weights, lattice(len(weights), across) * cell + box[:2], cell, key)
    return card


class Network:
    """Where the network's parts stand, from the tokens on the left to the bars on the right."""

    def __init__(self, s: Sketch, story: Story) -> None:
        self.s, self.story = s, story
        xs = s.pick((100, 205, 450, 700), (26, 62, 110, 160))
        self.token_x, self.input_x, self.hidden_x, self.output_x = xs
        self.token_ys = np.linspace(66, 318, story.sizes.context)
        self.input_ys = (self.token_ys[:, None] + np.array([-19, 19])).ravel()
        self.hidden_ys = np.linspace(52, 332, story.sizes.hidden)
        self.output_ys = np.empty(story.sizes.tokens)
        self.output_ys[story.rows] = np.linspace(39, 348, story.sizes.tokens)
        self.bars_x, self.bars_length = s.pick((785, 230), (218, 58))

    def tokens(self, tokens: Sequence[int], stressed: int | None = None) -> None:
        for place, word in enumerate(self.story.words(tokens)):
            alpha, size = 1 if place == stressed else 0.1, self.s.pick(26, 13)
            y = self.token_ys[place]
            self.s.chip(self.token_x, y, word, size, alpha=alpha, key=f"token {place}")

    def ends(self, model: NextToken) -> Array:
        """(4, weights). A weight that is not a wire has both ends at the place where it is used."""
        ends = np.empty((4, len(model.weights)))
        x0, y0, x1, y1 = (model.by_part(row) for row in ends)
        inputs, hidden = (self.input_x, self.input_ys), (self.hidden_x, self.hidden_ys)
        outputs, tokens = (self.output_x, self.output_ys), (self.input_x, self.input_ys[3:5])
        x0.embeddings[:], y0.embeddings[:] = x1.embeddings[:], y1.embeddings[:] = tokens
        x0.hidden_offsets[:], y0.hidden_offsets[:] = hidden
        x0.score_offsets[:], y0.score_offsets[:] = outputs
        x1.hidden_offsets[:], y1.hidden_offsets[:] = x1.hidden_wires[:], y1.hidden_wires[:] = hidden
        x1.score_offsets[:], y1.score_offsets[:] = x1.score_wires[:], y1.score_wires[:] = outputs
        x0.hidden_wires[:], y0.hidden_wires[:] = inputs[0], inputs[1][:, None]
        x0.score_wires[:], y0.score_wires[:] = hidden[0], hidden[1][:, None]
        return ends

    def wires(self, model: NextToken, layers: int = 2, alpha: float = 0.55) -> None:
        """A thicker wire is a larger weight. A layer not yet shown waits, folded, at its start."""
        ends, widths = self.ends(model), np.zeros(len(model.weights))
        shown, scale = model.by_part(widths), self.s.pick(2.2, 1.1)
        shown.hidden_wires[:] = 0.4 + scale * np.abs(model.parts.hidden_wires)
        shown.score_wires[:] = (0.4 + scale * np.abs(model.parts.score_wires)) * (layers > 1)
        ends[2:] = np.where(widths > 0, ends[2:], ends[:2])
        weight_marks(self.s, model.weights, ends.T, widths, alpha)

    def neurons(self, name: str, x: float, ys: Array, radius: float, glow: Array | None) -> None:
        """Rings, each filled as far as `glow` says: from 0 to 1."""
        self.s.figure.dots(x, ys, "soft", size=radius, fill="hollow", key=name)
        sizes = 2 * (radius + 1) * np.sqrt(glow) if glow is not None else 0
        self.s.figure.segments(x, ys, x + 0.3, ys, "model", width=sizes, key=f"{name} glow")

    def layers(self, working: Working, layers: int = 2, lit: int = 3) -> None:
        """The inputs and the layers of neurons. The signal has reached `lit` of these columns."""
        s, inputs, hidden = self.s, np.abs(working.inputs), working.hidden
        every = [
            ("inputs", self.input_x, self.input_ys, s.pick(8, 5), inputs / inputs.max()),
            ("hidden", self.hidden_x, self.hidden_ys, s.pick(14, 9), hidden / max(hidden.max(), 1)),
            ("outputs", self.output_x, self.output_ys, s.pick(7, 5), working.chances),
        ]
        for place, (name, x, ys, radius, glow) in enumerate(every[: layers + 1]):
            self.neurons(name, x, ys, radius, glow if place < lit else None)

    def bars(self, chances: Array | None, stressed: int | None = None, places: int = 0) -> None:
        """Each token's name, and its chance once that is known."""
        s, left, ys, size = self.s, self.bars_x, self.output_ys, self.s.pick(16, 12)
        for token in self.story.rows:
            name, y, bold = self.story.names[token], ys[token], bool(token == stressed)
            ink: Ink = "text" if bold else "soft"
            s.label(left - s.pick(10, 4), y, name, ink, size, anchor="end", bold=bold)
            end = left + self.bars_length * (0 if chances is None else chances[token])
            s.card(Box(left, y - 7.5, end, y + 7.5), "model", 1 if bold else 0.5, 3, f"bar {token}")
            if chances is not None and chances[token] >= 0.005:
                shown, key = percent(chances[token], places), f"chance {token}"
                s.label(end + 4, y, shown, ink, size, anchor="start", bold=bold, key=key)
        s.figure.segments(left, 30, left, 357, "rule")
        if chances is not None:
            heading = s.pick(_("chance of coming next"), _("chance"))
            s.label(left, 11, heading, anchor="start", key="heading")

    def whole(self, working: Working, note: str, places: int) -> None:
        self.wires(working.model)
        self.layers(working)
        self.tokens(working.tokens)
        self.bars(working.chances, self.story.answer, places)
        self.note(note)

    def note(self, text: str, ink: Ink = "model") -> None:
        self.s.label(self.s.pick(self.hidden_x, 100), 11, text, ink, bold=True, key="note")


def top_bars(
    s: Sketch, story: Story, chances: Array, tokens: Sequence[int], box: Box, key: str = ""
) -> None:
    """A few large bars in a box, with their names to its left. Its width stands for 100%."""
    row = (box.bottom - box.top) / len(tokens)
    size = min(s.pick(22, 15), 0.62 * row)
    for place, token in enumerate(tokens):
        y, bold = box.top + row * (place + 0.5), chances[token] == chances.max()
        end = box.left + (box.right - box.left) * chances[token]
        top, bottom = y - 0.36 * row, y + 0.36 * row
        s.card(Box(box.left, top, box.right, bottom), "model", 0.07, 5)
        s.card(Box(box.left, top, end, bottom), "model", 1 if bold else 0.5, 5, f"{key}bar {token}")
        s.label(box.left - 8, y, story.names[token], "text", size, anchor="end", bold=bool(bold))
        inside = chances[token] > 0.5
        s.label(
            end + (-7 if inside else 6),
            y,
            percent(chances[token]),
            "paper" if inside else "text",
            size,
            anchor="end" if inside else "start",
            bold=bool(bold),
        )


def padlock(s: Sketch, x: float, y: float, size: float) -> None:
    turns = np.linspace(0, np.pi, 12)
    hoop = np.stack([np.cos(turns), -np.sin(turns) - 0.75], axis=1)
    hoop = np.concatenate([[(1, 0)], hoop, [(-1, 0)]]) * 0.3 * size + (x, y)
    s.figure.dots(x, y, "text", size=size, fill="hollow", key="lock ring")
    s.figure.line(*columns(hoop), "text", width=size / 7, key="lock hoop")
    s.card(around(x, y + 0.2 * size, size, 0.7 * size), "text", 1, size / 8, "lock")
