"""A lab that starts with a trained language model, and can train it again from nothing."""

from collections.abc import Callable, Iterator
from typing import ClassVar

from learnloop.data.language import SetUp
from learnloop.describe.numbers import number
from learnloop.describe.words import N_, _
from learnloop.kit.html import Child, button, el
from learnloop.kit.lab import Lab, action
from learnloop.kit.run import Run
from learnloop.kit.settings import Data, Values, within
from learnloop.ml.chance import Chance
from learnloop.ml.next_token import NextToken

_MOST_SEEDS = 9999


def whole_number(most: int) -> Callable[[float], int]:
    """The `clean` of a `Data` setting that counts."""
    return lambda value: int(within(value, 0, most))


def training(recipe: SetUp, model: NextToken, seed: int) -> Iterator[float]:
    """A whole run, as a job. It makes the same nudges as `SetUp.trained`."""
    nudges = recipe.learn(model, recipe.new_optimizer(), Chance(seed, 1), recipe.nudges)
    for done, _nudge in enumerate(nudges, 1):
        yield done / recipe.nudges


class ReadyLab(Lab):
    """Provide `recipe` and `weights_asset`, and put `origin()` among the tools."""

    weights_asset: ClassVar[str]
    # Settings that stand for training done here. They change only when that training has ended.
    earned: ClassVar[tuple[str, ...]] = ("retrained",)

    retrained = Data(N_("Random start"), 0, whole_number(_MOST_SEEDS))  # 0 is the build's run

    def recipe(self) -> SetUp:
        raise NotImplementedError

    def took(self, model: NextToken) -> None:
        """Start using this model."""
        self.model = model

    def model_changed(self) -> None:
        """The learner has just retrained the model."""

    def open(self, run: Run, round: int = 0) -> None:
        super().open(run.starting_with({name: self.usual[name] for name in self.earned}))
        self.took(self.recipe().load_model(self.weights_asset))
        if any(run.settings[name] != self.usual[name] for name in self.earned):
            self.start_job(_("Training the model as you left it"), self.catch_up(run.settings))

    def catch_up(self, wanted: Values) -> Iterator[float]:
        """Redo the training that saved work or a link stands for."""
        if wanted["retrained"]:
            yield from self._from_nothing(wanted["retrained"])

    def _from_nothing(self, seed: int) -> Iterator[float]:
        model = self.recipe().new_model(seed)
        yield from training(self.recipe(), model, seed)
        self.took(model)
        self.update(retrained=seed)

    @action
    def retrain(self) -> None:
        def steps() -> Iterator[float]:
            yield from self._from_nothing(self.retrained % _MOST_SEEDS + 1)
            self.model_changed()
            self.after_report(self.provenance())

        self.start_job(_("Training from random weights"), steps())

    def provenance(self) -> str:
        """Where the weights came from."""
        said = _("These {count} weights were trained when this site was built.")
        if self.retrained:
            said = _("These {count} weights were trained on your device, from random start {seed}.")
        return said.format(count=number(len(self.model.weights)), seed=number(self.retrained))

    def origin(self) -> Child:
        again = button(_("Retrain it here"), "retrain", cls="quiet", enabled=not self.busy)
        return el("p", el("span", self.provenance()), again, cls="origin")

    def facts(self) -> dict[str, str]:
        sizes = self.recipe().sizes
        counts = {"weights": len(self.model.weights), "nudges": self.recipe().nudges}
        counts |= {"vocabulary": sizes.tokens, "context": sizes.context}
        return {name: number(count) for name, count in counts.items()}
