"""Files that labs need: texts, tables, and weights that the build has trained.

A lab lists the names in its `needs`. In a browser, those files arrive with the page.
In the build and the tests, `build/recipes` makes them on demand.
"""

import json
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from learnloop.ml.arrays import Array

_NEW_ROW = 0xFFFF
_provider: list[Callable[[str], bytes]] = []


def provide(reader: Callable[[str], bytes]) -> None:
    """Say where assets come from. Called once, before any lab is made."""
    _provider[:] = [reader]


def read(name: str) -> bytes:
    return _provider[0](name)


def read_text(name: str) -> str:
    return read(name).decode()


def read_json(name: str) -> Any:
    return json.loads(read(name))


def read_numbers(name: str) -> Array:
    """A row of little-endian 32-bit floats, such as a model's weights."""
    return np.frombuffer(read(name), dtype="<f4").copy()


def pack_rows(rows: Sequence[ArrayLike]) -> bytes:
    """Rows of whole numbers below 65,535, of any lengths, for `read_rows`."""
    return np.concatenate([np.append(_NEW_ROW, row) for row in rows]).astype("<u2").tobytes()


def read_rows(name: str) -> list[Array]:
    numbers = np.frombuffer(read(name), dtype="<u2").astype(np.intp)
    return [row[1:] for row in np.split(numbers, np.flatnonzero(numbers == _NEW_ROW))[1:]]
