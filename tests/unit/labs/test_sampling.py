"""What the sampling lesson says about its labs."""

import re

import numpy as np
import pytest

from learnloop.data import court, stories
from learnloop.labs.sampling.court import ask
from learnloop.labs.sampling.story import names
from learnloop.ml.sampling import Rule, next_chances
from support.labs import Bench


def test_ten_thousand_draws_match_the_chances_on_show():
    bench = Bench("sampling/draw")
    for _ in range(10):
        bench.do("drop", count=1000)
    rows = [[cell.text() for cell in row.iter()] for row in bench.panel("table").css("tbody tr")]
    counts = [int(row[2].replace(",", "")) for row in rows]
    assert sum(counts) == 10_000
    for row, count in zip(rows, counts, strict=True):
        chance = float(row[1].rstrip("%")) / 100
        assert abs(count / 10_000 - chance) < 4 * np.sqrt(chance * (1 - chance) / 10_000)
    model_says = next_chances(bench.lab.model, bench.lab.reading.tokens)
    assert rows[0][:2] == [names()[model_says.argmax()], f"{model_says.max():.1%}"]
    assert bench.lab.how_often().choice == "some"


def test_more_draws_keep_the_earlier_marks_and_the_needle_agrees_with_the_words():
    bench, marks = Bench("sampling/draw"), []
    for _ in range(3):
        said = bench.do("drop", count=1).say
        (needle,) = (m for m in bench.lab.charts.figures["strip"].marks if m.get("key") == "hit")
        assert f"gave “{needle['words'][0]}”" in said
        marks.append(needle["at"][0, 0])
    bench.do("drop", count=1000)
    assert bench.lab.marks()[:3] == pytest.approx(marks)


@pytest.mark.parametrize("lab", ["draw", "answer", "rules"])
@pytest.mark.parametrize(
    ("prompt", "message"),
    [
        ("", "starts a new line"),
        ("The zebra", "no token for “zebra”"),
        ("<script>cat</script>", "left out"),
        ("the cat " * 30, "only the last 6 tokens"),
        ("cat " * 5000, "The most that fit"),
    ],
    ids=["empty", "unknown", "markup", "long", "too long"],
)
def test_an_awkward_prompt_is_explained(lab, prompt, message):
    assert message in Bench(f"sampling/{lab}").set("prompt", prompt).say


def test_each_token_is_drawn_from_the_strip_for_the_text_so_far_and_answers_differ():
    bench = Bench("sampling/answer")
    lab, before = bench.lab, bench.lab.model.weights.copy()
    bench.do("the_rest")
    tokens = list(lab.reading.tokens)
    for draw in lab.so_far()[0]:
        assert draw.chance == pytest.approx(next_chances(lab.model, tokens)[draw.token])
        tokens.append(draw.token)
    bench.do("again")
    assert lab.same_twice().choice == "differ"
    assert np.array_equal(lab.model.weights, before)


def test_cold_repeats_and_heat_breaks_and_a_cut_mends():
    lab = Bench("sampling/rules").lab
    assert lab.counts(Rule(0))[1] == lab.counts(Rule(2, top_k=1))[1] == 1
    usual, hot, cut = (lab.counts(rule)[0] for rule in (Rule(1), Rule(2), Rule(2, top_p=0.6)))
    assert hot < 6 < min(usual, cut)


def test_the_three_cases_look_alike_until_they_are_checked():
    bench = Bench("sampling/court")
    bench.do("ask")
    cards = [card.text() for card in bench.region("stage").css(".cases li")]
    assert len(cards) == 3
    assert all(re.fullmatch(r"\w+ v \w+ is case \d{4}, about [a-z ]+\.", card) for card in cards)
    bench.do("check")
    by_times = {answer.record.times: answer for answer in bench.lab.answers()}
    assert [times for times, answer in by_times.items() if answer.right] == [court.OFTEN]
    assert by_times[court.OFTEN].chance > 3 * max(by_times[0].chance, by_times[1].chance)
    assert bench.lab.never_seen().choice == "tidy"


def test_the_chart_counts_what_the_model_would_write():
    model = Bench("sampling/court").lab.model
    for times in (court.OFTEN, court.SOMETIMES, court.NEVER):
        records = court.seen(times)
        assert court.recalled(model, records) == sum(ask(model, r.case).right for r in records)


def test_retraining_says_so_can_be_stopped_and_is_redone_from_a_link():
    bench = Bench("sampling/court")
    built = bench.lab.model.weights.copy()
    assert "when this site was built" in bench.text("tools")
    bench.do("retrain")
    bench.do("stop")
    assert np.array_equal(bench.lab.model.weights, built)

    bench.do("retrain")
    bench.finish()
    assert "on your device" in bench.text("tools")
    assert np.array_equal(bench.lab.model.weights, court.court_set_up().trained(1).weights)
    other = Bench("sampling/court")
    other.send({"do": "follow", "link": bench.link()})
    other.finish()
    assert np.array_equal(other.lab.model.weights, bench.lab.model.weights)


def test_one_copy_is_lost_and_many_come_back_also_after_a_reload():
    bench = Bench("sampling/repeat")
    for copies in (1, 32):
        bench.set("copies", copies)
        bench.do("train")
        bench.finish()
    assert bench.lab.results[1].matched < 4
    assert "word for word" in bench.text()
    assert bench.lab.comes_back().choice == "many"
    assert bench.lab.facts()["others"] == f"{len(stories.lines('storyteller').training):,}"
    again = Bench("sampling/repeat", bench.stored)
    again.finish()
    assert again.lab.results == bench.lab.results


def test_sound_sentences_are_put_down_to_a_cut_only_if_there_was_one(monkeypatch):
    monkeypatch.setattr(stories, "well_formed", lambda sentence: True)
    assert "You cut no tokens" in Bench("sampling/rules", temperature=2).lab.hot_but_sound().why
    assert "Cutting" in Bench("sampling/rules", temperature=2, top_k=50).lab.hot_but_sound().why
