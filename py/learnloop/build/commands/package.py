"""Write the course as one file: a zip of the site, a SCORM 1.2 package, or GIFT questions."""

import argparse
from pathlib import Path

from learnloop.build.commands import add_course_arguments, chosen_site
from learnloop.build.places import BuildError

_NAMES = {"zip": "learnloop-site.zip", "scorm": "learnloop-scorm.zip", "gift": "learnloop-gift.txt"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    kinds = "zip (the default) for any static host, scorm for an LMS, gift for a question bank"
    parser.add_argument("kind", nargs="?", choices=list(_NAMES), default="zip", help=kinds)
    parser.add_argument("--out", type=Path, metavar="FILE", help="a new file to write")
    add_course_arguments(parser)


def run(options: argparse.Namespace) -> None:
    from learnloop.build.exports.package import package

    out = options.out or Path(_NAMES[options.kind])
    if out.exists():
        raise BuildError(f"{out} is in the way. Move it, or choose another --out.")
    package(options.kind, out, chosen_site(options), tuple(options.only))
