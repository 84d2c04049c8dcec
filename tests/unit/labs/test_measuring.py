"""The effects that the measuring lesson teaches, and the claims of its prose."""

import numpy as np
import pytest

from learnloop.data.places import answers, capital_rule, labelled
from learnloop.data.word_clues import ClueBook
from learnloop.labs.measuring import finder, labelling, letter, marked, threshold
from learnloop.labs.measuring.training import rivals
from learnloop.ml.chance import Chance
from learnloop.ml.metrics import confusion
from learnloop.ml.splits import split
from support.labs import Bench

SEEDS = range(10)


def f1s(text, repaired=False):
    return np.array([letter.reading(text, repaired, seed).table().f1 for seed in SEEDS])


def test_never_marking_beats_the_capital_rule_on_accuracy_and_finds_nothing():
    never, rule = rivals()
    assert never.accuracy > 0.98 > rule.accuracy
    assert (never.recall, never.precision, never.f1) == (0, None, 0)


def test_the_finder_beats_the_capital_rule():
    assert sum(f1s("speech") > rivals()[1].f1 + 0.25) >= 9


def test_that_holds_however_the_sentences_are_split():
    sentences = [
        sentence for name in (*finder.TRAINING, finder.HELD_BACK) for sentence in labelled(name)
    ]
    wins = 0
    for seed in SEEDS:
        sets = split(len(sentences), (2, 1), Chance(seed))
        training, held_back = ([sentences[row] for row in rows] for rows in sets)
        book, places = ClueBook(training), answers(held_back)
        setup = finder.untrained(book.training, seed)
        for round in range(1, finder.ROUNDS + 1):
            list(setup.nudges(round))
        model = confusion(setup.model.guess(book.examples(held_back).inputs) > 0, places)
        rule = confusion(capital_rule(held_back), places)
        wins += model.f1 > rule.f1 + 0.25 and places.mean() < 0.05
    assert wins >= 9


def test_a_new_subject_and_old_spelling_each_cost_something():
    speech, modern, old = map(f1s, ("speech", "modern", "old"))
    assert sum((speech > modern) & (modern > old) & (speech > old + 0.25)) >= 9


def test_training_on_old_letters_repairs_it():
    assert sum(f1s("old", repaired=True) > f1s("old") + 0.2) >= 9


def test_the_later_labs_use_the_model_that_the_first_one_trains():
    bench = Bench("measuring/train")
    assert "98" not in bench.text("side")
    bench.do("play")
    bench.finish()
    assert bench.lab.accuracy_of_never().choice == "high"
    assert bench.lab.counts == threshold.counts_at(50)


def test_no_one_threshold_suits_both_jobs():
    tables = [threshold.counts_at(at / 2) for at in range(201)]
    jobs = [[threshold.serves(t, job) for t in tables] for job in (threshold.MAP, threshold.COUNTS)]
    assert all(map(any, jobs))
    assert not np.logical_and(*jobs).any()


def test_the_marks_in_the_text_are_the_ones_that_are_counted():
    reading = finder.read(finder.HELD_BACK)
    for at in (0.02, 0.5, 0.9):
        html = marked.marked_text(reading, range(len(reading.sentences)), at)
        spoken = [html.count(f" ({name})<") for name in ("hit", "false alarm", "miss")]
        assert spoken == list(reading.table(at)[:3])


def test_the_first_passage_shows_all_three_and_the_passages_hold_every_place():
    text = Bench("measuring/dial").text("stage")
    assert all(f"({name})" in text for name in ("hit", "false alarm", "miss"))
    speech = labelled(finder.HELD_BACK)
    shown = [speech[number] for passage in marked.passages() for number in passage]
    assert answers(shown).sum() == answers(speech).sum()


def test_the_page_says_why_a_score_is_missing():
    bench = Bench("measuring/dial")
    bench.set("threshold", 100)
    assert "There is no precision, as it marked nothing" in bench.text()
    assert "no score" in bench.text("side")
    unlabelled = Bench("measuring/label")
    unlabelled.do("compare")
    assert "There is no recall, as there were no places" in unlabelled.text()


@pytest.mark.parametrize("word", labelling.CALLS)
def test_each_judgement_call_changes_the_models_score(word):
    bench = Bench("measuring/label", labels=sorted(labelling.our_labels()))
    bench.do("compare")
    assert bench.lab.agreement().choice == "match"
    (number,) = (n for n, choice in labelling.choices().items() if choice == word)
    bench.do("label", word=number)
    yours, ours = (score.text() for score in bench.region("side").css("dd"))
    assert yours != ours
    assert "differ from ours on 1 word" in bench.text()
