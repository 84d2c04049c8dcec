"""The script that the table page exports, from the very code that the page runs."""

from learnloop.build.places import PACKAGE
from learnloop.build.recipes import recipe

SOURCES = [PACKAGE / "labs" / "table" / name for name in ("predict.py", "cells.py", "dates.py")]
_MAIN = '\n\nif __name__ == "__main__":'


@recipe("table-script.txt", *SOURCES)
def script() -> bytes:
    """predict.py, with cells.py and dates.py in place of the lines that import them."""
    predict, *parts = (source.read_text("utf-8") for source in SOURCES)
    heads, rules = zip(*(part.split("\n\n", 2)[1:] for part in parts), strict=True)
    imports = "".join(f"{line}\n" for line in dict.fromkeys("\n".join(heads).splitlines()))
    lines = (line for line in predict.splitlines(True) if not line.startswith("from learnloop"))
    predict = "".join(lines).replace("import sys\n", f"import sys\n{imports}")
    rest = "\n\n".join(["", "# Reading cells as people write them.", *rules])
    return predict.replace("\n\n\n\n", "\n\n\n").replace(_MAIN, rest + _MAIN).encode()
