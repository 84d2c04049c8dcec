"""Running the `learnloop` command as a user would."""

import os
import subprocess
import sys
from contextlib import contextmanager

from learnloop.build.places import PACKAGE

COMMAND = [sys.executable, "-m", "learnloop.build.cli"]


def _environment(**more):
    return {**os.environ, "PYTHONPATH": str(PACKAGE.parent), **more}


def run(*words, cwd=None, **environment):
    given = _environment(**environment)
    return subprocess.run(words, capture_output=True, text=True, cwd=cwd, env=given)


@contextmanager
def serving(*words, cwd=None):
    """Gives the address that the server prints."""
    words = [*COMMAND, *words, "--port", "0", "--no-browser"]
    with subprocess.Popen(words, cwd=cwd, env=_environment(), stdout=subprocess.PIPE) as server:
        try:
            yield server.stdout.readline().split()[3].decode()
        finally:
            server.terminate()
