"""When a turn runs out: sleep, daylight saving, holidays, pauses and outages."""

import pytest

from bot.tables import agreements, lobby, pauses, preferences
from bot.values.clock import DAY, HOUR, MINUTE
from bot.values.news import Topic
from bot.values.refusals import TableRefusal
from bot.values.table import PauseCause, Status
from tests.tables.parlour import ANN, BOB, FOUR, at, refused


async def slow_table(parlour, pace="daily", **preferred):
    """Return a table of four who share their preferences, and the one who has to move."""
    await parlour.prefer(*FOUR, **preferred)
    table = await parlour.table(pace=pace, options={"target": 10})
    return table, await table.first()


async def agree_to_pause(table):
    for person in table.people:
        await table.do(agreements.vote_to_pause, person.id, agrees=True)


async def test_a_live_turn_is_a_minute_with_one_more_to_find_ones_first_hand(parlour):
    table = await parlour.table()
    eldest = await table.first()
    assert await table.deadline(eldest) == at("2027-03-01 12:02")
    for _ in range(4):
        await table.move("pass")
    assert await table.deadline(eldest) == at("2027-03-01 12:01")


async def test_a_live_clock_runs_at_night(parlour):
    await parlour.prefer(*FOUR, zone="UTC")
    await parlour.skip_to("2027-03-02 03:00")
    table = await parlour.table()
    assert await table.deadline(await table.first()) == at("2027-03-02 03:02")


async def test_somebody_who_plays_alone_has_a_day(parlour):
    table = await parlour.table(people=[ANN])
    assert await table.deadline(ANN) == at("2027-03-02 12:00")


@pytest.mark.both_databases
async def test_a_turn_runs_out_after_exactly_24_waking_hours(parlour):
    table, eldest = await slow_table(parlour, zone="UTC", sleep=(23 * 60, 7 * 60))

    await parlour.skip_to("2027-03-02 19:59:59")
    assert await table.moves() == []

    await parlour.skip(1)
    assert len(await table.moves()) == 1
    assert (await table.player(eldest)).timeouts == 1


async def test_a_turn_that_begins_at_night_starts_counting_in_the_morning(parlour):
    await parlour.skip_to("2027-03-02 01:00+09:00")
    table, eldest = await slow_table(parlour, "2h", zone="Asia/Tokyo")
    assert await table.deadline(eldest) == at("2027-03-02 10:00+09:00")


async def test_without_a_zone_the_clock_never_stops(parlour):
    table, eldest = await slow_table(parlour)
    assert await table.deadline(eldest) == at("2027-03-02 12:00")


@pytest.mark.parametrize(
    ("zone", "sleep", "begins", "runs_out"),
    [
        ("Europe/Berlin", (23, 8), "2027-03-27 22:00+01:00", "2027-03-28 09:00+02:00"),
        ("Europe/Berlin", (23, 8), "2027-10-30 22:00+02:00", "2027-10-31 09:00+01:00"),
        ("America/Chicago", (23, 8), "2027-03-13 22:00-06:00", "2027-03-14 09:00-05:00"),
        # Bedtime is an hour that this night skips, or has twice.
        ("Europe/Berlin", (2, 9), "2027-03-28 01:00+01:00", "2027-03-28 10:00+02:00"),
        ("Europe/Berlin", (2, 9), "2027-10-31 01:00+02:00", "2027-10-31 10:00+01:00"),
    ],
)
async def test_sleep_keeps_to_the_wall_clock_when_that_changes(
    parlour, zone, sleep, begins, runs_out
):
    await parlour.skip_to(begins)
    table, eldest = await slow_table(parlour, "2h", zone=zone, sleep=(sleep[0] * 60, sleep[1] * 60))
    assert await table.deadline(eldest) == at(runs_out)


async def test_a_newcomers_zone_and_sleep_hours_both_count_for_the_turn_under_way(parlour):
    table, eldest = await slow_table(parlour)
    await parlour.prefer(eldest, zone="UTC")
    await parlour.prefer(eldest, sleep=(0, 6 * 60))
    assert await table.deadline(eldest) == at("2027-03-02 18:00")


async def test_a_new_zone_keeps_the_night_already_slept(parlour):
    table, eldest = await slow_table(parlour, zone="UTC")
    await parlour.skip_to("2027-03-02 09:00")
    await parlour.prefer(eldest, sleep=None)
    assert await table.deadline(eldest) == at("2027-03-02 21:00")


async def test_following_the_night_round_the_globe_cannot_stall_a_game(parlour):
    table, eldest = await slow_table(parlour, "2h", zone="UTC")
    for hours in range(0, 36, 6):
        bedtime = (12 + hours) % 24 * 60
        await parlour.prefer(eldest, sleep=(bedtime, (bedtime + 12 * 60) % (24 * 60)))
        await parlour.skip(6 * HOUR)
    assert (await table.player(eldest)).timeouts


async def test_a_holiday_stops_the_clock_and_spends_the_allowance(parlour):
    table, eldest = await slow_table(parlour)
    await parlour.skip(6 * HOUR)

    member = await preferences.begin_holiday(parlour.tables, eldest, 5)

    assert await table.deadline(eldest) == at("2027-03-07 12:00")
    assert preferences.holiday_left(member.preferences, parlour.clock.now()) == 16


async def test_coming_home_early_gives_back_the_days_not_begun(parlour):
    table, eldest = await slow_table(parlour)
    await preferences.begin_holiday(parlour.tables, eldest, 10)
    await parlour.skip(DAY + HOUR)

    member = await preferences.end_holiday(parlour.tables, eldest)

    assert preferences.holiday_left(member.preferences, parlour.clock.now()) == 19
    await parlour.skip(DAY - 1)
    assert await table.moves() == []
    await parlour.skip(1)
    assert await table.moves() != []


async def test_the_allowance_is_21_days_in_any_year(parlour):
    await preferences.begin_holiday(parlour.tables, ANN, 20)
    with refused(TableRefusal.ON_HOLIDAY):
        await preferences.begin_holiday(parlour.tables, ANN, 1)
    await parlour.skip(20 * DAY)
    with refused(TableRefusal.HOLIDAY_TOO_LONG):
        await preferences.begin_holiday(parlour.tables, ANN, 2)
    await parlour.skip(365 * DAY)
    await preferences.begin_holiday(parlour.tables, ANN, 21)


async def test_a_clock_that_runs_out_spends_no_holiday(parlour):
    table, eldest = await slow_table(parlour)
    await parlour.skip(DAY)
    hand = await table.hand(eldest)
    assert hand.player.timeouts == 1
    assert preferences.holiday_left(hand.preferences, parlour.clock.now()) == 21


async def test_a_pause_needs_everybody(parlour):
    table, eldest = await slow_table(parlour)
    for person in FOUR[:3]:
        await table.do(agreements.vote_to_pause, person.id, agrees=True)
    await table.do(agreements.vote_to_pause, ANN.id, agrees=False)
    await table.do(agreements.vote_to_pause, FOUR[3].id, agrees=True)

    await parlour.skip(DAY)

    assert (await table.player(eldest)).timeouts == 1


async def test_pauses_never_refill_a_clock(parlour):
    table, eldest = await slow_table(parlour)
    for _ in range(2):
        await parlour.skip(10 * HOUR)
        await agree_to_pause(table)
        await parlour.skip(3 * DAY)
        await table.do(agreements.end_agreed_pause, BOB.id)

    assert await table.deadline(eldest) == parlour.clock.now() + 4 * HOUR


async def test_a_night_within_a_pause_is_not_given_twice(parlour):
    table, eldest = await slow_table(parlour, "8h", zone="UTC")
    await agree_to_pause(table)
    await parlour.skip(DAY)
    await table.do(agreements.end_agreed_pause, BOB.id)
    assert await table.deadline(eldest) == at("2027-03-02 20:00")


async def test_a_pause_ends_by_itself_after_a_week(parlour):
    table, eldest = await slow_table(parlour)
    await agree_to_pause(table)

    await parlour.skip(7 * DAY)

    assert (await table.topics())[-2:] == [Topic.PAUSED, Topic.RESUMED]
    assert await table.deadline(eldest) == parlour.clock.now() + DAY


async def test_a_turn_that_begins_in_a_pause_is_whole_when_it_ends(parlour):
    table, _ = await slow_table(parlour)
    await agree_to_pause(table)
    await table.move("pass")
    await parlour.skip(2 * DAY)
    await table.do(agreements.end_agreed_pause, BOB.id)
    assert await table.deadline(await table.first()) == parlour.clock.now() + DAY


async def test_players_can_neither_move_in_a_moderators_pause_nor_end_it(parlour):
    table, _ = await slow_table(parlour)
    await table.do(pauses.pause, PauseCause.MODERATOR)
    with refused(TableRefusal.HELD_BY_MODERATOR):
        await table.move()
    with refused(TableRefusal.HELD_BY_MODERATOR):
        await table.do(agreements.end_agreed_pause, BOB.id)


@pytest.mark.both_databases
async def test_the_time_that_the_bot_was_down_is_given_back(parlour):
    table, eldest = await slow_table(parlour)
    await parlour.skip(23 * HOUR)

    await parlour.be_down_for(6 * HOUR)

    assert await table.moves() == []
    assert await table.deadline(eldest) == parlour.clock.now() + HOUR
    await parlour.skip(HOUR)
    assert (await table.player(eldest)).timeouts == 1


async def test_an_outage_during_sleep_gives_nothing_more(parlour):
    table, eldest = await slow_table(parlour, zone="UTC")
    await parlour.skip_to("2027-03-02 00:00")
    await parlour.be_down_for(6 * HOUR)
    await parlour.skip_to("2027-03-02 21:00")
    assert (await table.player(eldest)).timeouts == 1


async def test_a_lobby_outlasts_an_outage(parlour):
    table = await parlour.lobby(people=[ANN])
    await parlour.skip(20 * MINUTE)
    await parlour.be_down_for(2 * HOUR)

    await parlour.skip(9 * MINUTE)
    await table.do(lobby.join, BOB)

    await parlour.skip(MINUTE)
    assert (await table.table()).status is Status.EXPIRED


async def test_side_by_side_a_player_has_one_clock_which_a_single_move_does_not_refill(parlour):
    table = await parlour.table(pace="daily")
    await parlour.skip(10 * HOUR)

    await table.move("pass", ANN)

    assert await table.deadline(ANN) == at("2027-03-02 12:00")


async def test_side_by_side_a_timeout_counts_once_however_many_deals_waited(parlour):
    table = await parlour.table(pace="daily")

    await parlour.skip(DAY)

    assert all([await table.moves(deal) for deal in range(1, 9)])
    assert [player.timeouts for player in (await table.table()).present] == [1, 1, 1, 1]
