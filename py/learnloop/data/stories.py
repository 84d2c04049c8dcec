"""Made-up sentences in four voices, and the models that learn from them.

A program made the sentences by filling the gaps in 72 patterns. No sentence appears
twice, so each held-back sentence is new to the model, though its pattern is not.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from learnloop.data import assets
from learnloop.data.language import SetUp
from learnloop.data.patterns import read_patterns
from learnloop.ml.batches import joined
from learnloop.ml.chance import Chance
from learnloop.ml.loop import Examples
from learnloop.ml.next_token import Sizes
from learnloop.ml.tokenizer import Tokenizer, words
from learnloop.ml.vocabulary import END, Vocabulary, examples_of

PATTERNS = "voices.txt"
MERGES = "story-merges.json"
TOKENS = "story-tokens.bin"  # cutting the sentences up in a browser would slow a page's start
WEIGHTS = "story-weights.bin"
NEEDS = (PATTERNS, MERGES, TOKENS)  # Add WEIGHTS to load the trained model.

VOICES = ("storyteller", "cook", "pirate", "commentator")
_FILLINGS = 60  # of each pattern, before copies are dropped
_HOLD_BACK_EVERY = 8
_CONTEXT = 6


class Lines(NamedTuple):
    training: list[str]
    held_back: list[str]


@cache
def lines(voice: str | None = None) -> Lines:
    """One voice's sentences in a fixed, shuffled order, or every voice's, one after another."""
    if voice is None:
        every = [lines(each) for each in VOICES]
        return Lines(
            *([line for part in parts for line in part] for parts in zip(*every, strict=True))
        )
    patterns, chance = read_patterns(PATTERNS), Chance(VOICES.index(voice))
    filled = (patterns.fill(pattern, _FILLINGS, chance) for pattern in patterns.voices[voice])
    different = list(dict.fromkeys(line for fillings in filled for line in fillings))
    shuffled = [different[place] for place in chance.order(len(different)).tolist()]
    held_back = len(shuffled) // _HOLD_BACK_EVERY
    return Lines(shuffled[held_back:], shuffled[:held_back])


def training_text() -> str:
    """The text that the tokenizer's merges were learned from."""
    return "\n".join(lines().training)


@cache
def tokenizer() -> Tokenizer:
    return Tokenizer(assets.read_json(MERGES))


def pack_tokens() -> bytes:
    """The tokens that are used, then each voice's training text, then each one's held-back text."""
    vocabulary = Vocabulary(tokenizer(), tokenizer().encode(training_text()))
    texts = [part for parts in zip(*map(lines, VOICES), strict=True) for part in parts]
    tokens = (vocabulary.examples(text, _CONTEXT).answers for text in texts)
    return assets.pack_rows([vocabulary.kept, *tokens])


class _Cut(NamedTuple):
    vocabulary: Vocabulary
    training: dict[str, Examples]  # for each voice
    held_back: dict[str, Examples]


@cache
def _cut() -> _Cut:
    used, *texts = assets.read_rows(TOKENS)
    examples = (examples_of(tokens, _CONTEXT) for tokens in texts)
    training, held_back = ({voice: next(examples) for voice in VOICES} for _ in Lines._fields)
    return _Cut(Vocabulary(tokenizer(), used.tolist()), training, held_back)


@cache
def story_set_up() -> SetUp:
    """The main model: all four voices."""
    vocabulary, training, held_back = _cut()
    sizes = Sizes(len(vocabulary), _CONTEXT, embedding=16, hidden=64)
    whole = joined(training.values()), joined(held_back.values())
    return SetUp(vocabulary, *whole, sizes, step_size=0.02, nudges=1250)


def mix_set_up(shares: Mapping[str, float], keep: Callable[[str], bool] | None = None) -> SetUp:
    """A shorter run on a chosen mix of voices. `keep` is a filter that each sentence must pass.

    Each voice gives its share of the examples. A voice with a big share is gone through more
    often. If the filter leaves a voice nothing, the others fill its share.
    """
    whole = story_set_up()
    kept = {voice: _passing(voice, keep) for voice, share in shares.items() if share > 0}
    shares = {voice: shares[voice] for voice in kept if len(kept[voice].answers)}
    if not shares:
        raise ValueError("There is no text left to train on.")
    each_share = len(whole.training.answers) / sum(shares.values())
    parts = []
    for voice, share in shares.items():
        examples = kept[voice]
        parts.append(examples.take(np.arange(round(share * each_share)) % len(examples.answers)))
    return replace(whole, training=joined(parts), nudges=600)


def _passing(voice: str, keep: Callable[[str], bool] | None) -> Examples:
    examples = _cut().training[voice]
    if keep is None:
        return examples
    ends = examples.answers == END
    passed = np.array([keep(line) for line in lines(voice).training])
    return examples.take(passed[np.cumsum(ends) - ends])


def held_back_examples(voice: str) -> Examples:
    """For measuring the loss on one voice."""
    return _cut().held_back[voice]


def well_formed(sentence: str) -> bool:
    """Whether the whole sentence fits one of the patterns, to the last mark.

    This is strict: good English that mixes two patterns does not count.
    """
    return _any_pattern().fullmatch(sentence) is not None


def voice_of(sentence: str) -> str | None:
    """The voice with the most words of its own in the sentence, if there is just one."""
    used = words(sentence)
    counts = {voice: sum(word in own for word in used) for voice, own in _own_words().items()}
    leaders = [voice for voice in VOICES if counts[voice] == max(counts.values())]
    return leaders[0] if len(leaders) == 1 else None


@cache
def _any_pattern() -> re.Pattern[str]:
    patterns = read_patterns(PATTERNS)
    return re.compile("|".join(map(patterns.expression, patterns.voices.values())))


@cache
def _own_words() -> dict[str, set[str]]:
    """The words that each voice uses and no other does."""
    used = {voice: set(words("\n".join(lines(voice).training))) for voice in VOICES}
    return {
        voice: used[voice].difference(*(used[other] for other in VOICES if other != voice))
        for voice in VOICES
    }
