"""The pace benchmark's players keep to the model that it describes."""

import pytest

from benchmarks import pace_players
from benchmarks.pace_players import Help, Unfaithful, play_game
from bot.tables.plans import Format, plan_for
from bot.values.server import ServerSettings
from engine.games import GAMES


def plan(pace="daily"):
    return plan_for(GAMES["euchre"], ServerSettings(), pace=pace, format=Format.FIXED, length=4)


async def test_deciding_ahead_shortens_the_very_same_game(database):
    plain = await play_game(database, plan(), Help.NONE, seed=0)
    ahead = await play_game(database, plan(), Help.EARLY_CALLS | Help.QUEUED_CARDS, seed=0)

    assert ahead.moves == plain.moves
    assert ahead.days < plain.days
    assert ahead.visits < plain.visits


async def test_a_game_with_careless_wishes_does_not_count(database, monkeypatch):
    monkeypatch.setattr(pace_players, "safe_wish", lambda game, view, ahead: ahead.moves[0])

    with pytest.raises(Unfaithful, match="rule of thumb"):
        await play_game(database, plan(), Help.ALL, seed=0)


async def test_a_game_in_which_a_clock_runs_out_does_not_count(database):
    with pytest.raises(Unfaithful, match="clock"):
        await play_game(database, plan("1h"), Help.NONE, seed=0)
