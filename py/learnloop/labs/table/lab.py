"""The table page's settings and actions: choose a table, train, then check and use the model."""

import zlib
from collections.abc import Iterator
from functools import cache
from typing import Any, ClassVar

import learnloop.describe.network_arithmetic  # noqa: F401
from learnloop.data import assets, decoding
from learnloop.describe.diagnosis import Diagnosis
from learnloop.describe.numbers import Refusal, number
from learnloop.describe.rounds import Words, loss_words
from learnloop.describe.words import N_, _
from learnloop.kit.files import Attachment
from learnloop.kit.html import Child, button, buttons, el, readouts
from learnloop.kit.lab import action
from learnloop.kit.run import Run
from learnloop.kit.settings import Choice, Count, Data, Values, within
from learnloop.kit.trainer import Setup
from learnloop.kit.training import rounds_setting, step_size_setting
from learnloop.kit.workbench import WorkbenchLab, heading
from learnloop.labs.table import checking, choosing, exports, learning, picture, words
from learnloop.labs.table.columns import Ambiguous
from learnloop.labs.table.plan import CLASSIFICATION, REGRESSION, Plan, Uses, make_plan
from learnloop.labs.table.reading import read_table, read_whole
from learnloop.labs.table.sheets import SHEET_READER, is_workbook, open_sheet, text_sheet
from learnloop.labs.table.table import (
    FEWEST_ROWS,
    MOST_BYTES,
    MOST_COLUMNS,
    MOST_ROWS,
    Table,
    dump_table,
    load_table,
)

SAMPLE = "penguins.csv"
_TASKS = "", REGRESSION, CLASSIFICATION  # the first means "as suggested"
_FRESH = {"task": "", "uses": (), "group": "", "new_row": (), "test": (0, 0)}


@cache
def _sample() -> Table:
    table = read_whole(text_sheet(assets.read_text(SAMPLE), "utf-8"))
    table.column("body_mass_g").unit = "g"
    return table


def _text(value: Any) -> str:
    return str.encode(value, errors="replace").decode()[:400]


def _pairs(pairs: Any) -> Uses:
    within(len(pairs), 0, MOST_COLUMNS)
    return tuple((_text(name), _text(value)) for name, value in pairs)


def _looks(value: Any) -> tuple[int, int]:
    count, weights = value
    return int(within(count, 0, 1e6)), int(within(weights, 0, 2**32))


class TableLab(WorkbenchLab):
    needs = (SAMPLE, exports.SCRIPT)
    later = (decoding.ASSET, SHEET_READER)
    code = ("ml.loop.train", "ml.network.Network", "ml.optimizers.Adam")
    pace = 12
    wait_for_reading = (*WorkbenchLab.wait_for_reading, "first_try")
    scores: ClassVar = {"score": N_("Held-back score: average miss, or share right")}

    file = Attachment(
        N_("Choose or drop a CSV, TSV or xlsx file"),
        "",
        MOST_BYTES,
        accept=".csv,.tsv,.tab,.txt,.xlsx",
        paste=N_("Or paste cells from a spreadsheet"),
    )
    target = Data(N_("Column to predict"), "", _text)
    task = Data(N_("Kind of answer"), "", lambda task: _TASKS[_TASKS.index(task)])
    uses = Data[Uses](N_("Columns in use"), (), _pairs)
    model = Choice(N_("Model"), "network", {"line": N_("A line"), "network": N_("A network")})
    neurons = Count(N_("Neurons in the network"), learning.NEURONS, 1, 128)
    step_size = step_size_setting(learning.STEP_SIZE, 0.0001, 10)
    rounds = rounds_setting(learning.ROUNDS, 1000)
    showing = Choice(N_("Show"), "mistakes", checking.VIEWS, effect="view")
    group = Data(N_("Group by"), "", _text, effect="view")
    new_row = Data[Uses](N_("New row"), (), _pairs, effect="view")
    # How often the test set has been opened, and a checksum of the weights it was last opened for.
    test = Data(N_("The test set"), (0, 0), _looks, effect="view")

    waiting: tuple[str, bytes, str] | None = None  # a file, and the doubt about its decimal mark
    _marked: tuple[bytes, Plan, learning.Marked] | None = None

    def _plan_for(self, values: Values) -> Plan:
        table = load_table(self.page.files[values["file"]]) if values["file"] else _sample()
        return make_plan(table, values["target"], values["task"], values["uses"])

    def _apply(self, values: Values) -> None:
        self._plan_for({**self.values, **values})  # if it is refused, nothing has changed
        super()._apply(values)

    def prepare(self) -> Setup:
        self.plan = self._plan_for(self.values)
        neurons = self.neurons if self.model == "network" else 0
        return learning.make_setup(self.plan, neurons, self.step_size, self.seed)

    def score(self, setup: Setup) -> dict[str, float]:
        return {"score": float(self._mark(setup).marks.mean())}

    def _mark(self, setup: Setup) -> learning.Marked:
        now = setup.model.weights.tobytes(), self.plan
        if self._marked is None or self._marked[:2] != now:
            self._marked = *now, learning.mark(self.plan, setup.model, self.plan.development)
        return self._marked[2]

    @property
    def marked(self) -> learning.Marked:
        """The guesses for the development rows, in the round on show."""
        return self._mark(self.setup)

    def watched(self) -> dict[int, str]:
        first = _("First weight of “{name}”", name=self.plan.inputs[0].first_name())
        return {0: first, len(self.weights) - 1: _("Last offset")}

    # The view.

    def lead(self) -> Child:
        title = heading(2, _("Train a model"))
        return (
            super().lead(),
            choosing.first_step(self),
            el("div", title, self.control("model"), cls="step-top", id=f"{self.id}--training"),
        )

    def stage(self) -> Child:
        return self.show("guesses", picture.draw(self.plan, self.marked))

    def side(self) -> Child:
        plan, marked = self.plan, self.marked
        scores = readouts(
            (words.score_name(plan), words.say_score(plan, float(marked.marks.mean())), "model"),
            (words.simple_name(plan), words.say_score(plan, float(marked.simple.mean())), "yours"),
        )
        return el("div", scores, self.loss_readouts(), cls="scores"), self.loss_chart(90)

    def tools(self) -> Child:
        return checking.third_step(self)

    def describe(self) -> Words:
        headline, simple = words.comparison(self.plan, self.marked)
        start = _("It starts by ignoring its inputs.") if not self.round else ""
        return Words(headline, f"{start} {simple} {loss_words(self.before, self.now)}".strip())

    def advice(self) -> Words:
        start, now = self.history()[0].held_loss or 0, self.now.held_loss or 0
        healthy = self.diagnosis() in (Diagnosis.SETTLED, Diagnosis.LEARNING)
        gain = (self.marked.marks.mean() - self.marked.simple.mean()) * (
            -1 if self.plan.scale else 1
        )
        if healthy and self.round >= learning.ROUNDS and now >= start and gain <= 0:
            return Words(
                _("No better than a simple guess."),
                _("These columns may say little about the answer. Try a line, or add more rows."),
            )
        return super().advice()

    def tables(self) -> Child:
        return checking.every_guess(self.plan, self.marked)

    def facts(self) -> dict[str, str]:
        limits = {
            "fewest_rows": FEWEST_ROWS,
            "most_rows": MOST_ROWS,
            "most_mb": MOST_BYTES // 10**6,
        }
        counts = limits | {"rows": len(self.plan.table.rows)}
        return super().facts() | {name: number(count) for name, count in counts.items()}

    def exports(self) -> Child:
        what = _(
            "The model comes as a zip of two files. model.json holds its weights. predict.py is "
            "a short NumPy script that makes the same guesses as this page."
        )
        return el("p", what), buttons(
            button(_("Export the model"), "export_model"),
            button(_("Download the held-back guesses"), "export_guesses"),
            button(_("Remove my table and model from this browser"), "use_sample")
            if self.file
            else None,
        )

    # Choosing a table.

    def received(self, name: str, filename: str, data: bytes, decimal: str = "") -> None:
        def steps() -> Iterator[float]:
            try:
                yield 0
                sheet = open_sheet(data)
                yield 0
                kept = dump_table((yield from read_table(sheet, decimal)))
                yield 0.99
                target = choosing.first_target(load_table(kept))
                yield 1
                self.attach(name, filename, kept, target=target, **_FRESH)
            except Ambiguous as question:
                self.waiting = filename, data, str(question)
                self.announcer.answer(f"{question} {_(choosing.WHICH_MARK)}")
            except Refusal as why:
                self.job = None
                raise Refusal(_("{why} Your work is as it was.", why=why)) from None
            else:
                self._tell_plan()
            self.job = None

        self.waiting = None
        reader = SHEET_READER if is_workbook(data) else decoding.ASSET
        self.read_in(_("Reading the table"), steps(), reader)

    def _tell_plan(self) -> None:
        plan = self.plan
        cautions = (caution.text for caution in plan.cautions[:3])
        self.announcer.answer(" ".join([words.task_words(plan), words.counts(plan), *cautions]))

    @action
    def settle(self, mark: str) -> None:
        if self.waiting:
            self.received("file", *self.waiting[:2], mark)

    @action
    def first_try(self) -> None:
        self.play()
        self.page.frame.reveal = f"{self.id}--training"

    @action
    def use_sample(self) -> None:
        self.waiting = None
        self.update(file="", target=self.usual["target"], **_FRESH)
        self._tell_plan()

    @action
    def predict(self, name: str, value: str) -> None:
        """Choose the column to predict, or the kind of answer."""
        self.update(**{"task": "", name: value})
        self._tell_plan()

    @action
    def use(self, name: str, value: str) -> None:
        self.update(uses=list((dict(self.uses) | {name: value}).items()))
        self._tell_plan()

    @action
    def restore(self) -> None:
        """The usual settings, with the learner's own table."""
        own = [name for name, s in self.declared.items() if isinstance(s, Data | Attachment)]
        self.open(Run({**self.usual, **{name: self.values[name] for name in own}}))
        self.report()

    # Checking and using the model.

    @action
    def show_view(self, name: str, value: str) -> None:
        """Change what the third step shows, without saying the round's news again."""
        self.update(**{name: value})

    @action
    def fill(self, name: str, value: str) -> None:
        self.update(new_row=list((dict(self.new_row) | {name: value}).items())[-MOST_COLUMNS:])
        self.announcer.answer(checking.new_guess(self))

    @property
    def test_is_open(self) -> bool:
        return self.test[0] > 0 and self.test[1] == zlib.crc32(self.weights.tobytes())

    @action
    def open_test(self) -> None:
        if not self.test_is_open:
            self.playing = False
            self.update(test=(self.test[0] + 1, zlib.crc32(self.weights.tobytes())))
        self.announcer.answer(" ".join(checking.test_words(self)))

    @action
    def export_model(self) -> None:
        network = learning.network_of(self.setup)
        self.page.frame.download = "my-model.zip", exports.model_zip(self.plan, network)

    @action
    def export_guesses(self) -> None:
        network = learning.network_of(self.setup)
        self.page.frame.download = "my-guesses.csv", exports.guesses_csv(self.plan, network)

    @action
    def export_left_out(self) -> None:
        self.page.frame.download = "rows-left-out.csv", exports.left_out_csv(self.plan)
