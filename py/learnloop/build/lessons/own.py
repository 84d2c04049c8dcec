"""What a course of one's own adds to learnloop: files in its data/, and modules in its labs/."""

import ast
import importlib
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from learnloop import labs
from learnloop.build.lessons.schema import Spot, read_python
from learnloop.build.places import CONTENT, PACKAGE, BuildError, source_files
from learnloop.build.recipes import asset, has_asset
from learnloop.build.runtime.python import is_in_browser
from learnloop.data import assets


def lab_files(content: Path) -> list[Path]:
    return [file for file in source_files(content / "labs") if file.match("[!.]*.py")]


def adopt(content: Path) -> None:
    """Make this course's data and labs the ones that are found, beside learnloop's."""
    data, folder = content / "data", content / "labs"
    for file in data.glob("*") if content != CONTENT else ():
        if file.is_file() and has_asset(file.name) and asset(file.name) != file.read_bytes():
            raise Spot(file).error("learnloop has other data of this name; rename the file")

    def read(name: str) -> bytes:
        return (data / name).read_bytes() if (data / name).is_file() else asset(name)

    assets.provide(read)
    taken = {each.stem for each in (PACKAGE / "labs").iterdir()}
    for file in lab_files(content):
        if Path(file.relative_to(folder).parts[0]).stem in taken:
            raise Spot(file).error("learnloop has a lab of this name; rename it")
        _check_imports(file)
    if labs.__path__[1:] != [str(folder.resolve())]:
        for name in [name for name in sys.modules if name.startswith("learnloop.labs.")]:
            if name.split(".")[2] not in taken:  # another course's
                del sys.modules[name]
        labs.__path__[1:] = [str(folder.resolve())]
    importlib.invalidate_caches()


def _check_imports(file: Path) -> None:
    for node in ast.walk(read_python(file)):
        if isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0):
            start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for name in (start + alias.name for alias in node.names):
                if not is_in_browser(name):
                    raise Spot(file, node.lineno).error(f"a browser cannot import {name}")


@contextmanager
def blaming_labs(content: Path) -> Iterator[None]:
    """An error that passes through one of the course's own labs names its file and line."""
    try:
        yield
    except BuildError:
        raise
    except Exception as error:
        own = {str(file.resolve()): file for file in lab_files(content)}
        for frame in reversed(traceback.extract_tb(error.__traceback__)):
            if frame.filename in own:
                spot = Spot(own[frame.filename], frame.lineno or 1)
                raise spot.error(f"{type(error).__name__}: {error}") from None
        raise
