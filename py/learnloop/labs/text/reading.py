"""From a file to a corpus, or a refusal that says what to do."""

import unicodedata
from collections.abc import Generator
from functools import lru_cache

from learnloop.data.corpus import FEWEST_TOKENS, USUAL_MERGES, Corpus, share_of, tokenize, unpack
from learnloop.data.decoding import FOR_PROSE, decode
from learnloop.data.passages import hold_back
from learnloop.describe.numbers import Refusal, number
from learnloop.describe.words import _

MOST_BYTES = 5_000_000
FEWEST = 500  # characters
PLENTY = 20_000
_DOCUMENTS = (b"%PDF", b"{\\rtf", b"PK\x03\x04")  # Parts of these can pass for text.


def read(data: bytes) -> Generator[float, None, Corpus]:
    """Yields the share done."""
    yield 0
    decoded = (
        ("", "") if not data else None if data.startswith(_DOCUMENTS) else decode(data, FOR_PROSE)
    )
    if decoded is None:
        raise Refusal(
            _(
                "That file is not plain text. If it is a Word file or a PDF, open it, "
                "copy the words, and paste them here. Or save it as a .txt file."
            )
        )
    yield 0.02
    text = _tidy(decoded[0])
    yield 0.05
    parts = yield from share_of(hold_back(text), 0.05, 0.15)
    if parts.different < FEWEST or not parts.held_back:
        raise _too_little(len(text.strip()), parts.repeats)
    return (yield from share_of(cut(*parts[:2], USUAL_MERGES, parts.repeats), 0.15, 1))


def _tidy(text: str) -> str:
    """Without differences that cannot be seen, which would each make other tokens."""
    for old, new in {"\r\n": "\n", "\r": "\n", "\xa0": " ", "\ufeff": "", "\0": ""}.items():
        text = text.replace(old, new)
    lines = unicodedata.normalize("NFC", text).split("\n")
    return "\n".join(map(str.rstrip, lines)).strip("\n") + "\n"


def cut(training: str, held_back: str, merges: int, repeats: int) -> Generator[float, None, Corpus]:
    corpus = yield from tokenize(training, held_back, merges, repeats)
    if min(len(corpus.training), len(corpus.held_back)) < FEWEST_TOKENS:
        raise _too_little(corpus.characters, repeats)
    return corpus


def _too_little(characters: int, repeats: int) -> Refusal:
    said = _("That is too little text: {count} characters.")
    if repeats and characters >= FEWEST:
        said = _("That text has {count} characters, but it mostly repeats itself.")
    why = _(
        "A model needs some text to train on, and some to hold back. Give it at least "
        "ten different sentences or lines, with over {fewest} characters. A few pages are better.",
        fewest=number(FEWEST),
    )
    return Refusal(f"{said.format(count=number(characters))} {why}")


@lru_cache(maxsize=1)
def unpacked(data: bytes) -> Corpus:
    corpus = unpack(data)
    if corpus is None:
        raise Refusal(_("The text in it is damaged."))
    return corpus
