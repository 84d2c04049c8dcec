"""How each asset is made.

An asset is a file in content/data/, or the result of a function in this package that is marked
with `@recipe`: text cut from a pinned package, or weights trained with the course's own loop.
"""

import importlib
import inspect
import pkgutil
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TypeAlias

from learnloop.build.downloads import progress
from learnloop.build.places import CONTENT, PACKAGE, SITE, BuildError, cached, fingerprint

Recipe: TypeAlias = Callable[[], bytes]
_RECIPES: dict[str, Recipe] = {}
_SOURCES: dict[str, tuple[Path, ...]] = {}


def recipe(name: str, *sources: Path) -> Callable[[Recipe], Recipe]:
    """Mark a function as the maker of this asset. It may use `ml`, `data` and other assets.

    `sources` are any other files that it reads.
    """
    _SOURCES[name] = sources
    return lambda function: _RECIPES.setdefault(name, function)


def has_asset(name: str) -> bool:
    if (CONTENT / "data" / name).is_file():
        return True
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    return name in _RECIPES


@cache
def asset(name: str) -> bytes:
    """The asset's bytes. A recipe runs again only when something it may use has changed."""
    if (CONTENT / "data" / name).is_file():
        return (CONTENT / "data" / name).read_bytes()
    if not has_asset(name):
        raise BuildError(f"No file in content/data and no recipe makes the asset {name!r}.")

    def fill(folder: Path) -> None:
        progress(f"Making {name}")
        (folder / name).write_bytes(_RECIPES[name]())

    source = Path(inspect.getfile(_RECIPES[name]))
    used = PACKAGE / "ml", PACKAGE / "data", CONTENT / "data", PACKAGE / "build" / "runtime"
    version = fingerprint(source, *_SOURCES[name], *used, SITE / "package-lock.json")
    return (cached(f"asset-{name}", version, fill) / name).read_bytes()
