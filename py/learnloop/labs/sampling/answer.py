"""A whole answer, one draw at a time."""

from functools import lru_cache

from learnloop.describe.numbers import number, percent
from learnloop.describe.rounds import Words
from learnloop.describe.words import N_, _, ngettext
from learnloop.figure.strip import draw_words, strips_chart
from learnloop.kit.html import Child, button, buttons, el, table
from learnloop.kit.lab import Outcome, action, outcome
from learnloop.kit.settings import Data
from learnloop.labs.language.prompts import prompt_setting
from learnloop.labs.language.ready import whole_number
from learnloop.labs.sampling.story import StoryLab, names
from learnloop.ml.chance import Chance
from learnloop.ml.next_token import NextToken
from learnloop.ml.sampling import Draw, write
from learnloop.ml.vocabulary import END

MOST_TOKENS = 24
_ROWS = 11  # The newest strips are shown.
_EARLIER = 3


@lru_cache(maxsize=_EARLIER + 1)
def _answer(model: NextToken, prompt: tuple[int, ...], attempt: int) -> list[Draw]:
    return list(write(model, prompt, Chance(attempt, 8), most=MOST_TOKENS))


class AnswerLab(StoryLab):
    code = ("ml.sampling.write",)

    prompt = prompt_setting("The cat")
    shown = Data(N_("Tokens drawn"), 0, whole_number(MOST_TOKENS))

    def answer(self, attempt: int) -> list[Draw]:
        return _answer(self.model, self.reading.tokens, attempt)

    def so_far(self) -> tuple[list[Draw], bool]:
        """The draws on show, and whether they are the whole answer."""
        whole = self.answer(self.tries)
        return whole[: self.shown], self.shown >= len(whole)

    def text(self, draws: list[Draw]) -> str:
        return self.recipe().vocabulary.decode(d.token for d in draws if d.token != END)

    def line(self, draws: list[Draw]) -> str:
        return f"{''.join(self.reading.labels)}{self.text(draws)}".strip()

    def earlier(self) -> list[str]:
        attempts = range(self.tries - 1, max(self.tries - 1 - _EARLIER, -1), -1)
        return [self.line(self.answer(attempt)) for attempt in attempts]

    def stage(self) -> Child:
        draws, done = self.so_far()
        presses = buttons(
            button(_("Next token"), "one_more", cls=None if done else "main", enabled=not done),
            button(_("Finish"), "the_rest", enabled=not done),
            button(_("Ask again"), "again", cls="main" if done else None, enabled=self.shown > 0),
        )
        chart = strips_chart(draws[-_ROWS:], names(), _ROWS)
        return el("div", presses, cls="with-python"), self.show("strips", chart)

    def side(self) -> Child:
        draws, done = self.so_far()
        given = "".join(self.reading.labels)
        line = el("p", given, el("b", self.text(draws)), cls="written" if done else "written open")
        earlier = None
        if lines := self.earlier():
            items = el("ul", (el("li", each) for each in lines), cls="samples")
            earlier = el("div", el("small", _("Earlier answers, from the same prompt")), items)
        return self.prompt_field(), line, earlier

    def describe(self) -> Words:
        draws, done = self.so_far()
        if not draws:
            detail = _("Each token will get a strip of its own, and one mark.")
            return Words(_("Nothing is drawn yet."), f"{detail} {self.reading.note}".strip())
        if not done:
            name = names()[draws[-1].token]
            headline = _("Token {count} is “{name}”.", count=len(draws), name=name)
            return Words(headline, draw_words(draws[-1], names()))
        headline = ngettext("Done in {count} draw.", "Done in {count} draws.", len(draws))
        if draws[-1].token != END:
            headline = _("Stopped at the limit of {count} tokens.", count=MOST_TOKENS)
        detail = _(
            "It wrote: “{line}” Draws that were not the top choice: {count}.",
            line=self.line(draws),
            count=sum(draw.token != draw.strip.tokens[0] for draw in draws),
        )
        return Words(headline, detail)

    def tools(self) -> Child:
        return self.origin()

    def tables(self) -> Child:
        rows = (
            [names()[d.token], percent(d.chance, 1), percent(d.mark, 1), names()[d.strip.tokens[0]]]
            for d in self.so_far()[0]
        )
        columns = [_("Token drawn"), _("Its chance"), _("The mark"), _("Top choice")]
        return table(_("Each draw"), columns, rows)

    def facts(self) -> dict[str, str]:
        return super().facts() | {"draws": number(len(self.so_far()[0]))}

    def changed(self, name: str) -> None:
        if name == "prompt":
            self.model_changed()

    def model_changed(self) -> None:
        self.update(shown=0, tries=0)

    @action
    def one_more(self) -> None:
        self.update(shown=min(self.shown + 1, MOST_TOKENS))
        self.report()

    @action
    def the_rest(self) -> None:
        self.update(shown=MOST_TOKENS)
        self.report()

    @action
    def again(self) -> None:
        self.update(tries=self.next_try)
        self.the_rest()

    @outcome
    def same_twice(self) -> Outcome | None:
        if not self.tries:
            return None
        if self.line(self.answer(0)) == self.line(self.answer(1)):
            return Outcome("same", _("The first two answers matched: the draws fell alike."))
        return Outcome("differ", _("The first two answers differ. Only the marks were new."))


LAB = AnswerLab
