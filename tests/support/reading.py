"""The reading grade of a page’s prose."""

import re

import pyphen
from selectolax.lexbor import LexborHTMLParser as parse

hyphens = pyphen.Pyphen(lang="en_US", left=1, right=2)
BLOCKS = "p, li, dt, dd, legend, figcaption, label, small"
# Deep may be harder, and a reference to a source is not a sentence.
NOT_PROSE = ".deep, li:has(cite), .meaning, sup, math, table, pre, code, svg, script"
PARTS = {"questions": ".question", "labs": "[data-lab]", "text": "main", "surroundings": "body"}
FEWEST_WORDS = 30  # below this the formula means little


def sentences_of(part):
    """Whole sentences only, as short labels would flatter the grade."""
    found = []
    for block in reversed(part.css(BLOCKS)):  # inner ones first
        text = " ".join(block.text(separator="").split())
        found += re.findall(r"\S.*?(?:[.?!][”’)]?(?= |$)|:$)", text)
        if block.mem_id != part.mem_id:
            block.remove(recursive=False)
    return [sentence for sentence in found if re.search("[a-z]", sentence)]


def reading_grade(sentences):
    """Flesch–Kincaid, with syllables from hyphenation points."""
    words = re.findall(r"[A-Za-z’]+", " ".join(sentences))
    syllables = sum(len(hyphens.positions(word)) + 1 for word in words)
    return 0.39 * len(words) / len(sentences) + 11.8 * syllables / len(words) - 15.59


def grades(html):
    """Each part of a page is graded alone, so that none can hide behind another."""
    page, found = parse(html), {}
    while aside := page.css_first(NOT_PROSE):
        aside.decompose()
    for name, selector in PARTS.items():
        sentences = [each for part in page.css(selector) for each in sentences_of(part)]
        if len(" ".join(sentences).split()) >= FEWEST_WORDS:
            found[name] = reading_grade(sentences)
    return found
