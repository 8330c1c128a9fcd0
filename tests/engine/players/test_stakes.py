"""A deal's points count for what they do to the chance of the match."""

from random import Random

import numpy as np
import pytest

from engine.deal import Place
from engine.games import GAMES
from engine.history import History
from engine.players import Knowledge
from engine.players.levels import model_of


def worths(key, place, *results):
    """Return what seat 0 makes of each result, given as every seat's points."""
    game = GAMES[key]
    setup = game.shuffle(game.rules(), len(place.totals) - 1, place, Random(1))
    return model_of(Knowledge.of(History.of(game, setup), 0), Random(0)).worths(np.array(results).T)


def test_at_euchre_points_past_the_target_add_next_to_nothing():
    short, enough, more = worths("euchre", Place(9, (8,) * 4), *((n, 0, n, 0) for n in (1, 2, 4)))
    assert 0 < more - enough < (enough - short) / 5


@pytest.mark.parametrize(("key", "points"), [("squint", 20), ("minimisere", 3)])
def test_points_for_the_rival_who_then_wins_hurt_most(key, points):
    nearly = GAMES[key].rules().number("target") - 1
    place = Place(9, (nearly, nearly, 0, 0, 0))
    to_leader, to_last = worths(key, place, (0, points, 0, 0, 0), (0, 0, points, 0, 0))
    assert to_leader < to_last - points / 2


@pytest.mark.parametrize(("lead", "gambles"), [(-40, True), (40, False)])
def test_one_who_is_behind_near_the_end_gambles_and_a_leader_does_not(lead, gambles):
    place = Place(8, (200 + lead, 200, 150, 150), 8)
    poor, sure, rich = worths("anarchy", place, *((n, 20, 20, 20) for n in (5, 20, 35)))
    assert ((poor + rich) / 2 > sure) == gambles
