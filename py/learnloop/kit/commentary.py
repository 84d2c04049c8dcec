"""What a lab that trains announces of its rounds, and the tones that it plays."""

from typing import TYPE_CHECKING

from learnloop.describe.diagnosis import Diagnosis
from learnloop.describe.numbers import number
from learnloop.describe.rounds import Record, Words
from learnloop.describe.words import _
from learnloop.figure.losses import highest_loss

if TYPE_CHECKING:
    from learnloop.kit.training import TrainingLab

_MILESTONES = {Diagnosis.BLOWN_UP, Diagnosis.OVERFITTING, Diagnosis.SETTLED, Diagnosis.STUCK}
_JUDGING_GAP = 0.3  # seconds; a diagnosis on every frame would cost frames
_TONES_IN_A_CURVE = 30


class Commentary:
    def __init__(self, lab: "TrainingLab") -> None:
        self._lab, self._announcer = lab, lab.announcer
        self._told = Diagnosis.EARLY
        self._unjudged = 0.0  # seconds of Play since the last look for a milestone

    def tell(self, news: Words) -> None:
        """Announce this round, and a milestone if it has just been reached."""
        lab = self._lab
        headline = _("Round {round}: {news}", round=number(lab.round), news=news.headline)
        # In Play, the next summary would come before the details had been read out.
        detail = "" if lab.playing else news.detail
        if lab.diagnosis() != self._told:
            self._told = lab.diagnosis()
            if self._told in _MILESTONES:
                name, what_to_try = lab.advice()
                headline, detail = f"{headline} {name}", f"{what_to_try} {detail}"
        self._announcer.report(Words(headline, detail))
        self._sound(lab.now)

    def wait(self, seconds: float) -> None:
        self._announcer.wait(seconds)
        self._unjudged += seconds

    def follow_play(self) -> None:
        """After a frame of Play: a report or a tone, if one is due."""
        lab = self._lab
        if self._at_a_milestone() or not lab.playing or self._announcer.summary_due:
            lab.report()
        elif self._announcer.tone_due:
            self._sound(lab.now)
        if not lab.playing:
            lab.after_report(_("Play has ended."))

    def play_the_curve(self) -> None:
        history = self._lab.history()
        for index, record in enumerate(history[:: -(-len(history) // _TONES_IN_A_CURVE)]):
            self._sound(record, 0.32 * index)

    def _at_a_milestone(self) -> bool:
        if self._unjudged < _JUDGING_GAP:
            return False
        with self._lab.clock.while_drawing():
            self._unjudged, diagnosis = 0.0, self._lab.diagnosis()
        return diagnosis != self._told and diagnosis in _MILESTONES

    def _sound(self, record: Record, delay: float = 0) -> None:
        if self._announcer.sound:
            top = highest_loss(self._lab.history())
            self._announcer.play(record.loss / top, "train", delay)
            if record.held_loss is not None:
                self._announcer.play(record.held_loss / top, "held", delay + 0.14)
