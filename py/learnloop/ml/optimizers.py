"""Ways to nudge the weights.

The slope points uphill, towards more loss, so every rule here moves the other way.
The step size, also called the learning rate, says how far. People choose it.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from learnloop.ml.arrays import Array


@dataclass
class Memory:
    """What an optimizer remembers of earlier nudges. Each sum has one number for each weight."""

    nudges: int = 0
    slopes: Any = 0.0  # a fading sum of the slopes so far
    squares: Any = 0.0  # a fading sum of their squares


class Descent:
    """Plain gradient descent: step straight downhill, further where it is steeper."""

    def __init__(self, step_size: float) -> None:
        self.step_size = step_size
        self.memory = Memory()

    def nudge(self, weights: Array, slope: Array) -> None:
        weights -= self.step_size * slope

    def share(self, nudges_done: int) -> float:
        """How much of the step size the next nudge uses."""
        return 1.0


class Momentum(Descent):
    """Like a rolling ball: keep most of the speed from earlier nudges."""

    KEEP = 0.9

    def nudge(self, weights: Array, slope: Array) -> None:
        self.memory.slopes *= self.KEEP
        self.memory.slopes += slope
        weights -= self.step_size * self.memory.slopes


class Adam(Descent):
    """Momentum, with each weight's step divided by the usual size of its slope.

    So every weight moves at about the same pace, on steep ground or flat.
    """

    KEEP = 0.9
    KEEP_SQUARES = 0.999
    TINY = 1e-8  # so that we never divide by zero

    def nudge(self, weights: Array, slope: Array) -> None:
        memory = self.memory
        step_size = self.step_size * self.share(memory.nudges)
        memory.nudges += 1
        memory.slopes *= self.KEEP
        memory.slopes += slope
        memory.squares *= self.KEEP_SQUARES
        memory.squares += slope * slope
        held, held_squares = self.held(memory.nudges)
        root = math.sqrt(held_squares)
        usual = np.sqrt(memory.squares) + self.TINY * root
        weights -= (step_size * root / held) * memory.slopes / usual
        if memory.nudges % 100 == 0:
            # Sums that have faded to almost nothing make a processor many times slower.
            memory.slopes *= np.abs(memory.slopes) > 1e-25
            memory.squares *= memory.squares > 1e-35

    def held(self, nudges: int) -> tuple[float, float]:
        """How much each fading sum holds by now. Divide it by this to get an average."""
        slopes = (1 - self.KEEP**nudges) / (1 - self.KEEP)
        squares = (1 - self.KEEP_SQUARES**nudges) / (1 - self.KEEP_SQUARES)
        return slopes, squares


class SettlingAdam(Adam):
    """Full steps for half of a planned run. Then they shrink, so that the weights can settle."""

    LAST_SHARE = 0.05

    def __init__(self, step_size: float, planned_nudges: int) -> None:
        super().__init__(step_size)
        self.planned_nudges = planned_nudges

    def share(self, nudges_done: int) -> float:
        return min(1, max(self.LAST_SHARE, 2 * (1 - nudges_done / self.planned_nudges)))
