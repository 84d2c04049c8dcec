"""The pictures of scenes 9 to 12: the finished model in use."""

import numpy as np

from learnloop.describe.numbers import number, percent
from learnloop.describe.words import N_, _, ngettext
from learnloop.figure.marks import Ink
from learnloop.figure.strip import stretches
from learnloop.labs.tour.cast import padlock, sentence, tile, top_bars
from learnloop.labs.tour.sketch import Box, Sketch, around, text_width
from learnloop.labs.tour.story import (
    CHAT,
    DRAWS,
    MORE_NUDGES,
    PROMPT,
    UNREAD_PROMPT,
    Story,
)
from learnloop.ml.arrays import Array

RETRAINING = (0, 10, 25, MORE_NUDGES)
RAIN = (10, 30, 60, DRAWS)
_LOOP = N_("Guess"), N_("Measure"), N_("Find the slope"), N_("Nudge")


def locked(s: Sketch, story: Story, shot: int) -> None:
    card = tile(s, story.weights[-1], s.middle, 180, *s.pick((31, 31), (17, 16)))
    if shot:
        s.outline(card, "text", 16, key="locked")
        padlock(s, card.x, card.y, s.pick(58, 44))


def _changed(story: Story, count: int) -> str:
    total = story.quoted["weights"]
    return _("weights changed: {count} of {total}", count=number(count), total=total)


def _chat(s: Sketch, story: Story, title: str, turns: list[str]) -> None:
    """A chat beside the locked model. The learner speaks first."""
    card = tile(s, story.weights[-1], *s.pick((840, 160, 17, 16), (150, 46, 9, 31)))
    s.outline(card, "text", s.pick(16, 9), key="locked")
    padlock(s, card.x, card.y, s.pick(36, 22))
    counted = _changed(story, story.changed_by_chat)
    s.label(card.x, card.bottom + s.pick(28, 16), counted, "text", s.pick(20, 14), bold=True)
    window = s.pick(Box(40, 14, 570, 346), Box(2, 128, 298, 358))
    s.card(window, "yours", 0.08, 18)
    s.label(window.x, window.top + s.pick(26, 20), title, bold=True)
    if s.wide:
        s.arrow(678, 160, 588, 160)
        s.label(633, 138, _("read only"))
    size = s.pick(26, 17)
    for place, text in enumerate(turns):
        half = text_width(text, size) / 2 + s.pick(32, 18)
        y = window.top + s.pick(96, 68) + place * s.pick(88, 60)
        x = window.left + half if place % 2 else window.right - half
        ink: Ink = "model" if place % 2 else "yours"
        s.chip(x, y, text, size, ink, 1, "chat" if text == CHAT else f"{title} {place}")
        edge, who = (window.left, _("model")) if place % 2 else (window.right, _("you"))
        inward = s.pick(24, 13) * (1 if place % 2 else -1)
        s.label(edge + inward, y - 1.32 * size, who, anchor="start" if place % 2 else "end")


def _exchange(story: Story, chances: Array) -> list[str]:
    return [f"{PROMPT} …", f"{story.names[chances.argmax()]} ({percent(chances.max())})"]


def chat(s: Sketch, story: Story, shot: int) -> None:
    _chat(s, story, _("A chat"), [*_exchange(story, story.trained.chances), CHAT][: shot + 1])


def new_chat(s: Sketch, story: Story, shot: int) -> None:
    _chat(s, story, _("A new chat"), _exchange(story, story.after_chat)[: shot + 1])


def _new_text(s: Sketch, story: Story, allowed: bool) -> None:
    page, size = s.pick(Box(60, 14, 480, 250), Box(2, 2, 298, 136)), s.pick(22, 14)
    s.card(page, "train", 0.06, key="page")
    s.label(page.x, page.top + s.pick(26, 17), _("training text for version 2"), "train", bold=True)
    for row, line in enumerate(story.sample):
        s.label(page.x, page.top + s.pick(66, 42) + row * s.pick(34, 20), line, "text", 0.9 * size)
    slot = around(page.x, page.bottom - s.pick(42, 22), s.pick(290, 180), 1.7 * size)
    if not allowed:
        s.outline(slot, "soft", 8, dashed=True)
    y = slot.y if allowed else page.bottom + s.pick(88, 56)
    s.chip(page.x, y, CHAT, size, "yours", 1, "chat")
    x, y = page.x + s.pick(100, 72), page.bottom + s.pick(34, 21)
    s.label(x - 34, y, _("Train on my chats"), "text", anchor="end", bold=True)
    s.card(
        around(x, y, 48, 26), "model" if allowed else "soft", 1 if allowed else 0.6, 13, "switch"
    )
    s.figure.dots(x + (11 if allowed else -11), y, "paper", size=9.5, key="knob")
    s.label(x + 32, y, _("on") if allowed else _("off"), anchor="start")


def _second(s: Sketch, story: Story, nudges: int) -> Box:
    where = s.pick((800, 176, 17, 16), (150, 286, 9, 31))
    card = tile(s, story.second_weights[nudges], *where)
    name = _("version 2") if nudges else _("a copy of the model")
    s.label(card.x, card.top - 15, name, "model", bold=True)
    return card


def saved_chat(s: Sketch, story: Story, shot: int) -> None:
    _new_text(s, story, allowed=bool(shot))
    _second(s, story, 0)


def retraining(s: Sketch, story: Story, shot: int) -> None:
    _new_text(s, story, allowed=True)
    card, changed = _second(s, story, RETRAINING[shot]), story.changed_in_second(RETRAINING[shot])
    s.arrow(*s.pick((504, 176, 630, 176), (150, 180, 150, 214)), "model")
    s.label(*s.pick((566, 152), (186, 197)), _("training"), "model", bold=True)
    counted = _changed(story, changed)
    s.label(card.x, card.bottom + 18, counted, "text", s.pick(20, 14), bold=True, key="changed")


def two_versions(s: Sketch, story: Story, shot: int) -> None:
    versions = [
        (_("version 1"), story.weights[-1], story.trained.chances, "first "),
        (_("version 2"), story.second_weights[-1], story.second_chances, "weights"),
    ]
    for place, (name, weights, chances, key) in enumerate(versions):
        x, top = s.pick((270 + 500 * place, 0), (150, 184 * place))
        s.label(x, top + s.pick(16, 9), name, "model", s.pick(22, 15), bold=True)
        tile(s, weights, x, top + s.pick(106, 56), s.pick(13.5, 7.5), 31, key)
        box = s.pick(Box(x - 130, 200, x + 217, 345), Box(82, top + 96, 271, top + 170))
        top_bars(s, story, chances, story.rows[:3].tolist(), box, "first " * (not place))


def _strip(s: Sketch, story: Story, top: float, mark: float | None = None) -> Box:
    band = Box(s.pick(30, 2), top, s.width - s.pick(30, 2), top + s.pick(76, 60))
    width = band.right - band.left
    parts = stretches(story.strip, story.names)
    for token, part in zip(story.strip.tokens, parts, strict=False):
        box = band._replace(left=band.left + width * part.start, right=band.left + width * part.end)
        hit = mark is not None and part.holds(mark)
        alpha = 1 if hit else 0.26 if token == story.answer else 0.16
        s.card(
            box._replace(right=max(box.right - 2, box.left + 1)), "model", alpha, 6, f"bar {token}"
        )
        if part.tokens == 1 and part.chance > 0.05:
            ink: Ink = "paper" if hit else "text"
            s.label(box.x - 1, box.y - 12, part.name, ink, s.pick(22, 12.5), bold=True)
            s.label(box.x - 1, box.y + 14, percent(part.chance), ink, s.pick(18, 11.5))
    return band


def end_to_end(s: Sketch, story: Story, shot: int) -> None:
    sentence(s, [*story.words(story.trained.tokens), "?"], s.pick(50, 40), s.pick(34, 17), "model")
    if shot:
        _strip(s, story, 170)
    else:
        box = s.pick(Box(200, 120, 900, 330), Box(62, 110, 296, 290))
        top_bars(s, story, story.trained.chances, story.rows[:3].tolist(), box)


def draws(s: Sketch, story: Story, shot: int) -> None:
    band = _strip(s, story, 46, float(story.marks[shot]))
    x = band.left + (band.right - band.left) * story.marks[shot]
    s.figure.area([x - 9, x + 9, x], [24, 24, 44], "text", alpha=1, key="needle")
    s.figure.dots(x, 19, "text", size=11, key="needle head")
    size = s.pick(26, 17)
    for row, token in enumerate(story.drawn[: shot + 1]):
        y, word, left = s.pick(160, 148) + 56 * row, story.names[token], s.pick(600, 208)
        s.label(s.pick(290, 4), y, _("draw {number}", number=row + 1), anchor="start")
        s.label(left, y, PROMPT, "text", size, anchor="end")
        s.chip(left + 0.8 * size + text_width(word, size) / 2, y, word, size, "model", 1)


def rain(s: Sketch, story: Story, shot: int) -> None:
    band, count = _strip(s, story, s.pick(218, 240)), RAIN[shot]
    count_across, pitch = s.pick((40, 22), (20, 14))
    lanes = (story.marks * count_across).astype(int)
    xs = band.left + (band.right - band.left) * (lanes + 0.5) / count_across
    stacked = np.array([(lanes[:place] == lane).sum() for place, lane in enumerate(lanes)])
    fallen = np.arange(DRAWS) < count
    ys = np.where(fallen, band.top - pitch * (stacked + 0.7), -20)
    s.figure.segments(xs, ys, xs + 0.3, ys, "text", width=0.82 * pitch, alpha=0.8, key="rain")
    heading = ngettext("{count} draw", "{count} draws", count)
    s.label(s.middle, 26, heading, "text", s.pick(26, 20), bold=True, key="draws")
    for token, part in zip(
        story.strip.tokens[:3], stretches(story.strip, story.names), strict=False
    ):
        x = band.left + (band.right - band.left) * (part.start + part.end) / 2
        landed, key = number(story.drawn[:count].count(token)), f"landed {token}"
        y, said = band.bottom + s.pick(24, 18), f"{part.name} {landed}"
        s.label(x, y, landed, "model", s.pick(32, 20), bold=True, key=key, said=said)
    if rare := sum(token not in story.strip.tokens[:3] for token in story.drawn[:count]):
        others = ngettext("and {count} rare token", "and {count} rare tokens", rare)
        s.label(band.right, 350, others, anchor="end")


def unread(s: Sketch, story: Story, shot: int) -> None:
    words = [*story.words(story.unread.tokens), story.names[story.invented] if shot else "?"]
    sentence(s, words, s.pick(50, 40), s.pick(34, 17), "model")
    if shot:
        likeliest = np.argsort(-story.unread.chances)[:3].tolist()
        box = s.pick(Box(200, 120, 900, 330), Box(62, 110, 296, 290))
        top_bars(s, story, story.unread.chances, likeliest, box)


def check(s: Sketch, story: Story, shot: int) -> None:
    size, sure = s.pick(34, 17), story.quoted["invented_chance"]
    said = s.pick(Box(150, 8, 890, 166), Box(2, 20, 298, 160))
    s.card(said, "model", 0.07, 18)
    s.label(
        said.x, said.top + 30, _("The model’s guess, at {chance}", chance=sure), "model", bold=True
    )
    words = [*story.words(story.unread.tokens), story.names[story.invented]]
    x, y = sentence(s, words, said.y + 12, size, "model")[-1]
    if not shot:
        return
    x, y = s.pick((x + 130, y), (x, y + 36))
    s.label(x, y, _("false"), "mistake", s.pick(30, 18), bold=True)
    page = said._replace(top=said.top + 182, bottom=said.bottom + 182)
    s.outline(page, "held", 18, dashed=True)
    s.label(page.x, page.top + 30, _("The diary’s last page"), "held", bold=True)
    words = [*UNREAD_PROMPT.split(), story.names[story.truth]]
    for place, (x, y) in enumerate(s.flow(words, page.y + 12, size)):
        s.chip(x, y, words[place], size, "held", 1 if place == len(words) - 1 else 0.1)


def the_loop(s: Sketch, story: Story, shot: int) -> None:
    across, down = s.pick((330, 150), (120, 160))
    tile(s, story.weights[-1], s.middle, 180, *s.pick((13, 31), (9, 16)))
    start = s.pick(-0.5, -0.75) * np.pi
    turns = np.linspace(0, 2 * np.pi, 81) + start
    xs, ys = s.middle + across * np.cos(turns), 180 + down * np.sin(turns)
    s.figure.line(xs, ys, "model", width=2)
    for place, name in enumerate(_LOOP):
        at, size = 20 * place, s.pick(24, 15)
        s.arrow(xs[at + 9], ys[at + 9], xs[at + 10], ys[at + 10], "model")
        s.card(
            around(xs[at], ys[at], text_width(_(name), size) + 1.5 * size, 2.2 * size), "paper", 1
        )
        s.chip(xs[at], ys[at], _(name), size, "model", 1 if place <= shot else 0.12)
