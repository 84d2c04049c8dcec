"""The passages that the Search page looks through."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup

from learnloop.build.lessons.lesson import Block, Lesson, Library, walk
from learnloop.describe.words import _

_PASSAGE = re.compile(r'<h[23]\b[^>]*>(.*?)</h[23]>|<(p|ul|ol) id="([^"]+)">(.*?)</\2>', re.S)
_UNSEEN = re.compile(r'<span class="meaning".*?</span>|<sup>.*?</sup>', re.S)


class Passage(NamedTuple):
    url: str  # from the site's folder
    page: str
    title: str
    text: str
    weight: float = 1  # how far ahead of an ordinary paragraph it ranks


def _plain(html: str) -> str:
    return Markup(_UNSEEN.sub("", html)).striptags()


def _paragraphs(blocks: list[Block], url: str, page: str, heading: str) -> Iterator[Passage]:
    for block in blocks:
        if block.kind == "text":
            for title, _tag, id, html in _PASSAGE.findall(block.content):
                heading = _plain(title) or heading
                if id:
                    yield Passage(f"{url}#{id}", page, heading, _plain(html))
        elif block.inside:
            yield from _paragraphs(block.inside, url, page, _plain(block.content))


def passages(library: Library, lessons: list[Lesson]) -> Iterator[Passage]:
    for key, term in library.glossary.items():
        also = _("Also called: {names}.", names=", ".join(term.also)) if term.also else ""
        text = f"{term.meaning} {also}".strip()
        yield Passage(f"glossary/index.html#{key}", _("Glossary"), term.name, text, 3)
    for lesson in lessons:
        url, page = f"{lesson.path}/index.html", lesson.title
        yield Passage(url, page, page, " ".join([lesson.can_do, *map(_plain, lesson.points)]), 2)
        yield from _paragraphs(lesson.blocks, url, page, page)
        for block in walk(lesson.blocks):
            if block.kind == "lab":
                yield Passage(f"{url}#{block.content['id']}", page, block.content["title"], "")


def index_script(library: Library, lessons: list[Lesson]) -> bytes:
    """A script, not JSON, since a page that is opened as a file cannot fetch."""
    found = [passage._asdict() for passage in passages(library, lessons)]
    return f"self.PASSAGES={json.dumps(found, separators=(',', ':'))};\n".encode()
