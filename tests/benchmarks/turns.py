"""Timing several sides fairly on a machine whose speed drifts."""

from statistics import median


def in_turns(sides, turns):
    """Each side's median. Every side is run with the first turn, then with the next, and so on."""
    times = [[race(turn) for race in sides.values()] for turn in turns]
    return dict(zip(sides, map(median, zip(*times, strict=True)), strict=True))
