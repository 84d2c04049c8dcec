"""Any text, cut up by the tokenizer that was learned from the made-up stories."""

from functools import lru_cache

from learnloop.data import stories
from learnloop.describe.numbers import number
from learnloop.describe.rounds import Words
from learnloop.describe.words import N_, _, ngettext
from learnloop.kit.html import Child, button, buttons, el, readouts
from learnloop.kit.lab import Lab, Outcome, Verdict, goal, outcome
from learnloop.kit.settings import Text
from learnloop.labs.language.chips import piece_chips
from learnloop.labs.tokens.cut import count, pieces_table, pieces_words
from learnloop.ml.pieces import Piece, pieces
from learnloop.ml.tokenizer import words

COMMON, RARE = " grandmother", " gym"
EXAMPLES = {
    N_("Common words"): f"My{COMMON} ate the cake.",
    N_("Rare words"): f"My{COMMON} owns a{RARE}.",
    N_("Numbers"): "It rained for 365 days.",
    N_("Hindi"): "नमस्ते, दादी!",
    N_("Emoji"): "The 🐈 ate the 🐟.",
}
_LONG = 9  # letters


@lru_cache(maxsize=4)
def _pieces(text: str) -> list[Piece]:
    return pieces(stories.tokenizer(), text)


def cost(text: str) -> int:
    return len(stories.tokenizer().encode(text))


class Typed(Lab):
    needs = (stories.MERGES,)
    layout = "wide"
    code = ("ml.tokenizer.Tokenizer",)

    text = Text(N_("Type anything"), "The dragon ate the castle.", 300, eager=True)

    def stage(self) -> Child:
        tries = (button(_(name), "set", name="text", value=text) for name, text in EXAMPLES.items())
        shown = piece_chips(_("Your text, as tokens"), _pieces(self.text))
        return self.control("text"), buttons(tries), el("div", shown, cls="cut")

    def side(self) -> Child:
        return readouts(
            (_("Bytes"), number(len(self.text.encode()))),
            (_("Tokens"), number(count(_pieces(self.text))), "model"),
            (_("Vocabulary"), number(len(stories.tokenizer()))),
        )

    def describe(self) -> Words:
        cut = _pieces(self.text)
        if not cut:
            return Words(_("No text, so no tokens."), _("Type something in the box."))
        headline = ngettext("That is {count} token.", "That is {count} tokens.", count(cut))
        split = _("Some pieces take more than one token. They have a double edge.")
        return Words(headline, f"{pieces_words(cut)} {split if count(cut) > len(cut) else ''}")

    def tables(self) -> Child:
        return pieces_table(_pieces(self.text))

    def facts(self) -> dict[str, str]:
        tokenizer = stories.tokenizer()
        return {
            "merges": number(len(tokenizer.merges)),
            "vocabulary": number(len(tokenizer)),
            "common_number": str(tokenizer.encode(COMMON)[0]),
            "common": number(cost(COMMON)),
            "rare": number(cost(RARE)),
        }

    @outcome
    def which_costs_more(self) -> Outcome | None:
        if RARE.strip() not in self.text:
            return None
        common, rare = cost(COMMON), cost(RARE)
        said = _("“grandmother” takes {common}, and “gym” takes {rare}.", common=common, rare=rare)
        return Outcome("same" if common == rare else "gym" if rare > common else "long", said)

    @goal
    def long_and_whole(self) -> Verdict:
        long = [word for word in words(self.text) if len(word.strip()) >= _LONG]
        long = [word for word in long if word.strip() != COMMON.strip()]
        if not long:
            return Verdict(False, _("Type another word of {count} letters or more.", count=_LONG))
        best = min(long, key=cost)
        found = {"word": best.strip(), "count": cost(best)}
        if cost(best) == 1:
            return Verdict(True, _("“{word}” is in the stories, so it is one token.", **found))
        return Verdict(False, _("“{word}” takes {count} tokens.", **found))


LAB = Typed
