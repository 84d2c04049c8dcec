"""From rows of text to a `Table`, a little at a time, so that the page can show progress."""

import re
from collections import Counter
from collections.abc import Generator, Iterator
from itertools import chain, islice, zip_longest

import numpy as np

from learnloop.describe.numbers import Refusal
from learnloop.describe.words import _, ngettext
from learnloop.labs.table.cells import category, column_names
from learnloop.labs.table.columns import Cells
from learnloop.labs.table.header import find_header
from learnloop.labs.table.sheets import Row, Sheet, too_big
from learnloop.labs.table.table import MOST_CELLS, MOST_COLUMNS, MOST_ROWS, Table
from learnloop.ml.arrays import Array

_SLICE = 800  # cells between reports
_TOTAL = re.compile(r"((grand|sub)[ -]?)?totals?:?|(sum|summe|gesamt|average|mean|overall):?")


def read_table(sheet: Sheet, decimal: str = "") -> Generator[float, None, Table]:
    """Yields the share done. `decimal` is the mark to assume where the cells do not show it."""
    first = list(islice(sheet.rows, 90))
    if any(len(row.cells) > 10 * MOST_COLUMNS for row in first):
        raise too_big()
    above = find_header(first)
    header, notes = first[above], list(sheet.notes)
    if above:
        notes.append(_("The column names are in row {row}.", row=header.number))
    columns = [Cells() for _cell in header.cells]
    rows, widths, overrun = yield from _gather(chain(first[above + 1 :], sheet.rows), columns)
    if not len(rows):
        raise Refusal(
            _("There are column names in row {row}, but no rows below.", row=header.number)
        )
    done, different = 0, sum(map(len, columns))
    for cells in columns:
        for count in cells.study():
            done += count
            yield 0.6 + 0.35 * min(done / different, 1)

    reasons = _not_examples(columns, header.cells)
    yield 0.95
    if sheet.separator:
        reasons = _ragged(rows, widths, overrun, len(header.cells)) | reasons
    kept = sum(~cells.gap[cells.codes] for cells in columns) > np.zeros(len(rows))
    kept[list(reasons)] = False
    if empty := int(rows[-1]) - header.number - int(kept.sum()) - len(reasons):
        notes.append(
            ngettext("{count} empty row was skipped.", "{count} empty rows were skipped.", empty)
        )
    for cells, name in zip(columns, column_names(header.cells, len(columns)), strict=True):
        cells.keep(kept, name, rows[kept])
        yield 0.95
    named = [bool(cell.strip()) for cell in header.cells] + [False] * len(columns)
    columns = [c for c, has in zip(columns, named, strict=False) if has or c.counts[~c.gap].any()]
    if len(columns) > MOST_COLUMNS or kept.sum() > MOST_ROWS:
        raise too_big()

    marks = {mark for cells in columns for mark in cells.marks()}
    orders = {order for cells in columns for order in cells.orders()}
    settled = []
    for cells in columns:
        if cells.dated:
            settled.append(cells.dates(orders))
        elif cells.numeric:
            settled.append(cells.numbers(marks, sheet.separator, decimal, notes))
        else:
            settled.append(cells.categories())
        yield 0.98
    left_out = [(int(rows[place]), why) for place, why in sorted(reasons.items())]
    return Table(settled, rows[kept], left_out, notes, sheet.encoding)


def read_whole(sheet: Sheet, decimal: str = "") -> Table:
    steps = read_table(sheet, decimal)
    while True:
        try:
            next(steps)
        except StopIteration as finished:
            table: Table = finished.value
            return table


def _gather(rows: Iterator[Row], columns: list[Cells]) -> Generator[float, None, Array]:
    """Fill the columns. Returns each row's number, its width, and whether it runs too far."""
    facts = [np.zeros((0, 3), np.intp)]
    named, count = len(columns), 0
    while some := list(islice(rows, max(_SLICE // len(columns), 1))):
        widest = max(len(row.cells) for row in some)
        before, count = count, count + len(some)
        if count > MOST_ROWS + 10 or widest > 10 * MOST_COLUMNS:
            raise too_big()
        if count * max(widest, len(columns)) > MOST_CELLS:
            raise too_big()
        columns += [Cells(before) for _more in range(widest - len(columns))]
        across = zip_longest(*(row.cells for row in some), fillvalue="")
        for cells, new in zip_longest(columns, across):
            cells.extend(new or ("",) * len(some))
        more = [(n, len(c), bool("".join(c[named:]).strip())) for n, c, _share in some]
        facts.append(np.array(more, np.intp))
        yield 0.6 * some[-1].share
    return np.concatenate(facts).T


def _ragged(rows: Array, widths: Array, overrun: Array, named: int) -> dict[int, str]:
    """Rows with a cell too many or too few, whose cells may stand under the wrong names."""
    usual = Counter(widths.tolist()).most_common(1)[0][0]
    long, brief = overrun > 0, widths < min(usual, named)
    if usual == named and (widths > named).mean() < 0.1:
        long = widths > named  # a stray separator may have pushed only a gap off the end
    if brief.mean() > 0.2:  # some programs leave off the empty cells at the end of each row
        brief[:] = False
    sizes = _("It has {count} cells, but there are {named} column names.")
    if long.mean() > 0.2:
        place = int(long.argmax())
        said = _(
            "Row {row} has {count} cells, but there are {named} column names. "
            "Name every column, and put quotation marks around any cell that holds a comma."
        )
        raise Refusal(said.format(row=rows[place], count=widths[place], named=named))
    places = np.flatnonzero(long | brief).tolist()
    return {place: sizes.format(count=widths[place], named=named) for place in places}


def _not_examples(columns: list[Cells], header: list[str]) -> dict[int, str]:
    """Rows of units, totals, notes or repeated names: their places, and what they are."""
    count = len(columns[0].codes)
    numeric = [cells for cells in columns if cells.mostly_numbers()]
    filled, numbers, words, names = np.zeros((4, count), np.intp)
    for cells, name in zip_longest(columns, map(category, header), fillvalue=None):
        assert cells is not None
        filled += ~cells.gap[cells.codes]
        if name and name in cells.keys:
            names += np.array([each == name for each in cells.keys])[cells.codes]
    for cells in numeric:
        numbers += cells.number[cells.codes]
        words += (cells.word & (np.bincount(cells.codes, minlength=len(cells.word)) == 1))[
            cells.codes
        ]
    kinds = {
        _("It repeats the column names."): (names == filled) & (names > 1),
        _("It holds units or names, not an example."): (
            (np.arange(count) == 0) & (numbers == 0) & (words > 0)
        ),
        _("It holds a note, not an example."): (
            (filled == 1) & columns[0].word[columns[0].codes] & (len(header) > 2)
        ),
        _("It holds totals, not an example."): _totals(columns, numeric),
    }
    return {int(p): why for why, found in reversed(kinds.items()) for p in np.flatnonzero(found)}


def _totals(columns: list[Cells], numeric: list[Cells]) -> Array:
    """Rows that say so, and a last row whose numbers are the sums of those above."""
    count = len(columns[0].codes)
    found = np.zeros(count, bool)
    for cells in columns[:3]:
        for code in np.flatnonzero(cells.word).tolist():
            if _TOTAL.fullmatch(name := cells.keys[code]):
                here = cells.codes == code
                # "Average" may be a real category. As a summary, it stands alone at the foot.
                if not here[:-4].any() or ("total" in name and here.mean() < 0.2):
                    found |= here
    sums = []
    for cells in numeric:
        values = np.fmin(cells.point, cells.comma)[cells.codes]
        if not np.isnan(values[-1]):
            above = np.nansum(values[:-1])
            sums.append(above > 0 and abs(values[-1] - above) < 1e-6 * above)
    found[-1] |= count > 5 and sum(sums) > len(sums) / 2
    return found
