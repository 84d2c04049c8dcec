"""A table once it has been read, and the form in which it is kept on the device."""

import json
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np

from learnloop.describe.numbers import Refusal, plain
from learnloop.describe.words import _
from learnloop.labs.table.cells import key
from learnloop.labs.table.dates import written
from learnloop.ml.arrays import Array

MOST_BYTES = 25_000_000
MOST_ROWS = 100_000
MOST_COLUMNS = 200
MOST_CELLS = 2_000_000
FEWEST_ROWS = 10


def short(text: str, most: int = 40) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


@dataclass(eq=False)
class Column:
    name: str
    values: Array  # (rows,) numbers, or places in `labels`; not-a-number where there is none
    labels: list[str] | None = None  # its categories. A column of numbers has none
    unit: str = ""
    mark: str = "."  # its decimal mark
    odd: list[tuple[int, str]] = field(default_factory=list)  # not numbers: their places and text
    mixed: str = ""  # why a column with many numbers or dates in it was read as categories
    dates: str = ""  # if its numbers count days: "dmy" or "mdy" if the file showed that, or "ymd"

    @cached_property
    def distinct(self) -> Array:
        ordered = np.sort(self.values[~np.isnan(self.values)])
        return np.asarray(ordered[np.diff(ordered, prepend=-np.inf) > 0])

    def say(self, value: float, digits: int = 6) -> str:
        """A value in the learner's own words and units."""
        if np.isnan(value):
            return _("(gap)")
        if self.labels is not None:
            return short(self.labels[int(value)])
        if self.dates:
            return written(value) if digits >= 6 else written(value)[:10]
        text = plain(value, digits)
        if self.unit in ("$", "£", "€", "¥", "₹"):
            return f"{'−' * text.startswith('−')}{self.unit}{text.lstrip('−')}"
        if not self.unit and 1500 <= self.distinct[0] <= self.distinct[-1] <= 2200:
            return text.replace(",", "")  # they may be years
        return f"{text}{self.unit}" if self.unit in ("", "%") else f"{text} {self.unit}"


@dataclass(eq=False)
class Table:
    columns: list[Column]
    rows: Array  # (rows,) each one's number in the file, as a spreadsheet counts them
    left_out: list[tuple[int, str]]  # rows that are not examples: their numbers, and why
    notes: list[str]  # on how the file was read
    encoding: str

    def column(self, name: str) -> Column:
        for column in self.columns:
            if key(column.name) == key(name):
                return column
        names = ", ".join(f"“{short(column.name)}”" for column in self.columns[:30])
        said = _("No column is called “{name}”. There are: {names}.", name=short(name), names=names)
        raise Refusal(said)


def dump_table(table: Table) -> bytes:
    """A line of JSON, then the row numbers and each column, as raw numbers."""
    columns = [
        [c.name, c.labels, c.unit, c.mark, c.odd, c.mixed, *[c.dates] * bool(c.dates)]
        for c in table.columns
    ]
    about = {"v": 1, "columns": columns, "left_out": table.left_out, "notes": table.notes}
    line = json.dumps(about | {"encoding": table.encoding}, ensure_ascii=False)
    numbers = np.array([table.rows, *(column.values for column in table.columns)], "<f8")
    return line.encode(errors="replace") + b"\n" + numbers.tobytes()


@lru_cache(maxsize=2)
def load_table(data: bytes) -> Table:
    try:
        end = data.index(b"\n")
        about = json.loads(data[:end])
        numbers = np.frombuffer(data[end + 1 :], "<f8").reshape(len(about["columns"]) + 1, -1)
        columns = [
            Column(name, values, *rest)
            for (name, *rest), values in zip(about["columns"], numbers[1:], strict=True)
        ]
        if (abs(numbers[0]) < 2**31).all() and not np.isinf(numbers).any():
            rows = numbers[0].astype(np.intp)
            table = Table(columns, rows, about["left_out"], about["notes"], about["encoding"])
            if _is_sound(table):
                return table
    except (LookupError, RecursionError, TypeError, ValueError):
        pass
    raise Refusal(_("It is damaged."))


def _is_sound(table: Table) -> bool:
    """Whether each part is of its kind, and each place is one that is there."""
    texts, numbers = [table.encoding, *table.notes], []
    for number, why in table.left_out:
        numbers.append(number)
        texts.append(why)
    for column in table.columns:
        texts += [column.name, column.unit, column.mixed, *(column.labels or ())]
        for place, text in column.odd:
            numbers.append(table.rows[place].item())
            texts.append(text)
        if column.labels is not None:
            places = column.values[~np.isnan(column.values)]
            there = (places >= 0) & (places < len(column.labels))
            if type(column.labels) is not list or not there.all():
                return False
        if column.mark not in (".", ","):
            return False
    "".join(texts).encode()  # which raises for all but whole text
    return type(table.notes) is list and all(type(number) is int for number in numbers)
