"""Markdown to HTML, with numbers from the labs, formulas, and links to terms and sources."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import unquote

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from learnloop.build.lessons.schema import Source, Spot, Term
from learnloop.describe.words import _
from learnloop.kit.html import el


def _formula(latex: str, options: dict[str, Any]) -> str:
    return convert(latex, display="block" if options["display_mode"] else "inline")


_MARKDOWN = MarkdownIt("commonmark", {"html": False, "typographer": True})
_MARKDOWN.enable(["table", "smartquotes"])
_MARKDOWN.use(dollarmath_plugin, allow_space=False, allow_digits=False, renderer=_formula)
# Wide things scroll inside a box, which the keyboard must be able to reach.
_BOXED = {
    '<div class="math block">': '<div class="formula" tabindex="0">',
    "<table>": '<div class="table" tabindex="0"><table>',
    "</table>": "</table></div>",
    "<pre>": '<pre tabindex="0">',
}


_MATHML = re.compile(r"</?(?:m[a-z]+|none)\b[^<>]*>")


def _check_formula(token: Token, spot: Spot) -> None:
    latex = token.content.strip()
    if token.block and re.search(r"\$\$|\n\s*\n", latex):
        raise spot.error("close this formula with $$, at the end of a line and before a blank one")
    try:
        mathml = convert(latex)
    except Exception:  # it raises many kinds, with no common base
        raise spot.error(f"this formula is not complete LaTeX: {latex!r}") from None
    if "<" in _MATHML.sub("", mathml):
        raise spot.error("a formula's text cannot hold a < sign")


def _check_tables(tokens: list[Token], text: str, spot: Spot) -> None:
    """Markdown drops the cells that a table's heading has no room for."""
    lines, columns = text.split("\n"), 0
    for token in tokens:
        columns = 0 if token.type == "table_open" else columns + (token.type == "th_open")
        if token.type == "tr_open" and token.map and columns:
            row = lines[token.map[0]].strip("> \t").removeprefix("|")
            if "".join(re.split(r"(?<!\\)\|", row)[columns:]).strip():
                problem = "this row has more cells than the heading; write \\| for a | in a cell"
                raise _below(spot, token).error(problem)


def _below(spot: Spot, block: Token) -> Spot:
    """Where a block is, in a text that starts at this spot."""
    return Spot(spot.file, spot.line + (block.map[0] if block.map else 0))


@dataclass
class Prose:
    """Renders one page's text, and remembers the terms and sources that it used."""

    home: str  # from this page to the site's top
    terms: Mapping[str, Term]
    sources: Mapping[str, Source]
    lessons: list[str]
    fact: Callable[[str], str]  # raises LookupError, with a reason
    used_terms: list[str] = field(default_factory=list)
    used_sources: list[str] = field(default_factory=list)

    def blocks(self, text: str, spot: Spot) -> Markup:
        tokens = _MARKDOWN.parse(text := self.filled(text, spot))
        _check_tables(tokens, text, spot)
        html = self._render(tokens, spot)
        for plain, boxed in _BOXED.items():
            html = html.replace(plain, boxed)
        return Markup(html)

    def inline(self, text: str, spot: Spot) -> Markup:
        return Markup(self._render(_MARKDOWN.parseInline(self.filled(text, spot).strip()), spot))

    def filled(self, text: str, spot: Spot) -> str:
        """With each {{ lab.fact }} replaced by its value."""

        def value(found: re.Match[str]) -> str:
            try:
                return self.fact(found[1])
            except LookupError as error:
                raise spot.find(found[1]).error(error.args[0]) from None

        text = re.sub(r"\{\{\s*([\w@.-]+)\s*\}\}", value, text)
        plain = re.sub(r"\$\$?[^$]+\$", lambda formula: "\n" * formula[0].count("\n"), text)
        if broken := re.search(r"\{\{ *[\w@.-]*", plain):
            line = spot.line + plain.count("\n", 0, broken.start())
            here = Spot(spot.file, line) if spot.file.suffix == ".md" else spot.find(broken[0])
            raise here.error("write a number from a lab as {{ lab.fact }}")
        return text

    def _render(self, tokens: list[Token], spot: Spot) -> str:
        for block in tokens:
            after, here = "", _below(spot, block)
            for token in block.children or [block]:
                if token.type.startswith("math_"):
                    _check_formula(token, here)
                elif token.type == "link_open":
                    after = self._link(token, here)
                elif token.type == "link_close":
                    token.type, token.content = "html_inline", after
        return str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))

    def _link(self, token: Token, spot: Spot) -> str:
        """Point the link at its page. Returns the HTML that ends it."""
        kind, _colon, key = unquote(str(token.attrs["href"])).partition(":")
        known: dict[str, Any] = {"term": self.terms, "source": self.sources, "lesson": self.lessons}
        name, hash, anchor = key.partition("#")
        if kind in known and name not in known[kind]:
            raise spot.find(f"{kind}:{key}").error(f"unknown {kind} {name!r}")
        if kind == "term":
            address, term = f"{self.home}glossary/index.html#{key}", self.terms[key]
            token.attrs = {"href": address, "class": "term"}
            self.used_terms += [key] * (key not in self.used_terms)
            more = el("a", _("Glossary"), href=address)
            return "</a>" + el("span", term.meaning, " ", more, cls="meaning", hidden=True)
        if kind == "source":
            token.attrs = {"href": f"#source-{key}", "class": "cite"}
            self.used_sources += [key] * (key not in self.used_sources)
            return el("sup", f"\u200a{self.used_sources.index(key) + 1}") + "</a>"
        if kind == "lesson":
            token.attrs["href"] = f"{self.home}lessons/{name}/index.html{hash}{anchor}"
        elif kind == "page":
            token.attrs["href"] = f"{self.home}{name}/index.html{hash}{anchor}"
        elif kind != "https" and not kind.startswith("#"):
            kinds = "term:, source:, lesson:, page:, # or https://"
            raise spot.find(kind).error(f"a link must start with {kinds}")
        return "</a>"
