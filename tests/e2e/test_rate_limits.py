"""Discord's rate limits, at their real lengths, delay only what they must."""

import asyncio
from dataclasses import replace
from math import inf

import pytest

from bot.demo.script import prompt_of
from bot.values.clock import HOUR, MINUTE, NO_PAUSES
from sandbox import Permission
from tests.e2e.club import EMOJI, THREAD
from tests.e2e.sights import moves_on, pings, private
from tests.e2e.truth import assert_true

SEND = "POST /channels/{channel_id}/messages"
EDIT = "PATCH /channels/{channel_id}/messages/{message_id}"
OPEN_DM = "POST /users/@me/channels"
FOLLOW_UP = "POST /webhooks/{webhook_id}/{webhook_token}"


def calls(club, route):
    return [request for request in club.sandbox.journal.requests if request.route == route]


def other_server(club):
    """Move the club's commands to a new server, and return four members of it."""
    club.guild = club.sandbox.add_guild("Elsewhere")
    club.channel = club.sandbox.add_channel(club.guild, "cards")
    return [club.sandbox.add_member(f"Stranger {n}", club.guild) for n in range(4)]


async def pass_without_waiting(table):
    (member,) = await table.awaited()
    await member.click(table.hand(member), "Pass")


async def league_of(club, people, **options):
    """Sign people up, and return the controls from which Ann can start."""
    created = await club.ann.command(club.channel, "league create", game="euchre", **options)
    sheet = await created.finished()
    for member in people:
        await club.click(member, sheet, "Join")
    return await club.command(club.ann, "league manage")


async def test_three_tables_in_a_channel_get_three_threads_at_once(club):
    tables = [await club.table() for _ in range(3)]

    assert club.channel.threads == [table.room for table in tables]
    for table in tables:
        await assert_true(table)


async def test_the_last_thread_of_a_window_is_used_and_the_next_table_plays_in_the_channel(club):
    club.sandbox.rate_limits.set(THREAD, 2, 300)

    tables = [await club.table() for _ in range(3)]

    assert [table.room is club.channel for table in tables] == [False, False, True]
    assert club.sandbox.journal.errors == []
    for table in tables:
        await assert_true(table)


async def test_a_long_429_for_a_thread_is_not_waited_for_or_run_into_again(club):
    refusal = club.sandbox.throttle(THREAD, retry_after=219, times=inf)

    tables = [await club.table() for _ in range(2)]

    assert refusal.count == 1
    for table in tables:
        assert table.room is club.channel
        await assert_true(table)


async def test_card_faces_use_the_calls_that_remain_and_go_on_when_the_window_ends(club):
    club.sandbox.rate_limits.set(EMOJI, 5, 300)

    await club.restart(has_art=True)
    await club.skip(4 * MINUTE)
    assert (len(club.sandbox.emojis), club.sandbox.journal.errors) == (5, [])

    await club.restart(has_art=True)
    assert [request.status for request in club.sandbox.journal.errors] == [429]


async def test_tables_that_wait_for_their_channel_hold_up_no_other_server(club):
    club.sandbox.revoke(club.channel, Permission.CREATE_PUBLIC_THREADS)
    crowd = [await club.table() for _ in range(24)]
    crowded = str(club.channel.id)
    bystander = await club.table(people=other_server(club))
    released = asyncio.Event()
    club.sandbox.before_request.append(
        lambda request: released.wait() if request.params.get("channel_id") == crowded else None
    )

    for table in (*crowd, bystander):
        await pass_without_waiting(table)

    await club.sandbox.until(lambda: "Passed: " in bystander.panel.content)
    released.set()
    await club.settle()
    assert all("Passed: " in table.panel.content for table in crowd)


async def test_the_call_that_empties_a_bucket_does_not_wait_for_its_reset(club):
    lobby = await club.lobby()
    club.sandbox.rate_limits.set(THREAD, 1, 9)

    await club.ann.click(lobby.lobby, "Start")

    await club.sandbox.until(lambda: lobby.panels)


async def test_a_league_sheet_that_is_over_an_hour_old_is_posted_afresh(club):
    await league_of(club, club.members[:6], starts="20:00")
    await club.skip(7.5 * HOUR)
    (reminder,) = (m for m in club.channel.messages if "Check in to get" in m.content)

    for member in club.members[:6]:
        await club.click(member, reminder, "Check in")

    (sheet,) = (m for m in club.channel.messages if m.content.startswith("### League"))
    assert club.clock.now() - sheet.created_at < HOUR
    assert sheet.content.count("✅") == 6
    assert club.sandbox.journal.errors == []


async def test_error_30046_is_not_tried_again(club):
    table = await club.table()
    club.sandbox.fail(EDIT, 30046, times=inf)

    await table.move("pass")

    refused = [request.id("message") for request in club.sandbox.journal.errors]
    assert 0 < len(refused) == len(set(refused))
    await assert_true(table)


async def test_a_round_mentions_those_whom_no_dm_is_known_to_reach(club):
    await club.table(people=[club.ann, club.bob])
    club.sandbox.fail(OPEN_DM, 40003, times=inf)
    controls = await league_of(club, club.members)

    await club.click(club.ann, controls, "Start now")

    (call,) = (m for m in club.channel.messages if "has begun" in m.content)
    assert call.notified == set(club.members[2:])
    assert "Your cards" in (await club.click(club.gus, call, "My hand")).content
    outsider = club.sandbox.add_member("Hal", club.guild)
    assert "no seat" in (await club.click(outsider, call, "My hand")).content


async def test_a_slow_round_mentions_no_sleeper(club):
    await club.command(club.bob, "settings", zone="Auckland")
    controls = await league_of(club, club.four, pace="daily")

    await club.click(club.ann, controls, "Start now")

    assert pings(club, club.bob) == []
    assert any("has begun" in ping.content for ping in pings(club, club.cat))


async def test_dms_are_opened_a_few_at_a_time(club):
    await club.restart(tempo=replace(NO_PAUSES, rate_window=HOUR))
    lobby = await club.lobby("minimisere", club.members[:5], players=5)

    await club.ann.click(lobby.lobby, "Start")

    await club.sandbox.until(lambda: lobby.panels and sum(bool(m.dms) for m in club.members) == 4)
    assert len(calls(club, OPEN_DM)) == 4


async def play_by_private_hands(club, table, moves):
    for _ in range(moves):
        member = (await table.awaited())[0]
        prompt = prompt_of(private(member, table.room)[-1])
        button = next(b for b in prompt.buttons.values() if ":move:" in b.custom_id)
        await club.click(member, prompt.message, button.custom_id)


@pytest.fixture
async def without_dms(club):
    """A table at which everybody plays by a private hand in the thread."""
    for member in club.four:
        member.dms_open = False
    table = await club.table(stick_the_dealer=True)
    for member in club.four:
        await club.click(member, table.panel, "My hand")
    return table


async def test_hands_are_brought_down_only_while_follow_ups_are_plentiful(
    club, without_dms, monkeypatch
):
    monkeypatch.setattr("bot.delivery.followups.MOST_A_WINDOW", 2)
    monkeypatch.setattr(club.bot.services.panels.followups, "window", HOUR)

    await play_by_private_hands(club, without_dms, 25)

    assert len(calls(club, FOLLOW_UP)) == 2


async def test_a_hand_does_not_wait_for_the_servers_limit_on_follow_ups(club, without_dms):
    refusal = club.sandbox.throttle(FOLLOW_UP, "shared", retry_after=50, times=inf)

    await play_by_private_hands(club, without_dms, 15)

    assert refusal.count
    assert moves_on(private((await without_dms.awaited())[0], without_dms.room)[-1])
