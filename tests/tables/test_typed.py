"""Paces as people type them, and the plan that `/play` makes."""

import pytest

from bot.tables.plans import Format, plan_for, read_pace, resized
from bot.values.clock import DAY, HOUR, MINUTE
from bot.values.refusals import TableRefusal
from bot.values.server import ServerSettings
from engine.games import GAMES
from tests.tables.parlour import refused


def plan(game="euchre", **asked):
    return plan_for(GAMES[game], ServerSettings(), **asked)


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("live", MINUTE),
        (" Relaxed ", 8 * HOUR),
        ("DAILY", DAY),
        ("90s", 90),
        ("90 seconds", 90),
        ("5 min", 5 * MINUTE),
        ("12h", 12 * HOUR),
        ("1 day", DAY),
        ("a day", DAY),
        ("1,5h", 90 * MINUTE),
        ("1,5 Stunden", 90 * MINUTE),
        ("un día", 24 * 60 * MINUTE),
        ("Gemütlich: 2 Stunden pro Zug", 120 * MINUTE),
        ("1.5 Hours", 90 * MINUTE),
        ("1h30", 90 * MINUTE),
        ("1 week", 7 * DAY),
        ("Relaxed: 8 hours a turn", 8 * HOUR),
        ("12 hours a move", 12 * HOUR),
    ],
)
def test_a_pace_is_read_as_typed(typed, seconds):
    assert read_pace(typed) == seconds


@pytest.mark.parametrize("typed", ["fast", "90", "1:30", "h", "💤", "1h" * 3000])
def test_what_is_no_pace_is_refused(typed):
    with refused(TableRefusal.BAD_PACE):
        read_pace(typed)


@pytest.mark.parametrize("typed", ["19s", "0s", "-5h", "8 days", "999999 weeks"])
def test_a_pace_is_bounded(typed):
    with refused(TableRefusal.PACE_OUT_OF_BOUNDS):
        read_pace(typed)


def test_a_live_table_races_to_the_target():
    live = plan()
    assert (live.length, live.at_once, live.plays_out) == (None, 1, False)


@pytest.mark.parametrize("game", GAMES)
def test_a_slow_table_plays_side_by_side_and_plays_settled_deals_out(game):
    slow = plan(game, pace="daily")
    assert slow.at_once == slow.length
    assert slow.length % slow.seats == 0
    assert slow.plays_out


def test_a_slow_table_can_still_race_or_play_a_deal_at_a_time():
    assert plan(pace="daily", format=Format.CLASSIC).length is None
    assert plan(pace="daily", options={"target": 5}).length is None
    fixed = plan(pace="daily", format=Format.FIXED, length=4)
    assert (fixed.length, fixed.at_once) == (4, 1)


def test_what_does_not_go_together_is_refused():
    with refused(TableRefusal.BAD_LENGTH):
        plan(length=6)
    with refused(TableRefusal.RACE_HAS_NO_LENGTH):
        plan(format=Format.CLASSIC, length=8)
    with refused(TableRefusal.FIXED_HAS_NO_TARGET):
        plan(length=8, options={"target": 5})
    with refused(TableRefusal.BAD_SEATS):
        plan("anarchy", players=4, options={"long_pack": True})


def test_a_table_that_changes_size_keeps_the_deals_a_multiple_of_its_seats():
    smaller = resized(plan("minimisere", pace="daily", players=5), 4)
    assert (smaller.seats, smaller.length, smaller.at_once) == (4, 8, 8)
