"""Fresh problems on the training loop. Each trains a model on newly made-up examples."""

from itertools import pairwise

import numpy as np

from learnloop.course.learner.problems import Option, Problem, fit, out_of, whole
from learnloop.describe.numbers import figure, number, plain
from learnloop.describe.rounds import Record
from learnloop.describe.words import _
from learnloop.figure.axes import Axis
from learnloop.figure.examples import KINDS, divide, draw_kinds
from learnloop.figure.losses import loss_chart
from learnloop.figure.marks import Figure, columns
from learnloop.kit.charts import symbols
from learnloop.kit.html import el, readouts, table
from learnloop.ml.chance import Chance
from learnloop.ml.linear import Linear
from learnloop.ml.logistic import fit_logistic
from learnloop.ml.loop import Examples, train
from learnloop.ml.losses import squared_loss
from learnloop.ml.network import Network
from learnloop.ml.optimizers import Adam, Descent, Momentum


def prices(chance: Chance) -> Problem | None:
    orders = chance.below(4, 8, 2) + 1.0
    bills = orders.dot([whole(chance, 2, 9), whole(chance, 2, 9)])
    model = Linear([0, 0])
    if fit(model, squared_loss, Momentum(0.02), Examples(orders, bills), 200)[-1] > 1e-5:
        return None
    tea, bun = (round(weight) for weight in model.weights)
    teas, buns = whole(chance, 5, 7), whole(chance, 2, 4)
    guess = number(model.guess(np.array([[teas, buns]]))[0])
    sums = {"teas": teas, "tea": tea, "buns": buns, "bun": bun, "guess": guess}
    return Problem(
        _("A model has just trained on 8 made-up bills. Each had 4 teas at most."),
        _("What bill does it guess for {teas} teas and {buns} buns?", **sums),
        {
            "right": Option(guess),
            "added": Option(number(tea + bun), _("That is one tea and one bun.")),
            "swapped": Option(number(teas * bun + buns * tea), _("That swaps the two weights.")),
            "none": Option(
                _("It cannot guess: it never saw this order."), _("It does not look bills up.")
            ),
        },
        "right",
        _("It multiplies and adds: {teas} × {tea} + {buns} × {bun} = {guess}.", **sums),
        readouts((_("Weight for a tea"), number(tea)), (_("Weight for a bun"), number(bun))),
    )


def nudge(chance: Chance) -> Problem | None:
    start, step = whole(chance, 2, 9), 0.1
    examples = Examples(np.array([[1.0], [2.0]]), chance.below(12, 2) + 2.0)
    model = Linear([start])
    slope = next(train(model, squared_loss, Descent(step), [examples])).slope[0]
    if abs(slope) < 2:
        return None
    after = plain(model.weights[0])
    sums = {"start": start, "step": plain(step), "slope": _term(slope), "after": after}
    return Problem(
        _("A model with one weight has guessed, measured its loss, and found the slope."),
        _("What is the weight after the nudge?"),
        {
            "right": Option(after),
            "uphill": Option(plain(start + step * slope), _("That way is uphill.")),
            "whole": Option(plain(start - slope), _("That leaves out the step size.")),
        },
        "right",
        _("Take away step size × slope: {start} − {step} × {slope} = {after}.", **sums),
        readouts(
            (_("Weight"), number(start)), (_("Slope"), plain(slope)), (_("Step size"), plain(step))
        ),
    )


def held_back(chance: Chance) -> Problem | None:
    trained, held = 12, 6
    spots = np.array([(x, y) for x in range(-4, 5, 2) for y in range(-4, 5, 2)], float)
    spots = spots[chance.pick(trained + held, len(spots))]
    spots += chance.between(-0.5, 0.5, *spots.shape)
    scores = spots.dot(chance.normal(2)) + 2.5 * chance.normal(len(spots))
    kinds = (scores > 0).astype(float)
    model = fit_logistic(Examples(spots[:trained], kinds[:trained]), 0.05, 60)
    line, scores = divide(model.weights, 30), model.guess(spots)
    gaps = scores / np.hypot(*model.weights[:2])
    wrong = (scores > 0) != kinds
    mistakes = int(wrong[trained:].sum())
    lopsided = not 4 <= (scores[:trained] > 0).sum() <= 8
    if not line or lopsided or abs(gaps).min() < 0.3 or mistakes > 3 or wrong[:trained].sum() > 2:
        return None
    axis = Axis(-5, 5, ticks=0)
    chart = Figure(_("The dots and the trained line"), axis, axis, height=290, aspect=1)
    ends, uphill = line
    for (ink, _shape), side in zip(KINDS, (-30, 30), strict=True):
        chart.area(*columns(np.vstack([ends, ends[::-1] + side * uphill])), ink, alpha=0.12)
    chart.line(*columns(ends), "model", width=3)
    draw_kinds(chart, spots[:trained], kinds[:trained], False, 7)
    draw_kinds(chart, spots[trained:], kinds[trained:], True, 7)
    names = _("circle"), _("square")
    rows = (
        [
            _("training") if dot < trained else _("held-back"),
            names[int(kind)],
            names[int(score > 0)],
        ]
        for dot, (kind, score) in enumerate(zip(kinds, scores, strict=True))
    )
    key = symbols(
        ("circle", "train", "solid", _("training")), ("circle", "train", "hollow", _("held-back"))
    )
    low = whole(chance, max(mistakes - 2, 0), mistakes)
    return Problem(
        _("A model has just drawn this line, to split made-up circles from squares."),
        _("How many of the held-back dots does it get wrong?"),
        {str(count): Option(out_of(count, held)) for count in range(low, low + 3)},
        str(mistakes),
        _(
            "Count the hollow dots on the other shape’s side: {score}. It never trained on them.",
            score=out_of(mistakes, held),
        ),
        (key, _numbers(table(_("The dots"), [_("Dot"), _("Shape"), _("Guess")], rows))),
        chart,
        in_order=True,
    )


def step_size(chance: Chance) -> Problem | None:
    inputs = chance.between(1, 4, 12, 1)
    examples = Examples(inputs, inputs[:, 0] * chance.between(1, 3, 1) + 0.5 * chance.normal(12))
    # Each kind of run is about as likely, but only the losses decide which kind this one is.
    step = (0.008, 0.3, 1.08)[whole(chance, 0, 2)] / float((inputs**2).mean())
    step *= chance.between(0.96, 1.04, 1)[0]
    losses = fit(Linear([0]), squared_loss, Descent(step), examples, 9)
    left = losses[-1] / losses[0]
    falls = all(after <= before + 1e-9 for before, after in pairwise(losses))
    seen = {"small": 0.55 < left < 0.9, "good": falls and left < 0.04, "big": 2 < left < 300}
    kind = next((kind for kind in seen if seen[kind]), "")
    if not kind or (kind == "good" and losses[-2] > 1.02 * losses[-1]):
        return None
    records = [Record(round, loss, None, {}) for round, loss in enumerate(losses)]
    rows = ([number(record.round), figure(record.loss)] for record in records)
    ends = {"first": figure(losses[0]), "last": figure(losses[-1])}
    why = {
        "small": _(
            "The loss only crept from {first} to {last}. Bigger steps get there sooner.", **ends
        ),
        "good": _("The loss fell from {first} to {last}, then levelled off.", **ends),
        "big": _("The loss grew from {first} to {last}. Each nudge jumps too far.", **ends),
    }
    return Problem(
        _("A model has just trained for 8 rounds on made-up examples."),
        _("What does its loss say about the step size?"),
        {
            "small": Option(_("It is too small.")),
            "good": Option(_("It is about right.")),
            "big": Option(_("It is too big.")),
        },
        kind,
        why[kind],
        _numbers(table(_("Loss, round by round"), [_("Round"), _("Loss")], rows)),
        loss_chart(records, 8, height=190),
        in_order=True,
    )


def neuron(chance: Chance) -> Problem | None:
    spots = chance.between(-2, 2, 24, 2)
    network = Network([2, 3, 1], "relu", chance)
    fit(network, squared_loss, Adam(0.1), Examples(spots, abs(spots.sum(axis=1))), 20)
    network.weights[:] = network.weights.round(1)
    inputs = np.array([[whole(chance, 1, 3), whole(chance, 1, 3)]], float)
    network.guess(inputs)
    wires, offsets = network.layers[0]
    (a, b), (u, v), offset = inputs[0], wires[:, 0], offsets[0]
    total, output = round(a * u + b * v + offset, 1), plain(network.signals[1][0, 0])
    if abs(total) < 0.05 or not u * v * offset:
        return None
    terms = {"a": a, "u": u, "b": b, "v": v, "offset": offset, "total": total}
    sums = {name: plain(value) for name, value in terms.items()}
    rows = [[_("First"), sums["a"], sums["u"]], [_("Second"), sums["b"], sums["v"]]]
    sums |= {"u": _term(u), "v": _term(v)}
    unbent = Option(plain(total), _("That is the total before the bend."))
    cut = Option("0", _("The bend gives 0 only when the total is below 0."))
    return Problem(
        _(
            "This neuron is from a network that has just trained, with its weights then rounded. "
            "Its offset is {offset}. Its bend turns a total below 0 into 0, and keeps any other.",
            **sums,
        ),
        _("What does the neuron pass on?"),
        {
            "right": Option(output),
            "bend": unbent if total < 0 else cut,
            "other": Option(
                plain(-total if total < 0 else round(total - offset, 1)),
                _("The bend does not flip the sign.")
                if total < 0
                else _("That leaves out the offset."),
            ),
        },
        "right",
        _(
            "{a} × {u} + {b} × {v} + {added} = {total}. After the bend, that is {output}.",
            **sums,
            output=output,
            added=_term(offset),
        ),
        table(_("The neuron’s wires"), [_("Wire"), _("Input"), _("Weight")], rows),
    )


def _term(value: float) -> str:
    return f"({plain(value)})" if value < 0 else plain(value)


def _numbers(table: str) -> str:
    return el("details", el("summary", _("The picture as a table")), table)
