"""The text that the page learns from, and every way to change it."""

from collections.abc import Generator, Iterator
from functools import lru_cache
from itertools import accumulate

from learnloop.data import assets, decoding
from learnloop.data.corpus import MOST_MERGES, SAMPLE, Corpus
from learnloop.describe.numbers import Refusal, number
from learnloop.describe.words import N_, _
from learnloop.kit.files import Attachment
from learnloop.kit.lab import action
from learnloop.kit.run import Run
from learnloop.kit.settings import within
from learnloop.kit.workbench import WorkbenchLab
from learnloop.labs.language.prompts import LONGEST
from learnloop.labs.text import reading, samples
from learnloop.ml.pieces import label, pieces
from learnloop.ml.tokenizer import Tokenizer

_PROMPTED = 12  # tokens in a suggested prompt, at most


@lru_cache(maxsize=1)
def _labels(tokenizer: Tokenizer) -> list[str]:
    return [samples.printable(label(tokenizer, token)) for token in range(len(tokenizer))]


@lru_cache(maxsize=1)
def _sample() -> bytes:
    return assets.read(SAMPLE)


class TextSource(WorkbenchLab):
    later = (decoding.ASSET,)

    # Its bytes are a packed `Corpus`, so saved work reopens without learning the merges again.
    text = Attachment(
        N_("Choose a text file, or drop one here"), "", reading.MOST_BYTES, paste=N_("Paste text")
    )

    @property
    def corpus(self) -> Corpus:
        return reading.unpacked(self.attached("text") or _sample())

    @property
    def labels(self) -> list[str]:
        return _labels(self.corpus.tokenizer)

    def received(self, name: str, filename: str, data: bytes) -> None:
        steps = self._attaching(reading.read(data), filename, new=True)
        self.read_in(_("Training the tokenizer"), steps, decoding.ASSET)

    def _attaching(
        self, steps: Generator[float, None, Corpus], filename: str, new: bool
    ) -> Iterator[float]:
        """Nothing changes until the whole text has been cut into tokens."""
        try:
            corpus = yield from steps
        except Refusal:
            self.job = None
            raise
        self.job = None
        prompt = _first_words(corpus) if new else self.values["prompt"]
        self.attach("text", filename, corpus.pack(), prompt=prompt)
        self.announcer.answer(
            _(
                "The text is ready: {characters} characters. The tokenizer learned {merges} "
                "merges. Press Play to train a model.",
                characters=number(corpus.characters),
                merges=number(len(corpus.tokenizer.merges)),
            )
        )

    @action
    def retokenize(self, merges: int) -> None:
        old, most = self.corpus, int(within(merges, 0, MOST_MERGES))
        name = self.text.partition("/")[2] if self.text else _("Sample: made-up sentences")
        steps = reading.cut(old.training_text, old.held_back_text, most, old.repeats)
        self.read_in(_("Training the tokenizer"), self._attaching(steps, name, new=False))

    @action
    def use_sample(self) -> None:
        self.playing = False
        if self.text:
            self.keep_version()
        self.update(text="", prompt=self.usual["prompt"])
        self.report()

    @action
    def restore(self) -> None:
        """The usual settings, on the same text."""
        prompt = _first_words(self.corpus) if self.text else self.usual["prompt"]
        self.open(Run({**self.usual, "text": self.text, "prompt": prompt}))
        self.report()


def _first_words(corpus: Corpus) -> str:
    """A prompt in the text's own script, which the model has not trained on."""
    line = corpus.held_back_text[:400].strip().partition("\n")[0]
    row = pieces(corpus.tokenizer, line)
    counts = accumulate(len(piece.tokens) for piece in row)
    start = "".join(p.text for p, count in zip(row, counts, strict=True) if count <= _PROMPTED)
    return (start.rpartition(" ")[0] or start)[:LONGEST].strip()
