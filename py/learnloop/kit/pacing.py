"""When Step and Play train, and when there is enough that is new to draw a frame."""

import time
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from learnloop.describe.words import _
from learnloop.kit.lab import Job

if TYPE_CHECKING:
    from learnloop.kit.training import TrainingLab

_SPEEDS = {"slow": 0.4, "normal": 1, "fast": 5, "turbo": 1e9}  # times a lab's own pace
_BETWEEN_FRAMES = {"fast": 0.008, "turbo": 0.016}  # seconds of training, at least
_QUIET_STEP = 0.25  # seconds that a Step may take before it brings a progress bar and Stop


class Pacing:
    """`advance` trains for as much of a round as there is time for, and says if it is whole."""

    def __init__(self, lab: "TrainingLab", advance: Callable[[], bool]) -> None:
        self._lab, self._advance = lab, advance
        self._owed = 0.0  # rounds that are due
        self._undrawn = 0.0  # seconds of training since the last frame of Play
        self._drawn = 0  # the round that it showed
        self._step: Job | None = None

    @property
    def stepping(self) -> bool:
        return self._step is not None and self._lab.job is self._step

    @property
    def hurried(self) -> bool:
        lab = self._lab
        heavy = lab.time_slice > lab.clock.patience or self._undrawn > 0
        return lab.playing and self._owed >= 1 and heavy

    def step(self) -> Job | None:
        """Train one more round. If there is not time for all that is due, a job for the rest."""
        if self.stepping:
            self._owed += 1
            return self._step

        def steps() -> Iterator[float]:
            while self._owed:
                if self._advance():
                    self._owed -= 1
                else:
                    yield self._lab.trainer.share_done

        self._owed, self._step = 1, Job(_("Training for one round"), steps(), quiet=_QUIET_STEP)
        return None if next(self._step.steps, None) is None else self._step

    def play(self) -> None:
        self._owed, self._drawn, self._undrawn = 1.0, self._lab.round, 0.0

    def wait(self, seconds: float) -> None:
        lab = self._lab
        pace = (lab.pace + lab.quickening * lab.round) * _SPEEDS[lab.speed]
        self._owed = min(self._owed + seconds * pace, 1 + pace / 10)

    def train(self) -> bool:
        """Train on the rounds of Play that are due. True if it is then time for a new frame."""
        lab = self._lab
        between_frames = max(lab.time_slice, _BETWEEN_FRAMES.get(lab.speed, 0))
        began = time.perf_counter() - self._undrawn
        while lab.playing and self._owed >= 1:
            whole = self._advance()
            self._undrawn = time.perf_counter() - began
            if not whole:
                return False
            self._owed -= 1
            lab.playing = not (lab.trainer.blown_up or lab.round >= lab.goal or lab.pauses_here())
            if self._undrawn > between_frames:
                break
        if lab.playing and lab.round == self._drawn:
            return False
        self._drawn, self._undrawn = lab.round, 0.0
        return True
