"""One trained model and two prompts, side by side."""

from functools import lru_cache

from learnloop.data import stories
from learnloop.data.language import SetUp
from learnloop.describe.numbers import number
from learnloop.describe.rounds import Words
from learnloop.describe.tokens import chance_text, likeliest, quoted
from learnloop.describe.words import N_, _, ngettext
from learnloop.kit.html import Child, at_hand, button, buttons, el
from learnloop.kit.lab import Outcome, Verdict, action, goal, outcome
from learnloop.labs.language.chances import chance_chart, chance_table
from learnloop.labs.language.prompts import Prompt, prompt_chips, prompt_setting, read_prompt
from learnloop.labs.language.ready import ReadyLab
from learnloop.ml.arrays import Array
from learnloop.ml.sampling import next_chances
from learnloop.ml.vocabulary import window

_USUAL = "The cat ate the"
_ANIMALS = ("mouse", "dragon", "goat")
_SIDES = ("first", "second")


@lru_cache(maxsize=8)
def times_seen(tokens: tuple[int, ...]) -> int:
    """How many training examples have just the inputs that the model gets from this prompt."""
    inputs = stories.story_set_up().training.inputs
    wanted = window(tokens, inputs.shape[1])
    return int((inputs[inputs[:, -1] == wanted[0, -1]] == wanted).all(axis=1).sum())


class TwoPrompts(ReadyLab):
    weights_asset = stories.WEIGHTS
    needs = (*stories.NEEDS, stories.WEIGHTS)
    layout = "wide"
    code = ("ml.sampling.next_chances", "ml.next_token.NextToken.guess")

    first = prompt_setting(_USUAL, N_("First prompt"))
    second = prompt_setting(_USUAL, N_("Second prompt"))

    def recipe(self) -> SetUp:
        return stories.story_set_up()

    def prompt(self, side: str) -> Prompt:
        recipe = self.recipe()
        return read_prompt(recipe.vocabulary, self.values[side], recipe.sizes.context)

    def chances(self, side: str) -> Array:
        return next_chances(self.model, self.prompt(side).tokens)

    def top(self, side: str) -> dict[str, str]:
        chances = self.chances(side)
        token = likeliest(chances, 1)[0]
        return {"token": quoted(_labels()[token]), "chance": chance_text(chances[token])}

    def seen_words(self, side: str) -> str:
        if times := times_seen(self.prompt(side).tokens):
            return ngettext(
                "In the training text once.", "In the training text {count} times.", times
            )
        return _("New to the model: no training example is like it, token for token.")

    def stage(self) -> Child:
        def column(side: str) -> Child:
            prompt, chart = self.prompt(side), chance_chart(_labels(), self.chances(side), count=4)
            chart.label = _("Chances after: {prompt}", prompt=_(self.declared[side].label))
            note = el("p", prompt.note, " ", self.seen_words(side), cls="reading")
            return el("div", self.control(side), prompt_chips(prompt), note, self.show(side, chart))

        swaps = (
            button(_("Try “{animal}”", animal=animal), "set", name="second", value=text)
            for animal in _ANIMALS
            for text in [_USUAL.replace("cat", animal)]
        )
        return at_hand(buttons(swaps)), el("div", map(column, _SIDES), cls="pair prompts")

    def describe(self) -> Words:
        first, second = map(self.top, _SIDES)
        if self.prompt("first").tokens == self.prompt("second").tokens:
            headline = _("Both prompts lead to {token}, at {chance}.", **first)
        else:
            one = _("The first prompt leads to {token}, at {chance}.", **first)
            headline = f"{one} {_('The second leads to {token}, at {chance}.', **second)}"
        return Words(headline, _("Both go through the very same weights."))

    @action
    def set(self, name: str, value: object) -> None:
        super().set(name, value)
        if name in _SIDES:
            notes = self.prompt(name).note, self.describe().headline, self.seen_words(name)
            self.after_view(lambda: self.announcer.answer(" ".join(filter(None, notes))))

    def tools(self) -> Child:
        return self.origin()

    def tables(self) -> Child:
        return [
            (el("h4", _(self.declared[side].label)), chance_table(_labels(), self.chances(side)))
            for side in _SIDES
        ]

    def facts(self) -> dict[str, str]:
        recipe = self.recipe()
        tops = {f"{side}_{key}": text for side in _SIDES for key, text in self.top(side).items()}
        digits = len(str(recipe.sizes.tokens**recipe.sizes.context))
        return tops | {"digits": number(digits)}

    @outcome
    def whether_they_differ(self) -> Outcome | None:
        if self.prompt("first").tokens == self.prompt("second").tokens:
            return None
        first, second = (self.top(side)["token"] for side in _SIDES)
        if first == second:
            return Outcome("same", _("The likeliest token is {token} for both.", token=first))
        said = _("The likeliest token went from {old} to {new}.", old=first, new=second)
        return Outcome("differ", said)

    @goal
    def new_way_to_cheese(self) -> Verdict:
        cheese = _labels().index(" cheese")
        likely = [side for side in _SIDES if self.chances(side)[cheese] > 0.5]
        if not likely:
            return Verdict(False, _("Neither prompt gives “cheese” more than 50% yet."))
        if all(times_seen(self.prompt(side).tokens) for side in likely):
            return Verdict(False, _("That leads to “cheese”, but it is in the training text."))
        return Verdict(True, _("The model never met that prompt, so it had nothing to look up."))


def _labels() -> list[str]:
    return stories.story_set_up().vocabulary.labels


LAB = TwoPrompts
