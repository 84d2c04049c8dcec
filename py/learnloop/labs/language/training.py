"""A lab that trains a language model."""

from functools import lru_cache
from typing import ClassVar, cast

import numpy as np

from learnloop.data.language import SetUp, fixed_sample
from learnloop.describe import next_token_sums  # noqa: F401 (it registers the arithmetic)
from learnloop.describe.diagnosis import Diagnosis, advice
from learnloop.describe.numbers import number, percent
from learnloop.describe.rounds import Words
from learnloop.describe.tokens import quoted
from learnloop.describe.words import N_, _
from learnloop.kit.trainer import Setup
from learnloop.kit.training import TrainingLab, rounds_setting, step_size_setting
from learnloop.ml.arrays import Array
from learnloop.ml.chance import Chance
from learnloop.ml.loop import Examples
from learnloop.ml.losses import cross_entropy
from learnloop.ml.next_token import NextToken
from learnloop.ml.optimizers import SettlingAdam

MEASURED = 128  # examples of each kind on which the losses are measured after a round


@lru_cache(maxsize=4)
def _rows(seed: int, lap: int, examples: int, nudges: int, batch_size: int) -> Array:
    """Each nudge's examples. The first lap draws just what `SetUp.trained` draws."""
    chance = Chance(seed, 1, lap) if lap else Chance(seed, 1)
    return chance.below(examples, nudges, batch_size)


def commonest_offsets(lab: TrainingLab, labels: list[str]) -> dict[int, str]:
    """The offsets of the two commonest tokens. They are the last of the weights."""
    counts = np.bincount(lab.setup.training.answers, minlength=len(labels))
    first = len(lab.weights) - len(labels)
    return {
        first + token: _("Offset for {token}", token=quoted(labels[token]))
        for token in np.argsort(-counts, kind="stable")[:2].tolist()
    }


def settling_advice(lab: TrainingLab, nudges: int, planned: int) -> Words | None:
    """Small batches make the loss wobble, and shrinking steps flatten it. Say so."""
    diagnosis, share = lab.diagnosis(), lab.setup.optimizer.share(nudges)
    fine = diagnosis in (Diagnosis.LEARNING, Diagnosis.SETTLED)
    wobbles = diagnosis is Diagnosis.BOUNCING and lab.values["step_size"] <= lab.usual["step_size"]
    if not (fine or wobbles):
        return None
    bold = lab.values["step_size"] > 3 * lab.usual["step_size"]
    over = diagnosis is Diagnosis.SETTLED or nudges >= planned
    if bold and over and lab.now.loss > lab.history()[0].loss / 2:
        return advice(Diagnosis.STUCK)  # Huge steps did harm that shrinking them has not undone.
    if share < 1:
        name = _("Settled.") if nudges >= planned else _("Settling.")
        plan = _("As planned, the steps have shrunk to {share} of their first size.")
        return Words(name, plan.format(share=percent(share)))
    return Words(_("Learning."), _("Each batch is different, so the loss wobbles."))


class LanguageLab(TrainingLab):
    """Provide `recipe`, `stage` and `describe`. Give `rounds` the default that makes one whole
    run, which is the recipe's nudges over `nudges_a_round`, and `step_size` the recipe's own.
    """

    nudges_a_round: ClassVar[int] = 5
    pace: ClassVar[float] = 50
    time_slice: ClassVar[float] = 0.09
    code: ClassVar[tuple[str, ...]] = (
        "ml.loop.train",
        "ml.next_token.NextToken",
        "ml.losses.cross_entropy",
        "ml.optimizers.SettlingAdam",
    )

    rounds = rounds_setting(250, 1000)
    step_size = step_size_setting(0.02, 0.0001, 1)
    step_size.hint = N_("In the second half of a run, the steps shrink from this size.")

    def recipe(self) -> SetUp:
        """The text and the sizes. It must depend on nothing but the settings, and be cached."""
        raise NotImplementedError

    def first_model(self) -> NextToken:
        """The model at round 0."""
        return self.recipe().new_model(self.seed)

    @staticmethod
    def model_of(setup: Setup) -> NextToken:
        return cast(NextToken, setup.model)

    @property
    def model(self) -> NextToken:
        return self.model_of(self.setup)

    @property
    def nudges(self) -> int:
        """How many have been made so far."""
        return self.round * self.nudges_a_round

    def prepare(self) -> Setup:
        recipe, seed, each = self.recipe(), self.seed, self.nudges_a_round
        plan = len(recipe.training.answers), recipe.nudges, recipe.batch_size

        def batches(round: int) -> list[Examples]:
            nudges = (divmod(n, recipe.nudges) for n in range((round - 1) * each, round * each))
            return [recipe.training.take(_rows(seed, lap, *plan)[n]) for lap, n in nudges]

        optimizer = SettlingAdam(self.step_size, recipe.nudges)
        samples = (fixed_sample(part, MEASURED) for part in (recipe.training, recipe.held_back))
        training, held_back = samples
        return Setup(self.first_model(), cross_entropy, optimizer, training, held_back, batches)

    def watched(self) -> dict[int, str]:
        return commonest_offsets(self, self.recipe().vocabulary.labels)

    def advice(self) -> Words:
        return settling_advice(self, self.nudges, self.recipe().nudges) or super().advice()

    def facts(self) -> dict[str, str]:
        recipe = self.recipe()
        return super().facts() | {
            "nudges": number(self.nudges),
            "batch": number(recipe.batch_size),
            "guesses": number(self.nudges * recipe.batch_size),
            "vocabulary": number(recipe.sizes.tokens),
            "context": number(recipe.sizes.context),
        }
