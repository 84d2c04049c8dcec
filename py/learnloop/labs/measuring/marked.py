"""A text with the model's hits, false alarms and misses shown in it."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import accumulate

from learnloop.data.places import Sentence, capital_rule, labelled
from learnloop.describe.words import N_, _
from learnloop.kit.html import Child, Html, button, el
from learnloop.kit.lab import Lab, action
from learnloop.kit.settings import Data, within
from learnloop.labs.measuring.finder import HELD_BACK, THRESHOLD, Reading

# By whether the word was marked, and whether it is a place.
_CELLS = {
    (True, True): ("hit", N_("hit")),
    (True, False): ("false-alarm", N_("false alarm")),
    (False, True): ("miss", N_("miss")),
}
_FIRST_PASSAGE = (147, 101, 167, 27, 218, 121)  # sentences of the held-back speech
_PASSAGE_WORDS = 90


def cell(marked: bool, place: bool, *children: Child, tight: bool = False) -> Html:
    """Words in the style of a hit, a false alarm or a miss. A right no has no style."""
    name = _CELLS.get((marked, place), ("right-no",))[0]
    return el("span", children, cls=f"word-mark {name}{' tight' * tight}")


def key() -> Html:
    entries = (cell(*kind, _(name)) for kind, (_style, name) in _CELLS.items())
    return el("p", entries, cls="symbols", aria_hidden="true")


def starts(sentences: Sequence[Sentence]) -> list[int]:
    """The number of each sentence's first word, counting through the whole text."""
    return [0, *accumulate(len(sentence.words) for sentence in sentences)]


def marked_text(reading: Reading, shown: Sequence[int], threshold: float = THRESHOLD) -> Html:
    first = starts(reading.sentences)

    def pieces(number: int) -> Iterator[Child]:
        words, gaps, places = reading.sentences[number]
        marks = (reading.chances[first[number] : first[number + 1]] > threshold).tolist()
        for word, gap, marked, place in zip(words, gaps, marks, places, strict=False):
            yield gap
            # Room for a mark is kept round each likely word, so that the text never moves.
            likely = place or word[0].isupper()
            if marked or place:
                spoken = el("span", f" ({_(_CELLS[marked, place][1])})", cls="unseen")
                yield cell(marked, place, word, spoken, tight=not likely)
            else:
                yield cell(False, False, word) if likely else word
        yield gaps[-1]

    return el("div", (el("p", pieces(number)) for number in shown), cls="marked-text")


@cache
def passages() -> list[Sequence[int]]:
    """The held-back sentences with a capital inside them, dealt into passages of similar length."""
    dealt: list[list[int]] = []
    room = 0
    for number, sentence in enumerate(labelled(HELD_BACK)):
        if number not in _FIRST_PASSAGE and capital_rule([sentence]).any():
            if len(sentence.words) > room:
                dealt.append([])
                room = _PASSAGE_WORDS
            dealt[-1].append(number)
            room -= len(sentence.words)
    return [_FIRST_PASSAGE, *dealt]


class SpeechPager(Lab):
    """A lab that shows the held-back speech, a passage at a time."""

    passage = Data(N_("Passage"), 0, lambda at: int(within(at, 0, 999)), effect="view")

    def speech(self, reading: Reading, threshold: float = THRESHOLD) -> Child:
        at = self.passage % len(passages())
        where = _("1963 speech, sample {at} of {all}", at=at + 1, all=len(passages()))
        turn = button(_("More sentences"), "turn_page", cls="quiet")
        heading = el("div", el("small", where), turn, cls="text-heading")
        return heading, marked_text(reading, passages()[at], threshold), key()

    @action
    def turn_page(self) -> None:
        self.update(passage=(self.passage + 1) % len(passages()))
        self.announcer.answer(
            _("Sample {at} is now on show, after this button.", at=self.passage + 1)
        )
