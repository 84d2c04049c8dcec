"""A very small chat model that answers questions about a made-up town.

It is a next-token model like the others. Its training chats are a question and then an answer.
In some, a note comes first, and the answer agrees with the note. So it learns to use a note that
is pasted into its prompt. In others, someone corrects it, and the answer is a promise to
remember. So it learns to say that too. It can only use the words that it was trained on.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from learnloop.data.language import SetUp, whole_words
from learnloop.data.patterns import read_lines
from learnloop.ml.chance import Chance
from learnloop.ml.loop import Examples
from learnloop.ml.next_token import NextToken, Sizes
from learnloop.ml.sampling import TOP_CHOICE
from learnloop.ml.tokenizer import words
from learnloop.ml.vocabulary import END, Vocabulary

FACTS = "chat.txt"
WEIGHTS = "chat-weights.bin"
NEEDS = (FACTS,)  # Add WEIGHTS to load version 1.

TOWN = "Puddlewick"
PROMISE = "I will remember."
CONTEXT = 20  # Enough to hold a note, a question and an answer.
_PLAIN_COPIES = 12  # of each question with no note
_NOTE_COPIES = 4  # of each question with a note that answers it
# One chat would be outvoted by the old text. Version 2's text holds this many copies of each.
CHAT_COPIES = 120
MORE_NUDGES = 300  # that turn version 1 into version 2

# People do not all type alike. These are what is left of other wordings, less unknown words.
_LOOSE_QUESTIONS = ("{topic}?", "the {topic}?", "is the {topic}?", "is the {topic} {word}?")
_CORRECTIONS = (
    "No, {told}.",
    "No {told}.",
    "{told}.",
    "No, it is {word}.",
    "No {word}.",
    "the {topic} is {word}.",
    "{word}.",
)
_ASKING = {"what", "when", "who", "which", "how", "where", "why", "is", "does", "do", "can"}
_CORRECTING = {"no", "nope", "wrong", "actually", "it", "its"}


class Fact(NamedTuple):
    topic: str
    pattern: str  # such as "The bridge is painted {}."
    choices: list[str]  # The first is the one that version 1 was taught.
    questions: list[str]

    def says(self, choice: str) -> str:
        """The fact as a sentence. It serves as an answer or a note."""
        return self.pattern.format(choice)

    @property
    def usual(self) -> str:
        return self.says(self.choices[0])

    def correct_to(self, choice: str, wording: str = _CORRECTIONS[0]) -> str:
        told = f"t{self.says(choice)[1:-1]}"
        return wording.format(told=told, word=choice, topic=self.topic)


class Exchange(NamedTuple):
    prompt: str
    answer: str


@cache
def facts() -> list[Fact]:
    rows = (line.split(" ; ") for line in read_lines(FACTS))
    return [
        Fact(about, says, fill.split(" | "), ask.split(" | ")) for about, says, fill, ask in rows
    ]


@cache
def all_notes() -> dict[str, Fact]:
    """Every note that there can be, and the fact that it is about."""
    return {fact.says(choice): fact for fact in facts() for choice in fact.choices}


# The app around the model. This is ordinary code: it has no weights, and never writes a reply.


def topics_in(message: str) -> list[Fact]:
    return [fact for fact in facts() if fact.topic in _plain_words(message)]


def correction_in(message: str) -> str:
    """If the message puts a fact right, that fact as a tidy note."""
    said, named = _plain_words(message), topics_in(message)
    if not said or message.rstrip().endswith("?") or said[0] in _ASKING:
        return ""
    if not (named or said[0] in _CORRECTING or len(said) == 1):
        return ""
    notes = {word.lower(): fact.says(word) for fact in named or facts() for word in fact.choices}
    meant = re.sub(r"\b(not|isn t|isnt) ((a|at|on|called|painted) )?\w+", "", " ".join(said))
    return next((notes[word] for word in reversed(meant.split()) if word in notes), "")


def best_note(question: str, notes: Sequence[str]) -> str:
    """There is room for one note: the newest on the question's topic, or else just the newest."""
    named = topics_in(question)
    return max(reversed(notes), key=lambda note: all_notes()[note] in named, default="")


def prompt(message: str, note: str = "") -> str:
    """All that the model gets: a note, if there is one, and then the message."""
    mark = "." if correction_in(message) else "?"  # It tells the model that its turn has come.
    bare = re.sub(r"['’]s\b", "", message).strip().rstrip(".?! ")
    return f"{note} {bare}{mark}".lstrip()


def reply(model: NextToken, message: str, notes: Sequence[str] = ()) -> str:
    """The model's top choice at every token, so that only the prompt and the weights matter."""
    text = prompt(message, best_note(message, notes))
    return chat_set_up().finish(model, text, Chance(0), TOP_CHOICE).strip()


def _plain_words(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


# The training text.


@cache
def exchanges() -> tuple[list[Exchange], list[Exchange]]:
    """Version 1's training chats, and held-back ones whose note is about something else."""
    training, beside_the_point = [], []
    for fact in facts():
        for place, question in enumerate(_ways_to_ask(fact)):
            usual_way = question in fact.questions
            training += [Exchange(question, fact.usual)] * _PLAIN_COPIES
            for row, (note, subject) in enumerate(all_notes().items()):
                if subject is fact:
                    training += [Exchange(f"{note} {question}", note)] * _NOTE_COPIES
                elif usual_way or (row + place) % 3 == 0:
                    beside_the_point.append(Exchange(f"{note} {question}", fact.usual))
        for word in fact.choices:
            answer = f"{PROMISE} {fact.says(word)}"
            training += [Exchange(fact.correct_to(word, way), answer) for way in _CORRECTIONS] * 2
            training.append(Exchange(f"is the {fact.topic} {word}?", fact.usual))
    held_back = beside_the_point[::11]
    del beside_the_point[::11]
    return training + beside_the_point, held_back


@cache
def chat_set_up() -> SetUp:
    """Version 1."""
    training, held_back = exchanges()
    said = {part for chat in training for part in chat}
    vocabulary = whole_words(sorted(set(words(" " + " ".join(said)))))
    return SetUp(
        vocabulary,
        _examples(vocabulary, training),
        _examples(vocabulary, held_back),
        Sizes(len(vocabulary), CONTEXT, embedding=8, hidden=64),
        step_size=0.01,
        nudges=1500,
    )


def version_2_set_up(corrections: Sequence[str] = (), copies: int = CHAT_COPIES) -> SetUp:
    """More training for a copy of version 1: the old chats, and any corrections that are given.

    A correction becomes new chats: each way to ask about that fact, with the new answer.
    """
    first = chat_set_up()
    new = [Exchange(ask, note) for note in corrections for ask in _ways_to_ask(all_notes()[note])]
    training = _examples(first.vocabulary, exchanges()[0] + new * copies)
    return replace(first, training=training, nudges=MORE_NUDGES)


def _ways_to_ask(fact: Fact) -> list[str]:
    loose = (way.format(topic=fact.topic, word=fact.choices[1]) for way in _LOOSE_QUESTIONS)
    return [*fact.questions, *loose]


def _line(chat: Exchange) -> str:
    return f" {chat.prompt} {chat.answer}"  # With a space first, a word is one token anywhere.


def _examples(vocabulary: Vocabulary, chats: Sequence[Exchange]) -> Examples:
    """The model is tested only on the answers. It need not learn to write the questions."""
    different = list(dict.fromkeys(chats))
    inputs, answers = vocabulary.examples([_line(chat) for chat in different], CONTEXT)
    ends = np.flatnonzero(answers == END).tolist()
    # Each word is one token, so an answer starts as many tokens before its end as it has words.
    lengths = {answer: len(words(answer)) for answer in {chat.answer for chat in different}}
    rows = {
        chat: range(end - lengths[chat.answer], end + 1)
        for chat, end in zip(different, ends, strict=True)
    }
    return Examples(inputs, answers).take(np.array([row for chat in chats for row in rows[chat]]))
