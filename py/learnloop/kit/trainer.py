"""Takes a run through its rounds, forwards or back, in bounded memory.

Going back means restoring an earlier snapshot and training forward again, which lands on the
very same numbers. As a run grows, its snapshots and records are kept further apart.
"""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from learnloop.describe.arithmetic import Worked
from learnloop.describe.diagnosis import Diagnosis, diagnose
from learnloop.describe.rounds import Record
from learnloop.describe.symptoms import Symptoms
from learnloop.kit.run import Change, Run
from learnloop.kit.settings import Values
from learnloop.kit.slices import finish
from learnloop.ml.arrays import Array
from learnloop.ml.loop import Examples, Loss, Model, Nudge, train
from learnloop.ml.optimizers import Descent, Memory

MOST_RECORDS = 300
MOST_SNAPSHOTS = 64
_SNAPSHOT_BYTES = 24_000_000  # for all of them together
_SMALL_MODEL = 8  # a model with no more weights than this keeps them in every record
_BLOWN_UP = 1e6  # times the starting loss


@dataclass
class Setup:
    """What the loop needs, with the model at its starting weights."""

    model: Model
    loss: Loss
    optimizer: Descent
    training: Examples  # the training loss is measured on these
    held_back: Examples | None = None
    # The batches of a given round, the same each time. Without this: one, of all the examples.
    batches: Callable[[int], Iterable[Examples]] | None = None

    def loss_on(self, examples: Examples) -> float:
        return self.loss(self.model.guess(examples.inputs), examples.answers)[0]

    def nudges(self, round: int) -> Iterator[Nudge]:
        """Train through this round, one nudge at a time."""
        batches = self.batches(round) if self.batches else [self.training]
        return train(self.model, self.loss, self.optimizer, batches)


class Snapshot(NamedTuple):
    record: Record
    weights: Array
    optimizer: type
    memory: Memory


def _copied(memory: Memory) -> Memory:
    return Memory(memory.nudges, copy(memory.slopes), copy(memory.squares))


@contextmanager
def _borrowing(model: Model, weights: Array) -> Iterator[None]:
    """Give the model other weights for a moment."""
    own = model.weights.copy()
    model.weights[:] = weights
    try:
        yield
    finally:
        model.weights[:] = own


class _Untried(Exception):
    """Carries the weights that a symptom wants to have tried out."""


class _Tried(dict[bytes, tuple[float, Array]]):
    def look_up(self, weights: Array) -> tuple[float, Array]:
        if (found := self.get(weights.tobytes())) is None:
            raise _Untried(weights)
        return found


class Trainer:
    """`prepare` makes the setup for some settings; `score` measures more than the two losses."""

    def __init__(
        self,
        run: Run,
        prepare: Callable[[Values], Setup],
        score: Callable[[Setup], dict[str, float]],
    ) -> None:
        self.run, self._prepare, self._score = run, prepare, score
        self.setup = prepare(run.settings)
        self.now = finish(self._measuring(0, None))
        self.before: Record | None = None
        self.blown_up = False  # the round after this one makes the numbers too big
        self._first_nudge: tuple[Setup, Snapshot, Nudge, Array] | None = None
        self._aside: tuple[Iterator[None], Array, Memory] | None = None
        self._pieces = self._pieces_done = 0
        self._records: dict[int, Record] = {}
        self._record_gap = self._snapshot_gap = 1
        self.here = self._snapshot()  # this round, before any change made at it
        self._snapshots = {0: self.here}
        affordable = _SNAPSHOT_BYTES // (3 * self.setup.model.weights.nbytes)
        self._most_snapshots = min(max(affordable, 4), MOST_SNAPSHOTS)
        self._index_changes()
        self._arrive()

    @property
    def round(self) -> int:
        return self.now.round

    def history(self) -> list[Record]:
        """The rounds up to this one. In a long run, an even sample of them."""
        last = self.round - 1
        earlier = [record for round, record in self._records.items() if round < last]
        return [*earlier, *([self.before] if self.before else []), self.now]

    def advance(self, allowed: Callable[[], bool] = lambda: True) -> bool:
        """Train for one round. If that blows up, stay on this one.

        If more work is not `allowed`, put the half-made round aside for the next call, show this
        round's weights meanwhile, and return False.
        """
        model, optimizer = self.setup.model, self.setup.optimizer
        if self._aside:
            steps, model.weights[:], optimizer.memory = self._aside
        else:
            steps, self._pieces_done = self._one_round(), 0
        self._aside = None
        with np.errstate(all="ignore"):
            while allowed():
                self._pieces_done += 1
                if next(steps, True):
                    self._pieces = self._pieces_done
                    return True
        self._aside = steps, model.weights.copy(), optimizer.memory
        self._put_back(self._start)
        return False

    @property
    def share_done(self) -> float:
        """Of the round that has been put aside, going by the length of the one before."""
        return self._pieces_done / max(self._pieces, self._pieces_done + 1)

    def _one_round(self) -> Iterator[None]:
        setup, start, coming = self.setup, self._start, self.round + 1
        nudges = setup.nudges(coming)
        first = next(nudges)
        first = first._replace(guesses=first.guesses.copy(), slope=first.slope.copy())
        after_first = setup.model.weights.copy()
        yield
        for _ in nudges:
            yield
        record = yield from self._measuring(coming, self.now)
        untrained = self._snapshots[0].record
        limit = _BLOWN_UP * max(untrained.loss, untrained.held_loss or 0, 1)
        sizes = record.loss, record.held_loss or 0, float(np.abs(setup.model.weights).max())
        if not all(size < limit for size in sizes):
            self._put_back(start)
            self.blown_up = True
            return
        self._first_nudge = setup, start, first, after_first
        self.before, self.now = self.now, record
        self.here = self._snapshot()
        if coming % self._snapshot_gap == 0:
            self._snapshots[coming] = self.here
        if len(self._snapshots) > self._most_snapshots:
            gap = self._snapshot_gap = 2 * self._snapshot_gap
            self._snapshots = {r: kept for r, kept in self._snapshots.items() if r % gap == 0}
        self._arrive()

    def rewind_towards(self, target: int) -> None:
        """Jump to the best place from which to `advance` to this round."""
        if target == self.round:
            return
        nearest = max(r for r in self._snapshots if r < max(target, 1))
        if target < self.round or nearest > self.round:
            self.here = self._snapshots[nearest]
            self.before = self._first_nudge = None
            self._arrive(rebuild=True)

    def change(self, change: Change) -> None:
        """Change a setting or a weight at this round, and forget the rounds after it."""
        self.run = self.run.changed(change)
        self._index_changes()
        self._records = {r: kept for r, kept in self._records.items() if r <= self.round}
        self._snapshots = {r: kept for r, kept in self._snapshots.items() if r <= self.round}
        self._arrive(rebuild=True)

    def take_up(self, snapshot: Snapshot, history: list[Record]) -> None:
        """Jump to a round that was trained on an earlier visit."""
        self.here = self._snapshots[snapshot.record.round] = snapshot
        self._records = {record.round: record for record in history}
        self.before = history[-2]
        self._arrive(rebuild=True)

    def diagnosis(self) -> Diagnosis:
        """How the run has gone since the learner last changed anything."""
        return finish(self.diagnosing())

    def diagnosing(self) -> Generator[None, None, Diagnosis]:
        """The same, with a pause after each pass of guessing that a symptom asks for."""
        if self.blown_up:
            return Diagnosis.BLOWN_UP
        start, slope = self.here, None  # All that is known of a round taken up from a visit.
        if self._first_nudge:
            _setup, start, nudge, _after = self._first_nudge
            slope = nudge.slope
        since = max((r for r in self.changed if r < self.round), default=0)
        records = [record for record in self.history() if record.round >= since]
        path = {r: kept.weights for r, kept in self._snapshots.items() if r < self.round}
        path |= {self.round - 1: start.weights, self.round: self.here.weights}
        held = len(self.setup.held_back.answers) if self.setup.held_back else 0
        first_loss = self.history()[0].loss
        if any(change.what != "step_size" for change in self.changed.get(since, ())):
            first_loss = max(first_loss, records[0].loss)  # That rise was the learner's own doing.
        inputs = self.setup.training.inputs
        tried = _Tried()
        symptoms = Symptoms(records, first_loss, path, slope, inputs, held, tried.look_up)
        while True:
            with np.errstate(all="ignore"):
                try:
                    return diagnose(symptoms)
                except _Untried as wanted:
                    (weights,) = wanted.args
                    tried[weights.tobytes()] = self._try_out(weights)
            yield

    def _try_out(self, weights: Array) -> tuple[float, Array]:
        model, (inputs, answers) = self.setup.model, self.setup.training
        with _borrowing(model, weights):
            guesses = model.guess(inputs)
        return self.setup.loss(guesses, answers)[0], guesses

    @contextmanager
    def first_nudge(self, watched: dict[int, str]) -> Iterator[Worked | None]:
        """This round's first nudge, with the weights put back for a moment to before it."""
        if self._first_nudge is None:
            yield None
            return
        setup, start, nudge, after = self._first_nudge
        with _borrowing(setup.model, start.weights):
            parts = setup.model, setup.loss, setup.optimizer
            yield Worked(*parts, start.memory, nudge, after, watched)

    def _arrive(self, rebuild: bool = False) -> None:
        """Apply whatever the learner changed at the round in `here`, and record the round."""
        self._start, round = self.here, self.here.record.round
        self.now, self.blown_up, self._aside = self.here.record, False, None
        if rebuild or round in self.changed:
            self.setup = self._prepare(self.run.at(round))
            self._put_back(self.here)
            weights = self.setup.model.weights
            for _, what, value in self.changed.get(round, ()):
                if isinstance(what, int) and what < len(weights):
                    weights[what] = value
            if any(change.what != "step_size" for change in self.changed.get(round, ())):
                with np.errstate(all="ignore"):
                    self.now = finish(self._measuring(round, None))._replace(climb=self.now.climb)
            self._start = self._snapshot()
        if round % self._record_gap == 0:
            self._records[round] = self.now
        if len(self._records) > MOST_RECORDS:
            gap = self._record_gap = 2 * self._record_gap
            self._records = {r: kept for r, kept in self._records.items() if r % gap == 0}

    def _index_changes(self) -> None:
        self.changed: dict[int, list[Change]] = {}
        for change in self.run.changes:
            self.changed.setdefault(change.round, []).append(change)

    def _measuring(self, round: int, before: Record | None) -> Generator[None, None, Record]:
        setup, weights = self.setup, self.setup.model.weights
        loss = setup.loss_on(setup.training)
        yield
        any_held = setup.held_back is not None and len(setup.held_back.answers)
        held = setup.loss_on(setup.held_back) if setup.held_back and any_held else None
        kept = weights.copy() if len(weights) <= _SMALL_MODEL else None
        climb = before.climb + max(loss - before.loss, 0) if before else 0.0
        return Record(round, loss, held, self._score(setup), kept, climb)

    def _snapshot(self) -> Snapshot:
        optimizer = self.setup.optimizer
        weights = self.setup.model.weights.copy()
        return Snapshot(self.now, weights, type(optimizer), _copied(optimizer.memory))

    def _put_back(self, snapshot: Snapshot) -> None:
        self.setup.model.weights[:] = snapshot.weights
        if type(self.setup.optimizer) is snapshot.optimizer:
            self.setup.optimizer.memory = _copied(snapshot.memory)
