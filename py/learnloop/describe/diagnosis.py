"""How a run is going, and what to try.

The limits below were fitted to runs whose truth was found by trying each piece of advice.
After changing one, run tests/benchmarks/diagnosis.py and update docs/diagnosis.md.
"""

from collections.abc import Sequence
from enum import StrEnum

from learnloop.describe.rounds import Record, Words
from learnloop.describe.symptoms import Symptoms
from learnloop.describe.words import N_, _


class Diagnosis(StrEnum):
    EARLY = "early"
    LEARNING = "learning"
    CRAWLING = "crawling"
    BOUNCING = "bouncing"
    BLOWN_UP = "blown-up"
    SETTLED = "settled"
    STUCK = "stuck"
    OVERFITTING = "overfitting"


def diagnose(run: Symptoms) -> Diagnosis:
    """The first that fits, from the gravest down."""
    if len(run.records) < 4:
        return Diagnosis.EARLY
    if run.now > (1 if run.soaring else 3) * run.start + run.matters:
        return Diagnosis.BLOWN_UP
    if _stuck(run):
        return Diagnosis.STUCK
    if _bouncing(run):
        return Diagnosis.BOUNCING
    if _overfitting(run):
        return Diagnosis.OVERFITTING
    if _crawling(run):
        return Diagnosis.CRAWLING
    if run.outlook > 0.7:
        return Diagnosis.LEARNING
    # A network often idles for its first few rounds.
    idling = len(run.records) < 7 and run.now > 0.8 * run.start
    return Diagnosis.EARLY if idling else Diagnosis.SETTLED


def _stuck(run: Symptoms) -> bool:
    """The loss is high and staying there, and the model shows signs of damage."""
    stalled = run.now > 0.35 * run.start and run.outlook < 3
    return stalled and (run.dead > 0.6 or run.swelling > 6 or run.deaf)


def _bouncing(run: Symptoms) -> bool:
    """Noise alone is no fault. It must cost a good deal, against the progress being made."""
    if run.jitter > 1.5 and run.outlook < 2:
        return True
    if run.jitter < 1e-9:  # A smooth zigzag. There is no noise here to blame.
        return run.overshoot > 1
    # The mild wobble of random batches always costs a little, so it is allowed more.
    allowed = 3.5 if run.jitter < 0.7 else 2
    return run.overshoot > allowed + 0.15 * max(run.outlook, 0)


def _overfitting(run: Symptoms) -> bool:
    """A few held-back examples can get worse by luck, so a small rise needs other signs too."""
    if not run.held_back:
        return False
    luck = 1 / run.held_back
    if run.relapse > 0.5 + luck:
        return True
    return run.relapse > 0.15 + luck / 2 and run.gap > 0.5 and run.growing


def _crawling(run: Symptoms) -> bool:
    """A smooth, slow fall with a long way to go. A fast opening means the steps are not tiny."""
    if run.jitter > 0.006 or run.now < 0.05 * run.start:
        return False
    if run.opening < 0.025 and run.outlook < 3 and run.pace > 0.4:
        return True
    return run.opening < 0.3 and run.outlook < 6 and run.ahead > max(2, 1.5 * run.outlook)


_ADVICE = {
    Diagnosis.EARLY: (N_("Just starting."), N_("It takes a few rounds to see how a run is going.")),
    Diagnosis.LEARNING: (
        N_("Learning."),
        N_("On the whole, the loss is still falling. More rounds may help."),
    ),
    Diagnosis.CRAWLING: (
        N_("Crawling."),
        N_("The loss is falling very slowly. Try a bigger step size."),
    ),
    Diagnosis.BOUNCING: (
        N_("Bouncing."),
        N_("The nudges keep jumping over the low ground. Try a smaller step size."),
    ),
    Diagnosis.BLOWN_UP: (
        N_("Blown up."),
        N_("The loss is now higher than at the start. Pick a smaller step size, then press Reset."),
    ),
    Diagnosis.SETTLED: (
        N_("Settled."),
        N_("The loss has all but stopped falling. More rounds are not likely to help much."),
    ),
    Diagnosis.STUCK: (
        N_("Stuck."),
        N_(
            "The loss is still high, but it has stopped falling. Pick a smaller step size, "
            "then press Reset. If that fails, change the start or the model."
        ),
    ),
    Diagnosis.OVERFITTING: (
        N_("Overfitting."),
        N_(
            "It gets better on its training examples, but worse on held-back ones. "
            "Try fewer rounds, more examples or a simpler model."
        ),
    ),
}


# "Settled" is what is left when no other diagnosis fits, so it must not claim too much.
_SETTLING = N_("Settling."), N_("The loss is still falling. More rounds may trim it.")
_LEVEL = (
    N_("Level for now."),
    N_(
        "The loss has all but stopped falling. This may be the best that the model can do, "
        "or just a flat stretch."
    ),
)


def advice(diagnosis: Diagnosis, history: Sequence[Record] = ()) -> Words:
    """With the run's history, it also says what the diagnosis leaves in doubt."""
    name, what_to_try = _ADVICE[diagnosis]
    if history and diagnosis is Diagnosis.SETTLED:
        if _still_falling(history):
            name, what_to_try = _SETTLING
        elif history[-1].loss > 0.25 * history[0].loss:
            name, what_to_try = _LEVEL
    if history and diagnosis in (Diagnosis.LEARNING, Diagnosis.SETTLED) and _slipping(history):
        doubt = _("The held-back loss is above its best. That may be luck, or overfitting.")
        return Words(_(name), f"{_(what_to_try)} {doubt}")
    return Words(_(name), _(what_to_try))


def _still_falling(history: Sequence[Record]) -> bool:
    """A small fall counts if it is smooth. With noise, it takes a loss well below earlier ones."""
    quarter, tenth = (int(share * (len(history) - 1)) for share in (0.75, 0.9))
    now = history[-1]
    if now.loss <= 1e-9 * history[0].loss:
        return False
    if now.climb == history[quarter].climb:
        return now.loss < 0.995 * history[tenth].loss
    return now.loss < 0.8 * min(record.loss for record in history[: quarter + 1])


def _slipping(history: Sequence[Record]) -> bool:
    """All through the last tenth, it has done worse on held-back examples than it once did."""
    best = min(history, key=lambda record: record.held_loss or 0)
    lately = min(record.held_loss or 0 for record in history[int(0.9 * (len(history) - 1)) :])
    worse = lately > 1.05 * (best.held_loss or 0) + 0.003 * history[0].loss
    return worse and history[-1].loss < best.loss
