"""The code page: what is in the editor, when it may run, and the run that it gives."""

import io
from collections.abc import Iterator
from typing import Any

from learnloop.data import assets
from learnloop.describe.numbers import Refusal
from learnloop.describe.rounds import Words, loss_words
from learnloop.describe.words import N_, _
from learnloop.kit.code import Code
from learnloop.kit.html import Child, button, buttons, el
from learnloop.kit.lab import Verdict, action
from learnloop.kit.panels import arithmetic
from learnloop.kit.run import Run
from learnloop.kit.settings import Choice, Data, Toggle, Values
from learnloop.kit.trainer import Setup
from learnloop.kit.training import rounds_setting, step_size_setting
from learnloop.kit.versions import Version
from learnloop.kit.workbench import WorkbenchLab
from learnloop.labs.code import picture
from learnloop.labs.code.exercises import EXERCISES, check
from learnloop.labs.code.mistakes import Mistake
from learnloop.labs.code.program import PARTS, SOURCE, Program
from learnloop.labs.code.running import set_up_with, try_out
from learnloop.labs.line.garden import STEP_SIZE
from learnloop.labs.line.scene import watched

MOST_CODE = 20_000  # characters in each editor
_TASKS = {"real": N_("The real code")} | {name: each.title for name, each in EXERCISES.items()}


def _editor(lines: int) -> Code:
    """While it is empty, it shows the code that the task starts with."""
    return Code(N_("Python code"), "", MOST_CODE, lines=lines, enter="run_code", effect="view")


def _clean_passed(names: Any) -> tuple[str, ...]:
    return tuple(name for name in EXERCISES if name in names)


class OwnCode(WorkbenchLab):
    needs = (SOURCE,)
    without = ("seed",)
    own_work = (*(f"{task}_code" for task in _TASKS), "passed", "task")
    code = ("ml.loop.train", "ml.linear.Linear", "ml.losses.squared_loss", "ml.optimizers.Descent")
    pace, quickening = 3, 0.33
    time_slice = 0.06  # Drawing a frame costs more than a round, so Run draws few of them.

    task = Choice(N_("What to work on"), "real", _TASKS, effect="view", all_on_show=True)
    real_code, train_code = _editor(24), _editor(18)
    guess_code, measure_code, find_slope_code, nudge_code = (_editor(11) for _part in PARTS)
    passed = Data[tuple[str, ...]](N_("Exercises passed"), (), _clean_passed, effect="view")
    live = Toggle(N_("Run as I type"), True, effect="view")
    step_size = step_size_setting(STEP_SIZE, 0.001, 1)
    rounds = rounds_setting(150, 1000)

    # None of these is ever saved, so no file or earlier visit can set them.
    program: Program | None = None  # what the chart shows; None for the course's own code
    unasked: frozenset[str] = frozenset()  # tasks whose code came from storage and has not been run
    result: Mistake | Verdict | None = None
    _said: Mistake | Verdict | None = None  # the last result to be announced
    printed = io.StringIO()
    _saved_run: tuple[Run, int] | None = None  # to return to, once its code may run
    _cleared: tuple[str, str] | None = None  # a task, and its code before "Start again"

    def text(self, task: str) -> str:
        if own := self.values[f"{task}_code"]:
            return str(own)
        if task == "real":
            return assets.read_text(SOURCE)
        earlier = [self.text(part) for part in PARTS if task == "train" and part in self.passed]
        return "\n\n".join(code.strip() for code in [EXERCISES[task].starter, *earlier]) + "\n"

    @property
    def mistake(self) -> Mistake | None:
        if isinstance(self.result, Mistake):
            return self.result
        return self.program.mistake if self.program else None

    def prepare(self) -> Setup:
        return set_up_with(self.program, self.step_size)

    def watched(self) -> dict[int, str]:
        if len(self.weights) == 2:
            return watched()
        return {place: _("Weight {number}", number=place + 1) for place in range(len(self.weights))}

    def lead(self) -> Child:
        titles = {
            name: _("{title} ✓", title=_(title)) if name in self.passed else title
            for name, title in _TASKS.items()
        }
        tasks = Choice(type(self).task.label, "real", titles)
        tasks.name = "task"
        return super().lead(), tasks.pills(f"{self.id}--task", self.task)

    def summary(self, values: Values) -> str:
        edited = [_(title) for task, title in _TASKS.items() if values[f"{task}_code"]]
        return _("Edited: {tasks}", tasks=", ".join(edited)) if edited else _("No code of yours")

    def stage(self) -> Child:
        self.placed.update(self.own_work)
        name, exercise = f"{self.task}_code", EXERCISES.get(self.task)
        editor = self.declared[name]
        assert isinstance(editor, Code)
        note = (self.mistake.line, self.mistake.why) if self.mistake else ()
        first = _("Try this first: on the last line, change -= to +=. What does the loss do?")
        undo = self._cleared and self._cleared[0] == self.task
        again = _("Bring my code back") if undo else _("Start again")
        row = buttons(
            button(_("Run and check") if exercise else _("Run my code"), "run_code", cls="main"),
            button(again, "start_again", enabled=bool(undo or self.values[name])),
            self.control("live"),
        )
        hint = exercise and el("details", el("summary", _("Hint")), el("p", _(exercise.hint)))
        return (
            el("p", _(exercise.task) if exercise else first),
            editor.control(f"{self.id}--{name}", self.text(self.task), *note),
            row,
            picture.result(self),
            el("div", hint, id=f"{self.id}--hint-{self.task}") if exercise else None,
            buttons(self.control("step_size")),
        )

    def side(self) -> Child:
        return self.show("line", picture.chart(self)), self.loss_readouts(), self.loss_chart(64)

    def describe(self) -> Words:
        return Words(loss_words(self.before, self.now), picture.describe(self))

    def advice(self) -> Words:
        if self.program and self.program.mistake:
            return Words(_("Your code stopped the run."), str(self.program.mistake))
        if self.program and self.now.loss > 3 * self.history()[0].loss:
            why = _("Does your nudge go downhill? If it does, try a smaller step size.")
            return Words(_("The loss has grown."), why)
        return super().advice()

    def panels(self) -> dict[str, tuple[str, str]]:
        return {"arithmetic": (_("Arithmetic"), "sums")} | super().panels()

    def sums(self) -> Child:
        return picture.first_nudge(self) if self.program else arithmetic(self)

    def exports(self) -> Child:
        return buttons(button(_("Download this code"), "download_code"))

    def facts(self) -> dict[str, str]:
        return super().facts() | {"most_code": f"{MOST_CODE:,}"}

    @action
    def download_code(self) -> None:
        self.page.frame.download = "my_loop.py", f"import numpy as np\n\n{self.text(self.task)}"

    # When code runs.

    @action
    def set(self, name: str, value: Any) -> None:
        if not name.endswith("_code"):
            self._saved_run = None
            super().set(name, value)
        elif value != self.text(task := name.removesuffix("_code")):
            self.update(**{name: value or "\n"})
            self._saved_run = self._cleared = self.result = None
            if self.live and task == self.task and task not in self.unasked:
                self.run_code()

    def changed(self, name: str) -> None:
        if name == "task":
            self._put_away()
            self.open(Run(self.values))

    def _put_away(self) -> None:
        self.program = self.result = self._saved_run = None
        self.printed = io.StringIO()

    @action
    def start_again(self) -> None:
        """Put the starting code back, or undo that."""
        name = f"{self.task}_code"
        code = self._cleared[1] if self._cleared and self._cleared[0] == self.task else ""
        self._cleared = None if code else (self.task, self.values[name])
        self.update(**{name: code})
        self.changed("task")
        self.report()

    @action
    def run_code(self) -> None:
        """It runs at the next tick. By then the page has saved it, in case it never ends."""
        self.unasked -= {self.task}
        self.playing = False
        self.start_job(_("Running your code"), self._running())

    def _running(self) -> Iterator[float]:
        self.printed = io.StringIO()
        try:
            program = Program(self.text(self.task), self.printed)
            verdict = check(self.task, program) if self.task in EXERCISES else None
            try_out(program, self.step_size)
        except Mistake as mistake:
            self.result, self.job = mistake, None
        else:
            run, round = self._saved_run or (Run(self.values), self.rounds)
            self.program, self.result, self._saved_run = program, verdict, None
            self.open(run)
            if verdict and verdict.passed:
                self.update(passed=(*self.passed, self.task))
            self.seek(round)
        self.report()
        yield 1.0

    def report(self) -> None:
        super().report()
        if self.result is not self._said:
            self.after_view(self._say_result)

    def _say_result(self) -> None:
        self._said = None if self.busy else self.result
        if self.result:
            self.announcer.answer(" ".join(picture.result_words(self)))

    # Saved work.

    def files(self) -> dict[str, bytes]:
        """Weights from the learner's code mean nothing without it, so they are trained again."""
        return {} if self.program else super().files()

    def resume(self, run: Run, round: int, files: dict[str, bytes]) -> None:
        self._put_away()
        self._cleared = None
        super().resume(run, round, files)
        self.unasked = frozenset(task for task in _TASKS if self.values[f"{task}_code"])
        if self.unasked & {*PARTS}:
            self.unasked |= {"train"}  # it starts with a copy of those
        if self.task in self.unasked:
            self._saved_run, self.left_off = self.left_off, None

    def take_up(self, work: Version, keep: bool) -> None:
        before = vars(self).copy()
        try:
            super().take_up(work, keep)
        except Refusal:
            vars(self).clear()
            vars(self).update(before)
            raise
