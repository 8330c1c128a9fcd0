"""Who is notified of what, and when."""

import re
from dataclasses import replace

import pytest

from bot.values.clock import DAY, HOUR, MINUTE, NO_PAUSES
from tests.e2e.club import NOON
from tests.e2e.sights import from_eldest, labels, moves_made, moves_on, pings, press, private

SLOW = {"pace": "daily", "format": "classic"}


async def test_a_slow_turn_brings_one_fresh_message_that_names_the_table_and_deadline(club):
    table = await club.table(**SLOW)
    _, second, *others = await from_eldest(table)
    await club.click(second, table.hand(second), "Refresh")
    await club.skip(MINUTE)

    await table.move("pass")

    (call,) = pings(club, second)
    assert "Euchre · table 1" in call.content
    assert f"<t:{int(NOON + MINUTE + DAY)}:R>" in call.content
    assert "pass" in moves_on(call)
    assert len(table.hands(second)) == 1
    assert [pings(club, member) for member in others] == [[], []]


async def test_one_reminder_comes_before_time_runs_out(club):
    table = await club.table(**SLOW)
    (eldest,) = await table.awaited()
    for _ in range(23):
        await club.skip(HOUR)

    _, reminder = pings(club, eldest)
    assert "time is running out" in reminder.content


async def test_a_restart_repeats_no_call(club):
    table = await club.table(**SLOW)
    await club.restart(down_for=HOUR)
    assert len(pings(club, (await table.awaited())[0])) == 1


async def test_turns_that_came_at_night_make_one_message_in_the_morning(club):
    await club.command(club.ann, "settings", zone="Auckland")
    one = await club.table("anarchy", [club.ann, club.bob], **SLOW)
    other = await club.table("anarchy", [club.ann, club.bob], **SLOW)
    await club.skip(7 * HOUR - 1)
    assert pings(club, club.ann) == []

    await club.skip(1)

    (call,) = pings(club, club.ann)
    assert f"table {one.id}\n" in call.content
    assert f"Table {other.id} waits for you too" in call.content


async def test_turns_that_come_within_seconds_make_one_message(club):
    await club.restart(tempo=replace(NO_PAUSES, notices_gather=2))
    await club.table("anarchy", [club.ann, club.bob], **SLOW)
    await club.skip(1)
    await club.table("squint", [club.ann, club.bob], **SLOW)

    await club.skip(5)

    (call,) = pings(club, club.ann)
    assert "Table 2 waits for you too" in call.content


async def test_after_a_move_the_next_waiting_hand_comes_at_once_and_quietly(club):
    one = await club.table("anarchy", [club.ann, club.bob], **SLOW)
    other = await club.table("anarchy", [club.ann, club.bob], **SLOW)
    told = len(pings(club, club.ann))

    await other.move(member=club.ann)

    assert club.ann.dms[-1] is one.hand(club.ann)
    assert moves_on(club.ann.dms[-1])
    assert (len(club.ann.dms), len(pings(club, club.ann))) == (2, told)


async def test_with_closed_dms_the_call_and_the_reminder_are_mentions_at_the_table(club):
    club.bob.dms_open = False
    table = await club.table("anarchy", players=4, **SLOW)
    await table.move(member=club.ann)
    (call,) = pings(club, club.bob)
    assert call.channel is table.room

    await club.skip(20 * HOUR)

    _, reminder = pings(club, club.bob)
    assert "time is running out" in reminder.content


async def test_a_live_player_who_does_not_react_is_nudged_once(club):
    table = await club.table()
    (eldest,) = await table.awaited()
    await club.skip(59)
    assert len(pings(club, eldest)) == 1

    await club.skip(1)
    await club.skip(30)

    _, nudge = pings(club, eldest)
    assert "the table is waiting" in nudge.content
    await press(club, eldest, nudge, "pass")
    assert await moves_made(table) == ["pass"]


async def test_with_long_live_turns_the_nudge_comes_after_two_minutes(club):
    table = await club.table(pace="30m")
    await club.skip(2 * MINUTE)
    assert "the table is waiting" in pings(club, (await table.awaited())[0])[-1].content


async def test_a_returning_player_is_told_what_happened_meanwhile(club):
    table = await club.table(defend_alone="never", **SLOW)
    eldest, second, *_ = await from_eldest(table)
    await table.move("pass")
    await table.move("order")
    await table.move()

    details = await club.click(eldest, table.hand(eldest), "Why?")
    meanwhile = details.content.partition("**Meanwhile**")[2].partition("\n\n")[0]

    assert f"{second.name} ordered" in meanwhile
    assert f"{eldest.name} passed" not in meanwhile


async def test_a_returning_player_is_told_how_the_last_deal_ended(club):
    table = await club.table(stick_the_dealer=True, **SLOW)
    await table.move_until("Deal 1 is over")
    (eldest,) = await table.awaited()
    assert re.search(r"Deal 1: (us|them) \*\*\+\d", table.hand(eldest).content)
    assert "Deal 1 is over" in (await club.click(eldest, table.hand(eldest), "Why?")).content

    await table.move("pass")

    assert "Deal 1" not in table.hand(eldest).content
    assert "Deal 1" not in (await club.click(eldest, table.hand(eldest), "Why?")).content


async def test_games_lists_the_tables_that_wait_first(club):
    await club.lobby(people=[club.ann], pace="daily")
    await club.table("anarchy", [club.ann, club.bob], pace="2 days")
    await club.table("squint", [club.ann, club.bob], pace="daily")

    games = await club.command(club.ann, "games", club.ann.dm)

    listed = [line for line in games.content.splitlines() if line.startswith("- ")]
    assert [line[3:9] for line in listed] == ["Squint", "Anarch", "Euchre"]
    assert "**your turn**" in listed[0]
    opened = await club.select(club.ann, games, "Anarchy · table 2")
    assert moves_on(opened)


async def test_a_member_is_asked_for_their_zone_at_their_first_slow_table_only(club):
    await club.lobby(people=[club.ann])
    assert private(club.ann, club.channel) == []

    await club.lobby(people=[club.ann, club.bob], pace="daily")
    (question,) = private(club.bob, club.channel)
    await club.select(club.bob, question, "Asia/Tokyo (21:00)")
    assert "Asia/Tokyo" in question.content
    assert "23:00 to 08:00" in question.content

    await club.lobby(people=[club.ann, club.bob], pace="daily")
    assert len(private(club.bob, club.channel)) == 1


async def test_settings_suggests_cities_and_asks_about_an_ambiguous_zone(club):
    suggested = await club.ann.autocomplete(club.channel, "settings", "zone", "berl")
    assert suggested["Berlin, Germany · Europe/Berlin (13:00)"] == "Europe/Berlin"

    question = await club.command(club.ann, "settings", zone="CST", sleep="10pm-6am")
    answer = await club.select(club.ann, question, "America/Chicago")

    assert "America/Chicago" in answer.content
    assert "22:00 to 06:00" in answer.content


async def test_a_setting_that_cannot_be_read_changes_nothing(club):
    answer = await club.command(club.ann, "settings", zone="Tokyo", sleep="**late**")
    assert r"“\*\*late\*\*” is not a span of hours" in answer.content
    assert "not set" in (await club.command(club.ann, "settings")).content


async def test_a_holiday_is_quiet_and_both_its_ends_tell_the_balance_and_the_deadline(club):
    table = await club.table(**SLOW)
    (eldest,) = await table.awaited()
    deadline = f"<t:{int(NOON + 4 * DAY)}:f>"

    begun = await club.command(eldest, "holiday", days=3)
    await club.skip(3 * DAY - 1)
    assert len(pings(club, eldest)) == 1
    await club.skip(1)

    _, ended = pings(club, eldest)
    for message in (begun, ended):
        assert "18 holiday days are left" in message.content
        assert deadline in message.content
    assert "holiday is over" in ended.content


@pytest.mark.parametrize(("cut_short", "days"), [(1, 3), (3, 1)])
async def test_only_the_end_of_the_latest_holiday_is_told(club, cut_short, days):
    for each in (cut_short, 0, days):
        await club.command(club.ann, "holiday", days=each)

    for day in range(1, 5):
        await club.skip(DAY)
        assert len(club.ann.dms) == (day >= days)


async def test_a_call_that_waited_for_a_holiday_comes_when_that_is_cut_short(club):
    await club.command(club.ann, "holiday", days=5)
    await club.table("anarchy", [club.ann, club.bob], **SLOW)
    await club.skip(HOUR)
    assert pings(club, club.ann) == []

    await club.command(club.ann, "holiday", days=0)

    (call,) = pings(club, club.ann)
    assert "Spades" in labels(call)


async def test_a_notice_that_was_not_counted_does_not_swallow_the_next(club):
    """A bot that is killed just after sending a notice has not stored that it did."""
    table = await club.table(**SLOW)
    eldest, *_ = await from_eldest(table)
    await table.move("pass")

    def lose_the_count(change):
        player_state = change.state.player_states[eldest.id]
        player_state.notices_sent = player_state.acted_at = 0

    await club.tables.do(table.id, lose_the_count)
    await club.skip(MINUTE)
    for _ in range(3):
        await table.move("pass")

    assert len(pings(club, eldest)) == 2
