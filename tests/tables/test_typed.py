"""Paces, zones and sleep hours as people type them, and the plan that `/play` makes."""

import pytest

from bot.tables.plans import Format, plan_for, read_pace, resized
from bot.values.clock import DAY, HOUR, MINUTE
from bot.values.refusals import TableRefusal, TimeRefusal
from bot.values.server import ServerSettings
from bot.values.typed_times import read_sleep
from bot.values.zones import tzinfo_of, zone_named, zones_like, zones_named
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


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("Europe/Berlin", "Europe/Berlin"),
        (" tokyo ", "Asia/Tokyo"),
        ("Tokio", "Asia/Tokyo"),
        ("nueva york", "America/New_York"),
        ("São Paulo", "America/Sao_Paulo"),
        ("new york", "America/New_York"),
        ("München", "Europe/Berlin"),
        ("Paris, France", "Europe/Paris"),
        ("America/New York (07:00)", "America/New_York"),
        ("US/Eastern", "America/New_York"),
        ("EST", "America/New_York"),
        ("utc", "UTC"),
        ("UTC+2", "UTC+02:00"),
        ("GMT − 3", "UTC-03:00"),
        ("+5:30", "UTC+05:30"),
    ],
)
def test_a_zone_is_read_as_typed(typed, zone):
    assert zone_named(typed) == zone
    assert zone_named(zone) == zone
    assert tzinfo_of(zone)


def test_an_abbreviation_with_several_meanings_is_asked_about():
    assert zones_named("CST") == ["America/Chicago", "Asia/Shanghai"]
    with refused(TimeRefusal.AMBIGUOUS_ZONE):
        zone_named("IST")


@pytest.mark.parametrize("typed", ["Atlantis", "UTC+15", "../../etc/passwd", ",", "x" * 6000])
def test_what_is_no_zone_is_refused(typed):
    with refused(TimeRefusal.UNKNOWN_ZONE):
        zone_named(typed)


def test_a_half_typed_city_is_suggested_first():
    assert zones_like("chic")[0] == "America/Chicago"
    assert zones_like("sao p") == ["America/Sao_Paulo"]


@pytest.mark.parametrize(
    ("typed", "hours"),
    [
        ("23-7", (23, 7)),
        ("22:30 to 06:00", (22.5, 6)),
        ("11pm–7am", (23, 7)),
        ("10:30 P.M. until 6 a.m.", (22.5, 6)),
        ("2300-0700", (23, 7)),
        ("midnight to 8", (0, 8)),
        ("24-8", (0, 8)),
        ("9-17", (9, 17)),
    ],
)
def test_sleep_hours_are_read_as_typed(typed, hours):
    assert read_sleep(typed) == (hours[0] * 60, hours[1] * 60)


def test_sleep_hours_can_be_none_but_not_all_day():
    assert read_sleep("None") is None
    with refused(TimeRefusal.LONG_SLEEP):
        read_sleep("8-7")
    for typed in ("7-7", "25-3", "13pm-2am", "late"):
        with refused(TimeRefusal.BAD_SLEEP):
            read_sleep(typed)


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
