"""Our side of each race. It runs in a lesson's own worker, on the shipped package."""

import json
from time import perf_counter

import numpy as np

from learnloop.ml.batches import drawn, epoch
from learnloop.ml.chance import Chance
from learnloop.ml.loop import Examples, train
from learnloop.ml.losses import cross_entropy, log_loss, squared_loss
from learnloop.ml.network import Network
from learnloop.ml.next_token import NextToken, Sizes
from learnloop.ml.optimizers import Adam, Descent


def timed(work, repeats=15):
    times = []
    for _ in range(2 * repeats):
        start = perf_counter()
        for _ in work():
            pass
        times.append(1000 * (perf_counter() - start))
    return sorted(times[repeats:])[repeats // 2]


def spirals(training, held, hidden, step_size, batch, seed, limit):
    training, held = (
        Examples(*(np.array(e[part], np.float32) for part in ("inputs", "answers")))
        for e in (training, held)
    )
    enough = 0.95 * len(held.answers)
    start, chance = perf_counter(), Chance(seed)
    network, optimizer = Network([2, *hidden, 1], "relu", chance, np.float32), Adam(step_size)
    while (spent := 1000 * (perf_counter() - start)) < limit:
        if np.count_nonzero((network.guess(held.inputs) > 0) == held.answers) >= enough:
            return spent
        for _ in train(network, log_loss, optimizer, epoch(training, batch, chance)):
            pass
    return limit


def one_epoch(sizes, activation, rows, batch):
    chance = Chance(0)
    parts = chance.normal(rows, sizes[0]), chance.normal(rows)
    examples = Examples(*(part.astype(np.float32) for part in parts))
    network, optimizer = Network(sizes, activation, chance, np.float32), Descent(0.01)
    return timed(lambda: train(network, squared_loss, optimizer, epoch(examples, batch, chance)))


def tokens(sizes, batch, nudges):
    chance, sizes = Chance(0), Sizes(*sizes)
    text = Examples(
        chance.below(sizes.tokens, 50_000, sizes.context), chance.below(sizes.tokens, 50_000)
    )
    model, optimizer = NextToken(sizes, chance), Adam(0.01)
    return timed(
        lambda: train(model, cross_entropy, optimizer, drawn(text, batch, nudges, chance)), 3
    )


def race(name, arguments):
    return globals()[name](**json.loads(arguments))
