"""A table as people save it reads the same as a clean one, or the message says where and why."""

from datetime import date, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from learnloop.describe.numbers import Refusal
from learnloop.labs.table.cells import amount
from learnloop.labs.table.columns import Ambiguous
from learnloop.labs.table.plan import make_plan
from learnloop.labs.table.reading import read_table, read_whole
from learnloop.labs.table.sheets import open_sheet
from learnloop.labs.table.table import MOST_ROWS, dump_table, load_table
from support.tables import NAMES, as_csv, as_xlsx, german, houses, respelt

ROWS = houses()
GERMAN = respelt(ROWS, Area=german, Growth=german, Price=lambda p: f"{german(p)} €")


def read(data, decimal=""):
    return load_table(dump_table(read_whole(open_sheet(data), decimal)))


def plan_of(data, decimal=""):
    return make_plan(read(data, decimal), "price")


def with_gaps(spelling):
    return as_csv([[spelling if cell is None else cell for cell in row] for row in ROWS])


def with_cell(row, column, cell):
    rows = [list(each) for each in ROWS]
    rows[row - 1][NAMES.index(column)] = cell
    return as_csv(rows)


def as_percentages(book):
    for (cell,) in book.active["C2:C61"]:
        cell.value, cell.number_format = cell.value and cell.value / 100, "0.00%"


SAME = {
    "semicolons and decimal commas": as_csv(GERMAN, ";"),
    "decimal commas in quotes": as_csv(GERMAN),
    **{e: as_csv(GERMAN, "\t", e) for e in ("cp1252", "utf-8-sig", "utf-16", "utf-16-le")},
    "old Mac line ends": as_csv(ROWS).replace(b"\r\n", b"\r"),
    "a title": as_csv([["Houses, 2024"], ["Made by", "class 9"], [], *ROWS]),
    "a sep line": b"sep=;\r\n" + as_csv(ROWS, ";"),
    "two rows of names": as_csv([["Where", "Size", "", "", "Money"], *ROWS]),
    "empty rows": as_csv([ROWS[0], [], *ROWS[1:9], [""] * 5, [" "], *ROWS[9:], []]),
    "empty columns": as_csv([["", *row, ""] for row in ROWS]),
    "columns moved": as_csv([row[::-1] for row in ROWS]),
    "spaces and capitals": as_csv(
        [
            [f" {c.upper()}\xa0" if isinstance(c, str) and n % 3 == 0 else c for c in row]
            for n, row in enumerate(ROWS)
        ]
    ),
    "pounds": as_csv(respelt(ROWS, Price=lambda p: f"£{p:,}"), encoding="cp1252"),
    "thin spaces": as_csv(respelt(ROWS, Price=lambda p: f"{p:,}".replace(",", "\u202f"))),
    "units": as_csv(respelt(ROWS, Area=lambda a: f"{a} m²", Growth=lambda g: f"{g}%")),
    "brackets": as_csv(respelt(ROWS, Growth=lambda g: f"({-g})" if g < 0 else g)),
    "true minus": as_csv(respelt(ROWS, Growth=lambda g: str(g).replace("-", "−"))),
    **{f"gap {gap}": with_gaps(gap) for gap in ("NA", "n/a", "-", "?", "#DIV/0!", "None", "NaN")},
    "xlsx": as_xlsx([["Houses"], [], *ROWS]),
    "xlsx percentages": as_xlsx(ROWS, as_percentages),
    "xlsx second sheet": as_xlsx(ROWS, lambda book: book.create_sheet("Notes", 0).append(["Hi"])),
}
EXTRA_ROW = {
    "totals": (as_csv([*ROWS, ["Total", 1, 2, "", 3]]), 62),
    "bare sums": (as_csv([*ROWS, ["", "", "", "", sum(row[4] for row in ROWS[1:])]]), 62),
    "units": (as_csv([ROWS[0], ["", "-", "", "", "$"], *ROWS[1:]]), 2),
    "names again": (as_csv([*ROWS[:20], ROWS[0], *ROWS[20:]]), 21),
    "a note": (as_csv([*ROWS, [], ["Source: made up"]]), 63),
    "a stray comma": (as_csv([*ROWS[:5], ["Köln", 50, 5, 1, "no", 9], *ROWS[5:]]), 6),
}


def assert_same_examples(plan):
    clean = plan_of(as_csv(ROWS))
    for ours, theirs in zip(plan.training_examples, clean.training_examples, strict=True):
        np.testing.assert_allclose(ours, theirs, atol=1e-9)
    np.testing.assert_allclose(plan.target.values, [row[4] for row in ROWS[1:]])
    growth = np.array([row[2] for row in ROWS[1:]], float)
    np.testing.assert_allclose(plan.table.column("growth").values, growth)
    assert set(plan.table.column("town").labels) == {"Köln", "Hill Top", "São Brás"}


@pytest.mark.parametrize("name", SAME)
def test_an_untidy_table_gives_the_same_examples(name):
    plan = plan_of(SAME[name])
    assert_same_examples(plan)
    assert plan.left_out == []


@pytest.mark.parametrize("name", EXTRA_ROW)
def test_a_row_that_is_no_example_is_left_out_by_number(name):
    data, row = EXTRA_ROW[name]
    plan = plan_of(data)
    assert_same_examples(plan)
    assert [number for number, _why in plan.left_out] == [row]


@pytest.mark.parametrize("cell", ["about 50", "5..2", "inf", "1e999", "50 ft", "12/3"])
def test_a_cell_that_is_no_number_is_named(cell):
    ((row, why),) = plan_of(with_cell(7, "Area", cell)).left_out
    assert row == 7
    assert "“Area”" in why
    assert f"“{cell}”" in why


@pytest.mark.parametrize(
    ("top", "header"),
    [
        ("Class 9, spring term\npet,age", 1),
        ("Made by:,class 9\npet,age", 1),
        ("pet,age\ntext,years", 0),
        ("pet,age\n\ncat,about 3", 0),
        ("Pet:,Age:", 0),
        ("pet,2024", 0),
    ],
)
def test_the_names_are_told_from_titles_units_and_examples(top, header):
    body = "".join(f"\n{['cat', 'dog'][n % 2]},{n % 13}" for n in range(40))
    names = [column.name for column in read((top + body).encode()).columns]
    assert names == top.splitlines()[header].split(",")


def test_a_mark_that_could_be_either_is_asked_about():
    data = as_csv([["Town", "Price"], *([row[0], german(row[4])] for row in ROWS[1:])], ";")
    with pytest.raises(Ambiguous, match=f"Row 2, column “Price”: “{german(ROWS[1][4])}” is"):
        read(data)
    assert read(data, ",").columns[1].values[0] == ROWS[1][4]
    assert read(data, ".").columns[1].values[0] == ROWS[1][4] / 1000


def test_three_decimal_places_are_not_thousands():
    rows = [["a", "b"], *([f"{n}.125", n] for n in range(1, 30))]
    for separator in ",\t":
        assert read(as_csv(rows, separator)).columns[0].values[0] == 1.125


@pytest.mark.parametrize(
    ("unit", "cell", "odd"), [("%", "0.4", True), ("k", "9500", True), (" cm", "44", False)]
)
def test_a_cell_without_the_unit_is_trusted_only_if_its_size_fits(unit, cell, odd):
    rows = [["a", "b"], *([f"{n}{unit}", n] for n in range(30, 60)), [cell, 1]]
    assert read(as_csv(rows)).columns[0].odd == [[30, cell]] * odd


def test_words_that_look_like_totals_or_gaps_can_be_categories():
    kinds = ["Average", "None", "7A", "7B"]
    table = read(as_csv([["Kind", "n"], *([kinds[n % 4], n] for n in range(40))]))
    assert (table.columns[0].labels, table.left_out) == (kinds, [])


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("cp1256", "القاهرة دبي عمان الرياض"),
        ("cp1252", "Zoë José"),
        ("cp1252", "Málaga León Logroño Gijón"),
        ("cp1252", "Forlì Cefalù Nardò Roma"),
    ],
)
def test_a_code_page_keeps_its_letters_and_the_guess_is_owned_up_to(encoding, words):
    rows = [["Town", "n"], *([town, n] for n in range(9) for town in words.split())]
    table = read(as_csv(rows, ";", encoding))
    assert table.columns[0].labels == words.split()
    assert f"If any of “{words.split()[0]}" in table.notes[0]
    assert read(as_csv(rows)).notes == []


def test_another_latin_code_page_keeps_its_rows_and_shows_the_letters_that_changed():
    rows = [["Town", "n"], *([town, n] for n in range(9) for town in ("Kraków", "Łódź"))]
    table = read(as_csv(rows, ";", "cp1250"))
    assert table.columns[0].values.tolist() == read(as_csv(rows)).columns[0].values.tolist()
    assert "“Kraków £ódŸ” looks wrong, save it as “CSV UTF-8”" in table.notes[0]


DAYS = [date(2023, 12, 1) + timedelta(n) for n in range(60)]
DATES = {
    **{
        form: lambda day, form=form: day.strftime(form)
        for form in (
            *("%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%Y/%m/%d", "%d-%b-%y", "%Y%m%d"),
            *("%B %d, %Y", "%a %d %B %Y", "%Y-%m-%dT00:00:00Z", "%m/%d/%Y 12:00 AM"),
        )
    },
    "a spreadsheet’s count": lambda day: 45292 + (day - date(2024, 1, 1)).days,
    "some of each": lambda day: day if day.day % 2 else 45292 + (day - date(2024, 1, 1)).days,
}


def dated(way, days=DAYS):
    return [["Sale date", *ROWS[0]], *([way(d), *r] for d, r in zip(days, ROWS[1:], strict=True))]


@pytest.mark.parametrize("form", [*DATES, "xlsx"])
def test_dates_are_counts_of_days_however_they_are_written(form):
    plan = plan_of(as_xlsx(dated(lambda d: d)) if form == "xlsx" else as_csv(dated(DATES[form])))
    (column,) = (each.column for each in plan.inputs if each.column.dates)
    assert list(map(column.say, column.values)) == list(map(str, DAYS))
    assert (np.diff(column.values) == 1).all()
    assert (plan.left_out, plan.cautions) == ([], [])


def test_dates_that_could_go_either_way_are_not_guessed_at():
    months = [date(2020 + n // 12, n % 12 + 1, 1) for n in range(60)]
    (caution,) = plan_of(as_csv(dated(DATES["%d/%m/%Y"], months))).cautions
    assert (
        "Row 3, column “Sale date”: “01/02/2020” could be 2020-02-01 or 2020-01-02" in caution.text
    )
    assert not caution.used


def test_a_date_that_cannot_be_is_named_and_other_numbers_are_no_dates():
    rows = dated(str)
    rows[6][0] = "2024-02-31"
    ((row, why),) = plan_of(as_csv(rows)).left_out
    assert (row, "“2024-02-31”, which is not a date" in why) == (7, True)
    others = [["Pay to date", "Day", "Version", "Age"]]
    others += [[45000 + n, n, f"1.{n % 9 + 1}.10", f"{n % 9 + 1}-{n % 9 + 11}"] for n in range(30)]
    assert not any(column.dates for column in read(as_csv(others)).columns)


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "empty"),
        (b"%PDF-1.4\n\0\1" * 20, "cannot be read"),
        (as_xlsx(ROWS)[:900], "cannot be read"),
        (b"one\n1\n2\n", "two or more columns"),
        (as_csv(ROWS[:1]), "no rows below"),
        (as_csv(ROWS[1:]), "Row 1, column 2 holds the number"),
        (as_csv(ROWS[:6]), "Only 5 rows"),
        (as_csv(ROWS).replace(b"\nHill", b'\n"Hill', 1), r"Row \d+ has a quotation mark"),
        (as_csv([ROWS[0][1:], *ROWS[1:]]), "Row 2 has 5 cells, but there are 4"),
        (as_csv([[f"c{n}" for n in range(201)], *[range(201)] * 12]), "too big"),
    ],
    ids=range(10),
)
def test_what_cannot_be_used_is_refused_with_its_cause(data, said):
    with pytest.raises(Refusal, match=said):
        plan_of(data)


def test_the_most_rows_are_read_in_slices_and_one_more_is_refused():
    data = b"a,b\n" + b"1,2\n3,4\n" * (MOST_ROWS // 2)
    shares = list(read_table(open_sheet(data)))
    assert len(shares) > 100
    assert shares == sorted(shares)
    with pytest.raises(Refusal, match="100,000 rows"):
        read(data + b"5,6\n")
    with pytest.raises(Refusal, match="100,000 rows"):
        open_sheet(data * 2)  # before any reading
    assert open_sheet(data + b",\n" * 9999).separator == ","


def test_a_workbook_that_is_too_long_is_refused_before_it_is_opened(monkeypatch):
    monkeypatch.setattr("learnloop.labs.table.sheets.MOST_ROWS", 10)
    with pytest.raises(Refusal, match="too big"):
        open_sheet(as_xlsx(houses(300)))


@given(st.integers(-(10**11), 10**11), st.sampled_from(["", ",", " ", "'"]), st.booleans())
def test_any_amount_reads_back(hundredths, grouping, comma):
    value = hundredths / 100
    text = f"{value:,.2f}".replace(",", grouping)
    text = text.translate(str.maketrans(",.", ".,")) if comma else text
    assert amount(f"{text} €", "," if comma else ".", "€") == value


@given(st.lists(st.lists(st.text('a1.,;-"\t\n %$', max_size=4), max_size=4), max_size=40))
def test_any_text_is_read_or_refused(rows):
    try:
        plan = make_plan(read("\n".join(map(",".join, rows)).encode()), "")
    except Refusal:
        return
    assert np.isfinite(plan.training_examples.inputs).all()
