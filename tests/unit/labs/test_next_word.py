"""What the next-word lesson says, checked on its labs."""

import numpy as np
import pytest

from learnloop.data import stories
from learnloop.labs.next_word import scale, story
from support.labs import Bench


def play(bench):
    bench.do("play")
    bench.finish()
    return bench.lab


def test_the_default_run_goes_from_noise_to_sentences_and_beats_the_table():
    bench = Bench("next-word/train")
    assert np.allclose(bench.lab.chances() * len(bench.lab.chances()), 1, atol=0.3)
    assert not any(map(stories.well_formed, bench.lab.samples(3)[1]))
    assert not bench.lab.hidden_word()
    bench.set("prediction", "moon")
    facts = play(bench).facts()
    assert int(facts["fitting"]) > 70
    assert float(facts["whole_held_loss"]) < float(facts["whole_table_loss"]) / 2
    assert "better than the table" in bench.text()
    assert bench.lab.hidden_word().choice in bench.lab.placement.prediction["choices"]
    hidden = next(line for line in stories.lines().held_back if line.startswith(story.OPENING))
    assert hidden.startswith(
        story.OPENING + bench.lab.recipe().vocabulary.labels[story.hidden_token()]
    )
    assert hidden not in stories.lines().training
    assert "moon" in bench.panel("history").text()

    weights, shown = bench.lab.weights.copy(), bench.text("stage")
    assert bench.do("write_more").say in bench.text("stage") != shown
    assert np.array_equal(bench.lab.weights, weights)


def test_a_step_is_announced_with_a_sample():
    bench = Bench("next-word/train")
    assert bench.do("step").say.endswith(bench.lab.samples(3)[1][0])


@pytest.mark.parametrize(("mats", "share"), [(1, 0.2), (12, 0.75), (30, 30 / 34)])
@pytest.mark.parametrize("seed", range(10))
def test_one_nudge_does_little_and_many_reach_the_share_of_the_text(mats, share, seed):
    lab = Bench("next-word/nudge", mats=mats, seed=seed).lab
    lab.seek(lab.rounds)
    lab.finish()
    start, once, *_, end = (record.scores["mat"] / 100 for record in lab.history())
    assert start < once < 0.01
    assert end == pytest.approx(share, abs=0.025)


def test_more_rounds_leave_the_chance_and_the_loss_at_their_floor():
    lab = Bench("next-word/nudge", rounds=1000).lab
    lab.seek(1000)
    lab.finish()
    assert lab.now.scores["mat"] == pytest.approx(20, abs=0.2)
    assert lab.now.loss == pytest.approx(np.log(5), abs=0.005)


def test_one_word_changes_the_chances_and_putting_it_back_restores_them():
    bench = Bench("next-word/prompts")
    start = bench.lab.chances("second")
    assert "“cheese”" in bench.set("second", "The mouse ate the").say
    assert not bench.lab.new_way_to_cheese().passed
    bench.set("second", "The cat ate the")
    assert np.array_equal(bench.lab.chances("second"), start)

    bench.do("retrain")
    bench.finish()
    assert "on your device" in bench.text("tools")
    assert not np.array_equal(bench.lab.chances("second"), start)
    assert bench.lab.top("second")["token"] == "“fish”"


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("", "starts a new line"),
        ("The zebra ate the", "no token for “zebra”"),
        ("the cat " * 30, "only the last 6 tokens"),
        ("the cat " * 300, "The most that fit is 300"),
    ],
    ids=lambda text: str(len(text)),
)
def test_an_awkward_prompt_is_explained_aloud(typed, said):
    assert said in Bench("next-word/prompts").set("first", typed).say


def test_the_sizes_match_the_published_ones_in_either_units():
    bench = Bench("next-word/scale")
    llama = ["8.03 billion", "15 trillion", "1,900", "16.1 GB"]
    assert list(bench.lab.cells("llama-8b").values()) == llama
    assert bench.lab.cells("gpt-3")["ratio"] == "1.7"
    assert scale.sizes()["ours"].weights == len(Bench("next-word/train").lab.weights)
    bench.set("units", "crore")
    assert list(bench.lab.cells("llama-70b").values())[:2] == ["7,000 crore", "15 lakh crore"]
    bench.set("model", "llama-8b")
    assert "254 years" in bench.text("outcome")


def test_a_model_wrecked_by_huge_steps_is_not_said_to_have_gone_as_planned():
    bench = Bench("next-word/train", speed="turbo")
    bench.set("step_size", 1)
    lab = play(bench)
    assert lab.now.loss > 4
    assert "smaller step size" in lab.advice().detail


def test_a_chance_that_swings_about_its_share_is_not_called_settled():
    lab = play(Bench("next-word/nudge", step_size=1))
    assert np.ptp([record.scores["mat"] for record in lab.history()[-5:]]) > 5
    assert lab.advice().headline == "Bouncing."
