"""The film's projector: which beat is on show, when to move on, and the controls."""

import json
from typing import Any

from learnloop.data import diary
from learnloop.describe.rounds import Words
from learnloop.describe.words import N_, _
from learnloop.kit.html import Child, Html, button, buttons, el, table
from learnloop.kit.lab import action
from learnloop.kit.narrator import NarratedLab
from learnloop.kit.run import Run
from learnloop.kit.settings import Choice, Data, Toggle, within
from learnloop.labs.language.chances import chance_table
from learnloop.labs.tour.script import BEATS, OPENINGS, SCENES, Beat
from learnloop.labs.tour.sketch import Sketch
from learnloop.labs.tour.story import NUDGES, PROMPT, the_story

LAST = len(BEATS) - 1
WORDS_A_SECOND = 2.7
LOOK = 1.2  # seconds for the picture, on top of its caption's
BREATH = 0.6  # seconds between the end of the voice and the next beat
PATIENCE = 4  # times a beat's length; some voices never say that they have finished
_LONGEST_SHOT = 2.0  # seconds
_GLIDE = 0.9  # seconds
_RATES = {"slow": 0.7, "normal": 1.0, "fast": 1.4}
_ALOUD = Toggle(N_("Read aloud"), False)
_ALOUD.name = "aloud"


def caption(beat: Beat) -> str:
    return _(beat.caption, **the_story().quoted)


def seconds_for(beat: Beat) -> float:
    """At normal speed, with no voice."""
    return max(LOOK + len(caption(beat).split()) / WORDS_A_SECOND, beat.shots + LOOK)


class Film(NarratedLab):
    needs = diary.NEEDS
    code = ("ml.loop.train", "ml.next_token.NextToken.guess", "labs.tour.story.Story.__init__")
    layout = "film"

    place = Data[int](N_("Place in the film"), 0, lambda value: int(within(value, 0, LAST)))
    speed = Choice(
        N_("Speed"), "normal", {"slow": N_("Slow"), "normal": N_("Normal"), "fast": N_("Fast")}
    )

    @property
    def scene(self) -> int:
        return BEATS[self.place][0]

    @property
    def beat(self) -> Beat:
        return BEATS[self.place][1]

    def stage(self) -> Child:
        scene, story = SCENES[self.scene], the_story()
        pictures = []
        for name in ("wide", "tall"):
            sketch = Sketch(_(scene.picture), name == "wide", _GLIDE / _RATES[self.speed])
            self.beat.draw(sketch, story, self.shot)
            pictures.append(el("div", self.show(name, sketch.finished()), cls=f"film-{name}"))
        title = el("h3", self._title(self.scene))
        return el("div", self._transport(), title, cls="film-heading"), pictures

    def tools(self) -> Child:
        scene, scenes = SCENES[self.scene], map(self._scene_button, range(len(SCENES)))
        aloud = _ALOUD.control(f"{self.id}--aloud", self.aloud)
        link = el("a", _(scene.topic), href=f"../{scene.lesson}/index.html")
        if self.place == LAST:
            link = el("a", _("Go to the check-in"), href="#check-in")
        return (
            el("div", scenes, cls="film-scenes", role="group", aria_label=_("Scenes")),
            link,
            el("div", aloud, data_change=json.dumps({"do": "read_aloud"})),
        )

    def describe(self) -> Words:
        return Words(caption(self.beat), "")

    def tables(self) -> Child:
        story, lines = the_story(), diary.training_lines()
        rows = [[line, str(lines.count(line))] for line in dict.fromkeys(lines)]
        rows.append([diary.held_back_line(), _("held back")])
        lead = _("After {count} nudges, for “{prompt}”:", count=NUDGES, prompt=PROMPT)
        return (
            table(_("The whole made-up diary"), [_("Sentence"), _("Times")], rows),
            el("p", lead),
            chance_table(story.vocabulary.labels, story.trained.chances, count=len(story.names)),
        )

    def facts(self) -> dict[str, str]:
        """The story's numbers, and each scene's words for the transcript."""
        facts = dict(the_story().quoted)
        for place, scene in enumerate(SCENES):
            facts[f"title_{place + 1}"] = self._title(place)
            facts[f"picture_{place + 1}"] = _(scene.picture)
            facts[f"words_{place + 1}"] = " ".join(map(caption, scene.beats))
        return facts

    @staticmethod
    def _title(scene: int) -> str:
        return _("{number}. {title}", number=scene + 1, title=_(SCENES[scene].title))

    def _transport(self) -> Html:
        label, do = (_("Pause"), "pause") if self.playing else (_("Play"), "play")
        row = buttons(
            button(label, do, cls=f"main {do}"),
            button(_("Step"), "step", cls="step", enabled=self.place < LAST),
            button(_("Back"), "back", cls="back", enabled=self.place > 0),
            button(_("Reset"), "reset", cls="reset"),
        )
        return el("div", row, cls="transport with-python")

    def _scene_button(self, scene: int) -> Html:
        seen = (self.place + 1 - OPENINGS[scene]) / len(SCENES[scene].beats)
        return el(
            "button",
            str(scene + 1),
            type="button",
            data_do=json.dumps({"do": "jump", "scene": scene}),
            title=_(SCENES[scene].title),
            aria_label=_("Scene {title}", title=self._title(scene)),
            aria_current="step" if scene == self.scene else None,
            style=f"--seen:{min(max(seen, 0), 1):.0%}",
        )

    def open(self, run: Run, round: int = 0) -> None:
        super().open(run)
        self.hush()
        self.playing = False
        self.shot = self.beat.shots - 1
        self._elapsed = self._since_voice = 0.0  # seconds of this beat, at normal speed

    @property
    def busy(self) -> bool:
        return self.playing

    def _go(self, place: int) -> None:
        """A playing film builds each beat's picture. A paused one shows it complete."""
        scene = self.scene
        self.update(place=min(max(place, 0), LAST))
        self.shot = 0 if self.playing else self.beat.shots - 1
        self._elapsed, self.charts.cursor = 0.0, None
        self._tell(titled=scene != self.scene)

    def _tell(self, titled: bool = False) -> None:
        words = caption(self.beat)
        if titled and not (self.playing or self.aloud):
            picture = _(SCENES[self.scene].picture)
            words = _("On screen: {picture} {caption}", picture=picture, caption=words)
        if titled:
            words = _("Scene {title}. {caption}", title=self._title(self.scene), caption=words)
        self.narrate(words, _RATES[self.speed])

    def report(self) -> None:
        """A change of speed is no news, and the caption may be being read aloud."""

    @action
    def point(self, figure: str, phase: str, x: float, y: float, size: list[float]) -> None:
        """The picture's stops are for the keyboard. A pointer has nothing to pick."""
        self.unchanged = True

    @action
    def play(self) -> None:
        self.playing = True
        if self._elapsed:
            self._tell()
        else:
            self._go(0 if self.place == LAST else self.place)

    @action
    def pause(self) -> None:
        self.playing = False
        self.hush()

    @action
    def step(self) -> None:
        self.playing = False
        self._go(self.place + 1)

    @action
    def back(self) -> None:
        self.playing = False
        self._go(self.place - 1)

    @action
    def reset(self) -> None:
        self.playing = False
        self._go(0)

    @action
    def jump(self, scene: int) -> None:
        self._go(OPENINGS[scene])

    @action
    def read_aloud(self, name: str, value: Any) -> None:
        self.aloud = _ALOUD.check(value)
        if self.aloud:
            self._tell()
        else:
            self.hush()

    @action
    def tick(self, seconds: float) -> None:
        if not self.playing:
            return
        # A hidden tab sends no ticks. The time that it spent hidden does not count.
        seconds = min(seconds, 1) * _RATES[self.speed]
        self._elapsed += seconds
        self._since_voice = 0 if self.speaking else self._since_voice + seconds
        length, shots = seconds_for(self.beat), self.beat.shots
        heard = self._since_voice >= BREATH or self._elapsed >= PATIENCE * length
        if self._elapsed < length or not heard:
            each = min((length - LOOK) / shots, _LONGEST_SHOT)
            shot = min(int(self._elapsed / each), shots - 1)
            self.unchanged, self.shot = shot == self.shot, shot
        elif self.place < LAST:
            self._go(self.place + 1)
        else:
            self.pause()
            self._elapsed = 0.0
            self.announcer.answer(_("The film has ended."))
