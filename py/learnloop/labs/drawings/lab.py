"""The drawings page: train a small network on the classes, and try it on the pad."""

import io
import json
import zipfile
from typing import ClassVar, NamedTuple

import numpy as np

import learnloop.describe.network_arithmetic  # noqa: F401
from learnloop.data import assets
from learnloop.describe.numbers import Refusal, number, percent
from learnloop.describe.rounds import Words, loss_words
from learnloop.describe.words import N_, _, ngettext
from learnloop.kit.html import Child, button, buttons, el, table
from learnloop.kit.lab import action
from learnloop.kit.settings import Toggle, Values
from learnloop.kit.trainer import Setup
from learnloop.kit.training import rounds_setting, step_size_setting
from learnloop.labs.drawings import learning, picture
from learnloop.labs.drawings.collecting import MOST_BYTES, MOST_CLASSES, MOST_EACH, Collecting
from learnloop.labs.drawings.ink import SHADES, seen, unpacked
from learnloop.labs.drawings.predict import SEEN
from learnloop.labs.drawings.words import picture_words, strongest
from learnloop.ml.arrays import Array
from learnloop.ml.loop import Examples
from learnloop.ml.losses import softmax
from learnloop.ml.network import Network

SCRIPT = "drawings-script.txt"


class Reading(NamedTuple):
    """What the model makes of the pad."""

    chances: Array
    guess: int
    rival: int  # the next most likely class
    pulls: Array  # how much each pixel adds to the guess's lead


class Drawings(Collecting):
    needs = (SCRIPT,)
    own_work = ("album", "typed_names", "strokes", "shown")
    code = ("ml.loop.train", "labs.drawings.predict.tidy", "labs.drawings.learning.varied")
    scores: ClassVar = {"right": N_("Right"), "held_right": N_("Held-back right")}
    pace = 8

    step_size = step_size_setting(0.005, 0.0001, 1)
    rounds = rounds_setting(30, 500)
    vary = Toggle(N_("Turn, stretch and shift the pictures in training"), True)

    _guessed: tuple[object, list[Array]] = (None, [])

    def prepare(self) -> Setup:
        return learning.set_up(self.album, self.step_size, self.seed, self.vary)

    @property
    def network(self) -> Network:
        assert isinstance(self.setup.model, Network)
        return self.setup.model

    def score(self, setup: Setup) -> dict[str, float]:
        def right(some: Examples | None) -> int:
            return (
                int((setup.model.guess(some.inputs).argmax(1) == some.answers).sum()) if some else 0
            )

        return {"right": right(setup.training), "held_right": right(setup.held_back)}

    def watched(self) -> dict[int, str]:
        middle = (SEEN * SEEN + SEEN) // 2 * learning.NEURONS
        first_offset = len(self.weights) - len(self.album)
        return {middle: _("A weight of the middle pixel"), first_offset: _("First class’s offset")}

    def reading(self) -> Reading:
        pixels = seen(self.on_pad)
        chances = softmax(self.network.guess(pixels[None]))[0]
        guess, rival = np.argsort(-chances, kind="stable")[:2].tolist()
        return Reading(chances, guess, rival, learning.mattered(self.network, pixels, guess, rival))

    def guesses(self) -> list[Array]:
        """For each class, the guess for each of its pictures."""
        if self._guessed[0] is not self.now:
            inputs = (np.array([seen(p) for p in each]).reshape(-1, SEEN**2) for each in self.album)
            self._guessed = self.now, [self.network.guess(each).argmax(1) for each in inputs]
        return self._guessed[1]

    def _held_score(self) -> dict[str, str]:
        count = len(learning.examples(self.album, True).answers)
        return {"right": number(self.now.scores["held_right"]), "count": number(count)}

    # The view.

    def stage(self) -> Child:
        edits = buttons(
            button(_("Undo"), "undo_line", enabled=bool(self.strokes)),
            button(_("Clear"), "clear_pad", enabled=bool(self.on_pad)),
            picture.picture_chooser(self, None, _("Try a file")),
        )
        adds = (
            button(_("Add to “{name}”", name=name), "add_drawing", kind=kind, cls="add")
            for kind, name in enumerate(self.names)
        )
        pad = el("div", self.show("pad", self.pad_figure()), edits, cls="pad")
        verdict = el("div", el("div", picture.verdict(self)), self.pen_keys(), cls="pad-guess")
        return el("div", pad, verdict, buttons(adds), cls="easel")

    def side(self) -> Child:
        if not self.ready:
            return None
        held = self._held_score()
        right = _("Held-back right"), _("{right} of {count}", **held), "held"
        return self.loss_readouts(*[right] * (held["count"] != "0")), self.loss_chart(64)

    def tools(self) -> Child:
        wants = learning.looks_for(self.network, self.setup.training)
        cards = [picture.card(self, kind, each) for kind, each in enumerate(wants)]
        key = _("A dashed frame is held back. A cross is a wrong guess. Pick a picture to try it.")
        row = buttons(
            button(_("Add a class"), "add_class", enabled=len(cards) < MOST_CLASSES),
            button(_("Start with no pictures"), "start_empty", enabled=any(self.album)),
            button(_("Put it back"), "put_back") if self.removed else None,
            el("small", key),
        )
        return el("div", cards, cls="class-cards"), row

    def guess_words(self) -> str:
        if not self.ready:
            return _("Name a class below. Draw it on the pad, then add the drawing to that class.")
        if not self.on_pad:
            return _("Draw on the pad to see the model’s guess.")
        chances, guess, _rival, pulls = self.reading()
        parts = {"name": self.names[guess], "chance": percent(chances[guess])}
        said = _("For the pad, it guesses “{name}”, with a chance of {chance}.", **parts)
        where = _("The ink at the {place} mattered most.", place=strongest(pulls))
        return f"{said} {where}" if self.round and pulls.max() > 0 else said

    def pad_news(self) -> str:
        return f"{picture_words(self.on_pad)} {self.guess_words()}"

    def describe(self) -> Words:
        if not self.ready:
            return Words(_("There is nothing to learn from yet."))
        held = self._held_score()
        headline = _("{right} of {count} held-back pictures are right.", **held)
        if held["count"] == "0":
            headline = _("Nothing is held back yet. That starts at a class’s third picture.")
        return Words(headline, f"{self.guess_words()} {loss_words(self.before, self.now)}")

    def lead(self) -> Child:
        said = _("When the pictures change, training starts again. Press Play when ready.")
        if not self.ready:
            said = _("Two classes need pictures before you can train. Try six of each.")
        elif self.album == self.usual["album"]:
            said = _("Try this first: press Play. Then draw your own fish on the pad.")
        return super().lead(), el("p", said)

    def summary(self, values: Values) -> str:
        count = sum(map(len, values["album"]))
        pictures = ngettext("{count} picture", "{count} pictures", count)
        return ", ".join([*filter(None, values["typed_names"]), pictures])

    def tables(self) -> Child:
        count = len(self.album)
        rows = (
            [name, *map(number, np.bincount(guesses[2::3], minlength=count).tolist())]
            for name, guesses in zip(self.names, self.guesses(), strict=True)
        )
        columns = [_("Guessed “{name}”", name=name) for name in self.names]
        return table(_("Held-back pictures"), [_("Really"), *columns], rows)

    def facts(self) -> dict[str, str]:
        limits = {"classes": MOST_CLASSES, "each": MOST_EACH, "mb": MOST_BYTES / 1e6}
        sizes = {"seen": number(SEEN), "neurons": number(learning.NEURONS)}
        return super().facts() | sizes | {f"most_{n}": number(v) for n, v in limits.items()}

    # Training waits for pictures.

    def _need_pictures(self) -> None:
        if not self.ready:
            raise Refusal(_("Add pictures to at least two classes first."))

    @action
    def step(self) -> None:
        self._need_pictures()
        super().step()

    @action
    def play(self) -> None:
        self._need_pictures()
        super().play()

    @action
    def seek(self, value: int | str) -> None:
        self._need_pictures()
        super().seek(value)

    # Taking the model away. The learner's words go only into data files, never into code.

    def exports(self) -> Child:
        what = _("A zip of the weights, your pictures, and a short NumPy script that guesses.")
        return buttons(button(_("Download the model"), "export")), el("small", what)

    @action
    def export(self) -> None:
        layers = [{"weights": w.tolist(), "offsets": o.tolist()} for w, o in self.network.layers]
        named = [(_("the pad"), self.on_pad)] if self.on_pad else []
        for name, pictures in zip(self.names, self.album, strict=True):
            named += [(f"{name} {place + 1}", each) for place, each in enumerate(pictures)]
        written = [{"name": name, "rows": _written(each)} for name, each in named]
        with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("predict.py", assets.read(SCRIPT))
            archive.writestr(
                "model.json", json.dumps({"v": 1, "classes": self.names, "layers": layers})
            )
            archive.writestr("pictures.json", json.dumps(written, indent=1))
        self.page.frame.download = "my-drawings-model.zip", file.getvalue()


def _written(picture: str) -> list[str]:
    shades = np.rint(unpacked(picture) * SHADES).astype(np.uint8)
    return [row.tobytes().hex()[1::2] for row in shades]
