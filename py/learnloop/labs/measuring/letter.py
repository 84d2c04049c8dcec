"""The same finder on a letter in old spelling, before and after it trains on text of that kind."""

from learnloop.describe.numbers import number
from learnloop.describe.rounds import Words
from learnloop.describe.words import N_, _
from learnloop.kit.html import Child, el, table
from learnloop.kit.lab import Lab, Outcome, outcome
from learnloop.kit.settings import Choice, Toggle
from learnloop.labs.measuring import finder, marked
from learnloop.labs.measuring.finder import HELD_BACK, TRAINING, Reading
from learnloop.labs.measuring.scores import bar, found_words, score_facts, score_text, score_words

TEXTS = {"speech": HELD_BACK, "modern": "letter-modern.txt", "old": "letter-old.txt"}
MORE_LETTERS = "letters-more.txt"
_NAMES = {
    "speech": N_("The speech"),
    "modern": N_("Letter, new spelling"),
    "old": N_("Letter, old spelling"),
}


def reading(text: str, repaired: bool = False, seed: int = 0) -> Reading:
    return finder.read(TEXTS[text], (*TRAINING, MORE_LETTERS) if repaired else TRAINING, seed)


class Letter(Lab):
    needs = (*finder.NEEDS, TEXTS["modern"], TEXTS["old"], MORE_LETTERS)
    code = ("data.word_clues.clues", "data.word_clues.ClueBook")

    text = Choice(N_("Text to read"), "speech", _NAMES)
    repaired = Toggle(N_("Also train on three other old letters"), False)

    def _on_a_letter(self) -> bool:
        return self.text != "speech" or self.repaired

    def stage(self) -> Child:
        now = reading(self.text, self.repaired)
        if self.text == "speech":
            text = marked.marked_text(now, marked.passages()[0])
        else:
            text = el("div", marked.marked_text(now, range(len(now.sentences))), cls="letter")
        return self.control("text"), text, marked.key()

    def side(self) -> Child:
        def row(text: str) -> list[Child]:
            known = text == "speech" or self._on_a_letter()
            after = [bar(reading(text, True).table().f1)] if self.repaired else []
            return [_(_NAMES[text]), bar(reading(text).table().f1) if known else "?", *after]

        columns = [_("Text"), _("Trained on speeches"), *[_("And on old letters")] * self.repaired]
        scores = el("div", table(_("F1 on held-back text"), columns, map(row, TEXTS)), cls="tally")
        return scores, self.control("repaired")

    def describe(self) -> Words:
        counts = reading(self.text, self.repaired).table()
        return Words(found_words(counts), score_words(counts))

    def facts(self) -> dict[str, str]:
        old = reading("old").table()
        facts = {"places": number(old.hits + old.misses)}
        for text in TEXTS:
            facts |= score_facts(reading(text).table(), f"{text}_")
        return facts | score_facts(reading("old", True).table(), "repaired_")

    @outcome
    def on_the_old_letter(self) -> Outcome | None:
        if self.text != "old":
            return None
        speech, old = (reading(text).table().f1 or 0 for text in ("speech", "old"))
        said = _("Trained on speeches, its F1 is {speech} on the speech and {old} on the letter.")
        said = said.format(speech=score_text(speech), old=score_text(old))
        return Outcome("worse" if old < speech - 0.1 else "same", said)


LAB = Letter
