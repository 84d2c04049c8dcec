"""When a lab that trains a language model writes new samples."""

from collections.abc import Generator
from typing import Generic, TypeVar

from learnloop.kit.slices import Slow
from learnloop.kit.training import TrainingLab

Line = TypeVar("Line")

_STAY = 20  # rounds for which samples stay up during Play, so that they can be read
_FIRST_STAY = 5  # for those of round 0, which are noise


class Samples(Generic[Line]):
    """The lines on show. They are written again for each new round, but less often in Play."""

    def __init__(self, lab: TrainingLab) -> None:
        self._lab = lab
        self._written = Slow[tuple[int, list[Line]]](lab.clock)
        self._recipe: object = None  # of those on show
        self._held_at: object = None

    @property
    def lines(self) -> list[Line]:
        return self._written.value[1] if self._written.value else []

    def hold(self) -> None:
        """Keep those on show for as long as the lab stays at this round."""
        self._held_at = self._lab.now

    def on_show(
        self, asked: object, writing: Generator[None, None, list[Line]]
    ) -> tuple[int, list[Line]]:
        """Their round, and the lines. `asked` is all that they depend on, beside the weights."""
        lab, shown = self._lab, self._written.value
        recipe = lab.trainer, asked
        stay = _STAY if shown and shown[0] else _FIRST_STAY
        recent = shown and lab.busy and 0 <= lab.round - shown[0] < stay
        if shown and recipe == self._recipe and (recent or self._held_at is lab.now):
            return shown

        def steps() -> Generator[None, None, tuple[int, list[Line]]]:
            lines = yield from writing
            self._recipe = recipe
            return lab.round, lines

        return self._written.latest((recipe, lab.now), steps())
