"""Libraries that read a learner's files, each with the standard modules that it needs.

The command line uses the same versions, which pyproject.toml pins.
"""

import re
from zipfile import ZipFile

from learnloop.build.downloads import wheel
from learnloop.build.recipes import recipe
from learnloop.build.runtime.python import chosen, compiled, standard_library

READERS = {
    "chardet": ("7.8.0", "e3cb7e2dd1522269dc1ac66be97f7c15275d302d08038e43d1cf605fbc63bd11"),
    "openpyxl": ("3.1.5", "5282c12b107bffeef825f4617dc029afaf41d0ea60823bbb665ef3079dc79de2"),
    "et_xmlfile": ("2.0.0", "7a91720bc756843502c3b7504c77b8fe44217c85c537d85037f0f536151b2caa"),
}
_PURE_PYTHON = "--platform", "any"


def reader_wheel(name: str) -> ZipFile:
    version, sha256 = READERS[name]
    return wheel(f"{name}=={version}", sha256, *_PURE_PYTHON)


def _library(standard_modules: str, *names: str) -> bytes:
    files = standard_library(re.compile(rf"({standard_modules}).*\.py$").match)
    for name in names:
        with reader_wheel(name) as archive:
            files |= chosen(archive, re.compile(r"\w+/.*\.(py|bin)$").match)
    return compiled(files)


@recipe("text-reader.zip")
def text_reader() -> bytes:
    # chardet looks up every codec that it knows, even those that it is told not to offer.
    return _library("importlib/(resources/|readers)|encodings/[a-z]", "chardet")


@recipe("sheet-reader.zip")
def sheet_reader() -> bytes:
    return _library(
        "xml/(__init__|etree/|parsers/)|mimetypes|_strptime|calendar", "openpyxl", "et_xmlfile"
    )
