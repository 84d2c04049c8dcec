"""What is really true of a run, found by trying each piece of advice.

It shares no rule with `describe.diagnosis`, and uses what a diagnosis cannot: the future, other
step sizes, and a large fresh sample. docs/diagnosis.md gives the definitions in words.
"""

import math
from copy import deepcopy
from typing import NamedTuple

import numpy as np

from learnloop.describe.diagnosis import Diagnosis, advice
from support.runs import case

_LOOKS = 6  # measurements that are averaged for the loss at the end of a trial


class Trials(NamedTuple):
    """Training losses, and then two on the fresh sample."""

    start: float
    now: float
    going_on: float  # for as long again
    smaller: float  # the same, with the better of a third and a tenth of the step size
    bigger: float  # the same, with the best of 3, 10 and 100 times the step size
    again: float  # from the start, for as long in all, with a tenth or a hundredth
    fresh_now: float
    fresh_best: float  # the least at an earlier round that had a higher training loss

    @property
    def matters(self):
        """The least change of loss that counts."""
        return 0.05 * self.now + 0.005 * self.start


def _train(case, setup, first, last, looks):
    """Train through these rounds, stopping at each one in `looks` to yield its training loss."""
    for round in range(first + 1, last + 1):
        for _ in setup.nudges(round):
            pass
        if round in looks:
            loss = setup.loss_on(case.trained_on or setup.training)
            yield loss if loss < 1e30 else math.inf


def _last_few(first, last):
    """A few rounds in the last tenth, odd and even."""
    return set(np.linspace(last - max((last - first) // 10, 1), last, _LOOKS).round().astype(int))


@np.errstate(all="ignore")
def trials(case):
    changed, early_step = case.earlier or (0, case.step_size)
    setup, end = case.prepare(early_step), case.rounds
    start = setup.loss_on(case.trained_on or setup.training)
    lately = _last_few(changed, end)
    looks = sorted(lately | set(np.geomspace(1, end, 16).round().astype(int)))
    seen = []
    for first, last, step in (0, changed, early_step), (changed, end, case.step_size):
        setup.optimizer.step_size = step
        losses = _train(case, setup, first, last, looks)
        seen += [(loss, setup.loss_on(case.fresh)) for loss in losses]
    now, fresh_now = np.mean([s for r, s in zip(looks, seen, strict=True) if r in lately], axis=0)
    fresh_best = min((fresh for loss, fresh in seen if loss > now), default=fresh_now)
    stop = end + max(end - changed, 10)

    def trial(times, first=end):
        other = case.prepare(case.step_size * times)
        if first:
            other.model.weights[:] = setup.model.weights
            other.optimizer.memory = deepcopy(setup.optimizer.memory)
        return np.mean(list(_train(case, other, first, stop, _last_few(end, stop))))

    smaller, bigger = min(trial(1 / 3), trial(1 / 10)), min(map(trial, (3, 10, 100)))
    again = min(trial(1 / 10, first=0), trial(1 / 100, first=0))
    return Trials(start, now, trial(1), smaller, bigger, again, fresh_now, fresh_best)


def truth(t):
    if t.going_on == math.inf or min(t.now, t.going_on) > 3 * t.start:
        return Diagnosis.BLOWN_UP
    gain, best = t.now - t.going_on, min(t.going_on, t.smaller, t.bigger)
    if best - t.again > max(3 * t.matters, t.now - best):
        return Diagnosis.STUCK
    if t.going_on - t.smaller > 3 * t.matters:
        return Diagnosis.BOUNCING
    if t.fresh_now > 1.15 * t.fresh_best + 0.01 * t.start:
        return Diagnosis.OVERFITTING
    if t.now > 0.05 * t.start and t.now - t.bigger > max(2.5 * gain, gain + 2 * t.matters):
        return Diagnosis.CRAWLING
    if gain > t.matters:
        return Diagnosis.LEARNING
    return Diagnosis.SETTLED


@np.errstate(invalid="ignore")
def advice_holds(said, t):
    """Whether doing as this diagnosis says really turns out better."""
    return {
        Diagnosis.LEARNING: t.going_on < t.now,
        Diagnosis.CRAWLING: t.bigger < t.going_on,
        Diagnosis.BOUNCING: t.smaller < t.going_on,
        Diagnosis.BLOWN_UP: t.again < t.going_on,
        Diagnosis.STUCK: t.again < t.going_on,
        Diagnosis.OVERFITTING: t.fresh_best < t.fresh_now,
        Diagnosis.SETTLED: not t.now - t.going_on > t.matters,
    }[said]


class Judged(NamedTuple):
    kind: str
    truth: Diagnosis
    said: Diagnosis
    advice_held: bool
    hedged: bool  # whether its words owned up to a doubt


def judge(kind, seed):
    """What the page would say of one run, and what is true of it."""
    run = case(kind, seed)
    return compare(kind, run.trainer(), trials(run))


def compare(kind, trainer, tried):
    said = trainer.diagnosis()
    hedged = advice(said, trainer.history()) != advice(said)
    return Judged(kind, truth(tried), said, bool(advice_holds(said, tried)), hedged)
