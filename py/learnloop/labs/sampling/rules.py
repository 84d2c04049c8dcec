"""Temperature, top-k and top-p: the strip, and a batch of sentences drawn by the same rule."""

from collections import defaultdict
from collections.abc import Generator, Hashable
from functools import cached_property, lru_cache

from learnloop.data import stories
from learnloop.describe.numbers import number, percent, plain
from learnloop.describe.rounds import Words
from learnloop.describe.words import N_, _, ngettext
from learnloop.figure.strip import stretches, strip_chart
from learnloop.kit.html import Child, button, el, table
from learnloop.kit.lab import Outcome, Verdict, action, goal, outcome
from learnloop.kit.settings import Count, Number
from learnloop.kit.slices import Slow
from learnloop.labs.language.prompts import prompt_setting
from learnloop.labs.sampling.story import StoryLab, names
from learnloop.ml.chance import Chance
from learnloop.ml.next_token import NextToken
from learnloop.ml.sampling import Rule, write
from learnloop.ml.vocabulary import END

BATCH = 12
HOT, GOOD = 2, 8  # the challenge: this temperature, and this many good and different sentences
_SHOWN = 5
_MOST_TOKENS = 22


@lru_cache(maxsize=32 * BATCH)
def _sentence(model: NextToken, prompt: tuple[int, ...], rule: Rule, seed: int, place: int) -> str:
    """Each sentence keeps its own marks, so that only the rule changes what it says."""
    draws = write(model, prompt, Chance(seed, 9, place), rule, _MOST_TOKENS)
    tokens = [*prompt, *(draw.token for draw in draws if draw.token != END)]
    return stories.story_set_up().vocabulary.decode(tokens).strip()


def _writing(*recipe: Hashable) -> Generator[None, None, list[str]]:
    lines = []
    for place in range(BATCH):
        lines.append(_sentence(*recipe, place))
        yield
    return lines


class RulesLab(StoryLab):
    layout = "wide"
    code = ("ml.sampling.Rule", "ml.sampling.strip")

    prompt = prompt_setting("The cat")
    temperature = Number(N_("Temperature"), 1, 0, 3, hint=N_("0 always takes the top choice."))
    top_k = Count(
        N_("Top-k"),
        500,
        1,
        500,
        stops=(1, 2, 3, 4, 5, 7, 10, 20, 50, 100, 500),
        hint=N_("Keep this many tokens at most."),
    )
    top_p = Number(N_("Top-p"), 1, 0.05, 1, step=0.05, hint=N_("Keep this much of the strip."))

    @property
    def rule(self) -> Rule:
        return Rule(self.temperature, self.top_k, self.top_p)

    @cached_property
    def _batches(self) -> defaultdict[Rule | None, Slow[list[str]]]:
        return defaultdict(lambda: Slow(self.clock))

    def batch(self, rule: Rule | None = None) -> list[str]:
        """By the sliders' rule, or by another to compare it with."""
        recipe = self.model, self.reading.tokens, rule or self.rule, self.tries
        return self._batches[rule].latest(recipe, _writing(*recipe))

    def counts(self, rule: Rule | None = None) -> tuple[int, int]:
        """How many sentences are well formed, and how many are different."""
        batch = self.batch(rule)
        return sum(map(stories.well_formed, batch)), len(set(batch))

    def stage(self) -> Child:
        sliders = map(self.control, ("temperature", "top_k", "top_p"))
        chart = strip_chart(self.first_strip(self.rule), names(), tray=0)
        after = _("The strip after “{prompt}”", prompt="".join(self.reading.labels).strip()[-40:])
        chart.text(0, chart.y.high, after, "soft", anchor="start", shift=(0, -13))
        return el("div", sliders, cls="controls three with-python"), self.show("strip", chart)

    def side(self) -> Child:
        def item(line: str) -> Child:
            if stories.well_formed(line):
                return el("li", line)
            return el("li", line, " ", el("small", _("✗ fits no pattern")), cls="broken")

        return el("ul", map(item, self.batch()[:_SHOWN]), cls="samples tall")

    def describe(self) -> Words:
        strip, (good, different) = self.first_strip(self.rule), self.counts()
        headline = _(
            "Of {batch} sentences, {good} are well formed and {different} are different.",
            batch=BATCH,
            good=good,
            different=different,
        )
        if different == 1:
            headline = _("All {batch} sentences are the same.", batch=BATCH)
        detail = ngettext(
            "At temperature {heat}, the strip holds {count} token: “{name}”.",
            "At temperature {heat}, the strip holds {count} tokens. “{name}” leads with {chance}.",
            len(strip.tokens),
            heat=plain(self.temperature),
            name=names()[strip.tokens[0]],
            chance=percent(strip.chances[0]),
        )
        return Words(headline, f"{detail} {self.reading.note}".strip())

    def tools(self) -> Child:
        return el("div", button(_("Draw new sentences"), "again"), self.origin(), cls="tool-row")

    def tables(self) -> Child:
        parts = stretches(self.first_strip(self.rule), names())
        chances = ([part.name, percent(part.chance, 1)] for part in parts)
        lines = ([s, _("yes") if stories.well_formed(s) else _("no")] for s in self.batch())
        return (
            table(_("All the sentences"), [_("Sentence"), _("Well formed")], lines),
            table(_("The strip"), [_("Token"), _("Chance")], chances),
        )

    def facts(self) -> dict[str, str]:
        good, different = self.counts()
        counts = {"batch": BATCH, "good": good, "different": different, "hot": HOT, "goal": GOOD}
        return super().facts() | {name: number(count) for name, count in counts.items()}

    @action
    def again(self) -> None:
        self.update(tries=self.next_try)
        self.report()

    @outcome
    def when_hot(self) -> Outcome | None:
        if self.temperature < HOT:
            return None
        usual, hot = (self.counts(Rule(heat))[0] for heat in (1, HOT))
        said = _(
            "With no tokens cut, {usual} of {batch} were well formed at temperature 1, "
            "and {hot} at temperature {heat}.",
            usual=usual,
            batch=BATCH,
            hot=hot,
            heat=HOT,
        )
        return Outcome("worse" if hot < usual else "better" if hot > usual else "same", said)

    @goal
    def hot_but_sound(self) -> Verdict:
        if self.temperature < HOT:
            return Verdict(False, _("Set the temperature to {heat} or more.", heat=HOT))
        good = len(set(filter(stories.well_formed, self.batch())))
        said = _("Different, well-formed sentences: {good} of {batch}.", good=good, batch=BATCH)
        if good < GOOD:
            return Verdict(False, f"{said} {_('You need {goal}.', goal=GOOD)}")
        if self.top_p == 1 and self.top_k >= len(names()):
            return Verdict(True, f"{said} {_('You cut no tokens, so luck or your prompt did it.')}")
        return Verdict(True, f"{said} {_('Cutting the least likely tokens kept them sound.')}")


LAB = RulesLab
