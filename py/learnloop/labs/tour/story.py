"""Everything that happens to the film's model. It is trained here, as the page opens."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import repeat
from typing import NamedTuple

import numpy as np

from learnloop.data import diary
from learnloop.describe.numbers import figure, number, percent
from learnloop.describe.words import _
from learnloop.ml.arrays import Array
from learnloop.ml.chance import Chance
from learnloop.ml.loop import Examples, Loss, train
from learnloop.ml.losses import cross_entropy, softmax
from learnloop.ml.next_token import NextToken, Sizes
from learnloop.ml.optimizers import Adam
from learnloop.ml.sampling import next_chances, next_scores, strip, write
from learnloop.ml.vocabulary import END, window

PROMPT, OTHER_PROMPT, UNREAD_PROMPT = "The mouse ate the", "The cat ate the", "The owl ate the"
ANSWER, CORRECTION, RARE_WORD = " cheese", " jam", " mousetrap"
SENTENCE, CHAT = f"{PROMPT}{ANSWER}.", f"{PROMPT}{CORRECTION}."
NUDGES, MORE_NUDGES, STEP_SIZE = 150, 60, 0.02
CHAT_COPIES = 15  # One chat would be outvoted by the diary.
DRAWS, FIRST_DRAWS = 100, 4
GPT_3_WEIGHTS = 175_000_000_000  # Brown and others, 2020, table 2.1
SEED = 6
_CONTEXT = 4


class Working(NamedTuple):
    """One prompt's way through the model."""

    tokens: list[int]
    model: NextToken
    inputs: Array  # (tokens × 2,)
    hidden: Array  # (neurons,)
    chances: Array  # (tokens known,)


class Story:
    def __init__(self, seed: int) -> None:
        self.vocabulary = vocabulary = diary.vocabulary()
        short = {"\n": _("(end)"), ".": _("(stop)")}  # to fit beside a narrow network
        self.names = [short.get(label, label.strip()) for label in vocabulary.labels]
        self.sizes = Sizes(len(vocabulary), _CONTEXT, embedding=2, hidden=8)
        self.sentence, prompt = vocabulary.encode(SENTENCE), vocabulary.encode(PROMPT)
        self.answer, self.correction = vocabulary.encode(ANSWER + CORRECTION)
        lines = diary.training_lines()
        self.endings = [vocabulary.encode(line)[_CONTEXT] for line in lines if PROMPT in line]

        # The first nudge is for our sentence alone. Each of the others is for the whole diary.
        model = self._model(Chance(seed, 0))
        ours = Examples(window(prompt, _CONTEXT), np.array([self.answer]))
        self.first_loss, blame = cross_entropy(model.guess(ours.inputs), ours.answers)
        self.first_slope = model.by_part(model.slope(blame))
        draws = write(model, prompt, Chance(seed, 2), most=7)
        self.babble = [draw.token for draw in draws if draw.token != END]
        whole = vocabulary.examples(lines, _CONTEXT)
        self.weights = _trained(model, (ours, 1), (whole, NUDGES - 1))  # after each nudge, from 0
        self.climb = self._chances_of_the_answer(ours.inputs)
        self.trained = self.working(NUDGES)
        self.rows = np.argsort(-self.trained.chances, kind="stable")  # the order of the bars

        # A chat, a correction in it, and then a new chat.
        next_chances(model, prompt + vocabulary.encode(f"{ANSWER}\n{CHAT}"))
        self.after_chat = next_chances(model, prompt)
        self.changed_by_chat = int((model.weights != self.weights[-1]).sum())

        second = self._model(model.weights)
        with_chats = vocabulary.examples(lines + [CHAT] * CHAT_COPIES, _CONTEXT)
        self.second_weights = _trained(second, (with_chats, MORE_NUDGES))
        self.second_chances = next_chances(second, prompt)

        self.strip = strip(next_scores(model, prompt))
        self.marks = Chance(seed, 3).uniform(DRAWS)
        self.drawn: list[int] = self.strip.under(self.marks).tolist()

        self.unread = self.working(NUDGES, UNREAD_PROMPT)
        self.invented = int(self.unread.chances.argmax())
        self.truth = vocabulary.encode(diary.held_back_line())[_CONTEXT]
        self.sample = list(dict.fromkeys(lines))[::3][:3]  # a few lines to stand for the diary
        self.quoted = self._numbers()

    def _model(self, start: Chance | Array) -> NextToken:
        # Full precision, so that the browser's numbers agree with the transcript's.
        return NextToken(self.sizes, start, np.float64)

    def _chances_of_the_answer(self, inputs: Array) -> list[float]:
        model, scores = self._model(self.weights[0]), []
        for weights in self.weights:
            model.weights[:] = weights
            scores.append(model.guess(inputs)[0])
        return list(softmax(np.array(scores))[:, self.answer].tolist())

    def working(self, nudges: int, prompt: str = PROMPT) -> Working:
        """What the model made of a prompt after this many nudges."""
        model, tokens = self._model(self.weights[nudges]), self.vocabulary.encode(prompt)
        chances = next_chances(model, tokens)
        return Working(tokens, model, model.embedded[0], model.hidden[0], chances)

    def words(self, tokens: Iterable[int]) -> list[str]:
        """Tokens as they are written in a sentence."""
        return [self.vocabulary.labels[token].strip() for token in tokens]

    def changed_in_second(self, nudges: int) -> int:
        return int((self.second_weights[nudges] != self.weights[-1]).sum())

    def _numbers(self) -> dict[str, str]:
        """All that the captions quote."""
        names, chances, count = self.names, self.trained.chances, len(self.weights[0])
        other = self.working(NUDGES, OTHER_PROMPT).chances
        return {
            "weights": number(count),
            "billions": number(GPT_3_WEIGHTS / 1e9),
            "millions_of_ours": number(GPT_3_WEIGHTS / count / 1e6),
            "tokens": number(self.sizes.tokens),
            "neurons": number(self.sizes.hidden),
            "inputs": number(len(self.trained.inputs)),
            "answer_number": number(self.answer),
            "chance": percent(chances[self.answer]),
            "other_word": names[other.argmax()],
            "other_chance": percent(other.max()),
            "signal": number(self.trained.hidden.max(), 1),
            "even": percent(1 / self.sizes.tokens),
            "at_first": percent(self.climb[0], 1),
            "after_one": percent(self.climb[1], 1),
            "loss": figure(self.first_loss),
            "nudges": number(NUDGES),
            "endings": number(len(self.endings)),
            "usual_endings": number(self.endings.count(self.answer)),
            "changed_by_chat": number(self.changed_by_chat),
            "after_chat": percent(self.after_chat[self.answer]),
            "copies": number(CHAT_COPIES),
            "changed_in_second": number(self.changed_in_second(MORE_NUDGES)),
            "jam_before": percent(chances[self.correction]),
            "jam_after": percent(self.second_chances[self.correction]),
            "first_draws": ", ".join(names[token] for token in self.drawn[:FIRST_DRAWS]),
            "draws": number(DRAWS),
            "usual_draws": number(Counter(self.drawn)[self.answer]),
            "invented": names[self.invented],
            "invented_chance": percent(self.unread.chances.max()),
            "truth": names[self.truth],
        }


def _trained(model: NextToken, *stages: tuple[Examples, int]) -> list[Array]:
    """Nudge the model so many times on each batch. Keep its weights at first and after each."""
    kept, optimizer = [model.weights.copy()], Adam(STEP_SIZE)
    for batch, nudges in stages:
        different, measure = without_copies(batch)
        for _nudge in train(model, measure, optimizer, repeat(different, nudges)):
            kept.append(model.weights.copy())
    return kept


def without_copies(batch: Examples) -> tuple[Examples, Loss]:
    """Each example once, and a loss that counts it as often as it came: the same, but quicker."""
    copies = Counter(map(tuple, np.column_stack(batch).tolist()))
    rows, shares = np.array(list(copies)), np.array(list(copies.values())) / copies.total()

    def measure(scores: Array, answers: Array) -> tuple[float, Array]:
        blame = cross_entropy(scores, answers)[1] * len(answers)  # each chance, less 1 if right
        surprises = -np.log1p(blame[np.arange(len(answers)), answers])
        return float(surprises @ shares), blame * shares[:, None]

    return Examples(rows[:, :-1], rows[:, -1]), measure


@cache
def the_story() -> Story:
    return Story(SEED)
