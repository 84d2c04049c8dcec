"""What the networks lesson claims, and its playground's own controls."""

import numpy as np
import pytest

from learnloop.data.playground import REACH, SETS, TURNS, deal, features
from learnloop.labs.networks.backwards import trips
from learnloop.labs.networks.playground.settings import SET_UPS
from learnloop.labs.networks.six import INPUTS, SixWeights
from support.labs import Bench

SIZE = [560, 304]


def trained(round, name="playground", **settings):
    lab = Bench(f"networks/{name}", **settings).lab
    lab.seek(round)
    lab.finish()
    return lab


def point(bench, phase, figure, series, index):
    stops = next(s for s in bench.lab.charts.figures[figure].series if s.name == series)
    x, y = stops.places[index].tolist()
    return bench.do("point", figure=figure, phase=phase, x=x, y=y, size=SIZE)


def test_one_neuron_turns_1_28_into_0_78_and_stays_under_1():
    bench = Bench("networks/neuron")
    assert bench.lab.facts() == {"total": "1.28", "output": "0.78"}
    assert bench.lab.how_high() is None
    bench.set("cloud_weight", 5)
    assert bench.lab.how_high().choice == "under"


def test_the_six_weights_give_5_10_and_20_and_a_wrong_answer_gets_a_hint():
    bench = Bench("networks/hand")
    assert "1 × 3, and 2 × 1" in bench.set("top", "7").say
    assert "not yet" in bench.set("top", "five").say
    for name, typed in (("top", "5,0"), ("bottom", "10"), ("output", " 20")):
        assert "All three" not in bench.text()
        bench.set(name, typed)
    assert "All three are right" in bench.text()


def test_three_layers_of_five_have_50_wires_and_of_ten_four_times_that():
    bench = Bench("networks/count")
    assert "25" in bench.do("count").say
    assert "Wires: 50." in bench.do("count").say
    assert "Wires: 200." in bench.set("neurons", 10).say


def test_the_slopes_on_show_are_what_a_tiny_change_of_each_wire_does():
    model = SixWeights()
    for place, slope in zip(np.flatnonzero(model.wire_mask()), trips(18)[0].slopes, strict=True):
        moved = SixWeights()
        moved.weights[place] += 1e-6
        change = (moved.guess(INPUTS)[0] - 18) ** 2 - (20 - 18) ** 2
        assert change / 1e-6 == pytest.approx(slope, rel=1e-4)


def test_blame_goes_back_one_layer_a_press_and_each_nudge_helps():
    bench, shown = Bench("networks/backwards"), []
    for _ in range(4):
        (figure,) = bench.do("go", by=1).figures.values()
        labels = [word for mark in figure["marks"] for word in mark.get("words", ())]
        shown.append(sum(label.startswith("slope") for label in labels))
    assert shown == [0, 2, 6, 0]
    assert bench.lab.biggest_nudge().choice == "signal"
    for answer in (10, 18, 30):
        misses = [abs(trip.values[2] - answer) for trip in trips(answer)]
        assert misses == sorted(misses, reverse=True)


@pytest.mark.parametrize("seed", range(3))
def test_two_neurons_cannot_fence_the_ring_and_three_can(seed):
    assert trained(200, "ring", seed=seed).whether_it_closes().choice == "most"
    assert trained(200, "ring", seed=seed, neurons_1=3).now.scores["held_right"] >= 0.95


def test_long_training_does_not_save_two_neurons():
    lab = trained(1500, "ring", optimizer="adam", batch_size=250)
    assert lab.now.scores["held_right"] < 0.9


def test_the_spirals_are_the_usual_ones():
    training, held_back = deal("spirals")
    assert len(training.answers) == len(held_back.answers) == 250
    spots, kinds = map(np.concatenate, zip(training, held_back, strict=True))
    turned = np.hypot(*spots.T) / REACH * TURNS + kinds / 2
    assert spots[:, 0] == pytest.approx(np.hypot(*spots.T) * np.sin(2 * np.pi * turned))


@pytest.mark.parametrize("seed", range(4))
def test_the_spiral_solver_solves_them(seed):
    assert trained(100, **SET_UPS["spirals"][1], seed=seed).spirals_solved().passed


@pytest.mark.parametrize("name", SETS)
def test_every_set_has_a_story_and_units_and_can_be_learned(name):
    settings = SET_UPS["spirals"][1] | {"examples": name}
    bench, lab = Bench("networks/playground", **settings), trained(40, **settings)
    assert lab.now.loss < 0.1 * lab.history()[0].loss
    assert bench.region("stage").css_first(".story").text()
    chart = bench.lab.charts.figures["map"]
    assert all(axis.title.endswith(")") for axis in (chart.x, chart.y))


def test_six_layers_with_no_bend_draw_a_straight_line():
    scores = trained(3, layers=6, bend="linear").map_of(None)
    assert np.abs([np.diff(scores, 2, axis=0), np.diff(scores, 2, axis=1).T]).max() < 1e-9


def test_six_sigmoid_layers_stall():
    assert trained(100, layers=6, bend="sigmoid").now.loss > 0.68


def test_chasing_the_noise_overfits_and_the_l2_charge_helps():
    free, charged = (trained(300, **SET_UPS["noise"][1], l2=l2) for l2 in (0, 0.01))
    assert free.diagnosis() == "overfitting"
    assert charged.now.held_loss < free.now.held_loss / 2


def test_l1_empties_more_wires_than_l2():
    labs = (trained(100, neurons_1=8, step_size=0.1, **{name: 0.01}) for name in ("l1", "l2"))
    l1, l2 = ((np.abs(lab.weights[lab.network.wire_mask() == 1]) < 0.01).sum() for lab in labs)
    assert l1 > l2 + 5


def test_a_neuron_is_shown_large_when_pointed_at_or_chosen_by_keyboard():
    bench = Bench("networks/playground")

    def large():
        marks = bench.lab.charts.figures["map"].marks
        return next(mark["cells"] for mark in marks if mark["kind"] == "field")

    output = large()
    point(bench, "hover", "network", "neurons 1", 1)
    wires, offsets = bench.lab.network.layers[0]
    corner = np.tanh(np.array([-6, 6]).dot(wires[:, 1]) * 0.4 + offsets[1])
    assert large()[0, 0] / 127 == pytest.approx(corner, abs=0.01)
    hovered = large()
    point(bench, "leave", "network", "neurons 1", 1)
    assert np.array_equal(large(), output)
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowDown"):
        said = bench.do("key", figure="network", key=key).say
    assert said.startswith("Layer 1, neuron 2.")
    assert np.array_equal(large(), hovered)


def test_a_chosen_wire_can_be_set_and_a_link_keeps_it():
    bench = Bench("networks/playground")
    bench.step(2)
    point(bench, "tap", "network", "wires 3", 1)
    field = bench.region("stage").css_first(".editor [type=text]").attributes["name"]
    bench.do("edit", name=field, value="-2,5")
    assert (bench.lab.network.layers[2][0][1, 0], bench.lab.round) == (-2.5, 2)
    bench.do("edit", name=field, value="lots")
    assert "not a number" in bench.text("notice")
    bench.step()
    other = Bench("networks/playground")
    other.send({"do": "follow", "link": bench.link()})
    other.finish()
    assert np.array_equal(other.lab.weights, bench.lab.weights)


def test_own_dots_are_trained_on_and_stay_with_their_set():
    bench = Bench("networks/playground")
    bench.set("examples", "own")
    bench.do("point", figure="map", phase="tap", x=0.75, y=0.25, size=SIZE)
    bench.do("key", figure="map", key="ArrowUp", shift=True)
    assert bench.lab.dots == (("own", 3.0, 3.2, 0),)
    assert len(bench.lab.setup.training.answers) == 3
    bench.set("examples", "ring")
    assert len(bench.lab.setup.training.answers) == 250
    bench.set("examples", "own")
    bench.do("remove")
    assert bench.lab.dots == ()


def test_with_no_inputs_it_guesses_the_same_everywhere():
    bench = Bench("networks/playground", feed_x=False, feed_y=False, layers=0)
    bench.step()
    assert "everywhere" in bench.text()
    assert bench.panel("arithmetic").css("[data-sum]")


def test_quick_play_sends_the_pictures_every_frame_and_the_text_on_pause(monkeypatch):
    monkeypatch.setattr("learnloop.kit.view._TEXT_GAP", 1e9)
    bench = Bench("networks/playground")
    bench.do("play")
    frame = bench.do("tick", seconds=0.016)
    assert (len(frame.figures), frame.html) == (2, {})
    bench.do("pause")
    assert bench.text().startswith(f"Round {bench.lab.round}:")


def test_in_the_black_box_some_weights_hardly_matter_and_others_act_in_many_places():
    bench = Bench("networks/box")
    assert bench.lab.facts()["right"] in ("99%", "100%")
    said = []
    for place in range(16):
        said.append(point(bench, "tap", "weights", str(place // 8), place % 8).say)
        bench.do("restore")
    assert any("changed on 0%" in s or "changed on under 1%" in s for s in said)
    assert any("spread over" in s for s in said)


def test_the_larger_hidden_neuron_is_told_only_once_both_are_worked_out():
    bench = Bench("networks/hand")
    bench.set("prediction", "bottom")
    bench.set("top", "5")
    assert not bench.text("outcome")
    bench.set("bottom", "10")
    assert "As you predicted. The top neuron gives 5" in bench.text("outcome")


def test_some_weights_of_the_black_box_matter_and_others_do_not():
    lab = Bench("networks/box").lab
    assert lab.how_much_one_matters() is None
    lab.switch(3)
    inputs = features(deal("spirals").held_back.inputs, ("x", "y", "wave_x", "wave_y"))
    whole = lab.model(()).guess(inputs) > 0
    changed = np.array([((lab.model((n,)).guess(inputs) > 0) != whole).mean() for n in range(121)])
    choice, said = lab.how_much_one_matters()
    assert choice == "depends"
    assert f"{(changed < 0.02).sum()} of the 121" in said
    assert changed.max() > 0.2
