"""Label a few sentences, meet the judgement calls, and see the model's score depend on them."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np

from learnloop.data.places import answers, labelled
from learnloop.describe.rounds import Words
from learnloop.describe.words import N_, _, ngettext
from learnloop.kit.html import Child, button, buttons, el, readouts, table
from learnloop.kit.lab import Lab, Outcome, action, outcome
from learnloop.kit.settings import Data, within
from learnloop.labs.measuring import finder
from learnloop.labs.measuring.finder import HELD_BACK, THRESHOLD
from learnloop.labs.measuring.marked import starts
from learnloop.labs.measuring.scores import score_text, score_words
from learnloop.ml.metrics import Confusion, confusion

SENTENCES = (147, 117, 90, 176)  # of the held-back speech
# The words that careful people could label either way, and why.
CALLS = {
    "Nassau": N_("A city, but here it names an agreement that was made there."),
    "West": N_("A part of the world, or a side in the Cold War?"),
    "U.S.": N_("It names a country, but here it works like the word “American”."),
    "Communist": N_("Is it part of the name, or does it only describe the place?"),
}
# By whether the learner, and then the course, calls the word a place.
_VOTES = {
    (True, True): N_("We both said place."),
    (True, False): N_("You said place; we did not."),
    (False, True): N_("We said place; you did not."),
    (False, False): N_("Neither of us said place."),
}


@cache
def choices() -> dict[int, str]:
    """The words with a capital, by their number in the speech."""
    speech = labelled(HELD_BACK)
    first = starts(speech)
    words = ((first[s] + at, word) for s in SENTENCES for at, word in enumerate(speech[s].words))
    return {number: word for number, word in words if word[0].isupper()}


@cache
def our_labels() -> frozenset[int]:
    places = answers(labelled(HELD_BACK))
    return frozenset(number for number in choices() if places[number])


def _clean_labels(numbers: Any) -> tuple[int, ...]:
    return tuple(sorted({int(within(number, 0, 99_999)) for number in numbers[:99]}))


class Labelling(Lab):
    needs = finder.NEEDS
    code = ("ml.metrics.confusion",)

    labels = Data[tuple[int, ...]](N_("Your labels"), (), _clean_labels)
    compared = Data(N_("Compared"), False, bool)

    @property
    def yours(self) -> frozenset[int]:
        return frozenset(self.labels) & frozenset(choices())

    def _differences(self) -> list[int]:
        return [number for number in choices() if number in self.yours ^ our_labels()]

    def _model_against(self, labels: frozenset[int]) -> Confusion:
        numbers = list(choices())
        marked = finder.read(HELD_BACK).chances[numbers] > THRESHOLD
        return confusion(marked, np.array([number in labels for number in numbers]))

    def stage(self) -> Child:
        speech = labelled(HELD_BACK)
        first = starts(speech)

        def pieces(sentence: int) -> Iterator[Child]:
            words, gaps, _places = speech[sentence]
            for number, (word, gap) in enumerate(zip(words, gaps, strict=False), first[sentence]):
                yield gap
                chosen = number in self.yours
                yield (
                    button(word, "label", pressed=chosen, word=number)
                    if number in choices()
                    else word
                )
            yield gaps[-1]

        text = el(
            "div", (el("p", pieces(sentence)) for sentence in SENTENCES), cls="marked-text to-label"
        )
        compare = button(_("Compare with our labels"), "compare", enabled=not self.compared)
        return text, buttons(compare)

    def side(self) -> Child:
        if not self.compared:
            return None

        def note(number: int, word: str) -> Child:
            votes = _(_VOTES[number in self.yours, number in our_labels()])
            return el("li", el("strong", word), " ", votes, " ", _(CALLS.get(word, "")))

        hard = (
            note(number, word)
            for number, word in choices().items()
            if word in CALLS or number in self._differences()
        )
        yours, ours = (score_text(self._model_against(k).f1) for k in (self.yours, our_labels()))
        scores = (_("Model’s F1, by your labels"), yours, "yours"), (_("By ours"), ours, "model")
        return readouts(*scores), el("ul", hard, cls="close-calls")

    def tables(self) -> Child:
        rows = (
            (word, _("place") if number in our_labels() else _("not a place"), _(CALLS[word]))
            for number, word in choices().items()
            if word in CALLS
        )
        return table(_("The close calls"), [_("Word"), _("Our label"), _("Why it is hard")], rows)

    def _difference_words(self) -> str:
        if not self._differences():
            return _("Your labels match ours, close calls and all.")
        return ngettext(
            "Your labels differ from ours on {count} word.",
            "Your labels differ from ours on {count} words.",
            len(self._differences()),
        )

    def describe(self) -> Words:
        if self.compared:
            scores = score_words(self._model_against(self.yours))
            return Words(
                self._difference_words(), f"{_('Now your labels judge the model.')} {scores}"
            )
        so_far = ngettext(
            "You have labelled {count} word.", "You have labelled {count} words.", len(self.yours)
        )
        how = _(
            "Press each boxed word that you think is part of a place name. Press it again to undo. "
            "When you are done, compare your labels with ours."
        )
        return Words(so_far, how)

    @action
    def label(self, word: int) -> None:
        self.update(labels=sorted(self.yours ^ {word}))
        if self.compared:
            self.report()

    @action
    def compare(self) -> None:
        self.update(compared=True)
        self.report()

    @outcome
    def agreement(self) -> Outcome | None:
        if not self.compared:
            return None
        return Outcome("differ" if self._differences() else "match", self._difference_words())


LAB = Labelling
