"""Deciding what a column holds. Each different cell is looked at once, however often it comes."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator

import numpy as np

from learnloop.describe.numbers import Refusal, plain
from learnloop.describe.words import _
from learnloop.labs.table.cells import MONEY, NO_NUMBER, category, readings
from learnloop.labs.table.dates import BARE_DAYS, date_readings, written
from learnloop.labs.table.sheets import Exact
from learnloop.labs.table.table import Column, short
from learnloop.ml.arrays import Array

_PLAIN = re.compile(r"-?\d{1,15}(\.(\d{1,2}|\d{4,20}))?")  # the usual cell, which reads one way
_DATE_NAME = re.compile(r"(?i:(?<![a-z])(?<!to )(date|fecha|dob)(?![a-z])|datum$)|[a-z]Date")
_FEW = 12  # different values, such as 1, 2, 3 and "4 or more"
_SLICE = 500  # cells between reports


class Ambiguous(Refusal):
    """Only the learner can say which mark is the decimal one."""


class Cells:
    """One column as it is being read."""

    def __init__(self, rows_before: int = 0) -> None:
        self._places: dict[str, int] = {"": 0}
        self._codes = [0] * rows_before

    def __len__(self) -> int:
        return len(self._places)

    def extend(self, cells: tuple[str, ...]) -> None:
        places = self._places
        self._codes += [places.setdefault(cell, len(places)) for cell in cells]

    def study(self) -> Iterator[int]:
        """Read each different cell both ways. Yields how many more are done."""
        self.texts, self.codes = list(self._places), np.array(self._codes, np.intp)
        self._places, self._codes = {}, []
        self.keys: list[str] = []
        self.units: list[str] = []
        count = len(self.texts)
        self.point, self.comma = np.full((2, count), np.nan)  # its worth with each decimal mark
        self.days = np.full((2, count), np.nan)  # as a date: with the day first, or the month
        self.gap, self.word = np.zeros((2, count), bool)
        for start in range(0, count, _SLICE):
            both, some = [], slice(start, start + _SLICE)
            for code, text in enumerate(self.texts[some], start):
                if _PLAIN.fullmatch(text):
                    name, unit, point = text, "", float(text)
                    comma = math.nan if "." in text else point
                else:
                    values, unit = readings(name := category(text))
                    point, comma = values.get(".", math.nan), values.get(",", math.nan)
                    self.gap[code] = not name
                    self.word[code] = not (values or not name or name in NO_NUMBER)
                    if not values and (ways := date_readings(name)):
                        self.days[:, code] = ways.get("dmy", math.nan), ways.get("mdy", math.nan)
                self.keys.append(name)
                self.units.append(unit)
                both.append((point, point if type(text) is Exact else comma))
            self.point[some], self.comma[some] = np.array(both).T
            yield _SLICE
        self.number = ~(np.isnan(self.point) & np.isnan(self.comma))

    def mostly_numbers(self) -> bool:
        return bool(self.number[self.codes].sum() > self.word[self.codes].sum())

    def keep(self, kept: Array, name: str, rows: Array) -> None:
        """Keep only these rows, and decide between numbers and categories."""
        self.codes, self.name, self.rows = self.codes[kept], name, rows
        self.counts = np.bincount(self.codes, minlength=len(self.texts))
        self.number &= self.counts > 0
        self.word &= self.counts > 0
        self.unit = self._unit()
        self.odd = self.word | (self.number & [unit not in ("", self.unit) for unit in self.units])
        self.number &= ~self.odd
        good, odd = int(self.counts[self.number].sum()), int(self.counts[self.odd].sum())
        few = (self.number | self.odd).sum() <= _FEW and odd > max(2, good / 50)
        self.numeric = good > odd and odd <= max(2, good / 9) and not few
        self.mixed = good > odd / 2 and not few
        self._find_dates()

    def _find_dates(self) -> None:
        """Among dates, or under a name that says so, 45356 and 20240305 are dates too."""
        self.days[:, self.counts == 0] = np.nan
        worded = int(self.counts[~np.isnan(self.days).all(axis=0)].sum())
        if not self.unit and (worded or _DATE_NAME.search(self.name)):
            values = np.where(self.number, np.fmin(self.point, self.comma), 0)
            bare = (values >= BARE_DAYS[0]) & (values < BARE_DAYS[1])
            self.days[:, bare] = values[bare]
            for code in np.flatnonzero((values > 19e6) & (values < 22e6)).tolist():
                text = self.keys[code]
                ways = date_readings(f"{text[:4]}-{text[4:6]}-{text[6:]}")
                self.days[:, code] = ways.get("dmy", math.nan)
        found = ~np.isnan(self.days).all(axis=0)
        self.undated = (self.number | self.odd) & ~found
        good, odd = int(self.counts[found].sum()), int(self.counts[self.undated].sum())
        self.dated = good > odd and odd <= (max(2, good / 9) if worded else 0)

    def orders(self) -> set[str]:
        """The orders of day and month that its cells prove."""
        missing = np.isnan(self.days)
        proofs = {"dmy": missing[1] & ~missing[0], "mdy": missing[0] & ~missing[1]}
        return {order for order, proof in proofs.items() if self.dated and proof.any()}

    def _unit(self) -> str:
        """The usual unit. Some cells may leave it unsaid, if that is safe."""
        tally: Counter[str] = Counter()
        for place in np.flatnonzero(self.number).tolist() if any(self.units) else ():
            tally[self.units[place]] += int(self.counts[place])
        bare = tally.pop("", 0)
        if not tally:
            return ""
        ((unit, count),) = tally.most_common(1)
        stated = unit in re.findall(r"[^\W_]+", self.name.casefold())
        if not bare or stated or re.fullmatch(MONEY, unit):
            return unit
        # 160 among cells like "150 cm" is in centimetres. 0.4 among "45%" is anyone's guess.
        sizes, units = np.abs(np.fmin(self.point, self.comma)), np.array(self.units)
        marked, unmarked = (sizes[self.number & (units == each)].mean() for each in (unit, ""))
        if marked < 4 * unmarked < 16 * marked and (count > 2 or unit == "%"):
            return unit
        if count <= bare:
            return ""
        self.units = [each or "?" for each in self.units]
        return unit

    def marks(self) -> set[str]:
        """The decimal marks that its cells prove."""
        others = {".": self.comma, ",": self.point}
        return {
            m for m, other in others.items() if self.numeric and np.isnan(other[self.number]).any()
        }

    def _first(self, among: Array) -> dict[str, object]:
        """The first of these cells, for a message."""
        place = int(np.argmax(among[self.codes]))
        cell = short(self.texts[self.codes[place]].strip())
        return {"row": self.rows[place], "column": short(self.name), "cell": cell}

    def _mark(self, in_file: set[str], separator: str, chosen: str, notes: list[str]) -> str:
        two_ways = self.number & (np.abs(self.point - self.comma) > 0)
        proved = self.marks() or in_file
        if len(self.marks()) == 1 or (len(proved) == 1 and not chosen):
            return min(proved)
        if chosen or not two_ways.any():
            return chosen or "."
        where = self._first(two_ways)
        has_point = "." in str(where["cell"])
        # Among whole numbers such as 950, the point in 1.234 may well set the thousands apart.
        hundreds = (self.number & (self.point == self.comma) & (np.abs(self.point) >= 100)).any()
        if not self.marks() and has_point and separator != ";" and not hundreds:
            return "."
        usual = "." if self.unit in ("$", "£") else {",": ".", ";": ","}.get(separator)
        code = self.codes[np.argmax(two_ways[self.codes])]
        ways = {".": plain(self.point[code], 12), ",": plain(self.comma[code], 12)}
        ways = {mark: text.replace(",", "") for mark, text in ways.items()}
        if usual and not has_point and not self.marks():
            said = _(
                "Row {row}, column “{column}”: “{cell}” was read as {value}.",
                value=ways[usual],
                **where,
            )
            notes.append(said)
            return usual
        raise Ambiguous(
            _(
                "Row {row}, column “{column}”: “{cell}” is {point} if the decimal mark is a point, "
                "but {comma} if it is a comma.",
                point=ways["."],
                comma=ways[","],
                **where,
            )
        )

    def numbers(self, in_file: set[str], separator: str, chosen: str, notes: list[str]) -> Column:
        mark = self._mark(in_file, separator, chosen, notes)
        first, second = (self.point, self.comma) if mark == "." else (self.comma, self.point)
        values = np.where(self.number, np.where(np.isnan(first), second, first), np.nan)
        if unit := self.unit:  # as it was typed, capitals and all
            typed = re.search(re.escape(unit), self.texts[self.units.index(unit)], re.IGNORECASE)
            unit = typed[0] if typed else unit
        return Column(self.name, values[self.codes], None, unit, mark, self._listed(self.odd))

    def _listed(self, among: Array) -> list[tuple[int, str]]:
        places = np.flatnonzero(among[self.codes]).tolist()
        return [(place, short(self.texts[self.codes[place]].strip())) for place in places]

    def dates(self, in_file: set[str]) -> Column:
        """If nothing shows whether the day or the month comes first, they stay as categories."""
        proved = self.orders() or in_file
        order = min(proved) if len(proved) == 1 else "ymd"
        two_ways = np.abs(self.days[0] - self.days[1]) > 0
        if order == "ymd" and two_ways.any():
            said = _(
                "Row {row}, column “{column}”: “{cell}” could be {one} or {other}, so these are "
                "not read as dates. Write them with the year first, or save the file as xlsx."
            )
            one, other = map(written, self.days[:, self.codes[np.argmax(two_ways[self.codes])]])
            column = self.categories()
            column.mixed = said.format(one=one, other=other, **self._first(two_ways))
            return column
        first, second = self.days[::-1] if order == "mdy" else self.days
        values = np.where(np.isnan(first), second, first)[self.codes]
        return Column(self.name, values, odd=self._listed(self.undated), dates=order)

    def categories(self) -> Column:
        """Spellings that differ only in spaces or capitals are one, shown the commonest way."""
        places: dict[str, int] = {}
        labels: list[str] = []
        values = np.full(len(self.texts), np.nan)
        for code in np.argsort(-self.counts, kind="stable").tolist():
            if (name := self.keys[code]) and self.counts[code]:
                if name not in places:
                    places[name] = len(labels)
                    labels.append(unicodedata.normalize("NFC", " ".join(self.texts[code].split())))
                values[code] = places[name]
        mixed = ""
        if self.mixed and self.odd.any():
            said = _("Row {row}, column “{column}”: “{cell}” is not a number like the others.")
            mixed = said.format(**self._first(self.odd))
        return Column(self.name, values[self.codes], labels, mixed=mixed)
