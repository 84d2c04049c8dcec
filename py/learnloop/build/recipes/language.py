"""Merges, tokens and weights for the language lessons, learned by the code that the labs run."""

import json

from learnloop.build.recipes import recipe
from learnloop.data import chat, court, stories
from learnloop.data.language import SetUp
from learnloop.ml.tokenizer import learn_merges


@recipe(stories.MERGES)
def story_merges() -> bytes:
    return json.dumps(list(learn_merges(stories.training_text())), separators=(",", ":")).encode()


@recipe(stories.TOKENS)
def story_tokens() -> bytes:
    return stories.pack_tokens()


@recipe(stories.WEIGHTS)
def story_weights() -> bytes:
    return _trained(stories.story_set_up())


@recipe(court.WEIGHTS)
def court_weights() -> bytes:
    return _trained(court.court_set_up())


@recipe(chat.WEIGHTS)
def chat_weights() -> bytes:
    return _trained(chat.chat_set_up())


def _trained(set_up: SetUp) -> bytes:
    return set_up.trained().weights.astype("<f4").tobytes()
