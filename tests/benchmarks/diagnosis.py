"""How often the diagnosis of a run is right, against an oracle that tries each piece of advice.

Run it with the project's Python:
    PYTHONPATH=py:tests .venv/bin/python tests/benchmarks/diagnosis.py
"""

import argparse
from collections import Counter

from learnloop.build.recipes import asset
from learnloop.data import assets
from learnloop.describe.diagnosis import Diagnosis
from support.oracle import judge

RUNS = {"line": 120, "dots": 150, "curve": 120, "network": 150, "language": 15}
TUNING, UNSEEN = 0, 30_000  # the first seed of each set
CLASSES = [diagnosis for diagnosis in Diagnosis if diagnosis is not Diagnosis.EARLY]


def share(hits):
    hits = list(hits)
    return f"{sum(hits) / len(hits):.0%} ({sum(hits)}/{len(hits)})" if hits else "none"


def table(columns, rows):
    for row in (columns, ["---"] * len(columns), *rows):
        print("|", " | ".join(map(str, row)), "|")
    print()


def report(results):
    kinds = {kind: [r for r in results if r.kind == kind] for kind in RUNS} | {"all": results}
    table(
        ["Kind of run", "Same as the oracle", "Advice held"],
        (
            [kind, share(r.said == r.truth for r in runs), share(r.advice_held for r in runs)]
            for kind, runs in kinds.items()
        ),
    )
    table(
        ["Diagnosis", "Found when true", "True when said", "Advice held when said"],
        (
            [
                name,
                share(r.said == name for r in results if r.truth == name),
                share(r.truth == name for r in results if r.said == name),
                share(r.advice_held for r in results if r.said == name),
            ]
            for name in CLASSES
        ),
    )
    counts = Counter((r.truth, r.said) for r in results)
    rows = ([truth, *(counts[truth, said] for said in CLASSES)] for truth in CLASSES)
    table(["True (down), said (across)", *CLASSES], rows)
    settled = [r for r in results if r.said is Diagnosis.SETTLED]
    print("Hedged when wrongly settled:", share(r.hedged for r in settled if r.truth != r.said))
    print("Hedged when rightly settled:", share(r.hedged for r in settled if r.truth == r.said))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="use the seeds it was tuned on")
    first = TUNING if parser.parse_args().tuning else UNSEEN
    assets.provide(asset)
    report([judge(kind, first + n) for kind, count in RUNS.items() for n in range(count)])
