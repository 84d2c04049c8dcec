"""Batches: a few examples at a time.

A slope from a small batch is only roughly right, but it is quick to find.
One pass through all the examples is an epoch.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from learnloop.ml.chance import Chance
from learnloop.ml.loop import Examples


def epoch(examples: Examples, batch_size: int, chance: Chance) -> Iterator[Examples]:
    """Every example once, shuffled and dealt into batches. The last may be smaller."""
    count = len(examples.answers)
    inputs, answers = examples.take(chance.order(count))
    for start in range(0, count, batch_size):
        yield Examples(inputs[start : start + batch_size], answers[start : start + batch_size])


def drawn(examples: Examples, batch_size: int, batches: int, chance: Chance) -> Iterator[Examples]:
    """Batches picked at random, for when a whole epoch would take too long to wait for."""
    for rows in chance.below(len(examples.answers), batches, batch_size):
        yield examples.take(rows)


def joined(parts: Iterable[Examples]) -> Examples:
    """Several sets of examples as one."""
    return Examples(*map(np.concatenate, zip(*parts, strict=True)))
