"""From a file's bytes to rows of text: CSV, TSV or xlsx."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, NamedTuple

from learnloop.data.decoding import FOR_TABLES, decode
from learnloop.describe.numbers import Refusal, number
from learnloop.describe.words import _
from learnloop.labs.table.table import FEWEST_ROWS, MOST_CELLS, MOST_COLUMNS, MOST_ROWS, short

if TYPE_CHECKING:
    from _csv import Reader

SHEET_READER = "sheet-reader.zip"  # the asset that holds openpyxl
_MOST_UNPACKED = 200_000_000  # bytes inside an xlsx file
_MOST_LINES = 1_100_000  # empty ones included: a little more than a spreadsheet can hold
_SAMPLE = 200  # rows


class Exact(str):
    """A cell that a spreadsheet holds as a number, so its point is surely a decimal point."""

    __slots__ = ()


class Row(NamedTuple):
    number: int
    cells: list[str]
    share: float  # of the file, read so far


class Sheet(NamedTuple):
    rows: Iterator[Row]  # only those with something in them
    separator: str = ""  # none in a spreadsheet
    encoding: str = "utf-8-sig"
    notes: tuple[str, ...] = ()


def too_big() -> Refusal:
    return Refusal(
        _(
            "This table is too big. The most is {rows} rows, {columns} columns and {cells} cells. "
            "Save a part of it as a new file.",
            rows=number(MOST_ROWS),
            columns=number(MOST_COLUMNS),
            cells=number(MOST_CELLS),
        )
    )


def _not_a_table() -> Refusal:
    return Refusal(
        _("This file cannot be read as a table. Save it as CSV or xlsx, with no password.")
    )


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def open_sheet(data: bytes) -> Sheet:
    if is_workbook(data):
        return _workbook(data)
    if not (decoded := decode(data, FOR_TABLES)):
        raise _not_a_table()
    return text_sheet(*decoded)


def text_sheet(text: str, encoding: str) -> Sheet:
    text = text.replace("\ufeff", "").replace("\0", "")
    start = text[:100_000]

    def agreement(separator: str) -> int:
        """How many of the first rows it cuts into the same number of cells."""
        rows = islice(_records(start, separator), _SAMPLE)
        return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)

    separator = max("\t;,|", key=agreement)
    lines = max(text.count("\n"), text.count("\r")) + 1
    if lines > MOST_ROWS + _SAMPLE or text.count(separator) > MOST_CELLS:
        _check_text_size(text, separator, lines)
    return Sheet(_text_rows(text, separator, lines), separator, encoding, _doubt(text, encoding))


def _doubt(text: str, encoding: str) -> tuple[str, ...]:
    """A code page can only be guessed, so show what the guess has made of a few words."""
    if encoding.lower().startswith("utf") or not (letter := re.search(r"[^\0-\x7f]", text)):
        return ()
    nearby = re.split(r'[\t\n\r ,;|"]', text[max(letter.start() - 20, 0) : letter.end() + 20_000])
    words = list(dict.fromkeys(word[:20] for word in nearby if not word[:20].isascii()))[:4]
    said = _(
        "This file does not say how its letters are stored. "
        "If any of “{words}” looks wrong, save it as “CSV UTF-8” or xlsx."
    )
    return (said.format(words=" ".join(words) or letter[0]),)


def _records(text: str, separator: str) -> "Reader":
    return csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)


def _check_text_size(text: str, separator: str, lines: int) -> None:
    """Count the rows that are not empty, which is far quicker than reading their cells."""
    if lines > _MOST_LINES:
        raise too_big()
    with suppress(csv.Error):  # reading will name the row
        widths = list(islice(map(len, filter(any, _records(text, separator))), MOST_ROWS + _SAMPLE))
        if len(widths) == MOST_ROWS + _SAMPLE or sum(widths) > 1.1 * MOST_CELLS:
            raise too_big()


def _text_rows(text: str, separator: str, lines: int) -> Iterator[Row]:
    reader = _records(text, separator)
    row = line = width = 0
    try:
        for cells in reader:
            if reader.line_num > line + 1 and _swallows_rows(cells, separator, width):
                raise csv.Error
            row, line = row + 1, reader.line_num
            if "".join(cells).strip():
                width = len(cells)
                yield Row(row, cells, line / lines)
    except csv.Error:
        said = _("Row {row} has a quotation mark that is never closed. Remove it.", row=row + 1)
        raise Refusal(said) from None


def _swallows_rows(cells: list[str], separator: str, width: int) -> bool:
    """Whether a cell that runs over several lines is really other rows of the table."""
    lines = [line for cell in cells for line in cell.split("\n")[1:] if line]
    like_rows = sum(line.count(separator) == width - 1 for line in lines)
    return width > 1 and like_rows > len(lines) / 2 and (like_rows > 2 or len(cells) != width)


def _workbook(data: bytes) -> Sheet:
    import openpyxl  # slow to import, and most tables do not need it

    try:
        _check_workbook_size(data)
        with warnings.catch_warnings(action="ignore"):  # of styles and the like, which we skip
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        pages = [page for page in book.worksheets if page.sheet_state == "visible"]
        started = []
        for page in pages:
            rows = _sheet_rows(page)
            first = list(islice(rows, _SAMPLE))
            full = sum(sum(map(bool, row.cells)) > 1 for row in first)
            started.append((full, page.title, chain(first, rows)))
            if full > FEWEST_ROWS:
                break
        _full, title, chosen = max(started, key=lambda each: each[0])
    except Refusal:
        raise
    except Exception:  # a damaged workbook can fail in any way, deep inside the library
        raise _not_a_table() from None
    note = _("It has {count} sheets, and “{name}” was read.", count=len(pages), name=short(title))
    return Sheet(chosen, notes=(note,) if len(pages) > 1 else ())


def _check_workbook_size(data: bytes) -> None:
    """Counting the ends of rows and cells is hundreds of times quicker than reading them."""
    with zipfile.ZipFile(io.BytesIO(data)) as parts:
        if sum(part.file_size for part in parts.infolist()) > _MOST_UNPACKED:
            raise too_big()
        for name in parts.namelist():
            rows = cells = 0
            with parts.open(name) as part:
                while "worksheets/" in name and (piece := part.read(2**22)):
                    rows += piece.count(b"</v></c></row>") + piece.count(b"</is></c></row>")
                    cells += piece.count(b"</v>") + piece.count(b"</is>")
                    if rows > MOST_ROWS + _SAMPLE or cells > 1.1 * MOST_CELLS:
                        raise too_big()


def _sheet_rows(page: Any) -> Iterator[Row]:
    expected = page.max_row or MOST_ROWS
    page.reset_dimensions()  # some programs state them wrongly, which would cut the table short
    try:
        for row, found in enumerate(islice(page.iter_rows(), _MOST_LINES), 1):
            cells = [_cell_text(cell) for cell in found]
            if "".join(cells).strip():
                while not cells[-1]:
                    cells.pop()
                yield Row(row, cells, min(row / expected, 1))
    except Exception:
        raise _not_a_table() from None


def _cell_text(cell: Any) -> str:
    value = cell.value
    if type(value) not in (int, float):
        return "" if value is None else str(value).removesuffix(" 00:00:00")
    return Exact(f"{100 * value:.13g}%" if "%" in cell.number_format else value)
