"""The shipped loop beside ConvNetJS and TensorFlow.js, in one browser."""

import json
from functools import partial
from itertools import product
from pathlib import Path
from statistics import median

from benchmarks.turns import in_turns
from learnloop.data.playground import deal, features
from support.host import TYPES, Host
from support.pages import ready

HERE = Path(__file__).parent
TUNING_SEEDS, FRESH_SEEDS = range(5), range(100, 121)
SHAPES = [[16, 16], [12, 12], [24, 24], [12, 12, 12]]
OUR_SETTINGS = [
    {"hidden": hidden, "step_size": size, "batch": batch}
    for hidden, size, batch in product(SHAPES, [0.04, 0.06, 0.08, 0.11], [63, 84, 125])
]
_TRAINERS = [
    {"method": "adagrad", "learning_rate": size, "batch_size": 10} for size in (0.1, 0.3)
] + [
    {"method": "sgd", "momentum": 0.9, "learning_rate": size, "batch_size": batch}
    for size, batch in [(0.01, 4), (0.03, 10), (0.1, 25), (0.2, 50)]
]
THEIR_SETTINGS = [
    {"hidden": hidden, "activation": activation, "trainer": trainer}
    for hidden, activation, trainer in product(SHAPES, ["relu", "tanh"], _TRAINERS)
]
WIDE = {"sizes": [64, 64, 64, 1], "activation": "relu", "rows": 1280, "batch": 64}
TINY = {"sizes": [2, 4, 2, 1], "activation": "tanh", "rows": 250, "batch": 10}
TOKENS = {"sizes": [512, 4, 16, 64], "batch": 64, "nudges": 20}


def open_ours(context, host):
    """The home page, with ours.py added to the script that its worker starts with."""
    extra = (
        HERE / "ours.py"
    ).read_text() + "\nimport js, pyodide.ffi\njs.race = pyodide.ffi.create_proxy(race)\n"
    html = (host.folder / "index.html").read_text("utf-8")
    html = html.replace('"script": "', '"script": ' + json.dumps(extra)[:-1])
    page = context.new_page()
    page.route(host.url, lambda route: route.fulfill(body=html, content_type="text/html"))
    page.goto(host.url)
    (worker,) = ready(page).workers
    return lambda name, **given: worker.evaluate("a => race(...a)", [name, json.dumps(given)])


def open_theirs(context, host):
    page = context.new_page()
    page.goto(host.url + "peers.html")
    return lambda name, given: page.evaluate("([name, given]) => peers[name](given)", [name, given])


def best_of(race, settings):
    def time(chosen, limit):
        return median(race(chosen | {"seed": seed, "limit": limit}) for seed in TUNING_SEEDS)

    best, limit = None, time(settings[0], 2000) * 2  # this also warms it up
    for chosen in settings:
        if (taken := time(chosen, limit)) < limit:
            best, limit = chosen, taken
    return best


def spirals(ours, theirs):
    """Each side takes its best settings on some seeds, and is then timed on others."""
    dots = {
        name: {"inputs": features(e.inputs, ("x", "y")).tolist(), "answers": e.answers.tolist()}
        for name, e in zip(("training", "held"), deal("spirals"), strict=True)
    }
    mine = best_of(lambda given: ours("spirals", **given, **dots), OUR_SETTINGS)
    peer = best_of(lambda given: theirs("spirals", given | dots), THEIR_SETTINGS)
    dots["limit"] = 5000
    sides = {
        "spirals ms, ours": lambda seed: ours("spirals", **mine, **dots, seed=seed),
        "spirals ms, ConvNetJS": lambda seed: theirs("spirals", peer | dots | {"seed": seed}),
    }
    return in_turns(sides, FRESH_SEEDS) | {"settings, ours": mine, "settings, ConvNetJS": peer}


def token_rate(race, given):
    return 1000 * given["batch"] * given["nudges"] / race(given)


def measure(browser, host):
    peer_host = Host(HERE, TYPES | {".wasm": "application/wasm"})
    with browser.new_context(service_workers="block") as context:
        ours, theirs = open_ours(context, host), open_theirs(context, peer_host)
        our_tokens, their_tokens = (
            lambda g: ours("tokens", **g),
            partial(theirs, "tensorflowTokens"),
        )
        figures = spirals(ours, theirs)
        assert theirs("useBackend", "wasm")
        figures |= in_turns(
            {
                "tiny epoch ms, ours": lambda _: ours("one_epoch", **TINY),
                "tiny epoch ms, ConvNetJS": lambda _: theirs("convnetEpoch", TINY),
                "wide epoch ms, ours": lambda _: ours("one_epoch", **WIDE),
                "wide epoch ms, ConvNetJS": lambda _: theirs("convnetEpoch", WIDE),
                "wide epoch ms, TensorFlow.js wasm": lambda _: theirs("tensorflowEpoch", WIDE),
                "tokens a second, ours": lambda _: token_rate(our_tokens, TOKENS),
                "tokens a second, TensorFlow.js wasm": lambda _: token_rate(their_tokens, TOKENS),
            },
            range(7),
        )
        for backend in ("cpu", "webgl"):
            if theirs("useBackend", backend):
                rate = token_rate(their_tokens, TOKENS | {"nudges": 2})
                figures[f"tokens a second, TensorFlow.js {backend}"] = rate
                figures[f"wide epoch ms, TensorFlow.js {backend}"] = theirs("tensorflowEpoch", WIDE)
    peer_host.stop()
    return figures
