"""What a lab knows of the page around it, and the frame that carries its changes back."""

import json
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from learnloop.describe.announcer import Announcer
from learnloop.figure.marks import Figure
from learnloop.kit.html import Html
from learnloop.ml.arrays import Array


@dataclass
class Frame:
    """Everything for the shell to do after one action. Keys are element ids."""

    html: dict[str, str] = field(default_factory=dict)  # new contents
    attributes: dict[str, dict[str, str]] = field(default_factory=dict)
    figures: dict[str, dict[str, Any]] = field(default_factory=dict)
    busy: dict[str, bool] = field(default_factory=dict)  # whether each lab wants ticks
    hurry: bool = False  # work is half done, so the next tick should not wait for the screen
    store: dict[str, str] = field(default_factory=dict)  # to keep on this device
    say: str = ""
    narration: dict[str, Any] | None = None  # to read aloud; see `kit.narrator`
    tones: list[Any] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)  # the same, for what is large
    fetch: list[str] = field(default_factory=list)  # late assets that are wanted now
    gather: bool = False  # every file on the device is wanted
    download: tuple[str, str | bytes] | None = None  # a file's name and contents
    reveal: str = ""  # to scroll to

    def encode(self) -> tuple[str, bytes]:
        """JSON, in which each array stands as its type and place in the bytes."""
        numbers = bytearray()

        def place(value: Array | np.generic | bytes) -> object:
            if isinstance(value, np.generic):
                return value.item()
            if isinstance(value, bytes):
                value = np.frombuffer(value, np.uint8)
            numbers.extend(bytes(-len(numbers) % 4))
            start = len(numbers)
            numbers.extend(value.tobytes())
            return {"$": [value.dtype.char, start, value.size]}

        return json.dumps(vars(self), default=place, allow_nan=False), bytes(numbers)


@dataclass
class Page:
    address: str = ""
    patience: float = math.inf  # seconds for which an action may work: see `kit.slices`
    announcer: Announcer = field(default_factory=Announcer)
    frame: Frame = field(default_factory=Frame)  # the one being filled in
    files: dict[str, bytes] = field(default_factory=dict)  # the learner's own, by their tags
    absent: set[str] = field(default_factory=set)  # late assets that have not arrived
    fetching: dict[str, float] = field(default_factory=dict)  # those on the way, and how far
    # What stands in a figure's place until the canvas is painted. The build draws SVG here.
    still: Callable[[Figure], Html | None] = lambda figure: None
