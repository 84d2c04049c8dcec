"""A pseudo-language, made from the course's own text: right-to-left, with three plural forms.

Each Latin letter becomes a Hebrew one, so any English left on a page was never translated.
"""

import json
import re
import string
import tomllib
from pathlib import Path
from typing import Any

from learnloop.build.lessons.library import translatable_files
from learnloop.build.lessons.schema import read_text
from learnloop.build.locales.catalogues import forms, template, write_catalogue
from learnloop.build.locales.languages import Language, read_language

TAG = "he-XB"  # XB is the region kept for a right-to-left pseudo-language
PLURAL_MARKS = "¹²³"  # for one; for 2 to 4, 22 to 24 and so on; and for the rest
_RULE = "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<12 || n%100>14) ? 1 : 2);"
_LETTERS = {ord(c): 0x5D0 + place % 26 for place, c in enumerate(string.ascii_letters)}
# Placeholders, numbers from labs, formulas, code, link targets, entities and directives.
_KEPT = re.compile(
    r"(\{\{.*?\}\}|\{[^{}]*\}|\$\$[^$]+\$\$|\$[^$\n]+\$|```.*?```|`[^`\n]*`|\]\([^)]*\)|&\w+;"
    r"|<https:[^>]*>|^::\w[^\n]*|^::: *\w+)",
    re.S | re.M,
)
_TEXT_KEYS = re.compile(
    "title|can_do|points|read_next|question|task|hints|ask|text|why|name|meaning|also|note"
    "|summary|audience|idea|answer"
)


def disguised(text: str) -> str:
    parts = _KEPT.split(text)
    parts[::2] = (part.translate(_LETTERS) for part in parts[::2])
    return "".join(parts)


def _disguised_value(value: Any, key: str = "", parent: str = "") -> Any:
    if isinstance(value, list):
        return [_disguised_value(each, key, parent) for each in value]
    if isinstance(value, dict) and key == "loop" and not parent:
        return {disguised(name): disguised(text) for name, text in value.items()}
    if isinstance(value, dict) and key == "sittings":
        return {disguised(title): steps for title, steps in value.items()}
    if isinstance(value, dict) and key not in ("settings", "record", "solution"):
        return {name: _disguised_value(each, name, key) for name, each in value.items()}
    if isinstance(value, str) and (parent == "choices" or _TEXT_KEYS.fullmatch(key)):
        return disguised(value)
    return value


def _toml(value: Any, top: bool = False) -> str:
    if isinstance(value, dict):
        pairs = [f"{_toml(key)} = {_toml(each)}" for key, each in value.items()]
        return "\n".join(pairs) if top else "{" + ", ".join(pairs) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def write_pseudo(content: Path, parent: Path) -> Language:
    """Write the language's folder inside `parent`, just as a translator would."""
    folder = parent / TAG
    for name in translatable_files(content):
        text, file = read_text(content / name), folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        if file.suffix == ".toml":
            file.write_text(_toml(_disguised_value(tomllib.loads(text)), top=True), "utf-8")
        else:
            file.write_text(disguised(text), "utf-8")
    about = {"name": disguised("Pseudo"), "direction": "rtl"}
    (folder / "language.toml").write_text(_toml(about, top=True), "utf-8")

    catalogue = template(content)
    catalogue.mime_headers = [("Language", TAG.replace("-", "_")), ("Plural-Forms", _RULE)]
    for message in catalogue:
        said = [disguised(form) for form in forms(message.id)]
        if message.pluralizable:
            message.string = tuple(said[n > 0] + mark for n, mark in enumerate(PLURAL_MARKS))
        elif message.id:
            message.string = said[0]
    catalogue["−"].string = "\u200e−"
    write_catalogue(folder / "messages.po", catalogue)
    return read_language(folder)
