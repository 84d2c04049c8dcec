"""From a table and a column to predict, to three sets of examples."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeAlias

import numpy as np

from learnloop.describe.numbers import Refusal, number
from learnloop.describe.words import _, ngettext
from learnloop.labs.table.cells import key
from learnloop.labs.table.inputs import Flags, Input, Scaled, commonest
from learnloop.labs.table.suspects import gives_away, is_id
from learnloop.labs.table.table import FEWEST_ROWS, Column, Table, short
from learnloop.ml.arrays import Array
from learnloop.ml.chance import Chance
from learnloop.ml.loop import Examples

REGRESSION, CLASSIFICATION = "regression", "classification"
MOST_ANSWERS = 100
MOST_FLAGS = 60  # for one column
MOST_HELD = 2000  # rows in the development set, and in the test set
_MOST_NUMBERS = 8_000_000  # inputs times rows: 64 MB
_MOST_INPUTS = 600

# The learner's word on some columns, by name: "use", "skip" or "categories".
Uses: TypeAlias = tuple[tuple[str, str], ...]


class Caution(NamedTuple):
    column: str
    text: str
    used: bool


@dataclass(eq=False)
class Plan:
    table: Table
    target: Column
    inputs: list[Input]
    unused: dict[str, str]  # why, by name
    cautions: list[Caution]
    left_out: list[tuple[int, str]]
    training: Array  # places of rows in the table
    development: Array
    test: Array
    classes: Array | None  # the answers to choose among, the commonest in training first
    scale: Scaled | None  # or else how an amount is scaled

    @property
    def task(self) -> str:
        return REGRESSION if self.classes is None else CLASSIFICATION

    @property
    def rows_used(self) -> int:
        return len(self.training) + len(self.development) + len(self.test)

    def examples(self, rows: Array) -> Examples:
        inputs = np.concatenate([each.encode(rows) for each in self.inputs], axis=1, dtype=float)
        if self.scale:
            return Examples(inputs, self.scale.encode(rows)[:, 0])
        return Examples(inputs, (self.target.values[rows, None] == self.classes).argmax(axis=1))

    @cached_property
    def training_examples(self) -> Examples:
        return self.examples(self.training)

    @cached_property
    def development_examples(self) -> Examples:
        return self.examples(self.development)


def can_choose(column: Column) -> bool:
    """Whether it has few enough different values to be taken as categories."""
    known = int((~np.isnan(column.values)).sum())
    return len(column.distinct) <= min(MOST_ANSWERS, max(known / 2, 2))


def suggested_task(column: Column) -> str:
    """Numbers are amounts, unless they look like codes: two values, or 0, 1, 2 and so on."""
    values = column.distinct
    codes = 2 < len(values) <= 10 and values[0] in (0, 1) and (np.diff(values) == 1).all()
    few = len(values) <= 2 or (codes and len(column.values) >= 5 * len(values) and not column.unit)
    return CLASSIFICATION if column.labels is not None or column.dates or few else REGRESSION


def suggested_target(table: Table) -> Column:
    """The last column that could be predicted."""
    for column in reversed(table.columns):
        full = (~np.isnan(column.values)).sum() > len(table.rows) / 2 and len(column.distinct) > 1
        if (
            full
            and not (is_id(column) or column.dates)
            and (column.labels is None or can_choose(column))
        ):
            return column
    return table.columns[-1]


@lru_cache(maxsize=1)
def make_plan(table: Table, name: str, task: str = "", uses: Uses = ()) -> Plan:
    target = table.column(name) if name else suggested_target(table)
    task, wishes = task or suggested_task(target), dict(uses)
    _check_target(target, task)
    # In order of name, so that moving a column in the file changes nothing.
    others = sorted((c for c in table.columns if c is not target), key=lambda c: key(c.name))
    ids = [column for column in others if is_id(column)]
    unused = {c.name: _("You left it out.") for c in others if wishes.get(c.name) == "skip"}
    if len(ids) < len(others) - len(unused):  # a count that is the only input is meant as one
        unused |= {c.name: _("It looks like an id.") for c in ids if c.name not in wishes}
    others = [column for column in others if column.name not in unused]

    reasons = _unusable_rows(target, others)
    training, development, test = _deal(table, target, reasons)
    inputs = _fit_inputs(others, training, wishes, unused)
    used = [each.column for each in inputs]
    cautions = [_id_caution(c, c in used) for c in ids if wishes.get(c.name) != "skip"]
    cautions += [Caution(c.name, c.mixed, c in used) for c in others if c.mixed]
    for column in used:
        if column not in ids and gives_away(column, target, task == CLASSIFICATION, training):
            said = _(
                "“{name}” may give the answer away: alone, it all but tells you “{target}”. "
                "Would you know it before you knew the answer?",
                name=short(column.name),
                target=short(target.name),
            )
            cautions.append(Caution(column.name, said, True))

    classes = scale = None
    if task == CLASSIFICATION:
        seen = commonest(target.values[training])[0]
        every = commonest(target.values[np.concatenate([development, test])])[0]
        classes = np.concatenate([seen, every[~np.isin(every, seen)]])
    elif not (scale := Scaled.fit(target, training)):
        raise _nothing_to_learn(target)
    left_out = [(row, why) for row, why in table.left_out]
    left_out += [(int(table.rows[place]), why) for place, why in reasons.items()]
    sets = training, development, test
    return Plan(table, target, inputs, unused, cautions, sorted(left_out), *sets, classes, scale)


def _nothing_to_learn(target: Column) -> Refusal:
    said = _("“{name}” hardly ever changes, so there is nothing to learn. Choose another column.")
    return Refusal(said.format(name=short(target.name)))


def _check_target(target: Column, task: str) -> None:
    name, count = short(target.name), number(len(target.distinct))
    if len(target.distinct) < 2 and len(target.values) >= FEWEST_ROWS:
        raise _nothing_to_learn(target)
    if target.dates and (task == REGRESSION or not can_choose(target)):
        said = _("“{name}” holds dates. To predict when, add a column with a number of days.")
        raise Refusal(said.format(name=name))
    if task == REGRESSION and target.labels is not None:
        raise Refusal(target.mixed or _("“{name}” holds words, so it is not an amount.", name=name))
    if task == CLASSIFICATION and not can_choose(target) and len(target.values) >= FEWEST_ROWS:
        many = _(
            "“{name}” has {count} different answers, which is too many to choose among. "
            "There may be up to {most}, and most of them must come up more than once.",
            name=name,
            count=count,
            most=MOST_ANSWERS,
        )
        raise Refusal(f"{target.mixed} {many}".strip())


def _unusable_rows(target: Column, others: list[Column]) -> dict[int, str]:
    gap = _("Column “{name}” has a gap, so there is no answer to learn.", name=short(target.name))
    reasons = dict.fromkeys(np.flatnonzero(np.isnan(target.values)).tolist(), gap)
    no_number = _("Column “{name}” holds “{cell}”, which is not a number like the others.")
    no_date = _("Column “{name}” holds “{cell}”, which is not a date like the others.")
    for column in [*others, target]:
        odd = no_date if column.dates else no_number
        reasons |= {place: odd.format(name=short(column.name), cell=c) for place, c in column.odd}
    return reasons


def _deal(table: Table, target: Column, reasons: dict[int, str]) -> tuple[Array, Array, Array]:
    """Always in one order, so that a new start or another column does not unseal the test set."""
    usable = np.ones(len(table.rows), bool)
    usable[list(reasons)] = False
    order = Chance(0).order(len(usable))
    held = min(len(order) // 5, MOST_HELD)
    test, development, training = (s[usable[s]] for s in np.split(order, [held, 2 * held]))
    if usable.sum() < FEWEST_ROWS or not (len(test) and len(development) and len(training) > 1):
        said = ngettext(
            "Only {count} row can be used to predict “{name}”. That is too few: add more rows.",
            "Only {count} rows can be used to predict “{name}”. That is too few: add more rows.",
            int(usable.sum()),
            name=short(target.name),
        )
        first = [
            _("Row {row}: {why}", row=table.rows[p], why=reasons[p]) for p in sorted(reasons)[:1]
        ]
        raise Refusal(" ".join([said, *first]))
    return training, development, test


def _fit_inputs(
    columns: list[Column], training: Array, wishes: dict[str, str], unused: dict[str, str]
) -> list[Input]:
    """Adds to `unused` the columns that turn out to be of no use."""
    flagged = [c for c in columns if c.labels is not None or wishes.get(c.name) == "categories"]
    room = min(_MOST_NUMBERS // len(training), _MOST_INPUTS) - 2 * (len(columns) - len(flagged))
    most = MOST_FLAGS
    while most > 2 and sum(min(len(c.distinct) + 1, most) for c in flagged) > room:
        most -= 1
    inputs: list[Input] = []
    for column in columns:
        fitted = (
            Flags.fit(column, training, most) if column in flagged else Scaled.fit(column, training)
        )
        if fitted is None:
            unused[column.name] = _("It does not change among the training rows.")
        elif isinstance(fitted, Flags) and fitted.covered < 0.3 and column.name not in wishes:
            unused[column.name] = _(
                "It has too many different values, as names and notes do: {count}.",
                count=number(len(column.distinct)),
            )
        else:
            inputs.append(fitted)
    if not inputs:
        whys = " ".join(f"“{short(name)}”: {why}" for name, why in list(unused.items())[:3])
        raise Refusal(_("No column would be left to learn from. {whys}", whys=whys))
    return inputs


def _id_caution(column: Column, used: bool) -> Caution:
    said = (
        _("“{name}” looks like an id. Learning ids by heart is no help on new rows.")
        if used
        else _("“{name}” looks like an id, so it is left out. An id says nothing about a new row.")
    )
    return Caution(column.name, said.format(name=short(column.name)), used)
