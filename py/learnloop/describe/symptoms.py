"""What can be measured about a run, for `diagnosis` to judge.

A loss curve alone can mislead: a model that leaps from side to side of a valley may show a smooth,
slow fall, just like one whose steps are too small. So a few symptoms try out other weights, near
the path that training took. Each costs one pass of guessing, and is worked out only if asked for.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from learnloop.describe.rounds import Record
from learnloop.ml.arrays import Array


def _mean_loss(records: Sequence[Record]) -> float:
    return sum(record.loss for record in records) / len(records)


@dataclass
class Symptoms:
    """Changes of loss are counted in units of `matters`."""

    records: Sequence[Record]  # since the last change of settings; in a long run, a sample
    start: float  # the training loss in round 0
    path: Mapping[int, Array]  # the weights in round 0, some later rounds, and the last two
    slope: Array | None  # at this round's first nudge
    inputs: Array  # of the training examples
    held_back: int  # how many examples
    try_out: Callable[[Array], tuple[float, Array]]  # the training loss and guesses of any weights

    def _round(self, share: float) -> float:
        first, last = self.records[0].round, self.records[-1].round
        return first + share * (last - first)

    def _since(self, share: float, at_least: int = 2) -> Sequence[Record]:
        begins = self._round(share)
        return self.records[-max(sum(r.round >= begins for r in self.records), at_least) :]

    def _level(self, share: float) -> float:
        """The loss that far through the run, with the noise averaged out."""
        rounds, losses = self._curve
        spots = self._round(share) - np.linspace(0, (rounds[-1] - rounds[0]) / 8, 12)
        return float(np.interp(spots if len(rounds) > 16 else spots[:1], rounds, losses).mean())

    @cached_property
    def _curve(self) -> Array:
        return np.array([(record.round, record.loss) for record in self.records]).T

    @cached_property
    def now(self) -> float:
        return _mean_loss(self._since(0.9))

    @cached_property
    def matters(self) -> float:
        """The least change worth a word. It never shrinks to nothing, even when the loss does."""
        return 0.05 * self.now + 0.005 * self.start + 1e-12

    @cached_property
    def outlook(self) -> float:
        """The fall to expect from as many rounds again, if the fall slows as it has so far."""
        half, three_quarters, last = (self._level(share) for share in (0.5, 0.75, 1))
        earlier, later = half - three_quarters, three_quarters - last
        if self.jitter > 0.1 or earlier <= 0 or later <= 0:
            return 0.5 * min(half - last, self.now) / self.matters
        slowing = min(later / earlier, 1)
        return later * sum(slowing**quarter for quarter in range(1, 5)) / self.matters

    @cached_property
    def jitter(self) -> float:
        """How much the loss has lately risen in an average round."""
        first, *_between, last = self._since(0.75, 4)
        return (last.climb - first.climb) / (last.round - first.round) / self.matters

    @cached_property
    def soaring(self) -> bool:
        """Whether the loss has risen in every recent round, and ever faster."""
        rounds, losses = self._curve[:, -len(self._since(0.75, 4)) :]
        rises = np.diff(losses) / np.diff(rounds)
        return bool(rises[0] > 0 and (np.diff(rises) > 0).all())

    @cached_property
    def opening(self) -> float:
        """The share of the loss that went in each of the first rounds."""
        first, second = self.records[:2]
        return (1 - second.loss / (first.loss + 1e-12)) / (second.round - first.round)

    @cached_property
    def relapse(self) -> float:
        """How far the held-back loss stands above its best, as a share of that best."""
        kept = [record for record in self.records if record.held_loss is not None]
        if len(kept) < 4:
            return 0.0
        held = np.array([record.held_loss for record in kept])
        width = max(len(kept) // 20, 1)
        smooth = np.convolve(held, np.ones(width) / width, "valid")
        best = int(smooth.argmin())
        then = _mean_loss(kept[best : best + width])
        losses = self._curve[1, -len(kept) :]
        # A spike explains a worse held-back loss, unless training has since gone far below it.
        spiked = losses[best:].max() > 2 * then + self.matters and then < 3 * self.now
        if then <= self.now or spiked or losses.max() > 1.25 * self.start:
            return 0.0  # It has got worse on its training examples too, or was thrown off course.
        lately = min(smooth[-1], held[-2:].min())
        return float((lately - smooth[best]) / (smooth[best] + 0.07 * self.start + 1e-12))

    @cached_property
    def gap(self) -> float:
        """How far the held-back loss stands above the training loss, as a share of that."""
        held = min(record.held_loss or 0 for record in self.records[-2:])
        return (held - self.now) / (self.now + 0.01 * self.start + 1e-12)

    # From the weights.

    def _weights(self, share: float) -> Array:
        wanted = self._round(share)
        before = max(round for round in self.path if round <= wanted)
        after = min(round for round in self.path if round >= wanted)
        part = (wanted - before) / max(after - before, 1)
        return (1 - part) * self.path[before] + part * self.path[after]

    @cached_property
    def overshoot(self) -> float:
        """How much lower the loss is in the middle of the recent path than on it."""
        last = self.records[-1].round
        lately = [weights for round, weights in self.path.items() if round >= self._round(0.75)]
        between = (self.path[last] + self.path[last - 1]) / 2
        average = sum(lately, between) / (len(lately) + 1)
        falling = (np.diff(self._curve[1, -4:]) < 0).all()
        on_it = self.records[-1].loss if falling else self.now
        return (on_it - min(self.try_out(w)[0] for w in (between, average))) / self.matters

    @cached_property
    def ahead(self) -> float:
        """The fall in loss from going on in a straight line, for three times the run's length."""
        here = self._weights(1)
        # Only the latest heading counts. Earlier ones point into the wall of a narrow valley.
        there = here + 30 * (here - self._weights(0.9))
        return (self.records[-1].loss - self.try_out(there)[0]) / self.matters

    @cached_property
    def pace(self) -> float:
        """How far the weights went in the run's second half, against its first."""
        first, half, last = (self._weights(share) for share in (0, 0.5, 1))
        return float(np.linalg.norm(last - half) / (np.linalg.norm(half - first) + 1e-12))

    @cached_property
    def growing(self) -> bool:
        """Whether the weights are larger than they were a quarter of the way through."""
        then, now = (float(np.linalg.norm(self._weights(share))) for share in (0.25, 1))
        return now > 1.02 * then

    @cached_property
    def swelling(self) -> float:
        """How many times larger a network's weights are than at its random start."""
        first, last = (float(np.linalg.norm(w)) for w in (self.path[0], self._weights(1)))
        return last / first if first and len(self.path[0]) > 8 else 1.0

    @cached_property
    def dead(self) -> float:
        """The share of the weights that feel no slope at all."""
        return 0.0 if self.slope is None else float((self.slope == 0).mean())

    @cached_property
    def deaf(self) -> bool:
        """Whether it gives the same guess, whatever it is shown."""
        if len(self.inputs) < 5 or (self.inputs == self.inputs[0]).all():
            return False  # It is shown too little to tell.
        return float(self.try_out(self._weights(1))[1].std(axis=0).max()) < 1e-3
