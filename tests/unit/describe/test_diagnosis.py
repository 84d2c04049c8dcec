"""The diagnosis of a run. tests/benchmarks/diagnosis.py measures it on many more."""

from dataclasses import replace

import numpy as np
import pytest

from learnloop.data.language import fixed_sample
from learnloop.data.stories import story_set_up
from learnloop.describe.diagnosis import Diagnosis, advice
from learnloop.describe.rounds import Record
from learnloop.describe.symptoms import Symptoms
from learnloop.kit.run import Change
from learnloop.kit.trainer import Setup
from learnloop.ml.batches import drawn
from learnloop.ml.chance import Chance
from learnloop.ml.linear import Linear
from learnloop.ml.loop import Examples
from learnloop.ml.losses import cross_entropy, log_loss, squared_loss
from learnloop.ml.network import Network
from learnloop.ml.optimizers import Adam, Descent
from support.oracle import judge, trials, truth
from support.runs import Case, case

SLOPE = Examples(np.array([[-1.0], [1.0]]), np.array([-2.0, 2.0]))  # its curvature is 2


def line(step_size, rounds, start=0.0):
    def prepare(step):
        return Setup(Linear([start]), squared_loss, Descent(step), SLOPE)

    return Case(prepare, step_size, rounds, SLOPE)


def seen_so_far(case, first):
    seen = set()
    trainer = replace(case, rounds=first).trainer()
    while trainer.round < case.rounds:
        trainer.advance()
        seen.add(trainer.diagnosis())
    return seen


@pytest.mark.parametrize(
    ("step_size", "rounds", "expected"),
    [
        (0.001, 20, Diagnosis.CRAWLING),
        (0.05, 8, Diagnosis.LEARNING),
        (0.3, 20, Diagnosis.SETTLED),
        (0.999, 20, Diagnosis.BOUNCING),  # with exactly the losses of the crawling run
        (0.9999, 1500, Diagnosis.BOUNCING),  # the thinned history holds only even rounds
        (1.05, 10, Diagnosis.BLOWN_UP),
    ],
)
def test_it_and_the_oracle_agree_with_the_algebra_of_a_bowl(step_size, rounds, expected):
    run = line(step_size, rounds)
    assert run.trainer().diagnosis() == truth(trials(run)) == expected


def test_it_matches_the_oracle_on_runs_that_it_was_not_tuned_on():
    runs = [(kind, 20_000 + n) for kind in ("line", "dots", "curve", "network") for n in range(30)]
    results = [judge(*run) for run in runs if case(*run).rounds <= 60]  # the quick ones
    assert len({r.truth for r in results}) >= 5
    assert np.mean([r.said == r.truth for r in results]) >= 0.7
    assert np.mean([r.advice_held for r in results]) >= 0.85


def test_a_start_at_the_bottom_is_settled():
    assert line(0.1, 10, start=2.0).trainer().diagnosis() is Diagnosis.SETTLED


def test_a_loss_that_creeps_towards_zero_is_not_crawling():
    dots = Examples(SLOPE.inputs, np.array([0.0, 1.0]))
    run = Case(lambda step: Setup(Linear([0.0]), log_loss, Descent(step), dots), 1, 600, dots)
    assert seen_so_far(run, 10) == {Diagnosis.LEARNING, Diagnosis.SETTLED}


def test_a_language_model_at_its_usual_step_size_is_not_bouncing():
    story = story_set_up()

    def prepare(step):
        def batches(round):
            return drawn(story.training, story.batch_size, 10, Chance(round))

        samples = fixed_sample(story.training), fixed_sample(story.held_back)
        return Setup(story.new_model(), cross_entropy, Adam(step), *samples, batches)

    seen = seen_so_far(Case(prepare, story.step_size, 40, story.held_back), 3)
    assert Diagnosis.LEARNING in seen <= {Diagnosis.LEARNING, Diagnosis.SETTLED}


def test_a_network_whose_neurons_have_died_is_stuck_and_the_advice_cures_it():
    inputs = Chance(0).between(-2, 2, 60, 2)
    corners = Examples(inputs, 1.0 * (inputs.prod(axis=1) > 0))

    def prepare(step):
        return Setup(Network([2, 6, 6, 1], "relu", Chance(1)), log_loss, Adam(step), corners)

    run = Case(prepare, 5, 150, corners)
    assert run.trainer().diagnosis() is Diagnosis.STUCK
    assert trials(run).again < 0.1


def test_one_guess_for_one_repeated_input_is_not_stuck():
    same = Examples(np.ones((6, 1)), np.arange(6.0))
    run = Case(lambda step: Setup(Linear([0.0]), squared_loss, Descent(step), same), 1e-3, 9, same)
    assert seen_so_far(run, 2) == {Diagnosis.CRAWLING}


def test_a_weight_set_badly_by_hand_is_not_blamed_on_the_step_size():
    trainer = line(0.05, 5).trainer()
    trainer.change(Change(5, 0, 50.0))
    for _ in range(5):
        trainer.advance()
    assert trainer.diagnosis() is Diagnosis.LEARNING


def test_asking_leaves_the_weights_alone():
    trainer = line(0.001, 20).trainer()
    weights = trainer.setup.model.weights.tobytes()
    trainer.diagnosis()
    assert trainer.setup.model.weights.tobytes() == weights


def words(run):
    trainer = run.trainer()
    assert trainer.diagnosis() is Diagnosis.SETTLED
    return advice(Diagnosis.SETTLED, trainer.history())


def test_only_a_low_loss_that_has_stopped_falling_is_flatly_called_settled():
    assert words(line(0.3, 40)).headline == "Settled."
    assert words(line(0.05, 50)).headline == "Settling."  # tiny, but it falls a fifth each round


def test_a_plateau_that_a_network_later_leaves_is_only_level_for_now():
    inputs = Chance(0).between(-2, 2, 60, 2)
    corners = Examples(inputs, 1.0 * (inputs.prod(axis=1) > 0))

    def prepare(step):
        return Setup(Network([2, 4, 1], "sigmoid", Chance(1)), log_loss, Descent(step), corners)

    early, late = (Case(prepare, 1, rounds, corners) for rounds in (20, 1500))
    assert words(early).headline == "Level for now."
    assert late.trainer().now.loss < early.trainer().now.loss / 2


@pytest.mark.parametrize(("last", "doubted"), [(1.0, False), (1.2, True)])
def test_a_held_back_loss_above_its_best_is_mentioned(last, doubted):
    losses = [(9, 9), (2, 2), (0.9, 1), (0.8, last), (0.8, last)]
    history = [Record(round, *both, {}) for round, both in enumerate(losses)]
    assert ("overfitting" in advice(Diagnosis.SETTLED, history).detail) == doubted


@pytest.mark.parametrize(("last", "counts"), [(0.01, True), (0.9, False)])
def test_a_spike_excuses_the_held_back_loss_only_until_training_has_gone_far_lower(last, counts):
    losses = [(10, 10), (1, 1), (5, 6), (last, 4), (last, 4)]
    records = [Record(round, *both, {}) for round, both in enumerate(losses)]
    assert (Symptoms(records, 10, {}, None, SLOPE.inputs, 8, None).relapse > 1) == counts


@pytest.mark.parametrize(("last", "name"), [(1.2, "Settling."), (2.4, "Settled.")])
def test_a_noisy_loss_is_still_falling_if_it_is_well_below_its_earlier_best(last, name):
    losses = [(115, 0), (9, 0), (3, 0), (2.5, 0), (2.6, 0.1), (last, 0.1)]
    history = [Record(r, loss, None, {}, None, climb) for r, (loss, climb) in enumerate(losses)]
    assert advice(Diagnosis.SETTLED, history).headline == name


def test_every_diagnosis_has_its_own_advice():
    assert len({advice(diagnosis).detail for diagnosis in Diagnosis}) == len(Diagnosis)
