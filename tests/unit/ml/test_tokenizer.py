"""The tokenizer, its readable pieces, and a model's vocabulary."""

from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from learnloop.ml.pieces import label, pieces
from learnloop.ml.tokenizer import Tokenizer, learn_merges, words
from learnloop.ml.vocabulary import END, Vocabulary, window

TEXT = "The cat sat on the mat.\nThe dog sat on the cat.\n" * 2
MIXED = Tokenizer.learn(TEXT + "नमस्ते दुनिया नमन 你好 你们 🙂 🙃 café " * 2, 30)
VOCABULARY = Vocabulary(Tokenizer.learn(TEXT), Tokenizer.learn(TEXT).encode(TEXT))
CLUSTERS = ["स्ते", "கி", "e\u0301", "👩🏽\u200d🔬", "🇮🇳", "🇬🇧", "❤\ufe0f", "你", "ب"]


@given(st.text() | st.text("the cat\n नमस्ते你好🙂🙃"))
def test_any_text_comes_back_and_its_pieces_join_up(text):
    tokens = MIXED.encode(text)
    assert MIXED.decode(tokens) == text
    shown = pieces(MIXED, text)
    assert "".join(piece.text for piece in shown) == text
    assert [token for piece in shown for token in piece.tokens] == tokens
    assert all(MIXED.decode(piece.tokens) == piece.text for piece in shown)


@given(st.text("aab c", max_size=80))
def test_each_merge_is_the_commonest_pair_by_a_fresh_count(text):
    def count(tokenizer):
        return Counter(p for word in words(text) for p in pairwise(tokenizer.encode(word)))

    merges = list(learn_merges(text))
    for done, (left, right, times) in enumerate(merges):
        counts = count(Tokenizer(merges[:done]))
        assert counts[left, right] == times == max(counts.values())
    assert max(count(Tokenizer(merges)).values(), default=0) < 2


def test_a_piece_is_never_part_of_a_letter_or_of_an_emoji():
    assert [piece.text for piece in pieces(Tokenizer(), "".join(CLUSTERS))] == CLUSTERS


def test_a_lone_byte_is_labelled_by_number():
    assert [label(MIXED, token) for token in (97, 224)] == ["a", "‹224›"]


def test_half_an_emoji_is_no_error():
    assert MIXED.decode(MIXED.encode("a\ud83d")) == "a?"


def test_common_words_cost_least():
    costs = [len(VOCABULARY.tokenizer.encode(word)) for word in (" cat", " catnap", " बिल्ली")]
    assert 1 == costs[0] < costs[1] < costs[2]


def test_examples_match_what_a_model_sees_while_writing():
    lines = ["The cat sat on the mat.", "", "The dog."]
    inputs, answers = VOCABULARY.examples(lines, 3)
    encoded = [[*VOCABULARY.encode(line), END] for line in lines]
    assert answers.tolist() == [token for line in encoded for token in line]
    seen = [window(line[:at], 3)[0].tolist() for line in encoded for at in range(len(line))]
    assert inputs.tolist() == seen


@pytest.mark.parametrize(
    ("prompt", "read", "unknown"),
    [
        ("", "", []),
        ("  the   CAT \n sat ", "The cat sat", []),
        ("The zebra sat", "The sat", ["zebra"]),
        ("<b>cat</b>", " cat", ["<", "b", ">", "/"]),
        ("The 🙂", "The", ["🙂"]),
    ],
)
def test_a_prompt_is_read_as_far_as_it_can_be(prompt, read, unknown):
    reading = VOCABULARY.read(prompt)
    assert (VOCABULARY.decode(reading.tokens), reading.unknown) == (read, unknown)
