"""A preview that is built again whenever its sources change."""

import argparse
import contextlib
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

from learnloop.build.places import CONTENT, PACKAGE, SITE, course_sources, source_files

_GAP = 0.4  # seconds between looks at the sources


class Preview:
    """`folder` is the last good site, and `problem` is why there is no newer one."""

    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self._options, self._scratch = options, scratch
        self.folder, self.problem = scratch / "none", ""
        self._seen: object = None

    def watch(self) -> None:
        while True:
            time.sleep(_GAP)
            self.refresh()

    def refresh(self) -> None:
        if (now := self._sources()) != self._seen:
            self._seen = now
            self._rebuild()

    def _sources(self) -> object:
        found = {}
        for root in {PACKAGE, SITE, CONTENT, *course_sources(self._options.content)}:
            for file in source_files(root):
                with contextlib.suppress(OSError):  # editors make files that are soon gone
                    if not file.name.startswith("."):
                        found[file] = (status := file.stat()).st_mtime_ns, status.st_size
        return found

    def _rebuild(self) -> None:
        """In a new process, so that changed Python counts too, and cannot stop the server."""
        options, draft = self._options, self._scratch / str(time.time_ns())
        words = [str(options.content), str(draft), "pseudo" * options.pseudo, *options.only]
        done = subprocess.run(
            [sys.executable, "-P", "-B", "-m", "learnloop.build.built", *words],
            env={**os.environ, "PYTHONIOENCODING": "utf-8"},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            check=False,
        )
        if done.returncode:
            said = [line for line in done.stderr.splitlines() if not line.endswith(" ...")]
            self.problem = "\n".join(said) or "The build was stopped."
            shutil.rmtree(draft, ignore_errors=True)
            print(self.problem, file=sys.stderr, flush=True)
            return
        for old in set(self._scratch.iterdir()) - {self.folder, draft}:
            shutil.rmtree(old, ignore_errors=True)
        self.folder, self.problem = draft, ""
        print(f"Built at {time.strftime('%H:%M:%S')}", file=sys.stderr, flush=True)
