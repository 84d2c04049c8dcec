"""What holds for every stylesheet."""

import re

from learnloop.build.places import SITE


def test_text_in_the_colour_of_the_paper_survives_forced_colours():
    """The browser would put a plate of that same colour behind it."""
    styles = "".join(file.read_text("utf-8") for file in (SITE / "styles").glob("*.css"))
    rules = re.findall(r"[^{}]*\{[^{}]*(?<![-\w])color: var\(--paper\)[^{}]*\}", styles)
    assert rules
    assert [rule for rule in rules if "forced-color-adjust: none" not in rule] == []
