"""Choose how flexible the curve is, map out the U, and open the test set once."""

from typing import Any

import numpy as np

from learnloop.data import garden
from learnloop.describe.numbers import Refusal, number
from learnloop.describe.rounds import Words
from learnloop.describe.words import N_, _, ngettext
from learnloop.figure.axes import Axis
from learnloop.figure.marks import Figure
from learnloop.kit.html import Child, at_hand, button, buttons, readouts
from learnloop.kit.lab import Lab, Outcome, Verdict, action, goal, outcome
from learnloop.kit.settings import Count, Data, Toggle, within
from learnloop.labs.overfitting import picture
from learnloop.labs.overfitting.fits import DAYS, Fit, best_count, day_setting, fit, losses_table
from learnloop.labs.overfitting.picture import loss_text

MOST = garden.SET_SIZE  # with one weight for each reading, the curve passes through them all
_TOP = 30  # of the loss axis
_NEAR_BEST = 1.25  # times the lowest development loss
_ENOUGH_TRIES = 5
_TICKS = (1, 4, 8, 12, 16)


def _clean_tries(counts: Any) -> tuple[int, ...]:
    return tuple(sorted({int(within(count, 1, MOST)) for count in counts}))


class Flexibility(Lab):
    needs = ("linear-algebra.so",)
    code = ("ml.curves.waves", "ml.curves.fit_curve", "ml.splits.split")

    count = Count(N_("Weights in the curve"), 1, 1, MOST)
    truth = Toggle(N_("Show the real temperature"), False)
    seed = day_setting()
    tried = Data[tuple[int, ...]](N_("Curves tried"), (1,), _clean_tries)
    # The number of weights when the test set was opened, or 0 while it is sealed.
    opened = Data(N_("The test set"), 0, lambda count: int(within(count, 0, MOST)))

    @property
    def tries(self) -> dict[int, Fit]:
        return {count: fit(self.seed, count) for count in sorted({*self.tried, self.count})}

    def _sets(self) -> dict[str, Any]:
        sets = garden.day(self.seed)._asdict()
        return {name: readings for name, readings in sets.items() if name != "test" or self.opened}

    def changed(self, name: str) -> None:
        self.update(tried=list(self.tries))

    def stage(self) -> Child:
        chart = picture.day_chart(260)
        if self.truth:
            picture.draw_truth(chart)
        picture.draw_fit(chart, fit(self.seed, self.count).weights, **self._sets())
        return picture.key(*self._sets()), self.show("day", chart), at_hand(self.control("count"))

    def side(self) -> Child:
        now = fit(self.seed, self.count)
        test = _("sealed")
        if self.opened:
            test = loss_text(now.test) if self.opened == self.count else _("used up")
        losses = readouts(
            (_("Training loss"), loss_text(now.training), "train"),
            (_("Development loss"), loss_text(now.development), "held"),
            (_("Test loss"), test),
        )
        return losses, self.show("tries", self._tries_chart())

    def _tries_chart(self) -> Figure:
        chart = Figure(
            _("The losses of the curves that you have tried"),
            Axis(0.5, MOST + 0.5, _("weights in the curve"), tuple((n, str(n)) for n in _TICKS)),
            Axis(0, _TOP, _("loss"), ticks=3),
            height=190,
        )
        counts, fits = list(self.tries), list(self.tries.values())
        training, held = [f.training for f in fits], [f.development for f in fits]
        chart.boxes(self.count - 0.5, 0, self.count + 0.5, _TOP, "model", alpha=0.12, key="now")
        picture.draw_losses(chart, counts, training, held)
        # The two lines are named at their right-hand ends.
        late = counts[-1] > MOST * 0.7
        beside: dict[str, Any] = {"anchor": "end" if late else "start"}
        shifts = [(-42, 0), (-6, -12)] if late else [(10, -8), (10, -6)]
        high = min(max(held[-1], training[-1] + 2.5), _TOP)
        chart.text(counts[-1], high, _("development"), "held", shift=shifts[0], **beside)
        chart.text(counts[-1], training[-1], _("training"), "train", shift=shifts[1], **beside)
        chart.stops(
            "tries", counts, np.minimum(held, _TOP), lambda i: fits[i].words(), voice="held"
        )
        return chart

    def tables(self) -> Child:
        readings = picture.readings_table(fit(self.seed, self.count).weights, **self._sets())
        return losses_table(self.tries.values()), readings

    def tools(self) -> Child:
        return buttons(
            button(_("Open the test set"), "open_test", enabled=not self.opened),
            button(_("Start again with a new day"), "new_day", cls="quiet"),
        )

    def describe(self) -> Words:
        now, best = fit(self.seed, self.count), best_count(self.seed)
        if now.development <= _NEAR_BEST * fit(self.seed, best).development:
            headline = _("A good fit: it follows the pattern.")
        elif self.count < best and now.training < garden.NOISE**2:  # only noise is left to fit
            headline = _("A fair fit, but another curve does better on these hollow dots.")
        elif self.count < best:
            headline = _("Too stiff: it misses the pattern.")
        else:
            headline = _("Too flexible: it chases the noise.")
        return Words(
            headline, f"{now.words()} {picture.shape_words(now.weights)} {self._test_words()}"
        )

    def _test_words(self) -> str:
        if not self.opened:
            return ""
        return ngettext(
            "You tested {count} weight: a loss of {loss}. That test set is now used up.",
            "You tested {count} weights: a loss of {loss}. That test set is now used up.",
            self.opened,
            loss=loss_text(fit(self.seed, self.opened).test),
        )

    def facts(self) -> dict[str, str]:
        best = best_count(self.seed)
        facts = {"readings": number(MOST), "best": number(best)}
        for name, count in {"stiff": 1, "best": best, "wild": MOST}.items():
            facts[f"{name}_training"] = loss_text(fit(self.seed, count).training)
            facts[f"{name}_development"] = loss_text(fit(self.seed, count).development)
        return facts

    @action
    def open_test(self) -> None:
        if self.opened:
            raise Refusal(_("A test set opens only once. Start a new day to get a sealed one."))
        self.update(opened=self.count)
        self.announcer.answer(self._test_words())

    @action
    def new_day(self) -> None:
        self.update(seed=(self.seed + 1) % DAYS, count=1, tried=[1], opened=0)
        self.report()

    @outcome
    def which_is_best(self) -> Outcome | None:
        if MOST not in self.tries or not any(3 < count < MOST - 3 for count in self.tries):
            return None
        best = min(self.tries, key=lambda count: self.tries[count].development)
        said = _(
            "Your lowest development loss so far is {low}, with the slider at {best}. "
            "One weight gives {stiff}, and {most} weights give {wild}.",
            best=best,
            most=MOST,
            low=loss_text(fit(self.seed, best).development),
            stiff=loss_text(fit(self.seed, 1).development),
            wild=loss_text(fit(self.seed, MOST).development),
        )
        return Outcome("fewest" if best == 1 else "most" if best == MOST else "between", said)

    @goal
    def chose_then_tested(self) -> Verdict:
        if len(self.tries) < _ENOUGH_TRIES:
            return Verdict(False, _("Try at least {count} curves first.", count=_ENOUGH_TRIES))
        if not self.opened:
            return Verdict(False, _("Go to your best curve, then open the test set."))
        tested, best = fit(self.seed, self.opened), fit(self.seed, best_count(self.seed))
        if tested.development > _NEAR_BEST * best.development:
            again = _(
                "Another curve has a much lower development loss than the one you tested. "
                "This test set is used up, so start again with a new day."
            )
            return Verdict(False, again)
        done = _("You chose with one set and tested on another. The loss to report is {loss}.")
        return Verdict(True, done.format(loss=loss_text(tested.test)))


LAB = Flexibility
