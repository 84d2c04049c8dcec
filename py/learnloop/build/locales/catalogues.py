"""Gettext catalogues: finding the sentences in code and templates, and checking translations."""

import ast
import gettext
import io
from functools import cache, lru_cache
from pathlib import Path
from string import Formatter

from babel import Locale
from babel.messages import Catalog, Message
from babel.messages.extract import extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po, write_po

from learnloop.build.lessons.schema import Spot, read_python, read_text
from learnloop.build.places import PACKAGE, SITE, source_files

_MARKERS = {"_": 1, "N_": 1, "ngettext": 2}  # and how many of their arguments are sentences


def template(content: Path) -> Catalog:
    """Every sentence that the code, the templates and the course's own labs can show."""
    catalogue = Catalog(project="learnloop", charset="utf-8", fuzzy=False, header_comment="#")
    for root in (PACKAGE, SITE / "templates", content / "labs"):
        for file in source_files(root):
            place = file.relative_to(root.parent).as_posix()
            for line, sentence in _sentences(file):
                added = catalogue.add(sentence, locations=[(place, line)])
                added.flags.discard("python-format")  # "5% of" is not a placeholder
    return catalogue


def _sentences(file: Path) -> list[tuple[int, str | tuple[str, ...]]]:
    if file.match("[!.]*.py"):
        return _in_python(read_text(file), file)
    if not file.match("[!.]*.html"):
        return []
    with file.open("rb") as opened:
        found = extract("jinja2.ext:babel_extract", opened, options={"silent": "false"})
        return [(line, sentence) for line, sentence, _notes, _context in found]


@cache
def _in_python(source: str, file: Path) -> list[tuple[int, str | tuple[str, ...]]]:
    """Babel's own reader misses calls inside f-strings."""
    found: list[tuple[int, str | tuple[str, ...]]] = []
    for call in ast.walk(read_python(file)):
        if isinstance(call, ast.Call) and (count := _MARKERS.get(getattr(call.func, "id", ""))):
            texts = tuple(str(a.value) for a in call.args[:count] if isinstance(a, ast.Constant))
            if len(texts) == count and all(texts):
                found.append((call.lineno, texts if count > 1 else texts[0]))
    return sorted(found, key=lambda each: each[0])


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text] if isinstance(text, str) else list(text or ())


def is_translated(message: Message | None) -> bool:
    return bool(message and not message.fuzzy and all(forms(message.string) or [""]))


def read_catalogue(file: Path) -> Catalog:
    return _parsed(read_text(file), file)


def write_catalogue(file: Path, catalogue: Catalog) -> None:
    write_po(data := io.BytesIO(), _keeping_plurals(catalogue), width=100)
    file.write_bytes(data.getvalue())


def compiled_catalogue(file: Path) -> bytes:
    """As a .mo file. A translation that would fail on the page is an error here."""
    return _compiled(read_text(file), file)


@lru_cache(maxsize=8)
def _compiled(text: str, file: Path) -> bytes:
    catalogue = _parsed(text, file)
    for message in catalogue:
        if message.id and not message.fuzzy:
            _check(message, Spot(file, message.lineno or 1))
    try:
        rule = gettext.c2py(catalogue.plural_expr)
        if not all(0 <= rule(count) < catalogue.num_plurals for count in range(200)):
            raise ValueError("it gives a form beyond nplurals")
    except (ValueError, ZeroDivisionError) as error:
        raise Spot(file).find("Plural-Forms").error(f"Plural-Forms: {error}") from None
    catalogue.charset = "utf-8"
    write_mo(data := io.BytesIO(), _keeping_plurals(catalogue))
    return data.getvalue()


def _parsed(text: str, file: Path) -> Catalog:
    try:
        return read_po(io.StringIO(text), abort_invalid=True)
    except PoFileError as error:
        raise Spot(file, error.lineno + 1).error(
            f"this is not a line of a catalogue: {error.line}"
        ) from None
    except ValueError as error:
        raise Spot(file).error(f"the catalogue cannot be read: {error}") from None


def _keeping_plurals(catalogue: Catalog) -> Catalog:
    """Babel leaves Plural-Forms out for a language that it does not know."""
    catalogue._locale = catalogue.locale or Locale("en")
    return catalogue


def _placeholders(sentence: str) -> set[str]:
    return {
        "{" + name + f"!{conversion}" * bool(conversion) + f":{style}" * bool(style) + "}"
        for _text, name, style, conversion in Formatter().parse(sentence)
        if name is not None
    }


def _check(message: Message, spot: Spot) -> None:
    given = {name for form in forms(message.id) for name in _placeholders(form)}
    optional = {"{count}"} if message.pluralizable else set()
    needed = set.intersection(*map(_placeholders, forms(message.id))) - optional
    for translation in filter(None, forms(message.string)):
        try:
            used = _placeholders(translation)
        except ValueError:
            raise spot.error("the translation has a { or } without its partner") from None
        for name in sorted(used - given - optional):
            raise spot.error(f"the translation has {name}, which the original does not")
        for name in sorted(needed - used):
            raise spot.error(f"the translation leaves out {name}")
