"""The `learnloop` command. Each of its commands is a module in `commands`."""

import argparse
import contextlib
import importlib
import os
import pkgutil
import sys

from learnloop.build import commands
from learnloop.build.places import BuildError


def main() -> None:
    # Read when NumPy is imported. More threads add up in another order, and so train other weights.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    parser = argparse.ArgumentParser("learnloop", description="A course on how a model learns.")
    choices = parser.add_subparsers(dest="command", required=True)
    for found in pkgutil.iter_modules(commands.__path__):
        module = importlib.import_module(f"{commands.__name__}.{found.name}")
        command = choices.add_parser(found.name, help=module.__doc__, description=module.__doc__)
        command.set_defaults(run=module.run)
        module.add_arguments(command)
    words = sys.argv[1:]
    implied = not words or (words[0].startswith("--") and words[0] != "--help")
    options = parser.parse_args(["serve", *words] if implied else words)
    try:
        with contextlib.suppress(KeyboardInterrupt):
            options.run(options)
    except (BuildError, OSError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
