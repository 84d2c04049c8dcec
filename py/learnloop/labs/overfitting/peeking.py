"""An experiment: pick the best of many tries by its test loss, and that loss flatters it."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from learnloop.data import garden
from learnloop.describe.numbers import number
from learnloop.describe.rounds import Words
from learnloop.describe.words import N_, _, ngettext
from learnloop.figure.axes import Axis
from learnloop.figure.losses import HELD_DASH
from learnloop.figure.marks import Figure
from learnloop.kit.html import Child, at_hand, button, buttons, el, readouts, table
from learnloop.kit.lab import Lab, Outcome, action, outcome
from learnloop.kit.settings import Choice, Count
from learnloop.ml.arrays import Array, product
from learnloop.ml.chance import Chance
from learnloop.ml.curves import fit_curve, waves

TRIES = (1, 2, 3, 5, 10, 20, 30, 50, 100)
MOST_TRIES, TEAMS, SET_SIZE, FRESH, WEIGHTS = TRIES[-1], 200, 8, 4000, 7
_TOP = 8  # of the axis for one team's losses


class Scores(NamedTuple):
    """The loss of each team's tries on three sets of readings. Each is (teams, tries)."""

    development: Array
    test: Array
    fresh: Array


@lru_cache(maxsize=1)
def scores(seed: int) -> Scores:
    """A try is a curve trained on readings of its own. Each team has its own order of tries."""
    days = (garden.day(MOST_TRIES * seed + each) for each in range(MOST_TRIES))
    curves = np.array([fit_curve(day.training, WEIGHTS) for day in days])
    times, degrees = garden.fresh_readings(2 * TEAMS * SET_SIZE + FRESH, seed)
    losses = (product(waves(times, WEIGHTS), curves.T) - degrees[:, None]) ** 2  # (readings, tries)
    development, test = losses[FRESH:].reshape(2, TEAMS, SET_SIZE, MOST_TRIES).mean(axis=2)
    order = np.argsort(Chance(seed, 2).uniform(TEAMS, MOST_TRIES), kind="stable")
    teams = np.arange(TEAMS)[:, None]
    return Scores(development[teams, order], test[teams, order], losses[:FRESH].mean(axis=0)[order])


def winners(seed: int, pick_by: str, tries: int) -> tuple[Array, Array, Array]:
    """For each team: which try it picks, the test loss it reports, and the loss on fresh data."""
    every = scores(seed)
    picked, teams = getattr(every, pick_by)[:, :tries].argmin(axis=1), np.arange(TEAMS)
    return picked, every.test[teams, picked], every.fresh[teams, picked]


def averages(seed: int, pick_by: str, tries: int) -> tuple[float, float]:
    _picked, reported, fresh = winners(seed, pick_by, tries)
    return float(reported.mean()), float(fresh.mean())


class Peeking(Lab):
    needs = ("linear-algebra.so",)
    code = ("labs.overfitting.peeking.scores", "labs.overfitting.peeking.winners")

    tries = Count(N_("Tries"), 1, 1, MOST_TRIES, stops=TRIES)
    pick_by = Choice(
        N_("Pick the winner by its"),
        "test",
        {"test": N_("Test loss"), "development": N_("Development loss")},
    )
    team = Count(N_("Team on show"), 1, 1, TEAMS)

    def _winner(self) -> tuple[int, float, float]:
        picked, reported, fresh = (
            row[self.team - 1] for row in winners(0, self.pick_by, self.tries)
        )
        return int(picked) + 1, float(reported), float(fresh)

    def stage(self) -> Child:
        chart = Figure(
            _("One team’s tries, and its winner"),
            Axis(0, max(self.tries, 10) * 1.04, _("try number"), whole=True),
            Axis(0, _TOP, _("team {team}: test loss of each try", team=self.team), ticks=4),
            height=260,
        )
        tests, tries = scores(0).test[self.team - 1, : self.tries], np.arange(self.tries) + 1
        heights = np.minimum(tests, _TOP)
        chart.dots(tries, heights, "held", shape="diamond", size=3.5, fill="hollow", alpha=0.45)
        winner, reported, fresh = self._winner()
        shown, left = min(reported, _TOP), winner > chart.x.high / 2
        chart.segments(winner, shown, winner, fresh, "mistake", width=3, key="gap")
        chart.dots(winner, shown, "model", shape="diamond", size=7, key="reported")
        chart.dots(winner, fresh, "text", shape="square", size=6, key="fresh")
        labels = _("winner, as reported"), _("winner, on fresh readings")
        apart = 7 if fresh > shown else -7
        for label, height, down in zip(labels, (shown, fresh), (apart, -apart), strict=True):
            shift = -12 if left else 12, down
            chart.text(
                winner, height, label, anchor="end" if left else "start", shift=shift, bold=True
            )
        said = _("Try {number}: test loss {loss}.")
        chart.stops(
            "tries", tries, heights, lambda i: said.format(number=i + 1, loss=number(tests[i], 2))
        )
        return self.show("team", chart), at_hand(self.control("tries"))

    def side(self) -> Child:
        reported, fresh = averages(0, self.pick_by, self.tries)
        return readouts(
            (_("Reported, on average"), number(reported, 2), "model"),
            (_("On fresh readings"), number(fresh, 2)),
        ), self.show("teams", self._teams_chart())

    def _steps(self) -> dict[int, tuple[float, float]]:
        steps = [*(tries for tries in TRIES if tries < self.tries), self.tries]
        return {tries: averages(0, self.pick_by, tries) for tries in steps}

    def _teams_chart(self) -> Figure:
        chart = Figure(
            _("The winners’ average loss, as the tries grow"),
            Axis(1, MOST_TRIES, _("tries"), log=True),
            Axis(0, 4, _("average loss of {teams} winners", teams=TEAMS), ticks=2),
            height=165,
        )
        chart.margins = (chart.margins[0], 66, *chart.margins[2:])
        by_tries = self._steps()
        steps, (reported, fresh) = list(by_tries), zip(*by_tries.values(), strict=True)
        chart.area([*steps, *steps[::-1]], [*reported, *fresh[::-1]], "mistake")
        chart.line(steps, fresh, "text", width=2.5)
        chart.line(steps, reported, "model", width=2.5, dash=HELD_DASH)
        chart.dots(self.tries, fresh[-1], "text", shape="square", size=4)
        chart.dots(self.tries, reported[-1], "model", shape="diamond", size=4)
        chart.text(self.tries, fresh[-1], _("fresh"), anchor="start", shift=(9, -8))
        chart.text(self.tries, reported[-1], _("reported"), "model", anchor="start", shift=(9, 8))
        chart.stops("teams", steps, reported, lambda i: self._average_words(steps[i]), voice="held")
        return chart

    def _average_words(self, tries: int) -> str:
        reported, fresh = (number(loss, 2) for loss in averages(0, self.pick_by, tries))
        return ngettext(
            "With {count} try, teams report {reported} on average, and get {fresh}.",
            "With {count} tries, teams report {reported} on average, and get {fresh}.",
            tries,
            reported=reported,
            fresh=fresh,
        )

    def tools(self) -> Child:
        another = buttons(button(_("Show another team"), "next_team", cls="quiet"))
        return el("div", self.control("pick_by"), another, cls="pair")

    def tables(self) -> Child:
        rows = [(number(n), number(a, 2), number(b, 2)) for n, (a, b) in self._steps().items()]
        columns = [_("Tries"), _("Reported loss"), _("Loss on fresh readings")]
        return table(_("Averages over all the teams"), columns, rows)

    def _flattered(self) -> bool:
        reported, fresh = averages(0, self.pick_by, self.tries)
        return reported < 0.9 * fresh

    def describe(self) -> Words:
        headline = _("On average, the reported loss is honest.")
        if self._flattered():
            headline = _("On average, the reported loss is too good to be true.")
        winner, reported, fresh = self._winner()
        team = _(
            "Team {team} picks try {winner}. It reports {reported}, and gets {fresh} on fresh "
            "readings.",
            team=self.team,
            winner=winner,
            reported=number(reported, 2),
            fresh=number(fresh, 2),
        )
        return Words(headline, f"{self._average_words(self.tries)} {team}")

    def facts(self) -> dict[str, str]:
        facts = {"teams": TEAMS, "size": SET_SIZE, "most": MOST_TRIES, "fresh_readings": FRESH}
        losses = *averages(0, "test", MOST_TRIES), *averages(0, "development", MOST_TRIES)
        named = zip(("reported", "fresh", "fair_reported", "fair_fresh"), losses, strict=True)
        return {n: number(v) for n, v in facts.items()} | {n: number(v, 2) for n, v in named}

    @action
    def next_team(self) -> None:
        self.update(team=self.team % TEAMS + 1)
        self.report()

    @outcome
    def on_fresh_readings(self) -> Outcome | None:
        if self.tries < MOST_TRIES or self.pick_by != "test":
            return None
        return Outcome("worse" if self._flattered() else "same", self._average_words(self.tries))


LAB = Peeking
