"""The pictures of scenes 6 to 8: how the weights were found."""

import numpy as np

from learnloop.describe.numbers import number, percent
from learnloop.describe.words import _, ngettext
from learnloop.labs.tour.cast import Network, lattice, sentence, tile
from learnloop.labs.tour.sketch import Box, Sketch, around, text_width
from learnloop.labs.tour.story import NUDGES, Story

REWIND = (60, 25, 0)
EARLY, LATE = (4, 8, 12, 16, 20, 25), (32, 40, 55, 75, 100, NUDGES)
CURVE = (0, 20, 40, 60, 90, 120, NUDGES)


def _after(s: Sketch, story: Story, nudges: int) -> None:
    note = ngettext("after {count} nudge", "after {count} nudges", nudges)
    Network(s, story).whole(story.working(nudges), note, places=1 if nudges == 1 else 0)


def rewind(s: Sketch, story: Story, shot: int) -> None:
    nudges = REWIND[shot]
    note = _("going back …") if nudges else _("random weights")
    Network(s, story).whole(story.working(nudges), note, places=0 if nudges else 1)


def even_chances(s: Sketch, story: Story, shot: int) -> None:
    """The bars again, close up."""
    chances, across = story.working(0).chances, s.pick(16, 4)
    cell, tallest = s.pick(((64, 250), 1700), ((75, 76), 480))
    sentence(s, [*story.words(story.trained.tokens), "?"], s.pick(38, 22), s.pick(30, 17), "model")
    corner = s.middle - across * cell[0] / 2, s.pick(150, 68)
    for token, (x, floor) in zip(
        story.rows, lattice(len(chances), across) * cell + corner, strict=True
    ):
        top, bold = floor - tallest * chances[token], bool(token == story.answer)
        s.card(Box(x - 24, top, x + 24, floor), "model", 1 if bold else 0.5, 5, f"bar {token}")
        name, chance = story.names[token], percent(chances[token], 1)
        s.label(x, top - s.pick(14, 9), chance, "text", s.pick(17, 12), bold=bold, said="")
        said = f"{name} {chance}"
        s.label(x, floor + s.pick(16, 10), name, "text", s.pick(15, 13), bold=bold, said=said)


def babble(s: Sketch, story: Story, shot: int) -> None:
    tile(s, story.weights[0], s.middle, s.pick(92, 70), s.pick(17, 9), 31)
    s.arrow(s.middle, s.pick(180, 122), s.middle, s.pick(214, 154))
    given = len(story.trained.tokens)
    words, size = story.words([*story.trained.tokens, *story.babble]), s.pick(28, 19)
    shown = given + round(len(story.babble) * (shot + 1) / 4)
    for place, (x, y) in enumerate(s.flow(words, s.pick(275, 245), size)[:shown]):
        if place < given:
            s.chip(x, y, words[place], size, key=f"token {place}")
        else:
            s.chip(x, y, words[place], size, "model", 1)


def _real_word(s: Sketch, story: Story) -> tuple[Box, float]:
    """The sentence, and the chance that the real word was given. Returns its track and its end."""
    words = story.words([*story.trained.tokens, story.answer])
    x, y = sentence(s, words, s.pick(76, 74), s.pick(40, 17))[-1]
    real = _("the real next token")
    s.label(
        s.pick(x, 296), y - s.pick(54, 30), real, "train", anchor=s.pick("middle", "end"), bold=True
    )
    track = s.pick(Box(60, 204, 980, 274), Box(6, 180, 294, 236))
    end = track.left + (track.right - track.left) * story.climb[0]
    s.card(track, "model", 0.07, 8)
    s.card(track._replace(right=end), "model", 1, 8, f"bar {story.answer}")
    given = _("it gave {chance}", chance=percent(story.climb[0], 1))
    size, below = s.pick(22, 14), track.bottom + s.pick(24, 18)
    s.label(track.left, below, given, "model", size, anchor="start", bold=True)
    s.label(track.right, below, _("a perfect guess: 100%"), "soft", size, anchor="end")
    s.label(track.left, track.top - 18, _("the chance of “cheese”"), anchor="start")
    return track, end


def real_word(s: Sketch, story: Story, shot: int) -> None:
    track, end = _real_word(s, story)
    s.card(Box(end + 3, track.top, end + 3, track.bottom), "mistake", 1, 8, "gap")


def the_gap(s: Sketch, story: Story, shot: int) -> None:
    track, end = _real_word(s, story)
    gap = track._replace(left=end + 3)
    s.card(gap, "mistake", 1, 8, "gap")
    s.label(gap.x, gap.y, _("the gap"), "paper", s.pick(28, 20), bold=True)
    loss = _("loss: {loss}", loss=story.quoted["loss"])
    s.label(s.middle, s.pick(322, 310), loss, "mistake", s.pick(30, 24), bold=True)


def every_token(s: Sketch, story: Story, shot: int) -> None:
    """One sentence is many examples: a staircase."""
    words, size = story.words(story.sentence), s.pick(27, 15.5)
    xs = s.flow(words, 0, size)[:, 0]
    for row in range(shot + 1):
        y = s.pick(60, 70) + row * s.pick(64, 60)
        for place in range(row + 2):
            key = f"token {place}" if row == 3 else ""
            s.chip(xs[place], y, words[place], size, alpha=1 if place > row else 0.1, key=key)
    first = xs[0] - text_width(words[0], size) / 2
    s.label(first, s.pick(14, 24), _("Each solid token is a right answer."), anchor="start")


def backward(s: Sketch, story: Story, shot: int) -> None:
    """Red runs back along the wires, as thick as each one's slope within its layer."""
    network, working, slope = Network(s, story), story.working(0), story.first_slope
    model, ends = working.model, network.ends(working.model)
    network.wires(model, alpha=0.18)
    places = model.by_part(np.arange(len(model.weights)))
    layers = (places.score_wires, slope.score_wires), (places.hidden_wires, slope.hidden_wires)
    for layer, (wires, slopes) in enumerate(layers):
        x0, y0, x1, y1 = ends[:, wires.ravel()]
        widths = s.pick(7, 4) * np.abs(slopes.ravel()) / np.abs(slopes).max()
        x0, y0 = (x0, y0) if shot > layer else (x1, y1)
        s.figure.segments(x0, y0, x1, y1, "mistake", width=widths, alpha=0.8, key=f"blame {layer}")
    network.layers(working, lit=0)
    network.tokens(working.tokens)
    network.bars(working.chances, story.answer, 1)
    y = network.output_ys[story.answer]
    s.figure.dots(network.output_x, y, "mistake", size=s.pick(11, 7))
    network.note(_("← the blame flows back"), "mistake")


def one_nudge(s: Sketch, story: Story, shot: int) -> None:
    _after(s, story, 1)


def early_nudges(s: Sketch, story: Story, shot: int) -> None:
    _after(s, story, EARLY[shot])


def late_nudges(s: Sketch, story: Story, shot: int) -> None:
    _after(s, story, LATE[shot])


def curve(s: Sketch, story: Story, shot: int) -> None:
    box = s.pick(Box(90, 40, 900, 312), Box(42, 44, 290, 312))
    reached = np.minimum(np.arange(NUDGES + 1), CURVE[shot])
    xs = box.left + (box.right - box.left) * reached / NUDGES
    ys = box.bottom + (box.top - box.bottom) * np.array(story.climb)[reached]
    for share in (0, 0.5, 1):
        y = box.bottom + share * (box.top - box.bottom)
        sure = share == 1
        s.figure.line(
            [box.left, box.right], y, "soft" if sure else "rule", width=1.5, dash=(5, 6) * sure
        )
        s.label(box.left - 6, y, percent(share), anchor="end", said="")
    for nudges in range(0, NUDGES + 1, 50):
        x = box.left + (box.right - box.left) * nudges / NUDGES
        s.label(x, box.bottom + 15, number(nudges), said="")
    s.label(box.x, 350, _("nudges"), said="")
    s.label(box.left, 14, _("the chance of “cheese”"), "text", anchor="start", bold=True)
    under = [box.left, *xs, xs[-1]], [box.bottom, *ys, box.bottom]
    s.figure.area(*under, "model", alpha=0.1, key="under")
    s.figure.line(xs, ys, "model", width=4, key="curve")
    s.figure.dots(xs[-1], ys[-1], "model", size=8, key="head")
    x, y = s.pick((xs[-1] + 56, ys[-1]), (max(xs[-1] - 14, 68), ys[-1] - 26))
    now = percent(story.climb[CURVE[shot]])
    s.label(x, y, now, "model", s.pick(34, 22), bold=True, key="now", said="")
    for nudges in range(0, CURVE[shot] + 1, 25):
        said = _(
            "After {count} nudges: {chance}", count=nudges, chance=percent(story.climb[nudges])
        )
        s.spoken(xs[nudges], ys[nudges], said)


def other_endings(s: Sketch, story: Story, shot: int) -> None:
    page = s.pick(Box(170, 2, 530, 358), Box(2, 2, 206, 358))
    s.card(page, "train", 0.05)
    s.label(page.x, 22, _("the mouse in the diary"), "train", bold=True)
    ys, size = np.linspace(56, 336, len(story.endings)), s.pick(18, 13.5)
    start, x = " ".join(story.words(story.trained.tokens)), page.x + s.pick(30, 26)
    for y, token in zip(ys, story.endings, strict=True):
        s.label(x, y, start, "text", size, anchor="end")
        word, alpha = story.names[token], 1 if token == story.answer else 0.14
        s.chip(
            x + 0.7 * size + text_width(word, 0.88 * size) / 2, y, word, 0.88 * size, alpha=alpha
        )
    left = page.right + s.pick(24, 10)
    s.label(
        left + s.pick(26, 10),
        22,
        s.pick(_("the model’s chance"), _("model")),
        "model",
        anchor="start",
        bold=True,
    )
    for token in dict.fromkeys(story.endings):
        rows = ys[np.array(story.endings) == token]
        brace = around(left, rows.mean(), 6, rows[-1] - rows[0] + 24)
        s.card(brace, "model", 1 if token == story.answer else 0.5, 3, f"bar {token}")
        size = s.pick(64, 30) if token == story.answer else s.pick(24, 18)
        chance = percent(story.trained.chances[token])
        s.label(left + s.pick(26, 10), brace.y, chance, "model", size, anchor="start", bold=True)
