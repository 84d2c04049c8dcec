"""A lab: settings, actions and a view. `TrainingLab` adds the rounds."""

import builtins
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple, TypeVar

from learnloop.describe.announcer import unheard
from learnloop.describe.numbers import Refusal
from learnloop.describe.rounds import Words
from learnloop.describe.words import N_, _
from learnloop.figure.marks import Figure
from learnloop.kit.charts import Charts
from learnloop.kit.html import Child, Html
from learnloop.kit.page import Page
from learnloop.kit.run import Run
from learnloop.kit.settings import Choice, Data, Setting, Values
from learnloop.kit.slices import Clock

Method = TypeVar("Method", bound=Callable[..., Any])


def _marker(role: str) -> Callable[[Method], Method]:
    def mark(method: Method) -> Method:
        method.role = role  # type: ignore[attr-defined]
        return method

    return mark


action = _marker("action")  # a button may call it
goal = _marker("goal")  # a challenge may be checked with it; returns a Verdict
outcome = _marker("outcome")  # a prediction may be compared with it; returns an Outcome or None


class Verdict(NamedTuple):
    passed: bool
    why: str


class Outcome(NamedTuple):
    choice: str  # the prediction that came true
    what_happened: str


@dataclass(frozen=True)
class Placement:
    """One lab as a lesson places it."""

    id: str
    kind: str
    title: str = ""
    settings: Values = field(default_factory=dict)
    controls: list[str] | None = None  # those on show at first; by default the lab's own choice
    prediction: Mapping[str, Any] | None = None  # its question, choices and outcome
    layout: str | None = None


@dataclass
class Job:
    """Work too long for one frame. It yields the share done, every 20 ms or so."""

    label: str
    steps: Iterator[float]
    done: float = 0.0
    waits: bool = False  # on the network, so one look in each tick is enough
    quiet: float = 0.0  # seconds until its bar is shown, for a job that is usually over by then


class Lab:
    needs: ClassVar[tuple[str, ...]] = ()  # assets
    later: ClassVar[tuple[str, ...]] = ()  # assets that it can start without: see `once_fetched`
    controls: ClassVar[tuple[str, ...]] = ()  # settings on show; the rest are one click away
    without: ClassVar[tuple[str, ...]] = ()  # inherited settings that it has no use for
    own_work: ClassVar[tuple[str, ...]] = ()  # settings that the Settings panel never puts back
    code: ClassVar[tuple[str, ...]] = ()  # for the Code panel, such as "ml.loop.train"
    layout: ClassVar[str] = "split"  # the stage beside the side; or "wide", above it
    shareable: ClassVar[bool] = True  # whether a link can hold all of it
    time_slice: ClassVar[float] = 0.008  # seconds of work between frames

    prediction = Data[str](N_("Prediction"), "", str, effect="view")

    # What each lab provides.

    def stage(self) -> Child:
        """The main picture. Use `self.show` for a figure and `self.control` for a setting."""
        raise NotImplementedError

    def describe(self) -> Words:
        """What a sighted person would notice."""
        raise NotImplementedError

    def lead(self) -> Child:
        """Above everything else, even Play: what must be chosen before training."""
        return None

    def side(self) -> Child:
        """Beside the stage, above the description: readouts and small charts."""
        return None

    def tools(self) -> Child:
        """Buttons, after the controls."""
        return None

    def tables(self) -> Child:
        """The figures' numbers, for the Table panel (History, in a lab that trains)."""
        return None

    def panels(self) -> dict[str, tuple[str, str]]:
        """Panels of its own: for each name, a title and the method that draws it."""
        return {}

    def moving(self) -> dict[str, Figure]:
        """For a lab that plays at the screen's own rate: the figures that move, by name.

        Most frames of Play then hold only these, and the rest follows as fast as it can be read.
        """
        return {}

    def facts(self) -> dict[str, str]:
        """Numbers that a lesson's prose may quote."""
        return {}

    def changed(self, name: str) -> None:
        """The learner has just changed this setting."""

    def moved(self, series: str, point: int, x: float, y: float) -> None:
        """A movable point was dragged, or moved with Shift and an arrow key."""

    def picked(self, series: str, point: int) -> None:
        """A point was tapped, or Enter was pressed on it."""

    def tapped(self, figure: str, x: float, y: float) -> None:
        """An empty spot was tapped."""
        self.charts.cursor = None

    def drew(self, phase: str, x: float, y: float) -> None:
        """The pointer went "down" on a pad, made a "drag", or came "up" (or ended a "tap")."""

    def pen_key(self, key: str, shift: bool) -> None:
        """A key was pressed on a pad."""

    # What every lab can use.

    def __init__(self, placement: Placement, page: Page | None = None) -> None:
        self.placement, self.id = placement, placement.id
        self.page = page or Page()
        self.announcer = self.page.announcer
        self.clock = Clock(self.page.patience)
        self.charts = Charts(self)
        self.declared = self.settings()
        if placement.prediction:
            question, choices = placement.prediction["question"], placement.prediction["choices"]
            self.question = Choice(question, "", choices, effect="view")
            self.question.name = "prediction"
        given = {name: self.declared[name].check(v) for name, v in placement.settings.items()}
        self.usual = {name: setting.default for name, setting in self.declared.items()} | given
        self.hidden: frozenset[str] = frozenset()  # controls that a link hides
        self.to_hide: frozenset[str] = frozenset()  # and those to hide in a link made here
        self.panel = ""
        self.notice = ""
        self.unchanged = False  # set by an action that leaves nothing new to show
        self.redrawn: dict[str, Figure] = {}  # set by one that changes only these figures
        self.job: Job | None = None
        self.on_show = Words("")  # the description, as last drawn
        self.known: Words | None = None  # as it was before a setting changed, until that is told
        self.afterwards: list[Callable[[], None]] = []
        self.open(Run(self.usual))

    @classmethod
    def settings(cls) -> dict[str, Setting[Any]]:
        members = {n: v for base in reversed(cls.__mro__) for n, v in vars(base).items()}
        return {n: v for n, v in members.items() if isinstance(v, Setting) and n not in cls.without}

    @classmethod
    def has(cls, role: str, name: str) -> bool:
        return getattr(getattr(cls, name, None), "role", None) == role

    def show(self, name: str, figure: Figure) -> Html:
        return self.charts.show(name, figure)

    def control(self, name: str) -> Html:
        """A setting's control. One placed by the lab itself is left out of the Settings panel."""
        self.placed.add(name)
        if name in self.hidden:
            return Html()
        return self.declared[name].control(f"{self.id}--{name}", self.values[name])

    def update(self, **values: Any) -> None:
        """Change settings, all or none."""
        checked = {name: self.declared[name].check(value) for name, value in values.items()}
        self._apply({name: v for name, v in checked.items() if v != self.values[name]})

    def report(self) -> None:
        """Announce the description, once the view is up to date."""
        self.after_view(lambda: self.announcer.report(self._without_the_known(self.describe())))

    def _without_the_known(self, words: Words) -> Words:
        """After a change of setting, the details that have stayed the same are left out."""
        return Words(words.headline, unheard(words.detail, self.known.detail if self.known else ""))

    def after_report(self, news: str) -> None:
        """Announce this too, after whatever else the action announces."""
        self.after_view(lambda: self.after_view(lambda: self.announcer.add(news)))

    def after_view(self, then: Callable[[], None]) -> None:
        self.afterwards.append(then)

    def start_job(self, label: str, steps: Iterator[float]) -> None:
        """Run slow work between frames, with a progress bar and a Stop button."""
        self.job = Job(label, steps)

    def once_fetched(self, name: str, then: Callable[[], None]) -> None:
        """Call `then` when this one of the `later` assets is here, which is usually at once."""
        page = self.page
        if name not in page.absent:
            then()
            return

        def wait() -> Iterator[float]:
            while name in page.fetching:
                yield page.fetching[name]
            self.job = None
            if name in page.absent:
                said = _(
                    "A part of this page could not be downloaded. Check your connection and try "
                    "again. If that fails, reload the page. Your work is as it was."
                )
                raise Refusal(said)
            then()

        if name not in page.fetching:
            page.fetching[name] = 0
            page.frame.fetch.append(name)
        self.job = Job(_("Downloading a part of this page"), wait(), waits=True)

    # The machinery.

    def open(self, run: Run, round: int = 0) -> None:
        """Take up a run: the lesson's own, a saved one, or one from a link."""
        self.run = run
        self.values: Values = run.settings
        self.placed: builtins.set[str] = set()
        self.job = None

    def resume(self, run: Run, round: int, files: dict[str, bytes]) -> None:
        """Take up saved work."""
        self.open(run)

    def files(self) -> dict[str, bytes]:
        """What is saved beside the run."""
        return {}

    @property
    def round(self) -> int:
        return 0

    @property
    def busy(self) -> bool:
        return self.job is not None

    @property
    def hurried(self) -> bool:
        """Whether work is waiting that should not keep time with the screen."""
        return bool(self.clock.behind or (self.job and not self.job.waits))

    def _apply(self, values: Values) -> None:
        self.run = self.run.starting_with(values)
        self.values = {**self.values, **values}

    def act(self, do: str, **arguments: Any) -> None:
        """Carry out an action. Input that cannot be used changes nothing, and is explained."""
        if not self.has("action", do):
            raise LookupError(f"{type(self).__name__} has no action {do!r}")
        self.unchanged, self.redrawn = False, {}
        self.clock.start(owed=do == "tick")
        if do not in ("tick", "wake", "point"):
            self.notice = ""
        overdue = len(self.afterwards)  # news that is waiting for a slow view
        try:
            getattr(self, do)(**arguments)
            if self.announcer.message and do != "tick":  # which must not talk over this reply
                del self.afterwards[:overdue]
        except Refusal as refusal:
            self.notice = str(refusal)
            self.afterwards.clear()
            self.announcer.answer(self.notice)

    def finish(self) -> None:
        """Do all waiting work at once, for the build and for tests."""
        while self.busy:
            self.clock.start(owed=True)
            self.tick(1.0)

    @action
    def wake(self) -> None:
        """Just show the lab."""

    @action
    def set(self, name: str, value: Any) -> None:
        self.update(**{name: value})
        self.changed(name)
        if name != "prediction":
            self.known = self.on_show
            self.report()

    @action
    def restore(self) -> None:
        self.open(Run({**self.usual, "prediction": self.prediction}))
        self.report()

    @action
    def restore_the_rest(self) -> None:
        """The same, but keeping the learner's own work."""
        self.open(Run(self.usual | {name: self.values[name] for name in self.own_work}))
        self.report()

    @action
    def tick(self, seconds: float) -> None:
        """`seconds` have passed. Work for one time slice."""
        if self.clock.behind and not self.job:
            self.unchanged = not self.clock.catch_up()
        deadline = time.perf_counter() + max(self.time_slice, 0.025)
        while job := self.job:
            done = next(job.steps, None)
            if done is not None and job.waits:
                self.unchanged, job.done = done == job.done, done
                break
            if done is not None:
                job.done = done
            elif self.job is job:
                self.job = None
                self.report()
            if time.perf_counter() > deadline or not self.clock.has_time():
                break
        if (job := self.job) and job.quiet > 0:
            job.quiet -= seconds
            self.unchanged = job.quiet > 0

    @action
    def stop(self) -> None:
        self.job = None
        self.report()
        self.after_report(_("Stopped."))

    @action
    def key(self, figure: str, key: str, shift: bool = False) -> None:
        self.charts.key(figure, key, shift)

    @action
    def point(self, figure: str, phase: str, x: float, y: float, size: list[float]) -> None:
        self.charts.point(figure, phase, x, y, *size)

    @action
    def open_panel(self, name: str) -> None:
        self.panel = name

    @action
    def hide(self, name: str, value: bool) -> None:
        self.to_hide = self.to_hide | {name} if value else self.to_hide - {name}
