"""Adds the runtime to a site."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from learnloop.build.downloads import node_modules
from learnloop.build.output import Output
from learnloop.build.places import fingerprint
from learnloop.build.runtime.python import gzipped, lab_parts, packed_parts, zipped
from learnloop.data import assets

_SCRIPT = """import numpy, pathlib, sitecustomize, urllib.parse
sitecustomize.finish()
from learnloop.browser.worker import act
__export__ = ["act"]
"""


class Runtime:
    """Adds the runtime to a site, and tells each page which parts it needs."""

    def __init__(self, output: Output, interpreter: str, always: Mapping[str, bytes]) -> None:
        """`always` are assets for every page: the catalogue, and the course's own labs."""
        self._output = output
        self._always = [self._part("course", gzipped(zipped(always)))] if always else []
        parts = {name: self._part(name, data) for name, data in packed_parts().items()}
        self._parts = parts
        lock = json.loads((node_modules() / "pyodide" / "pyodide-lock.json").read_bytes())
        self._common = {
            **{name: parts[name] for name in ("glue", "wasm", "stdlib")},
            "lock": json.dumps({"info": lock["info"], "packages": {}}),
            "pyscript": self._add_pyscript(),
            "interpreter": interpreter,
            "script": _SCRIPT,
        }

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

    def _add_pyscript(self) -> str:
        """Only PyScript's core, and the one plugin that it loads even when that is turned off."""
        dist = node_modules() / "@pyscript" / "core" / "dist"
        (core,), (plugin,) = dist.glob("core-*.js"), dist.glob("error-*.js")
        folder = f"runtime/pyscript-{fingerprint(core)[:10]}"
        for file in (core, plugin, dist / "core.js"):
            self._output.add(f"{folder}/{file.name}", file.read_bytes(), hashed=True)
        return f"{folder}/core.js"
