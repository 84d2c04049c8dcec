"""The tokens that a model knows, and examples made from plain text.

A tokenizer can spell anything, but a small text uses only some of its tokens. Our models keep
just those, numbered afresh from 0, so that no time goes on tokens that never come up.

Text needs no labels. Each token is the right answer for the tokens that come before it.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from learnloop.ml.arrays import Array
from learnloop.ml.loop import Examples
from learnloop.ml.pieces import label
from learnloop.ml.tokenizer import Tokenizer, words

END = 0  # The end of a line. It also fills the places before a line's first word.


class Reading(NamedTuple):
    """A prompt as the model gets it."""

    tokens: list[int]
    unknown: list[str]  # words left out, because the model has no tokens for them


class Vocabulary:
    """Those of the tokenizer's tokens that a text has used."""

    def __init__(self, tokenizer: Tokenizer, used: Iterable[int]) -> None:
        self.tokenizer = tokenizer
        others = sorted(set(used) - {ord("\n")})
        self.kept = [ord("\n"), *others]  # the tokenizer's number for each of our tokens
        self.labels = [label(tokenizer, token) for token in self.kept]
        self._numbers = {token: number for number, token in enumerate(self.kept)}

    def __len__(self) -> int:
        return len(self.kept)

    def encode(self, text: str) -> list[int]:
        """Text that is known to fit the vocabulary. Use `read` for anything else."""
        return [self._numbers[token] for token in self.tokenizer.encode(text)]

    def decode(self, tokens: Iterable[int]) -> str:
        return self.tokenizer.decode(self.kept[token] for token in tokens)

    def read(self, prompt: str) -> Reading:
        """Whatever a person typed, as one line.

        A word that is known only with another capital or space is read in that form.
        """
        in_order = words(" ".join(prompt.split()))
        known = {word: self._nearest(word) for word in dict.fromkeys(in_order)}
        tokens = [token for word in in_order for token in known[word]]
        return Reading(tokens, [word.strip() for word, found in known.items() if not found])

    def examples(self, lines: Sequence[str], context: int) -> Examples:
        """One example for each token of each line, and one for the line's end."""
        tokens = self.encode("".join(f"{line}\n" for line in lines))
        return examples_of(np.array(tokens, dtype=np.intp), context)

    def _nearest(self, word: str) -> list[int]:
        """The tokens of the first known form of the word, or none."""
        bare = word.strip()
        spaces = (" ", "") if word != bare else ("", " ")
        for space in spaces:
            for form in (bare, bare.lower(), bare.capitalize()):
                tokens = self.tokenizer.encode(space + form)
                if all(token in self._numbers for token in tokens):
                    return [self._numbers[token] for token in tokens]
        return []


def examples_of(tokens: Array, context: int) -> Examples:
    """Each token, as the answer for those before it in its line. Each line must have its END."""
    inputs = np.empty((len(tokens), context), dtype=np.int16)  # (examples, context)
    earlier = np.roll(tokens, 1).astype(np.int16)
    inside = earlier != END  # whether a token has another before it in its line
    for back in range(1, context + 1):
        inputs[:, -back] = earlier
        earlier = np.roll(earlier, 1) * inside  # END is 0
    return Examples(inputs, tokens)


def window(tokens: Sequence[int], context: int) -> Array:
    """The last few tokens, as one example's inputs. A model sees nothing earlier than these."""
    return np.array([[*[END] * context, *tokens[-context:]][-context:]])  # (1, context)
