"""Code shown to learners, taken by name from the source that runs."""

import inspect
import pkgutil
import textwrap
from functools import cache
from typing import NamedTuple

from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer


class Listing(NamedTuple):
    file: str
    html: Markup


@cache
def listing(name: str) -> Listing:
    """`name` is a function, class or method, such as "ml.loop.train"."""
    try:
        found = pkgutil.resolve_name(f"learnloop.{name}")
        source = textwrap.dedent(inspect.getsource(found))
        file = getattr(found, "__module__", found.__name__).replace(".", "/") + ".py"
    except (AttributeError, ImportError, OSError, TypeError, ValueError):
        raise LookupError(f"there is no code named {name!r}") from None
    return Listing(
        file, Markup(highlight(source, PythonLexer(), HtmlFormatter(nowrap=True)).rstrip())
    )
