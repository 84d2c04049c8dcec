"""A lab that trains: Step, Play, Back, Reset, rewind and compare, the same for every model."""

from collections.abc import Iterator
from typing import Any, ClassVar, NamedTuple

from learnloop.describe.announcer import unheard
from learnloop.describe.diagnosis import Diagnosis, advice
from learnloop.describe.numbers import figure, number
from learnloop.describe.rounds import Record, Words
from learnloop.describe.words import N_, _
from learnloop.figure.losses import loss_chart
from learnloop.kit.commentary import Commentary
from learnloop.kit.history import history_csv
from learnloop.kit.html import Child, Html, readouts
from learnloop.kit.lab import Lab, action
from learnloop.kit.pacing import Pacing
from learnloop.kit.run import MOST_ROUNDS, Change, Run
from learnloop.kit.settings import Choice, Count, Number, Values
from learnloop.kit.slices import Slow
from learnloop.kit.trainer import Setup, Trainer
from learnloop.ml.arrays import Array

_BESIDE_A_STEP = ("tick", "step", "stop", "reset", "point", "wake", "open_panel")


def step_size_setting(default: float, low: float, high: float) -> Number:
    """The step size: a slider of tidy values between the limits, changeable in mid-run."""
    tidy = [float(f"{lead}e{power}") for power in range(-8, 4) for lead in (1, 2, 3, 5)]
    stops = sorted({low, default, high, *(size for size in tidy if low < size < high)})
    return Number(N_("Step size"), default, low, high, stops=stops, effect="live")


def rounds_setting(default: int, most: int) -> Count:
    """How many rounds Play runs for."""
    tidy = [lead * 10**power for power in range(5) for lead in (1, 2, 3, 5)]
    stops = sorted({default, most, *(count for count in tidy if count < most)})
    return Count(N_("Rounds"), default, 1, most, stops=stops, effect="view")


def speed_setting(default: str) -> Choice:
    names = {"slow": N_("Slow"), "normal": N_("Normal"), "fast": N_("Fast"), "turbo": N_("Turbo")}
    return Choice(N_("Speed"), default, names, effect="view")


class Pinned(NamedTuple):
    """A run kept for comparing."""

    values: Values
    history: list[Record]
    weights: Array


class TrainingLab(Lab):
    pace: ClassVar[float] = 1.5  # rounds a second at normal speed
    quickening: ClassVar[float] = 0  # added to the pace each round, for a run with a long tail
    scores: ClassVar[dict[str, str]] = {}  # history columns: keys of `score`, and their headings

    rounds = rounds_setting(10, 1000)
    speed = speed_setting("normal")
    seed = Count(N_("Number of the random start"), 0, 0, 9999)

    # What each training lab provides, beside `stage` and `describe`.

    def prepare(self) -> Setup:
        """A fresh model and its examples. It must depend on nothing but the settings."""
        raise NotImplementedError

    def watched(self) -> dict[int, str]:
        """A few weights for the arithmetic to follow: their places and names."""
        raise NotImplementedError

    def score(self, setup: Setup) -> dict[str, float]:
        """More to measure after each round."""
        return {}

    def spoken(self) -> Words:
        """The description to announce. Add to it any news that the stage shows as text."""
        return self.describe()

    def pauses_here(self) -> bool:
        """Whether Play should stop at this round, say because the task has just been solved."""
        return False

    def side(self) -> Child:
        return self.loss_readouts(), self.loss_chart()

    def facts(self) -> dict[str, str]:
        now = self.now
        held = {} if now.held_loss is None else {"held_loss": figure(now.held_loss)}
        count = number(len(self.weights))
        return {"round": number(now.round), "loss": figure(now.loss), "weights": count, **held}

    # What every training lab can use.

    @property
    def setup(self) -> Setup:
        return self.trainer.setup

    @property
    def weights(self) -> Array:
        return self.trainer.setup.model.weights

    @property
    def now(self) -> Record:
        return self.trainer.now

    @property
    def before(self) -> Record | None:
        return self.trainer.before

    @property
    def round(self) -> int:
        return self.trainer.round

    def history(self) -> list[Record]:
        return self.trainer.history()

    def loss_readouts(self, *more: tuple[str, str, str]) -> Html:
        losses = [(_("Training loss"), figure(self.now.loss), "train")]
        if self.now.held_loss is not None:
            losses.append((_("Held-back loss"), figure(self.now.held_loss), "held"))
        return readouts(*losses, *more)

    def loss_chart(self, height: int = 110) -> Html:
        changed = [round for round in self.trainer.changed if round <= self.round]
        pinned = self.pinned.history if self.pinned else []
        return self.show("loss", loss_chart(self.history(), self.end, changed, pinned, height))

    def set_weight(self, place: int, value: float) -> None:
        """Set one weight by hand. The run goes on from there."""
        self._change(Change(self.round, place, min(max(value, -1e6), 1e6)))

    def diagnosis(self) -> Diagnosis:
        """It takes a few passes of guessing, so during Play it is renewed only now and then."""
        round, run = self._diagnosed
        lasts = round // 10 if self.playing else 0
        if self.trainer.blown_up:
            return Diagnosis.BLOWN_UP
        if run is not self.run or not round <= self.round <= round + lasts:
            self._diagnosed = self.round, self.run
        return self._diagnosis.latest(self._diagnosed, self.trainer.diagnosing())

    def advice(self) -> Words:
        """The diagnosis in words, and what to try."""
        if self.trainer.blown_up:
            stopped = _(
                "The next round would make the numbers too big, so training has stopped. "
                "Pick a smaller step size, then press Reset."
            )
            return Words(advice(Diagnosis.BLOWN_UP).headline, stopped)
        return advice(self.diagnosis(), self.history())

    # The machinery.

    trainer: Trainer
    _diagnosed: tuple[int, Run]  # the round and run that the diagnosis is for
    _diagnosis: Slow[Diagnosis]
    pinned: Pinned | None = None
    left_off: tuple[Run, int] | None = None  # a saved run that the learner can go back to

    def open(self, run: Run, round: int = 0) -> None:
        super().open(run)
        self.playing = False
        self.left_off = None
        self._pacing, self._commentary = Pacing(self, self._advance), Commentary(self)
        self._goal = self._furthest = 0
        self._diagnosed, self._diagnosis = (0, run), Slow(self.clock)
        self.trainer = Trainer(run, self._prepare, self.score)
        if round:
            self.seek(round)

    def resume(self, run: Run, round: int, files: dict[str, bytes]) -> None:
        self.open(Run(run.at(round)))
        self.left_off = (run, round) if round or run.changes else None

    def _prepare(self, values: Values) -> Setup:
        views = {n: v for n, v in self.values.items() if self.declared[n].effect == "view"}
        self.values = {**values, **views}
        return self.prepare()

    def _apply(self, values: Values) -> None:
        effects = {name: self.declared[name].effect for name in values}
        if "restart" in effects.values():
            playing = self.playing
            self.open(Run({**self.values, **values}))
            self.playing = playing
            return
        for name, effect in effects.items():
            if effect == "live":
                self._change(Change(self.round, name, values[name]))
            else:
                super()._apply({name: values[name]})
                self.trainer.run = self.run
        if "rounds" in values:
            self._goal = 0

    def _change(self, change: Change) -> None:
        self.trainer.change(change)
        self.run, self._furthest = self.trainer.run, self.round
        self.job = self.left_off = None

    @property
    def goal(self) -> int:
        """The round at which Play stops."""
        return max(self.rounds, self._goal)

    @property
    def end(self) -> int:
        """The last round on the scrubber and the charts."""
        return max(self.goal, self._furthest)

    @property
    def busy(self) -> bool:
        return self.playing or super().busy

    @property
    def state(self) -> str:
        if self.trainer.blown_up:
            return "diverged"
        return "running" if self.busy else "finished" if self.round >= self.goal else "idle"

    @property
    def hurried(self) -> bool:
        return super().hurried or self._pacing.hurried

    def _advance(self) -> bool:
        """Train for a round, or for as much of one as there is time for. True if it is whole."""
        whole = self.round >= MOST_ROUNDS or self.trainer.advance(self.clock.allows_more)
        self._furthest = max(self._furthest, self.round)
        self.left_off = None
        return whole

    def act(self, do: str, **arguments: Any) -> None:
        """An action that follows a Step finds it done, unless it stops it or only looks."""
        while self._pacing.stepping and do not in _BESIDE_A_STEP:
            super().act("tick", seconds=0)
        super().act(do, **arguments)

    def report(self) -> None:
        self.after_view(lambda: self._commentary.tell(self._without_the_known(self.spoken())))

    @action
    def set(self, name: str, value: Any) -> None:
        """If no round was undone, telling the last round again would sound like a new one."""
        effect = self.declared[name].effect
        super().set(name, value)
        if effect == "restart" or name == "prediction":
            return
        before = self.on_show

        def speak() -> None:
            if self.on_show.headline == before.headline and not self.playing:
                news = unheard(self.on_show.detail, before.detail)
                later = _("This takes effect from the next round.") if effect == "live" else ""
                self.announcer.report(Words(news or later))

        self.after_view(speak)

    @action
    def step(self) -> None:
        was_at_rest = self._pacing.stepping or not self.busy
        self.playing, self.job = False, self._pacing.step()
        if self.job:
            self.unchanged = was_at_rest
        else:
            self.report()

    @action
    def play(self) -> None:
        self.playing, self.job = True, None
        self._pacing.play()
        if self.round >= self.goal:
            self._goal = min(self.round + self.rounds, MOST_ROUNDS)

    @action
    def pause(self) -> None:
        self.playing = False
        self.clock.run_out()
        self.report()

    @action
    def back(self) -> None:
        self.seek(self.round - 1)

    @action
    def seek(self, value: int | str) -> None:
        target = min(max(int(value), 0), MOST_ROUNDS)
        self.playing = False
        self.trainer.rewind_towards(target)

        def replay(start: int) -> Iterator[float]:
            while self.round < target and not self.trainer.blown_up:
                self._advance()
                yield (self.round - start) / (target - start)

        self.start_job(_("Going to round {round}", round=number(target)), replay(self.round))
        super().tick(0)

    @action
    def reset(self) -> None:
        """Round 0 again: the same start, with the settings as they are now."""
        self.open(Run(self.values))
        self.report()

    @action
    def new_start(self) -> None:
        self.update(seed=self.seed % 9999 + 1)
        self.playing = False
        self.report()

    @action
    def carry_on(self) -> None:
        if self.left_off:
            self.open(*self.left_off)

    @action
    def tick(self, seconds: float) -> None:
        if not self.playing:
            super().tick(seconds)
            return
        self._pacing.wait(seconds)
        self._commentary.wait(seconds)
        if self.clock.behind:  # The slow parts of the view need the weights to keep still.
            self.unchanged = not (self.clock.catch_up() and self.afterwards)
        elif self._pacing.train():
            self._commentary.follow_play()
        else:
            self.unchanged = True

    @action
    def pin(self) -> None:
        """Pin this run, or unpin."""
        self.pinned = (
            None if self.pinned else Pinned(self.values, self.history(), self.weights.copy())
        )
        self.announcer.answer(_("This run is pinned.") if self.pinned else _("Unpinned."))

    @action
    def listen(self) -> None:
        self.announcer.sound = True
        self._commentary.play_the_curve()

    @action
    def prefer(self, name: str, value: str | bool) -> None:
        if name == "sound":
            self.announcer.sound = bool(value)
        elif value in ("off", "brief", "full"):
            self.announcer.speech = str(value)

    @action
    def download(self) -> None:
        self.page.frame.download = f"{self.id}-history.csv", history_csv(self)
