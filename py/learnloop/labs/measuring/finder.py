"""The place finder that these labs share: what it trains on, and how."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from learnloop.data import assets
from learnloop.data.places import Sentence, answers, labelled
from learnloop.data.word_clues import ClueBook, examples_from
from learnloop.kit.trainer import Setup
from learnloop.ml.arrays import Array
from learnloop.ml.batches import epoch
from learnloop.ml.chance import Chance
from learnloop.ml.clues import Clues
from learnloop.ml.loop import Examples
from learnloop.ml.losses import log_loss, squash
from learnloop.ml.metrics import Confusion, confusion
from learnloop.ml.optimizers import Adam

TRAINING = ("speech-1961.txt", "speech-1962.txt")
HELD_BACK = "speech-1963.txt"
CLUES = "speech-clues.bin"  # finding them in a browser would slow the page's start
NEEDS = (*TRAINING, HELD_BACK, CLUES)
ROUNDS, STEP_SIZE, BATCH_SIZE = 10, 0.05, 512
THRESHOLD = 0.5


class Reading(NamedTuple):
    """A text, and the model's chance that each of its words is a place."""

    sentences: Sequence[Sentence]
    chances: Array  # (words,)

    def table(self, threshold: float = THRESHOLD) -> Confusion:
        return confusion(self.chances > threshold, answers(self.sentences))


class Speeches(NamedTuple):
    """The speeches, as the clue book of the training ones numbers them."""

    training: Examples
    held_back: Examples
    no_capital: int  # the numbers of two clues
    capital: int


def _sentences(texts: tuple[str, ...]) -> list[Sentence]:
    return [sentence for name in texts for sentence in labelled(name)]


@cache
def clue_book(texts: tuple[str, ...]) -> ClueBook:
    return ClueBook(_sentences(texts))


def pack_clues() -> bytes:
    book = clue_book(TRAINING)
    shapes = [book.number(("shape", shape)) for shape in ("small", "big")]
    held_back = book.examples(labelled(HELD_BACK))
    return assets.pack_rows([book.training.inputs, held_back.inputs, shapes])


@cache
def speeches() -> Speeches:
    training, held_back, shapes = assets.read_rows(CLUES)
    return Speeches(
        examples_from(training, _sentences(TRAINING)),
        examples_from(held_back, labelled(HELD_BACK)),
        *shapes.tolist(),
    )


@cache
def examples(text: str, trained_on: tuple[str, ...] = TRAINING) -> Examples:
    if (text, trained_on) == (HELD_BACK, TRAINING):
        return speeches().held_back
    return clue_book(trained_on).examples(labelled(text))


def untrained(training: Examples, seed: int, step_size: float = STEP_SIZE) -> Setup:
    """A round is one epoch. The seed decides how the words are dealt into batches."""
    parts = Clues(int(training.inputs.max()) + 1), log_loss, Adam(step_size), training
    return Setup(*parts, None, lambda round: epoch(training, BATCH_SIZE, Chance(seed, round)))


@cache
def trained(texts: tuple[str, ...], seed: int) -> Setup:
    setup = untrained((speeches() if texts == TRAINING else clue_book(texts)).training, seed)
    for round in range(1, ROUNDS + 1):
        list(setup.nudges(round))
    return setup


@cache
def read(text: str, trained_on: tuple[str, ...] = TRAINING, seed: int = 0) -> Reading:
    """What the fully trained finder makes of a text."""
    scores = trained(trained_on, seed).model.guess(examples(text, trained_on).inputs)
    return Reading(labelled(text), squash(scores))
