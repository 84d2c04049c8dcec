"""What the model writes, with the stretches that it copied marked."""

import codecs
import re
from collections.abc import Generator, Sequence
from typing import NamedTuple

from learnloop.data.copies import Copy, find_copies
from learnloop.data.corpus import NEWLINE, Corpus
from learnloop.describe.numbers import percent
from learnloop.describe.words import _
from learnloop.kit.html import Child, Html, el
from learnloop.labs.text.models import Writer, next_scores
from learnloop.ml.chance import Chance
from learnloop.ml.sampling import Rule, draw, strip

_LONGEST = 28  # tokens
_AROUND = 30  # characters shown on each side of a copy's source
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\udc80-\udcff]")


class Sample(NamedTuple):
    text: str  # what the model wrote, without the prompt
    ended: bool  # by the model, and not for length
    copies: list[Copy]

    @property
    def copied(self) -> int:
        return sum(end - start for start, end, _source in self.copies)


def printable(text: str) -> str:
    """A byte that makes no letter is shown by its number, as in ‹224›."""
    return _UNPRINTABLE.sub(lambda found: f"‹{ord(found[0]) & 0xFF}›", text)


def writing(
    model: Writer, corpus: Corpus, prompt: Sequence[int], chance: Chance, temperature: float
) -> Generator[None, None, Sample]:
    """To the end of a line. These are the first draws that come, never picked for being good."""
    tokens, spelt, ended = list(prompt), b"", False
    for _token in range(_LONGEST):
        token = draw(strip(next_scores(model, tokens), Rule(temperature)), chance).token
        if ended := token == NEWLINE and bool(prompt or spelt.strip()):
            break
        tokens.append(token)
        spelt += corpus.tokenizer.spellings[token]
        yield
    # Half a letter at a cut-off end is our doing, so it is left out.
    text = codecs.utf_8_decode(spelt, "surrogateescape", ended)[0].lstrip("\n")
    return Sample(text, ended, find_copies(text, corpus.training_text))


def marked(sample: Sample) -> Child:
    parts: list[Child] = []
    at = 0
    for start, end, _source in sample.copies:
        opens, closes = (el("span", said, cls="unseen") for said in (_("(copied:) "), _(" (end)")))
        copy = el("mark", opens, printable(sample.text[start:end]), closes)
        parts += [printable(sample.text[at:start]), copy]
        at = end
    return parts, printable(sample.text[at:]), None if sample.ended else "\u00a0…"


def copied_words(samples: Sequence[Sample]) -> str:
    copied = sum(sample.copied for sample in samples)
    if not copied:
        return _("Nothing in these samples is a long copy from the text.")
    share = percent(copied / sum(len(sample.text) for sample in samples))
    return _("Copied from the text, and marked: {share} of these samples.", share=share)


def stray_note(samples: Sequence[Sample]) -> str | None:
    if any(_UNPRINTABLE.search(sample.text) for sample in samples):
        return _("A number like ‹224› is a byte that makes no letter by itself.")
    return None


def sources(samples: Sequence[Sample], text: str) -> Html:
    """Each copied stretch, in its place in the training text."""

    def source(copy: Copy) -> Html:
        start, end = copy.source, copy.source + copy.end - copy.start
        before = text[max(start - _AROUND, 0) : start].rpartition("\n")[2]
        after = text[end : end + _AROUND].partition("\n")[0]
        dots = ["…" * (len(side) == _AROUND) for side in (before, after)]
        found = el("mark", printable(text[start:end]))
        return el("li", dots[0], printable(before), found, printable(after), dots[1], dir="auto")

    rows = [source(copy) for sample in samples for copy in sample.copies]
    inside = el("ul", rows, cls="sources") if rows else el("p", _("No copies were found."))
    return el("details", el("summary", _("Find the copies in the text")), inside)
