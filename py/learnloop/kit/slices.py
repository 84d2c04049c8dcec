"""Working in slices, so that the next click is heard soon, however slow the computer is."""

import math
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar, cast

Value = TypeVar("Value")

_TRIFLE = 0.25  # of a slice: work that took less than this last time is never put off


def finish(steps: Generator[object, None, Value]) -> Value:
    """Do all of some work at once."""
    try:
        while True:
            next(steps)
    except StopIteration as finished:
        return cast(Value, finished.value)


class Clock:
    """Says when an action has worked for long enough. Outside a browser, it never has."""

    def __init__(self, patience: float = math.inf) -> None:
        self.patience = patience  # seconds in a slice
        self.behind: list[Slow[Any]] = []  # parts of the view last drawn that are not up to date
        self.drawing = False
        self.start()

    def start(self, *, owed: bool = False) -> None:
        """An action begins. A tick is `owed` one piece of work, or nothing would ever finish."""
        self._last = time.perf_counter()
        self._end = self._last + self.patience
        self._owed = owed

    def run_out(self) -> None:
        """Leave no time for more work in this action."""
        if self.patience < math.inf:
            self._end = 0

    def has_time(self) -> bool:
        """For another piece of work, if that takes as long as the last one did."""
        now = time.perf_counter()
        if now + (now - self._last) >= self._end:
            self._end = 0
        self._last = now
        return self._end > 0

    def allows_more(self) -> bool:
        """Whether to begin a piece of work: there is time for it, or it is owed."""
        owed, self._owed = self._owed, False
        return self.has_time() or owed

    def catch_up(self) -> bool:
        """Work on the parts that are behind. True if none is left."""
        self.behind = [part for part in self.behind if not part.work(self.allows_more)]
        return not self.behind

    @contextmanager
    def while_drawing(self) -> Iterator[None]:
        """Only a view may fall behind. Anything else that asks for a value waits for it."""
        self.behind, self.drawing = [], True
        try:
            yield
        finally:
            self.drawing = False


class Slow(Generic[Value]):
    """A part of a view that may take several frames to work out, such as a model's samples.

    `steps` yields between pieces of work and returns the value. `key` holds all it depends on.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._key: object = None
        self.value: Value | None = None  # the last one to be finished
        self._underway: tuple[object, Generator[object, None, Value]] | None = None
        self._spent, self._cost = 0.0, math.inf

    def fresh(self, key: object, steps: Generator[object, None, Value]) -> Value | None:
        """The value for this key, or None if there has not been time for it yet."""
        return self.value if self._reach(key, steps, self._clock.drawing) else None

    def latest(self, key: object, steps: Generator[object, None, Value]) -> Value:
        """The same, but until then the value before it."""
        self._reach(key, steps, self._clock.drawing and self.value is not None)
        return cast(Value, self.value)

    def _reach(self, key: object, steps: Generator[object, None, Value], may_wait: bool) -> bool:
        if self.value is not None and self._key == key:
            return True
        if not self._underway or self._underway[0] != key:
            self._underway, self._spent = (key, steps), 0.0
        clock = self._clock
        done = self.work(
            lambda: not may_wait or self._cost < _TRIFLE * clock.patience or clock.allows_more()
        )
        if not done and self not in clock.behind:
            clock.behind.append(self)
        return done

    def work(self, allowed: Callable[[], bool]) -> bool:
        """True when the value that was last asked for is finished."""
        while self._underway and allowed():
            (key, steps), self._underway, began = self._underway, None, time.perf_counter()
            try:
                next(steps)
                self._underway = key, steps
            except StopIteration as finished:
                self._key, self.value, self._cost = key, finished.value, 0
            self._spent += time.perf_counter() - began
            self._cost = max(self._cost, self._spent)
        return not self._underway
