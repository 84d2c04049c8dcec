import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.model_selection import train_test_split

from learnloop.ml.chance import Chance
from learnloop.ml.splits import split, split_evenly


@given(st.integers(0, 200), st.lists(st.integers(1, 9), min_size=1, max_size=4), st.integers(0, 99))
def test_every_row_is_in_one_set_and_each_set_has_its_share(count, shares, seed):
    sets = split(count, shares, Chance(seed))
    assert sorted(np.concatenate(sets)) == list(range(count))
    for rows, share in zip(sets, shares, strict=True):
        assert abs(len(rows) - count * share / sum(shares)) <= 1


def test_the_seed_decides_the_deal():
    first, again, other = (split(50, (1, 1), Chance(seed))[0].tolist() for seed in (1, 1, 2))
    assert first == again != other


def test_an_even_split_deals_each_group_as_scikit_learn_does():
    groups = np.repeat([0, 1, 2], [40, 8, 20])[Chance(0).order(68)]
    ours = split_evenly(groups, (3, 1), Chance(1))
    theirs = train_test_split(groups, test_size=0.25, stratify=groups, random_state=0)
    assert sorted(np.concatenate(ours)) == list(range(68))
    for rows, expected in zip(ours, theirs, strict=True):
        assert np.bincount(groups[rows]).tolist() == np.bincount(expected).tolist()


@pytest.mark.parametrize(("few", "count"), [(1, 1), (5, 3), (7, 7), (128, 50_000)])
def test_picking_a_few_is_the_start_of_a_shuffle(few, count):
    assert Chance(3).pick(few, count).tolist() == Chance(3).order(count)[:few].tolist()
