"""A deal's points count for what they do to the chance of the match."""

from random import Random

import numpy as np
import pytest

from engine.deal import Place
from engine.games import GAMES
from engine.history import History
from engine.players import Knowledge
from engine.players.levels import model_of


def worths(key, place, *results, **rules):
    """Return what seat 0 makes of each result, given as every seat's points."""
    game = GAMES[key]
    setup = game.shuffle(game.rules(rules), len(place.totals) - 1, place, Random(1))
    return model_of(Knowledge.of(History.of(game, setup), 0), Random(0)).worths(np.array(results).T)


def test_at_euchre_points_past_the_target_add_next_to_nothing():
    short, enough, more = worths("euchre", Place(9, (8,) * 4), *((n, 0, n, 0) for n in (1, 2, 4)))
    assert 0 < more - enough < (enough - short) / 5


@pytest.mark.parametrize("seats", [2, 3, 4])
@pytest.mark.parametrize("win_by_two", [False, True])
def test_at_nine_all_one_point_wins_unless_the_lead_must_be_two(seats, win_by_two):
    results = ((n, 0, n * (seats == 4), 0)[:seats] for n in (0, 1, 2))
    none, one, two = worths("euchre", Place(9, (9,) * seats), *results, win_by_two=win_by_two)
    assert (two - one > (one - none) / 2) == win_by_two


def test_of_three_a_defender_would_rather_not_euchre_the_maker_if_the_other_then_wins():
    made, euchred = worths("euchre", Place(9, (5, 8, 3)), (0, 0, 1), (2, 2, 0))
    assert euchred < made


def test_of_three_two_who_reach_the_target_together_play_on():
    place = Place(9, (8, 8, 3))
    lost, level, won = worths("euchre", place, (0, 3, 0), (2, 2, 0), (3, 0, 0))
    assert 0.3 < (level - lost) / (won - lost) < 0.7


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
