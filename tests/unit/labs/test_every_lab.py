"""What holds for every lab that a lesson places."""

import json
import re
from random import Random

import numpy as np
import pytest
from selectolax.lexbor import LexborHTMLParser as parse

from learnloop.build.recipes import asset
from learnloop.course.session import lab_class
from learnloop.data import assets
from learnloop.describe.announcer import unheard
from learnloop.describe.arithmetic import explain
from learnloop.kit.panels import panels_of
from learnloop.kit.settings import Number
from learnloop.kit.training import TrainingLab
from support.labs import EVERY_LAB, ONE_OF_EACH, Bench, calculate, extremes, kind

TRAINING = [name for name in EVERY_LAB if issubclass(lab_class(kind(name)), TrainingLab)]
every_lab = pytest.mark.parametrize("name", EVERY_LAB)
every_kind = pytest.mark.parametrize("name", ONE_OF_EACH)
every_training_lab = pytest.mark.parametrize("name", TRAINING)


@every_lab
@pytest.mark.parametrize("seed", range(2))
def test_random_actions_break_nothing(name, seed):
    bench, random = Bench(name), Random(f"{name} {seed}")
    for _ in range(50):
        result = bench.text("outcome")
        said = bench.do(**bench.random_action(random)).say
        assert bench.text()
        if bench.text("outcome") and not result:
            assert not unheard(bench.text("outcome"), " ".join(said.split()))
    for goal in (n for n in dir(type(bench.lab)) if bench.lab.has("goal", n)):
        assert getattr(bench.lab, goal)().why


@every_kind
def test_every_extreme_of_every_control_has_a_way_back(name):
    bench = Bench(name)
    for setting in bench.lab.declared.values():
        for value in extremes(setting):
            bench.set(setting.name, value)
            if name in TRAINING:
                bench.step(2)
                if bench.lab.state == "diverged":
                    assert "Reset" in bench.text("advice")
            bench.do("restore")
            assert bench.lab.values == bench.lab.usual
            assert bench.lab.round == 0


@every_kind
def test_every_panel_opens(name):
    bench = Bench(name)
    for panel in panels_of(bench.lab):
        assert bench.panel(panel).text().strip()


@every_training_lab
def test_no_control_is_drawn_twice_after_a_reset(name):
    bench = Bench(name)
    bench.do("reset")
    bench.panel("settings")
    ids = re.findall(r' id="([^"]*)"', "".join(bench.html.values()))
    assert len(ids) == len(set(ids))


@every_kind
def test_it_reads_only_the_assets_that_it_declares(name):
    needs = lab_class(kind(name)).needs
    assets.provide(lambda wanted: asset(needs[needs.index(wanted)]))
    try:
        assert Bench(name).text()
    finally:
        assets.provide(asset)


@every_lab
def test_every_scale_says_what_it_measures_and_a_chart_can_be_walked(name):
    bench = Bench(name)
    for id, figure in bench.lab.charts.figures.items():
        assert all(
            axis.title
            for axis in (figure.x, figure.y)
            if axis.ticks and isinstance(axis.ticks, int)
        )
        if figure.series:
            assert bench.do("key", figure=id, key="ArrowRight").say
            page = parse("".join(bench.html.values()))
            chart = page.css_first(f'[data-figure="{id}"]')
            guide = page.css_first(f'[id="{chart.attributes["aria-describedby"]}"]').text()
            assert figure.x.title in guide
            assert figure.y.title in guide
            assert "arrow" in guide.lower()
            if len(figure.series[0].places) > 1:
                assert bench.do("key", figure=id, key="Home").say.startswith("First point.")


@every_kind
def test_every_button_on_show_says_something(name):
    """Play and a button that is on or off are heard through their own name or state."""
    bench = Bench(name)
    bench.finish()
    shown = parse("".join(bench.html.values())).css(
        "[data-do]:not([aria-disabled], [aria-pressed])"
    )
    calls = (json.loads(button.attributes["data-do"]) for button in shown)
    for call in {call["do"]: call for call in calls}.values():
        said = bench.do(**call).say
        assert said or getattr(bench.lab, "playing", False) or bench.lab.job.quiet > 0, call
        bench.do("restore")


@every_kind
def test_a_new_setting_repeats_no_detail_that_has_not_changed(name):
    bench = Bench(name)
    bench.finish()
    for setting in (s for s in bench.lab.declared.values() if isinstance(s, Number)):
        before = bench.lab.on_show.detail
        said = bench.set(setting.name, setting.low).say
        assert unheard(said, before) == said.strip(), setting.name


@every_training_lab
def test_a_new_step_size_does_not_sound_like_a_round(name):
    bench = Bench(name)
    bench.step()
    said = bench.set("step_size", bench.lab.declared["step_size"].low).say
    assert said == "This takes effect from the next round."


@every_training_lab
def test_play_gives_headlines_and_then_says_that_it_has_ended(name):
    bench = Bench(name)
    bench.set("rounds", 2)
    bench.do("play")
    while bench.lab.busy:
        said = bench.do("tick", seconds=5).say
        if bench.lab.playing:
            assert unheard(said, bench.lab.on_show.detail) == said
    assert "Play has ended." in said


@every_kind
def test_number_fields_take_a_decimal_comma_or_point(name):
    bench = Bench(name)
    for setting in bench.lab.declared.values():
        if isinstance(setting, Number) and not setting.whole:
            typed = f"{setting.low + (setting.high - setting.low) * 0.25:.6f}"
            for text in (typed, typed.replace(".", ",")):
                bench.do("restore")
                bench.set(setting.name, text)
                assert bench.lab.values[setting.name] == float(typed)
            bench.set(setting.name, "lots")
            assert bench.lab.values[setting.name] == float(typed)
            assert "lots" in bench.text("notice")


@every_training_lab
def test_the_arithmetic_can_be_redone_and_is_what_the_model_did(name):
    bench = Bench(name)
    bench.step(2)
    lines = [line.text().split(" = ") for line in bench.panel("arithmetic").css("[data-sum]")]
    assert len(lines) >= 4
    for expression, result in lines:
        assert calculate(expression) == pytest.approx(calculate(result), rel=1e-3, abs=1e-7)
    with bench.lab.trainer.first_nudge(bench.lab.watched()) as worked:
        _, measure, _, nudge = explain(worked).values()
    assert measure.sums[-1].result == pytest.approx(worked.nudge.loss, rel=2e-3)
    printed = [line.result for line in nudge.sums if line.label.startswith("New value")]
    assert printed == pytest.approx(list(worked.after[list(worked.watched)]), rel=5e-3, abs=2e-3)


@every_training_lab
def test_reset_and_rewind_land_on_the_same_numbers(name):
    bench, seen = Bench(name), []
    for _ in range(4):
        seen.append((bench.lab.weights.tobytes(), bench.text()))
        bench.step()
    for round in (2, 0, 3, 1):
        bench.do("seek", value=round)
        bench.finish()
        assert (bench.lab.weights.tobytes(), bench.text()) == seen[round]
    bench.do("reset")
    bench.step(3)
    assert (bench.lab.weights.tobytes(), bench.text()) == seen[3]


@every_training_lab
def test_a_new_step_size_keeps_the_weights_and_a_link_replays_it_all(name):
    bench = Bench(name)
    bench.step(2)
    weights = bench.lab.weights.copy()
    bench.set("step_size", max(bench.lab.step_size / 2, bench.lab.declared["step_size"].low))
    assert bench.lab.round == 2
    assert np.array_equal(bench.lab.weights, weights)
    bench.step(2)
    assert "After round 2, Step size" in bench.panel("history").text()

    if not bench.lab.shareable:
        later = Bench(name, bench.stored)  # its work is kept whole instead
        assert (later.lab.round, later.text()) == (4, bench.text())
        return
    bench.do("hide", name="step_size", value=True)
    other = Bench(name)
    other.send({"do": "follow", "link": bench.link()})
    other.finish()
    assert other.lab.round == 4
    assert np.array_equal(other.lab.weights, bench.lab.weights)
    other.panel("settings")
    assert not any('name="step_size"' in html for html in other.html.values())
    readouts = [
        re.findall(r'<dl class="readouts".*?</dl>', "".join(sorted(b.html.values())))
        for b in (bench, other)
    ]
    assert readouts[0] == readouts[1] != []


@pytest.mark.parametrize("name", [name for name in EVERY_LAB if lab_class(kind(name)).shareable])
def test_a_link_gives_the_same_lab_and_a_cut_one_is_explained(name):
    bench, other = Bench(name), Bench(name)
    link = bench.link()
    assert other.send({"do": "follow", "link": link}).reveal == bench.id
    assert other.lab.values == bench.lab.values
    assert "Part of it is missing" in other.send({"do": "follow", "link": link[:-3]}).say


@every_training_lab
def test_announcements_are_rounded(name):
    bench = Bench(name)
    said = bench.do("step").say
    assert said.startswith("Round 1")
    assert not re.search(r"[1-9]\.\d{5}|\.0*[1-9]\d{4}", said)


@pytest.mark.parametrize("name", [name for name in ONE_OF_EACH if name in TRAINING])
def test_only_its_own_button_gives_a_new_start(name):
    bench = Bench(name)
    if "New random start" in "".join(bench.html.values()):
        first = bench.lab.weights.copy()
        bench.do("new_start")
        second = bench.lab.weights.copy()
        bench.step()
        bench.do("reset")
        assert np.array_equal(bench.lab.weights, second)
        assert not np.array_equal(first, second)


@pytest.mark.parametrize("name", [name for name in ONE_OF_EACH if lab_class(kind(name)).shareable])
def test_a_link_that_hides_every_control_keeps_every_readout(name):
    def readouts():
        page = parse("".join(bench.html.values()))
        return [each.text() for each in page.css(".readouts")], list(bench.lab.charts.figures)

    bench = Bench(name)
    before, link = (readouts(), bench.text()), bench.link()
    bench.send({"do": "follow", "link": f"{link}&hide={','.join(bench.lab.declared)}"})
    assert bench.lab.hidden == set(bench.lab.declared)
    assert (readouts(), bench.text()) == before


@pytest.mark.parametrize("name", [n for n in ("line/run", "downhill/steps") if n in TRAINING])
def test_a_run_that_blows_up_stops_says_why_and_can_be_mended(name):
    bench = Bench(name, rounds=200)
    usual = bench.lab.step_size
    bench.set("step_size", bench.lab.declared["step_size"].high)
    said = bench.do("play").say
    while bench.lab.busy:
        said += bench.do("tick", seconds=1).say
    assert bench.lab.state == "diverged"
    assert "step size" in bench.text("advice")
    assert "step size" in said
    bench.set("step_size", usual)
    bench.do("reset")
    assert bench.play().state == "finished"
