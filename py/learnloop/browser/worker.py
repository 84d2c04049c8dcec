"""The worker's side of the protocol. JSON comes in; JSON and a block of bytes go out."""

import encodings
import gc
import gettext
import importlib
import json
import random
import sys
from pathlib import Path
from typing import Any

from pyodide.ffi import to_js

from learnloop import labs
from learnloop.course.session import Session
from learnloop.data import assets
from learnloop.describe.words import use_catalogue
from learnloop.kit.page import Frame

_SLICE = 0.022  # seconds; with a view drawn after it, a click is still answered within 50 ms


def _find_libraries() -> None:
    """Those that only this page needs are assets."""
    for library in sorted(set(map(str, Path("/assets").glob("*.zip"))) - set(sys.path)):
        sys.path.append(library)
        for package in (encodings, importlib):  # a library may bring more of these two
            package.__path__.append(f"{library}/{package.__name__}")


random.seed()  # or a learner's code would draw the same numbers after each start from a snapshot
assets.provide(lambda name: Path("/assets", name).read_bytes())
_find_libraries()
labs.__path__.append("/assets/labs")  # a course's own
if Path("/assets/messages.mo").exists():
    with Path("/assets/messages.mo").open("rb") as _catalogue:
        use_catalogue(gettext.GNUTranslations(_catalogue))
_sessions: list[Session] = []


def act(message: str, data: Any = None) -> Any:
    """`data` is a typed array: the bytes of a file, for an action that carries one."""
    action = json.loads(message)
    if data is not None:
        action["data"] = data.to_bytes()
        if action["do"] == "fetched":
            Path("/assets").mkdir(exist_ok=True)
            Path("/assets", action["name"]).write_bytes(action["data"])
            _find_libraries()
    if action["do"] == "open":
        module = importlib.import_module(action["lesson"].get("session", Session.__module__))
        given = action["lesson"], action["stored"], action["address"]
        _sessions[:] = [module.Session(*given, _SLICE)]
        gc.freeze()
        gc.enable()
    frame = Frame() if action["do"] == "open" else _sessions[0].act(action)
    return to_js(list(frame.encode()))  # a plain array and a copy: no proxy is left behind
