"""A lab that shows what its model writes as it trains."""

from collections.abc import Generator
from functools import cached_property

from learnloop.describe.numbers import number
from learnloop.describe.words import _
from learnloop.figure.marks import Figure
from learnloop.kit.html import Html, button, el
from learnloop.kit.lab import action
from learnloop.kit.run import Run
from learnloop.kit.slices import finish
from learnloop.labs.language.samples import Samples
from learnloop.labs.language.training import LanguageLab
from learnloop.ml.chance import Chance
from learnloop.ml.next_token import NextToken
from learnloop.ml.sampling import write
from learnloop.ml.vocabulary import END

_LONGEST = 26  # tokens; every training sentence is shorter


class WritingLab(LanguageLab):
    """Samples are the first draws that come, never picked for being good."""

    def open(self, run: Run, round: int = 0) -> None:
        self._page_of_draws = 0
        super().open(run, round)

    @cached_property
    def _samples(self) -> Samples[str]:
        return Samples(self)

    def show(self, name: str, figure: Figure) -> Html:
        if self.playing:  # gliding between frames would take time from the training
            figure.marks = [mark | {"key": ""} for mark in figure.marks]
        return super().show(name, figure)

    def write(self, model: NextToken, count: int, *seeds: int, most: int = _LONGEST) -> list[str]:
        """Lines from nothing. One that is cut off ends in dots."""
        return finish(self.writing(model, count, *seeds, most=most))

    def writing(
        self, model: NextToken, count: int, *seeds: int, most: int = _LONGEST
    ) -> Generator[None, None, list[str]]:
        chance, vocabulary, lines = Chance(self.seed, 3, *seeds), self.recipe().vocabulary, []
        for _line in range(count):
            tokens = [draw.token for draw in write(model, [], chance, most=most)]
            lines.append(
                vocabulary.decode(tokens).strip() + ("" if tokens[-1] == END else "\u00a0…")
            )
            yield
        return lines

    def samples(self, count: int) -> tuple[int, list[str]]:
        """The round at which they were written, and the lines."""
        page = self._page_of_draws
        return self._samples.on_show(page, self.writing(self.model, count, self.round, page))

    def first_sample(self, count: int) -> str:
        return _("It writes: {line}", line=self.samples(count)[1][0] or _("(nothing)"))

    def samples_heading(self, round: int) -> Html:
        title = el("strong", _("What it writes at round {round}", round=number(round)))
        return el("p", title, button(_("Write more"), "write_more", cls="quiet"), cls="over")

    @action
    def write_more(self) -> None:
        self._page_of_draws += 1
        self.after_view(lambda: self.announcer.answer(" ".join(self._samples.lines)))
