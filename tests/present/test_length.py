"""A lobby's expected length."""

import re

import pytest

from bot.present import length
from bot.present.length import Measured, expected_length
from bot.tables.plans import Format, plan_for
from bot.values.server import ServerSettings
from bot.values.variants import VARIANTS
from engine.games import GAMES

MEASURED = {
    "euchre": Measured(4, 10, deals=12, moves_a_deal=25, days_a_deal=2, days_side_by_side=3),
    "euchre-3": Measured(3, 10, deals=20, moves_a_deal=20, days_a_deal=1, days_side_by_side=2),
    "minimisere": Measured(5, 25, deals=6, moves_a_deal=25, days_a_deal=2, days_side_by_side=5),
    "anarchy": Measured(4, None, deals=7, moves_a_deal=30, days_a_deal=2, days_side_by_side=3),
}


def said(game, **choices):
    return expected_length(plan_for(GAMES[game], ServerSettings(), **choices))


@pytest.mark.parametrize(
    ("game", "choices", "expected"),
    [
        ("euchre", {}, "30 minutes"),
        ("euchre", {"options": {"target": 5}}, "15 minutes"),
        ("euchre", {"players": 3}, "40 minutes"),
        ("euchre", {"length": 4}, "10 minutes"),
        ("euchre", {"pace": "daily"}, "3 days"),
        ("euchre", {"pace": "daily", "format": Format.CLASSIC}, "25 days"),
        ("euchre", {"pace": "daily", "format": Format.FIXED, "length": 4}, "8 days"),
        ("minimisere", {"pace": "daily", "players": 7}, "7 days"),
        ("minimisere", {"options": {"target": 1}}, "2 minutes"),
        ("anarchy", {}, "20 minutes"),
        ("anarchy", {"options": {"deals": 2}}, "6 minutes"),
    ],
)
def test_the_measured_game_is_scaled_to_the_plan(monkeypatch, game, choices, expected):
    monkeypatch.setattr(length, "_measurements", lambda: MEASURED)

    assert re.search(r"about (\d+ \w+)", said(game, **choices))[1] == expected


def test_a_game_that_has_not_been_measured_promises_nothing(monkeypatch):
    monkeypatch.setattr(length, "_measurements", lambda: MEASURED)

    assert said("squint") is None


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_every_game_has_been_measured(variant):
    assert "minutes" in said(variant.game.key, players=variant.seats)
    assert "day" in said(variant.game.key, players=variant.seats, pace="daily")
