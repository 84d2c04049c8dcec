"""Find mistakes in the content, with no Node and no browser."""

import argparse

from learnloop.build.built import check_course
from learnloop.build.commands import add_content_argument
from learnloop.build.places import BuildError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_content_argument(parser)
    parser.add_argument("--only", nargs="+", default=(), metavar="LESSON", help="just these")


def run(options: argparse.Namespace) -> None:
    from learnloop.build.lessons.checking import Check

    check_course(options.content)
    check = Check(options.content, tuple(options.only))
    for note in check.notes:
        print(note)
    if check.problems:
        raise BuildError("\n".join(check.problems))
    print(f"No problems in {check.pages} page{'s' * (check.pages != 1)}.")
