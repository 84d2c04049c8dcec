"""What a screen reader is told, and when; and which tones are played."""

import re
from dataclasses import dataclass, field
from typing import Literal

from learnloop.describe.rounds import Words

SUMMARY_GAP = 4.0  # seconds between summaries during Play
TONE_GAP = 0.3  # seconds between tones during Play
LOWEST_PITCH, HIGHEST_PITCH = 200, 1000  # hertz
_BETWEEN_SENTENCES = re.compile(r"(?:(?<=[.!?…।。])|(?<=[.!?]”))\s+")

Voice = Literal["train", "held"]


def unheard(text: str, known: str) -> str:
    """The sentences of `text` that are not also sentences of `known`."""
    old = set(_BETWEEN_SENTENCES.split(known.strip()))
    return " ".join(new for new in _BETWEEN_SENTENCES.split(text.strip()) if new not in old)


@dataclass
class Announcer:
    """One for a page. It holds one message at most: a newer one replaces a waiting one."""

    speech: str = "full"  # or "brief" or "off"
    sound: bool = False
    message: str = ""
    tones: list[tuple[int, Voice, float]] = field(default_factory=list)  # pitch, voice, delay
    _since_words: float = 0.0
    _since_tones: float = 0.0

    def answer(self, text: str) -> None:
        """A reply to something the learner asked. Spoken even with announcements off.

        The next summary of Play waits, so as not to talk over it.
        """
        self.message, self._since_words = text, 0.0

    def add(self, news: str) -> None:
        """More news of the same action, to follow the waiting message."""
        if self.speech != "off":
            ended = self.message + "." * self.message[-1:].isalnum()  # a model's sample may not be
            self.answer(f"{ended} {unheard(news, ended)}".strip())

    def report(self, words: Words) -> None:
        """News of the model: a manual step, a milestone, or a summary that has come due."""
        self._since_words = 0.0
        if self.speech != "off":
            self.message = words.headline if self.speech == "brief" else " ".join(words).strip()

    def play(self, level: float, voice: Voice, delay: float = 0.0) -> None:
        """A tone, if sound is on. Equal changes of `level`, 0 to 1, sound like equal intervals."""
        self._since_tones = 0.0
        if self.sound:
            pitch = LOWEST_PITCH * (HIGHEST_PITCH / LOWEST_PITCH) ** min(max(level, 0), 1)
            self.tones.append((round(pitch), voice, delay))

    def wait(self, seconds: float) -> None:
        self._since_words += seconds
        self._since_tones += seconds

    @property
    def summary_due(self) -> bool:
        return self._since_words >= SUMMARY_GAP

    @property
    def tone_due(self) -> bool:
        return self._since_tones >= TONE_GAP

    def take(self) -> tuple[str, list[tuple[int, Voice, float]]]:
        """Hand over what is waiting."""
        waiting = self.message, self.tones
        self.message, self.tones = "", []
        return waiting
