"""Everything that a lab needs to train one language model, chosen and tested together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from learnloop.data import assets
from learnloop.ml.arrays import Array
from learnloop.ml.batches import drawn
from learnloop.ml.chance import Chance
from learnloop.ml.loop import Examples, Nudge, train
from learnloop.ml.losses import cross_entropy
from learnloop.ml.next_token import NextToken, Sizes
from learnloop.ml.optimizers import Descent, SettlingAdam
from learnloop.ml.sampling import AS_LEARNED, Rule, write
from learnloop.ml.tokenizer import Tokenizer
from learnloop.ml.vocabulary import END, Vocabulary


@lru_cache(maxsize=2)
def _random_weights(sizes: Sizes, seed: int) -> Array:
    """Drawing them is slow, and each rewind starts from them."""
    return NextToken(sizes, Chance(seed, 0)).weights


@dataclass(frozen=True)
class SetUp:
    vocabulary: Vocabulary
    training: Examples
    held_back: Examples
    sizes: Sizes
    step_size: float
    nudges: int  # how many a whole run takes
    batch_size: int = 64

    def new_model(self, seed: int = 0) -> NextToken:
        """A model with random weights."""
        return NextToken(self.sizes, _random_weights(self.sizes, seed))

    def load_model(self, asset: str) -> NextToken:
        """A model with the weights that the build trained."""
        return NextToken(self.sizes, assets.read_numbers(asset))

    def new_optimizer(self) -> SettlingAdam:
        return SettlingAdam(self.step_size, self.nudges)

    def learn(
        self, model: NextToken, optimizer: Descent, chance: Chance, nudges: int
    ) -> Iterator[Nudge]:
        """Carry a run on for some more nudges. Adam's memory says how far it has come."""
        batches = drawn(self.training, self.batch_size, nudges, chance)
        return train(model, cross_entropy, optimizer, batches)

    def trained(self, seed: int = 0, start: NextToken | None = None) -> NextToken:
        """A whole run at once, from random weights or from a copy of another model's."""
        model = NextToken(self.sizes, start.weights) if start else self.new_model(seed)
        for _ in self.learn(model, self.new_optimizer(), Chance(seed, 1), self.nudges):
            pass
        return model

    def finish(self, model: NextToken, prompt: str, chance: Chance, rule: Rule = AS_LEARNED) -> str:
        """What the model writes after the prompt. Words that it does not know are left out."""
        draws = write(model, self.vocabulary.read(prompt).tokens, chance, rule)
        return self.vocabulary.decode(draw.token for draw in draws if draw.token != END)


def whole_words(lines: Sequence[str]) -> Vocabulary:
    """A vocabulary for a small text, merged until each word is one token."""
    text = "\n".join([*dict.fromkeys(lines)] * 2)  # Twice, as a pair seen once is never merged.
    tokenizer = Tokenizer.learn(text)
    return Vocabulary(tokenizer, tokenizer.encode(text))


def fixed_sample(examples: Examples, count: int = 128) -> Examples:
    """The same few examples every time, for measuring a loss quickly after each round."""
    return examples.take(Chance(0, 2).pick(count, len(examples.answers)))


def loss_on(model: NextToken, examples: Examples) -> float:
    return cross_entropy(model.guess(examples.inputs), examples.answers)[0]
