"""What the place finder is told about a word: six clues, and nothing about the world."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from learnloop.data.places import Sentence, answers
from learnloop.ml.arrays import Array
from learnloop.ml.loop import Examples

UNSEEN = 0  # the number for every clue that training never met. Its weight stays at zero.
Clue: TypeAlias = tuple[object, ...]


class WordClues(NamedTuple):
    """Each clue starts with its kind. Most also hold whether the word has a capital."""

    word: Clue
    shape: Clue
    ending: Clue
    before: Clue
    after: Clue
    neighbours: Clue  # which of the two words beside it have capitals


def clues(sentence: Sentence) -> Iterator[WordClues]:
    words = ["", *(word.removesuffix("'s") for word in sentence.words), ""]
    small = [word.lower() for word in words]
    capital = [word[:1].isupper() for word in words]
    for at, word in enumerate(words[1:-1], 1):
        big = capital[at]
        shape = "small" if not big else "first" if at == 1 else "all" if word.isupper() else "big"
        yield WordClues(
            ("word", word),
            ("shape", shape),
            ("ending", big, word[-2:]),
            ("before", big, small[at - 1]),
            ("after", big, small[at + 1]),
            ("neighbours", big, at > 2 and capital[at - 1], capital[at + 1]),
        )


class ClueBook:
    """Gives a number to each clue in the training sentences, and to no other."""

    def __init__(self, training: Sequence[Sentence]) -> None:
        self._numbers: dict[Clue, int] = {(): UNSEEN}
        numbers = self._numbers
        found = [numbers.setdefault(clue, len(numbers)) for clue in _all_clues(training)]
        self.training = examples_from(found, training)

    def __len__(self) -> int:
        return len(self._numbers)

    def number(self, clue: Clue) -> int:
        return self._numbers.get(clue, UNSEEN)

    def examples(self, sentences: Sequence[Sentence]) -> Examples:
        """One example for each word: the numbers of its clues, and whether it is a place."""
        return examples_from(list(map(self.number, _all_clues(sentences))), sentences)


def _all_clues(sentences: Sequence[Sentence]) -> list[Clue]:
    return [clue for sentence in sentences for word in clues(sentence) for clue in word]


def examples_from(numbers: list[int] | Array, sentences: Sequence[Sentence]) -> Examples:
    """`numbers` are those of each word's clues, one word after another."""
    rows = np.array(numbers, dtype=np.intp).reshape(-1, len(WordClues._fields))
    return Examples(rows, answers(sentences))
