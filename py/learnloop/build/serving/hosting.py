"""Answers a browser's requests for a built site, or for a preview that keeps changing."""

import argparse
import hashlib
import json
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from http import HTTPStatus
from http.server import SimpleHTTPRequestHandler
from pathlib import Path
from typing import Any, BinaryIO

from learnloop.build.built import check_course
from learnloop.build.commands import chosen_site
from learnloop.build.downloads import progress
from learnloop.build.places import CONTENT, SITE
from learnloop.build.serving.watching import Preview

_NO_PAGE = b"""<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Preview</title>
</head><body><p>There is no page here yet.</p></body></html>"""


class Files(SimpleHTTPRequestHandler):
    """A folder, at the path `top`."""

    extensions_map = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}  # noqa: RUF012

    def __init__(self, *arguments: Any, top: str = "/", directory: str | None = None) -> None:
        self.top = top
        super().__init__(*arguments, directory=directory)

    def send_head(self) -> BinaryIO | None:
        if self.path.startswith(self.top):
            return super().send_head()
        if self.path in ("/", self.top[:-1]):
            self.send_response(HTTPStatus.FOUND)
            self.send_header("Location", self.top)
            self.end_headers()
        else:
            self.send_error(HTTPStatus.NOT_FOUND)
        return None

    def translate_path(self, path: str) -> str:
        return super().translate_path(path[len(self.top) - 1 :])

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


class _PreviewFiles(Files):
    """It has no service worker, and each page gains a script that reloads it after a build."""

    def __init__(self, *arguments: Any, top: str, preview: Preview) -> None:
        self.preview = preview
        super().__init__(*arguments, top=top)

    def do_GET(self) -> None:
        folder = self.preview.folder
        self.directory, name = str(folder), self.path.partition("?")[0]
        if name == f"{self.top}preview.json":
            state = {"version": folder.name, "problem": self.preview.problem}
            self._answer("application/json", json.dumps(state).encode())
        elif name == f"{self.top}preview.js":
            self._answer("text/javascript", (SITE / "preview" / "preview.js").read_bytes())
        elif name.endswith("/service-worker.js"):
            self.send_error(HTTPStatus.NOT_FOUND)
        elif name.startswith(self.top) and name.endswith(("/", ".html")):
            file = Path(self.translate_path(name), "index.html" * name.endswith("/"))
            page = file.read_bytes() if file.is_file() else _NO_PAGE
            script = f'<script src="{self.top}preview.js" data-version="{folder.name}"></script>'
            self._answer("text/html", page.replace(b"</head>", f"{script}</head>".encode(), 1))
        else:
            super().do_GET()

    def _answer(self, kind: str, body: bytes) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


@contextmanager
def hosted(options: argparse.Namespace) -> Iterator[tuple[Callable[..., Files], str]]:
    """What answers requests, and the path of the home page.

    A browser keeps saved work and offline copies by path, so each course and each preview has
    its own. Otherwise one served on the same port later would be hidden by the last one's copy.
    """
    check_course(options.content)
    name = hashlib.sha256(bytes(options.content.resolve())).hexdigest()[:8]
    if not options.watch:
        top = "/" if options.content == CONTENT else f"/course-{name}/"
        yield partial(Files, top=top, directory=str(chosen_site(options))), top
        return
    with tempfile.TemporaryDirectory(prefix="learnloop-", ignore_cleanup_errors=True) as scratch:
        preview, top = Preview(options, Path(scratch)), f"/preview-{name}/"
        progress("Building")
        preview.refresh()
        threading.Thread(target=preview.watch, daemon=True).start()
        yield partial(_PreviewFiles, top=top, preview=preview), top
