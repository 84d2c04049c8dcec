"""How a column becomes numbers for a model. All of it is learned from the training rows."""

from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from learnloop.describe.numbers import plain
from learnloop.describe.words import _, ngettext
from learnloop.labs.table.dates import written
from learnloop.labs.table.table import Column, short
from learnloop.ml.arrays import Array


@dataclass(frozen=True)
class Scaled:
    """A number, as its distance from the average, counted in spreads."""

    column: Column
    average: float
    spread: float  # the standard deviation
    gaps: bool  # whether a second input says that the cell was a gap

    @classmethod
    def fit(cls, column: Column, training: Array) -> "Scaled | None":
        values = column.values[training]
        known = values[~np.isnan(values)]
        if len(known) < 2 or known.min() == known.max():
            return None
        return cls(column, float(known.mean()), float(known.std()) or 1, len(known) < len(values))

    @property
    def width(self) -> int:
        return 1 + self.gaps

    def encode(self, rows: Array) -> Array:
        """(rows, width)"""
        values = self.column.values[rows]
        gap = np.isnan(values)
        scaled = np.where(gap, 0, (values - self.average) / self.spread)
        return np.stack([scaled, gap][: self.width], axis=1)

    def first_name(self) -> str:
        return short(self.column.name)

    def explain(self) -> str:
        average, spread = self.column.say(self.average, 3), self.column.say(self.spread, 3)
        said = _(
            "Take away the average, {average}. Divide by the spread, {spread}.",
            average=average,
            spread=spread,
        )
        if self.column.dates:
            said = _(
                "Count the days since the average, {average}. Divide by the spread, {spread}.",
                average=average,
                spread=plain(self.spread, 3),
            )
        if self.gaps:
            return f"{said} {_('A gap gets the average, and a flag to say so.')}"
        if np.isnan(self.column.values).any():
            return f"{said} {_('A gap gets the average.')}"
        return said

    def export(self) -> dict[str, Any]:
        return spelling(self.column) | {
            "average": self.average,
            "spread": self.spread,
            "gaps": self.gaps,
        }


@dataclass(frozen=True)
class Flags:
    """A category, as a row of flags: 1 for its own, and 0 for the rest."""

    column: Column
    kept: tuple[float, ...]  # the values that have a flag, the commonest first
    covered: float  # their share of the training rows
    different: int

    @classmethod
    def fit(cls, column: Column, training: Array, most: int) -> "Flags | None":
        values, counts = commonest(column.values[training])
        if len(values) < 2:
            return None
        kept = min(most, int((counts > 1).sum()) or 2)  # one example is too few to learn from
        covered = counts[:kept].sum() / len(training)
        return cls(column, tuple(values[:kept].tolist()), float(covered), len(values))

    @property
    def width(self) -> int:
        return len(self.kept)

    def encode(self, rows: Array) -> Array:
        values, kept = self.column.values[rows, None], np.array(self.kept)
        return np.asarray((values == kept) | (np.isnan(values) & np.isnan(kept)))

    def first_name(self) -> str:
        return f"{short(self.column.name)}: {self.column.say(self.kept[0])}"

    def explain(self) -> str:
        names = ", ".join(map(self.column.say, self.kept[:4])) + ", …" * (self.width > 4)
        said = ngettext(
            "{count} flag, which is 1 or 0: {names}.",
            "{count} flags, each 1 or 0: {names}.",
            self.width,
            names=names,
        )
        return said if self.covered == 1 else f"{said} {_('A rarer one gets all 0s.')}"

    def export(self) -> dict[str, Any]:
        return spelling(self.column) | {"categories": [label(self.column, v) for v in self.kept]}


Input: TypeAlias = Scaled | Flags


def commonest(values: Array) -> tuple[Array, Array]:
    """Each different value and its count. Ties go in order of appearance, however it is spelt."""
    found, first, counts = np.unique(values, return_index=True, return_counts=True)
    order = np.lexsort((first, -counts))
    return found[order], counts[order]


def label(column: Column, value: float) -> str | float | None:
    """A category as the exported script knows it."""
    if np.isnan(value):
        return None
    if column.dates:
        return written(value)
    return value if column.labels is None else column.labels[int(value)]


def spelling(column: Column) -> dict[str, Any]:
    if column.dates:
        return {"name": column.name, "dates": column.dates}
    numbers = {"decimal_mark": column.mark, "unit": column.unit} if column.labels is None else {}
    return {"name": column.name, **numbers}
