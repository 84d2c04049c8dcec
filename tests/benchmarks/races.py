"""The shipped loop beside ConvNetJS and TensorFlow.js, in one browser."""

import json
from itertools import product
from pathlib import Path
from statistics import median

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


def spirals(ours, theirs):
    """Each side takes its best settings on some seeds, and is then timed on others."""
    training, held = (
        {"inputs": features(e.inputs, ("x", "y")).tolist(), "answers": e.answers.tolist()}
        for e in deal("spirals")
    )
    sides = {
        "ours": (lambda given: ours("spirals", **given), OUR_SETTINGS),
        "ConvNetJS": (lambda given: theirs("spirals", given), THEIR_SETTINGS),
    }
    figures = {}
    for name, (race, settings) in sides.items():

        def time(chosen, seeds, limit, race=race):
            given = chosen | {"training": training, "held": held, "limit": limit}
            return median(race(given | {"seed": seed}) for seed in seeds)

        best, limit = None, time(settings[0], TUNING_SEEDS, 2000) * 2  # this also warms it up
        for chosen in settings:
            if (taken := time(chosen, TUNING_SEEDS, limit)) < limit:
                best, limit = chosen, taken
        figures |= {f"spirals ms, {name}": time(best, FRESH_SEEDS, 5000), f"settings, {name}": best}
    return figures


def measure(browser, host):
    peer_host = Host(HERE, TYPES | {".wasm": "application/wasm"})
    with browser.new_context(service_workers="block") as context:
        ours, theirs = open_ours(context, host), open_theirs(context, peer_host)
        figures = spirals(ours, theirs)
        for name, race in {"wide": WIDE, "tiny": TINY}.items():
            figures[f"{name} epoch ms, ours"] = ours("one_epoch", **race)
            figures[f"{name} epoch ms, ConvNetJS"] = theirs("convnetEpoch", race)
        count = 1000 * TOKENS["batch"] * TOKENS["nudges"]
        figures["tokens a second, ours"] = count / ours("tokens", **TOKENS)
        for backend in ("wasm", "cpu", "webgl"):
            if theirs("useBackend", backend):
                few = TOKENS if backend == "wasm" else TOKENS | {"nudges": 2}
                rate = 1000 * few["batch"] * few["nudges"] / theirs("tensorflowTokens", few)
                figures[f"tokens a second, TensorFlow.js {backend}"] = rate
                figures[f"wide epoch ms, TensorFlow.js {backend}"] = theirs("tensorflowEpoch", WIDE)
    peer_host.stop()
    return figures
