"""Make guesses with a model from learnloop's table page. It needs NumPy, and model.json beside it.

    python predict.py new-rows.csv

Or, in Python: predict(load(), {"a column": "its cell", ...})
"""

import csv
import io
import json
import sys
from pathlib import Path
from typing import Any

import numpy as np

from learnloop.labs.table.cells import NO_NUMBER, amount, category, column_names, key
from learnloop.labs.table.dates import days


def load() -> Any:
    return json.loads(Path(__file__).with_name("model.json").read_text("utf-8"))


def worth(column: dict[str, Any], cell: str) -> float | None:
    """A cell's number or count of days, or None for a gap."""
    try:
        if "dates" in column:
            return None if category(cell) in NO_NUMBER else days(category(cell), column["dates"])
        return amount(cell, column["decimal_mark"], column["unit"])
    except ValueError:
        raise ValueError(column["name"], cell) from None


def encode(column: dict[str, Any], cell: str | float) -> list[float]:
    """One cell as inputs, scaled or flagged just as in training."""
    if not isinstance(cell, str):
        cell = str(cell).replace(".", column.get("decimal_mark", "."))
    if "decimal_mark" not in column and "dates" not in column:
        return [category(cell) == category(each or "") for each in column["categories"]]
    value = worth(column, cell)
    if "categories" in column:
        kinds = column["categories"]
        return [value == (worth(column, k) if isinstance(k, str) else k) for k in kinds]
    scaled = 0 if value is None else (value - column["average"]) / column["spread"]
    return [scaled, value is None] if column["gaps"] else [scaled]


def predict(model: Any, row: dict[str, Any]) -> tuple[Any, float | None]:
    """The guess for one row and, if it is a category, the chance that the model gives it."""
    cells = {key(name): "" if cell is None else cell for name, cell in row.items()}
    inputs = [x for each in model["inputs"] for x in encode(each, cells[key(each["name"])])]
    signal = np.array(inputs, float)
    for layer in model["layers"]:
        totals = signal.dot(layer["weights"]) + layer["offsets"]
        signal = np.maximum(totals, 0)  # the bend, for the next layer
    target = model["predicts"]
    if "categories" not in target:
        return float(totals[0] * target["spread"] + target["average"]), None
    return target["categories"][totals.argmax()], float(1 / np.exp(totals - totals.max()).sum())


def read_rows(model: Any, path: str) -> dict[int, dict[str, str]]:
    """The rows of a CSV or TSV file that lie below the column names, by their numbers."""
    needed = {key(each["name"]) for each in model["inputs"]}
    try:
        text = Path(path).read_text("utf-8-sig")
    except UnicodeDecodeError:
        text = Path(path).read_text(model["encoding"], "replace")
    text = text.replace("\0", "").replace("\ufeff", "")
    for separator in "\t;|,":
        rows = list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))
        for start, header in enumerate(rows[:99], 1):
            if needed <= set(map(key, names := column_names(header, len(header)))):
                below = enumerate(rows[start:], start + 1)
                blanks = [""] * len(names)
                return {n: dict(zip(names, r + blanks, strict=False)) for n, r in below if any(r)}
    sys.exit(f"Give a CSV or TSV file with these columns: {', '.join(sorted(needed))}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    model, out = load(), csv.writer(sys.stdout, lineterminator="\n")
    out.writerow(["row", "guess", "chance"])
    for number, row in read_rows(model, sys.argv[1]).items():
        try:
            guess, chance = predict(model, row)
        except ValueError as error:
            print(
                "Row {}, column {!r}: {!r} cannot be read.".format(number, *error.args),
                file=sys.stderr,
            )
            continue
        formula = isinstance(guess, str) and guess[0] in "=+-@"  # a spreadsheet must not run it
        out.writerow([number, f"'{guess}" if formula else guess, chance])
