"""The engine's shuffle is the standard library's, draw for draw."""

from random import Random

import pytest

from engine.cards import Rank, pack_of
from engine.shuffling import shuffled

CARDS = pack_of(rank for rank in Rank if rank is not Rank.JOKER)


@pytest.mark.parametrize("size", [0, 1, 2, 24, 25, 32, 33, 52, 60])
def test_a_seed_gives_the_same_cards_and_leaves_the_same_state(size):
    for seed in range(50):
        ours, standard, expected = Random(seed), Random(seed), list(CARDS[:size])
        standard.shuffle(expected)

        assert shuffled(CARDS[:size], ours) == tuple(expected)
        assert ours.getstate() == standard.getstate()
