"""Tables of numbers, and the quickest way to multiply them in a browser."""

import math
import sys
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]

# NumPy in a browser has no tuned matrix library. Once rows are about this long,
# its `einsum` is faster than its `@`, by up to three times.
_LONG = 48
_IN_BROWSER = sys.platform == "emscripten"


def product(left: Array, right: Array) -> Array:
    """The matrix product: (rows, shared) times (shared, columns) gives (rows, columns)."""
    if right.shape[1] < _LONG or not _IN_BROWSER:
        result: Array = left @ right
        return result
    if right.flags.f_contiguous and len(right) >= _LONG:  # Its columns already lie in order.
        return np.asarray(np.einsum("ik,jk->ij", np.ascontiguousarray(left), right.T))
    rows_in_order = np.ascontiguousarray(left), np.ascontiguousarray(right)
    return np.asarray(np.einsum("ik,kj->ij", *rows_in_order))


def above_zero(numbers: Array) -> Array:
    """1 for each number above zero, and 0 for the rest.

    In a browser, multiplying by these is twice as quick as multiplying by True and False.
    """
    return np.greater(numbers, 0).view(np.int8)


def add_up_rows(rows: Array, places: Array, count: int) -> Array:
    """A table of `count` rows. Each is the sum of the given rows that have that place."""
    width = rows.shape[1]
    cells = (places.astype(np.intp) * width)[:, None] + np.arange(width)
    return np.bincount(cells.ravel(), rows.ravel(), count * width).reshape(count, width)


def carve(flat: Array, shapes: list[tuple[int, ...]]) -> list[Array]:
    """Cut one long row of numbers into tables of these shapes, without copying.

    A model keeps all its weights in one row, so that a single sum can nudge them all.
    """
    tables, start = [], 0
    for shape in shapes:
        end = start + math.prod(shape)
        tables.append(flat[start:end].reshape(shape))
        start = end
    return tables
