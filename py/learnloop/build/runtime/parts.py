"""Adds the runtime to a site."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from learnloop.build.downloads import node_modules
from learnloop.build.output import Output, integrity
from learnloop.build.places import PACKAGE, fingerprint
from learnloop.build.runtime.python import (
    NUMPY_CORE,
    gzipped,
    is_in_browser,
    lab_parts,
    packed_parts,
    zipped,
)
from learnloop.data import assets

_FIRST = """import numpy, pathlib, sitecustomize, urllib.parse
sitecustomize.finish()
"""
_SCRIPT = f"""{_FIRST}from learnloop.browser.worker import act
__export__ = ["act"]
"""
_IN_SNAPSHOT = ("ml", "data", "describe", "figure", "kit")  # importing these must read no asset


def _snapshot_imports() -> str:
    files = (file for name in _IN_SNAPSHOT for file in sorted((PACKAGE / name).glob("[a-z]*.py")))
    names = [f"learnloop.{file.parent.name}.{file.stem}" for file in files]
    return f"{_FIRST}import {', '.join(filter(is_in_browser, names))}, learnloop.course.session"


class Runtime:
    """Adds the runtime to a site, and tells each page which parts it needs."""

    def __init__(self, output: Output, interpreter: str, always: Mapping[str, bytes]) -> None:
        """`always` are assets for every page: the catalogue, and the course's own labs."""
        self._output = output
        self._always = [self._part("course", gzipped(zipped(always)))] if always else []
        parts = {name: self._part(name, data) for name, data in packed_parts().items()}
        self._parts = parts
        lock = json.loads((node_modules() / "pyodide" / "pyodide-lock.json").read_bytes())
        self._common: dict[str, Any] = {
            **{name: parts[name] for name in ("glue", "wasm", "stdlib")},
            "lock": json.dumps({"info": lock["info"], "packages": {}}),
            "pyscript": self._add_pyscript(),
            "interpreter": interpreter,
            "script": _SCRIPT,
            "numpyCore": NUMPY_CORE,
        }
        snapshot = {
            "imports": _snapshot_imports(),
            "packages": [parts["numpy"], parts["learnloop"]],
        }
        version = integrity(json.dumps([self._common, snapshot]).encode())
        self._common["snapshot"] = snapshot | {"version": version}

    def for_page(
        self, needs: Iterable[str], kinds: Iterable[str] | None = None, later: Iterable[str] = ()
    ) -> dict[str, Any]:
        """With these assets, and the code of these kinds of lab: by default, of every kind.

        The page starts without the assets in `later`.
        """
        labs = [name for name in sorted(self._parts) if name.startswith("labs-")]
        if kinds is not None:
            labs = [name for name in lab_parts(kinds) if name in labs]
        packages = [self._parts[name] for name in ("numpy", "learnloop", *labs)]
        zips = {name: gzipped(zipped({name: assets.read(name)})) for name in needs}
        parts = [self._part(Path(name).stem, data) for name, data in zips.items()]
        late = {name: self._part(Path(name).stem, gzipped(assets.read(name))) for name in later}
        return {**self._common, "packages": packages, "assets": self._always + parts, "late": late}

    def _part(self, name: str, data: bytes) -> dict[str, Any]:
        # Hosts serve .bin untouched. Some would refuse .whl, or inflate .gz on the way.
        return {"url": self._output.add_hashed(f"runtime/{name}.bin", data), "size": len(data)}

    def _add_pyscript(self) -> list[str]:
        """Its entry point, its core, and the one plugin that it loads even when turned off."""
        dist = node_modules() / "@pyscript" / "core" / "dist"
        (core,), (plugin,) = dist.glob("core-*.js"), dist.glob("error-*.js")
        folder = f"runtime/pyscript-{fingerprint(core)[:10]}"
        files = {f"{folder}/{file.name}": file for file in (dist / "core.js", core, plugin)}
        for path, file in files.items():
            self._output.add(path, file.read_bytes(), hashed=True)
        return list(files)
