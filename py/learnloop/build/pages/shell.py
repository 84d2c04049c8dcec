"""Bundles the JavaScript shell and the styles."""

import json
import tempfile
from pathlib import Path

from learnloop.build.downloads import node_modules, node_tool, run
from learnloop.build.output import Output, integrity
from learnloop.build.places import SITE

# Nothing may be fetched from, or sent to, another origin. PyScript needs eval and blob: workers.
_POLICY = (
    "default-src 'none'; script-src 'self' '{early}' 'unsafe-eval' blob:; worker-src 'self' blob:; "
    "connect-src 'self' blob:; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "font-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'"
)


class Shell:
    def __init__(self, output: Output) -> None:
        self._output = output
        with tempfile.TemporaryDirectory() as folder:
            tool = SITE / "tools" / "bundle.js"
            run("bundle the site's scripts", node_tool("node"), tool, node_modules(), folder)
            made = {file.name: file.read_bytes() for file in Path(folder).iterdir()}
        self.early = made.pop("early.js").decode().strip()
        self.policy = _POLICY.format(early=integrity(self.early.encode()))
        self.script = output.add_hashed("assets/shell.js", made.pop("shell.js"))
        self.search = output.add_hashed("assets/search.js", made.pop("search.js"))
        self.styles = output.add_hashed("assets/styles.css", made.pop("styles.css"))
        self.launch = output.add_hashed("assets/launch.js", made.pop("launch.js"))
        self.interpreter = output.add_hashed("runtime/interpreter.js", made.pop("interpreter.js"))
        self.editor = output.add_hashed("assets/editor.js", made.pop("editor.js"))
        self.icon = output.add_hashed(
            "assets/icon.svg", (SITE / "templates/emblem.svg").read_bytes()
        )
        self._worker = made.pop("service-worker.js")
        for font, data in made.items():
            output.add(f"assets/{font}", data, hashed=True)

    def add_service_worker(self) -> None:
        """Last of all, as it lists every other file."""
        files = f"self.FILES = {json.dumps(self._output.manifest())};\n"
        self._output.add("service-worker.js", files.encode() + self._worker)
