"""The licence texts of everything that the site ships."""

import json
import re

from learnloop.build.downloads import node_modules
from learnloop.build.places import SITE
from learnloop.build.recipes.readers import READERS, reader_wheel
from learnloop.build.runtime.python import numpy_wheel

_NOT_SHIPPED = ("@esbuild/", "@types/", "esbuild", "ws")


def licence_texts() -> dict[str, str]:
    """By the name of what they cover."""
    ours = {file.stem: file.read_text("utf-8") for file in (SITE / "notices").iterdir()}
    texts = {"CPython": ours["CPython"]}
    with numpy_wheel() as wheel:
        names = [name for name in wheel.namelist() if "dist-info/licenses/" in name]
        texts["NumPy"] = "\n\n".join(wheel.read(name).decode() for name in names)
    for name in READERS:
        with reader_wheel(name) as wheel:
            names = [name for name in wheel.namelist() if re.search("dist-info/.*LICEN", name)]
            texts[name] = "\n\n".join(wheel.read(name).decode() for name in names)
    for path, locked in json.loads((SITE / "package-lock.json").read_bytes())["packages"].items():
        name = path.rpartition("node_modules/")[2]
        if not path or locked.get("dev") or name.startswith(_NOT_SHIPPED):
            continue
        folder, licence = node_modules().parent / path, locked.get("license", "see below")
        found = [file.read_text("utf-8") for file in sorted(folder.glob("[Ll][Ii][Cc][Ee][Nn]*"))]
        if not found:
            author = json.loads((folder / "package.json").read_bytes()).get("author", name)
            found = [f"By {author}.", ours[licence]]
        texts[f"{name} {locked['version']} ({licence})"] = "\n".join(found)
    return texts
