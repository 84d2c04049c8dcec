"""Random numbers that can be drawn again.

The same seed gives the same draws on every computer, so a run can be replayed exactly.
They come from Python's own generator: NumPy's may change its draws between versions,
which would change the runs in saved links, and it would slow every page's start.
"""

import math
import random

import numpy as np

from learnloop.ml.arrays import Array


class Chance:
    """A stream of random numbers. Give several seeds to get a separate stream for each use."""

    def __init__(self, *seeds: int) -> None:
        self._source = random.Random(sum((int(s) + 1) << 40 * i for i, s in enumerate(seeds)))

    def uniform(self, *shape: int) -> Array:
        """Numbers spread evenly between 0 and 1, never quite either."""
        whole = np.frombuffer(self._source.randbytes(4 * math.prod(shape)), dtype="<u4")
        return np.asarray((whole.reshape(shape) + 0.5) / 2**32)

    def between(self, low: float, high: float, *shape: int) -> Array:
        """Numbers spread evenly between `low` and `high`."""
        return low + (high - low) * self.uniform(*shape)

    def normal(self, *shape: int) -> Array:
        """Numbers in a bell curve around 0, typically 1 away from it (Box and Muller's way)."""
        distance = np.sqrt(-2 * np.log(self.uniform(*shape)))
        draws: Array = distance * np.cos(2 * np.pi * self.uniform(*shape))
        return draws

    def below(self, limit: int, *shape: int) -> Array:
        """Whole numbers from 0 up to, but not including, `limit`."""
        return (self.uniform(*shape) * limit).astype(np.intp)

    def order(self, count: int) -> Array:
        """The numbers 0 to count - 1, shuffled."""
        return np.argsort(self.uniform(count), kind="stable")

    def pick(self, few: int, count: int) -> Array:
        """The first few of `order(count)`, without the work of shuffling the rest."""
        draws, last = self.uniform(count), min(few, count) - 1
        lowest = np.flatnonzero(draws <= np.partition(draws, last)[last])
        return lowest[np.argsort(draws[lowest], kind="stable")][:few]
