"""What the four labs share: a start that moves, a path on the map, and rivals to compare with."""

from functools import partial
from typing import ClassVar

import numpy as np

from learnloop.describe.numbers import figure, number
from learnloop.describe.rounds import Record, Words, loss_words
from learnloop.describe.words import N_, _
from learnloop.figure.losses import PINNED_DASH
from learnloop.figure.marks import Figure
from learnloop.kit.html import Child, el, table
from learnloop.kit.lab import action
from learnloop.kit.run import Change, Run
from learnloop.kit.settings import Number, Values
from learnloop.kit.trainer import Setup, Trainer
from learnloop.kit.training import TrainingLab
from learnloop.labs.downhill import picture
from learnloop.labs.downhill.picture import Look, path_of
from learnloop.labs.downhill.terrain import BOWL, Terrain
from learnloop.ml.arrays import Array
from learnloop.ml.chance import Chance
from learnloop.ml.losses import squared_loss
from learnloop.ml.optimizers import Descent

MODEL = Look(N_("model"), "model")
_PINNED = Look(N_("pinned"), "yours", dash=PINNED_DASH)


class Walk(TrainingLab):
    without = ("seed",)
    controls: ClassVar[tuple[str, ...]] = ("step_size",)
    code: ClassVar[tuple[str, ...]] = ("ml.loop.train", "ml.optimizers.Descent")

    start_across = Number(N_("Start: offset"), -2.5, -4, 10)
    start_up = Number(N_("Start: tilt"), 4.5, -4, 6)

    @property
    def terrain(self) -> Terrain:
        return BOWL

    @property
    def start(self) -> Array:
        return np.array([self.start_up, self.start_across])

    def setup_for(self, values: Values) -> Setup:
        model = self.terrain.model(np.array([values["start_up"], values["start_across"]]))
        return Setup(model, squared_loss, Descent(values["step_size"]), self.terrain.examples)

    def prepare(self) -> Setup:
        return self.setup_for(self.values)

    def watched(self) -> dict[int, str]:
        return {place: _(name) for place, name in enumerate(self.terrain.names)}

    # Rivals: other runs that keep pace with this one, through rewinds and changes too.

    def rival_settings(self) -> list[Values]:
        """How each rival differs from the lab's own run."""
        return []

    def rival_round(self, round: int) -> int:
        return round

    def open(self, run: Run, round: int = 0) -> None:
        super().open(run)
        theirs = Run(run.settings, tuple(map(self._for_rivals, run.changes)))
        self._rivals = [
            Trainer(theirs, partial(self._prepare_rival, differences), self.score)
            for differences in self.rival_settings()
        ]
        if round:
            self.seek(round)

    def rivals(self) -> list[Trainer]:
        target = self.rival_round(self.round)
        for rival in self._rivals:
            rival.rewind_towards(target)
            while rival.round < target and not rival.blown_up:
                rival.advance()
        return self._rivals

    def _prepare_rival(self, differences: Values, values: Values) -> Setup:
        return self.setup_for({**values, **differences})

    def _for_rivals(self, change: Change) -> Change:
        return change._replace(round=self.rival_round(change.round))

    def _advance(self) -> bool:
        whole = super()._advance()
        self.rivals()
        return whole

    def _change(self, change: Change) -> None:
        super()._change(change)
        for rival in self.rivals():
            rival.change(self._for_rivals(change))

    # The start.

    def moved(self, series: str, point: int, x: float, y: float) -> None:
        self.update(start_across=round(x, 1), start_up=round(y, 1))

    def tapped(self, figure: str, x: float, y: float) -> None:
        if figure == "map":
            self.moved("start", 0, x, y)
            self.charts.choose("map", "start", 0)
        else:
            super().tapped(figure, x, y)

    @action
    def new_start(self) -> None:
        # Each start is the seed of the next, so a link gives the same series of starts.
        x, y = Chance(*(round(100 * (w + 4)) for w in self.start)).between(0.05, 0.95, 2)
        self.moved("start", 0, self.terrain.across.value(x), self.terrain.up.value(y))
        self.pause()

    # The view.

    def draw_paths(self, chart: Figure) -> None:
        picture.draw_path(chart, path_of(self.history()), MODEL)
        if self.round:
            picture.draw_walker(chart, self.terrain, self.weights, MODEL, 21)

    def draw_models(self, chart: Figure) -> None:
        picture.draw_examples(chart, self.terrain, self.weights, self.examples_used())
        picture.draw_model(chart, self.terrain, self.weights, MODEL)

    def examples_used(self) -> Array:
        return np.ones(len(self.terrain.examples.answers), bool)

    def walkable(self, chart: Figure, name: str, records: list[Record]) -> None:
        """Let the keyboard follow a path."""

        def words(index: int) -> str:
            record = records[index]
            where = {"name": name, "round": number(record.round), "spot": self.spot_words(record)}
            return _("{name}, round {round}: {spot}.", **where)

        ys, xs = path_of(records).reshape(-1, 2).T
        chart.stops(name, xs, ys, words)

    def stage(self) -> Child:
        chart, history = picture.landscape(self.terrain), self.history()
        said = _("Start: {spot}.", spot=self.spot_words(history[0]))
        chart.stops("start", self.start_across, self.start_up, lambda _i: said, movable=True)
        if self.pinned:
            picture.draw_path(chart, path_of(self.pinned.history), _PINNED)
            picture.draw_walker(chart, self.terrain, self.pinned.weights, _PINNED, -19)
        self.draw_paths(chart)
        picture.draw_start(chart, self.terrain, self.start)
        if not self.round:
            chart.dots(self.start_across, self.start_up, "model", size=5, key=MODEL.name)
        self.walkable(chart, self.path_name(), history[1:])
        key = el(
            "p", _("Stronger blue is lower loss. Drag the start, or tap a spot."), cls="symbols"
        )
        return key, self.show("map", chart)

    def path_name(self) -> str:
        return _("Path")

    def numbers(self) -> Child:
        both = zip(self.watched().values(), self.weights, strict=True)
        return self.loss_readouts(*((name, number(w, 2), "model") for name, w in both))

    def curves(self) -> Child:
        return self.loss_chart(picture.SMALL_CHART)

    def side(self) -> Child:
        chart = picture.model_chart(self.terrain)
        self.draw_models(chart)
        inputs, answers = self.terrain.examples
        chart.stops("examples", inputs[:, 0], answers, self._example_words)
        return self.numbers(), el("div", self.show("model", chart), self.curves(), cls="pair")

    def _example_rows(self) -> list[list[str]]:
        inputs, answers = self.terrain.examples
        rows = zip(inputs[:, 0], answers, self.setup.model.guess(inputs), strict=True)
        return [[number(value, 1) for value in row] for row in rows]

    def _example_words(self, index: int) -> str:
        x, y, guess = self._example_rows()[index]
        return _("At {x}: answer {y}, guess {guess}.", x=x, y=y, guess=guess)

    def tables(self) -> Child:
        columns = [_(self.terrain.inputs.title), _(self.terrain.answers.title), _("Guess")]
        bottoms = (
            [number(count), *(number(w, 2) for w in weights), figure(loss)]
            for count, (weights, loss) in enumerate(self.terrain.bottoms, 1)
        )
        headings = [_("Valley"), *self.watched().values(), _("Loss")]
        return (
            table(_("The bottom of each valley"), headings, bottoms),
            table(_("The examples"), columns, self._example_rows()),
        )

    # The words.

    def weight_words(self, weights: Array) -> str:
        return _("offset {x}, tilt {y}", x=number(weights[1], 1), y=number(weights[0], 1))

    def spot_words(self, record: Record) -> str:
        weights = self.weight_words(path_of([record])[0])
        return _("{weights}, loss {loss}", weights=weights, loss=figure(record.loss))

    def place_words(self) -> str:
        """Where the model stands on the map."""
        bottom, here = self.terrain.deepest, self.weight_words(self.weights)
        if self.terrain.arrived(self.weights):
            return _("The model is in the ring at the bottom: {here}. Its line fits.", here=here)
        if not self.terrain.on_the_map(self.weights):
            return _("The model has left the map. Its line is far from the dots.")
        there = self.weight_words(bottom.weights)
        return _("The model is at {here}. The bottom is at {there}.", here=here, there=there)

    def nudge_words(self) -> str:
        """How far the last nudge went, and whether it doubled back."""
        last = [record for record in self.history()[-3:] if record.round >= self.round - 2]
        moves = np.diff(path_of(last), axis=0)
        if not len(moves) or (length := float(np.hypot(*moves[-1]))) < 0.005:
            return ""
        if len(moves) == 2 and moves[0].dot(moves[1]) < 0:
            return _("The nudge doubled back, and moved it {length}.", length=figure(length, 2))
        return _("The nudge moved it {length} on the map.", length=figure(length, 2))

    def describe(self) -> Words:
        details = f"{self.nudge_words()} {self.place_words()}"
        return Words(loss_words(self.before, self.now), details.strip())

    def arrival(self, records: list[Record]) -> int | None:
        """The round since which this path has stayed in a ring."""
        since = None
        for record, weights in zip(records[::-1], path_of(records)[::-1], strict=True):
            if not self.terrain.arrived(weights):
                break
            since = record.round
        return since

    def facts(self) -> dict[str, str]:
        facts = super().facts() | {"lowest": figure(self.terrain.deepest.loss)}
        arrival = self.arrival(self.history())
        return facts if arrival is None else facts | {"arrival": number(arrival)}
