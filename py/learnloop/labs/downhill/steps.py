"""One bowl, and steps that crawl, settle, bounce or blow up."""

from dataclasses import replace

from learnloop.describe.numbers import figure, number, plain
from learnloop.describe.words import _
from learnloop.kit.html import Child, button, buttons
from learnloop.kit.lab import Outcome, Verdict, action, goal, outcome
from learnloop.kit.training import rounds_setting, step_size_setting
from learnloop.labs.downhill.walk import Walk

TRIES = (0.002, 0.1, 0.35, 0.4)
_SPRINT = 6  # rounds


class Steps(Walk):
    pace = 5
    controls = ()

    step_size = replace(
        step_size_setting(0.1, 0.001, 1),
        stops=(0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.5, 1),
    )
    rounds = rounds_setting(30, 1000)

    def stage(self) -> Child:
        tries = (button(_("Try {size}", size=plain(s)), "try_size", size=s) for s in TRIES)
        return super().stage(), None if "step_size" in self.hidden else buttons(tries)

    def side(self) -> Child:
        return self.control("step_size"), super().side()

    @action
    def try_size(self, size: float) -> None:
        """A whole run from the start, with this step size."""
        self.update(step_size=size)
        self.reset()
        self.play()
        self.after_report(_("Playing."))

    @outcome
    def with_a_big_step(self) -> Outcome | None:
        over = self.state in ("finished", "diverged")
        if not over or self.step_size != TRIES[-1] or self.run.changes:
            return None
        first, last = self.history()[0].loss, self.now.loss
        said = _(
            "With a step size of {size}, the loss went from {first} to {last}.",
            size=plain(self.step_size),
            first=figure(first),
            last=figure(last),
        )
        arrived = self.terrain.arrived(self.weights)
        return Outcome("sooner" if arrived else "away" if last > first else "short", said)

    @goal
    def sprint(self) -> Verdict:
        if any(self.values[name] != self.usual[name] for name in ("start_across", "start_up")):
            moved = _("The start has moved. Open Settings and press “Use the lesson’s settings”.")
            return Verdict(False, moved)
        arrival = self.arrival(self.history())
        if arrival is None:
            return Verdict(False, _("The model is not in the ring yet."))
        sizes = {"round": number(arrival), "most": number(_SPRINT)}
        if arrival > _SPRINT:
            return Verdict(False, _("It got there in round {round}. Aim for {most}.", **sizes))
        return Verdict(True, _("It got there in round {round}, and stayed.", **sizes))


LAB = Steps
