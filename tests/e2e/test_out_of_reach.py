"""Whatever goes wrong with a DM or a channel, the player on turn is told or their clock stops."""

import logging
from math import inf

import pytest

from bot.values.clock import DAY, HOUR, MINUTE
from bot.values.table import PauseCause
from sandbox import Permission
from tests.e2e.sights import from_eldest, moves_on, pings
from tests.e2e.truth import assert_true, tricks_posted

SEND = "POST /channels/{channel_id}/messages"
EDIT = "PATCH /channels/{channel_id}/messages/{message_id}"
DELETE = "DELETE /channels/{channel_id}/messages/{message_id}"
OPEN_DM = "POST /users/@me/channels"
SLOW = {"pace": "daily", "format": "classic"}
UNKNOWN = 99999


def to(*channels, route=None):
    ids = {str(channel.id) for channel in channels}
    return lambda request: (
        request.params.get("channel_id") in ids and route in (None, request.route)
    )


async def heard(club):
    """Wait until the bot has had every event so far, and has acted on them."""
    await club.command(club.gus, "help", club.gus.dm)


async def is_cut_off(table):
    return (await table.state()).table.is_paused_by(PauseCause.CUT_OFF)


async def timeouts(table):
    return sum(player.timeouts for player in (await table.state()).table.players)


async def move_by_private_hand(club, table):
    member = (await table.awaited())[0]
    hand = await club.command(member, "hand", table.room)
    await club.click(
        member, hand, next(b.custom_id for b in hand.buttons if ":move:" in b.custom_id)
    )


@pytest.mark.parametrize("pace", [{}, SLOW], ids=["live", "slow"])
async def test_when_dms_are_opened_too_fast_the_first_failure_brings_a_mention(club, pace):
    club.sandbox.fail(OPEN_DM, 40003, times=inf)

    table = await club.table(**pace)

    (member,) = await table.awaited()
    (mention,) = pings(club, member)
    assert moves_on(await club.click(member, mention, "My hand"))


async def test_dms_are_opened_again_a_minute_after_it_was_too_fast(club):
    refusal = club.sandbox.fail(OPEN_DM, 40003, times=inf)
    table = await club.table(pace="30m")
    refusal.times = 0
    await club.skip(MINUTE)

    await move_by_private_hand(club, table)

    assert all(table.hands(member) for member in club.four)


@pytest.mark.parametrize("code", [20026, UNKNOWN])
async def test_a_bot_that_may_open_no_dm_tries_seldom_and_tells_the_host_once(club, caplog, code):
    refusal = club.sandbox.fail(OPEN_DM, code, times=inf)
    table = await club.table(stick_the_dealer=True)
    for _ in range(10):
        await move_by_private_hand(club, table)
    await club.restart()
    for _ in range(10):
        await move_by_private_hand(club, table)
    assert refusal.count <= 4

    await club.restart(down_for=2 * HOUR)
    await move_by_private_hand(club, table)

    assert 2 <= refusal.count <= 8
    ours = [r for r in caplog.records if r.name.startswith("bot") and r.levelno >= logging.WARNING]
    assert [str(code) in record.getMessage() for record in ours] == [True]


async def test_a_live_player_whose_dm_keeps_failing_is_mentioned_and_gets_their_whole_time(club):
    table = await club.table()
    second = (await from_eldest(table))[1]
    club.sandbox.fail(to(second.dm), status=503, times=inf)
    await table.move("pass")

    await club.skip(MINUTE)
    assert pings(club, second)[-1].channel is table.room
    await club.skip(2 * MINUTE - 1)
    assert await timeouts(table) == 0
    await club.skip(2)
    assert await timeouts(table) == 1


async def test_a_slow_player_whose_dm_keeps_failing_is_mentioned(club):
    table = await club.table(**SLOW)
    second = (await from_eldest(table))[1]
    club.sandbox.fail(to(second.dm), status=503, times=inf)
    await table.move("pass")

    for _ in range(4):
        await club.skip(10)

    (mention,) = pings(club, second)
    assert mention.channel is table.room


async def test_the_clock_stands_still_until_a_mention_has_been_posted(club):
    for member in club.four:
        member.dms_open = False
    table = await club.table()
    club.sandbox.throttle(to(table.room, route=SEND), retry_after=600)
    await move_by_private_hand(club, table)
    (second,) = await table.awaited()

    for _ in range(9):
        await club.skip(MINUTE)
    assert (pings(club, second), await timeouts(table)) == ([], 0)

    await club.skip(MINUTE + 1)
    assert pings(club, second)
    await club.skip(2 * MINUTE - 5)
    assert await timeouts(table) == 0
    await club.skip(10)
    assert await timeouts(table) == 1


@pytest.mark.parametrize("code", [50083, UNKNOWN])
async def test_a_thread_that_refuses_messages_gives_way_to_its_channel(club, code):
    table = await club.table(stick_the_dealer=True)
    refusal = club.sandbox.fail(to(table.room), code, times=inf)

    for _ in range(20):
        await table.move()

    table.lobby.thread = None
    assert tricks_posted(table) >= 2
    await assert_true(table)
    assert refusal.count <= 3


@pytest.mark.parametrize("route", [SEND, EDIT, DELETE])
@pytest.mark.parametrize("code", [UNKNOWN, 0], ids=["unknown code", "no code"])
async def test_an_unknown_refusal_is_not_repeated_move_after_move(club, route, code):
    table = await club.table(stick_the_dealer=True, **SLOW)
    club.sandbox.fail(route, code, status=403, times=inf)
    for _ in range(8):
        await table.move() if route != SEND else await move_by_private_hand(club, table)
        await club.skip(MINUTE)

    refused = [r.id("channel") for r in club.sandbox.journal.errors if r.route == route]
    assert max(map(refused.count, refused)) == (1 if code else 2)


async def test_a_panel_whose_content_is_refused_is_not_sent_move_after_move(club, caplog):
    table = await club.table(stick_the_dealer=True)
    is_public = to(table.room, club.channel)
    refusal = club.sandbox.fail(
        lambda request: is_public(request) and "1:more:" in str(request.body), 200000, times=inf
    )

    for _ in range(8):
        await table.move()

    assert refusal.count <= 3
    assert await is_cut_off(table)
    assert "refused a post of table 1" in caplog.text
    caplog.clear()


@pytest.mark.parametrize("fate", ["deleted", "locked", "closed to the bot"])
@pytest.mark.parametrize("is_down", [False, True], ids=["running", "down"])
async def test_a_lost_thread_is_noticed_without_a_move_and_the_mention_is_repeated(
    club, fate, is_down
):
    for member in club.four:
        member.dms_open = False
    table = await club.table(**SLOW)
    if is_down:
        await club.stop()
    if fate == "deleted":
        club.sandbox.delete_channel(table.room)
    elif fate == "locked":
        club.sandbox.archive(table.room, locked=True)
    else:
        club.sandbox.revoke(club.channel, Permission.SEND_MESSAGES_IN_THREADS)
    if is_down:
        await club.start()

    await heard(club)

    (member,) = await table.awaited()
    assert pings(club, member)[-1].channel is club.channel
    assert any(b.label == "More" for b in club.channel.messages[-1].buttons)


@pytest.mark.parametrize("fate", ["deleted", "hidden", "role", "kicked"])
@pytest.mark.parametrize("is_down", [False, True], ids=["running", "down"])
async def test_a_lost_channel_stops_the_clocks_without_a_move(club, fate, is_down):
    table = await club.table(**SLOW)
    if is_down:
        await club.stop()
    if fate == "deleted":
        club.sandbox.delete_channel(club.channel)
    elif fate == "hidden":
        club.sandbox.revoke(club.channel, Permission.VIEW_CHANNEL)
    elif fate == "role":
        club.sandbox.revoke(club.guild, Permission.VIEW_CHANNEL, club.guild.everyone)
    else:
        club.sandbox.leave(club.guild, club.sandbox.bot)
    if is_down:
        await club.start()

    await heard(club)

    assert await is_cut_off(table)
    await club.skip(3 * DAY)
    assert await timeouts(table) == 0


@pytest.mark.parametrize("is_down", [False, True], ids=["running", "down"])
async def test_a_table_goes_on_in_its_thread_as_soon_as_the_permission_is_back(club, is_down):
    table = await club.table(**SLOW)
    club.sandbox.revoke(club.channel, Permission.VIEW_CHANNEL)
    await heard(club)
    assert await is_cut_off(table)
    if is_down:
        await club.stop()

    club.sandbox.grant(club.channel, Permission.VIEW_CHANNEL)
    if is_down:
        await club.start()
    await heard(club)

    assert not await is_cut_off(table)
    assert "clocks are running again" in table.text
    await assert_true(table)


async def test_a_lobby_outlasts_a_change_of_permissions_but_not_its_channel(club):
    table = await club.lobby(people=[club.ann], **SLOW)
    club.sandbox.revoke(club.channel, Permission.VIEW_CHANNEL)
    await heard(club)
    assert (await table.state()).table.is_open

    club.sandbox.delete_channel(club.channel)
    await heard(club)
    assert not (await table.state()).table.is_open


async def test_events_and_starts_that_change_nothing_cost_no_call(club):
    table = await club.table(**SLOW)
    before = club.sandbox.counts.by_route.copy()

    club.sandbox.revoke(club.channel, Permission.ADD_REACTIONS)
    club.sandbox.delete_channel(club.sandbox.add_channel(club.guild, "other"))
    await club.restart()
    await heard(club)
    club.sandbox.archive(table.room)
    await heard(club)

    assert not {SEND, EDIT, DELETE} & set(club.sandbox.counts.by_route - before)
    assert table.room.archived


async def test_a_call_for_several_tables_is_not_made_at_one_that_is_cut_off(club):
    club.ann.dms_open = False
    await club.command(club.ann, "holiday", days=1)
    lost = club.channel
    await club.table("anarchy", [club.ann, club.bob], **SLOW)
    club.channel = club.sandbox.add_channel(club.guild, "general")
    other = await club.table("anarchy", [club.ann, club.bob], pace="7 days", format="classic")
    club.sandbox.delete_channel(lost)
    await heard(club)

    await club.skip(DAY)

    assert [ping.channel for ping in pings(club, club.ann)] == [other.room]


async def test_a_mention_for_several_tables_that_is_not_posted_is_made_at_the_next(club):
    club.ann.dms_open = False
    await club.command(club.ann, "holiday", days=1)
    first = await club.table("anarchy", [club.ann, club.bob], **SLOW)
    other = await club.table("anarchy", [club.ann, club.bob], pace="7 days", format="classic")
    club.sandbox.fail(to(first.room, route=SEND), status=503, times=inf)
    await club.skip(DAY)
    assert pings(club, club.ann) == []

    await club.skip(5 * MINUTE)

    assert [ping.channel for ping in pings(club, club.ann)] == [other.room]


async def test_an_agreed_pause_outlasts_a_brief_change_of_permissions(club):
    table = await club.table(**SLOW)
    for member in club.four:
        await club.click(member, await club.click(member, table.panel, "More"), "1:pause:1:1")

    for change in (club.sandbox.revoke, club.sandbox.grant):
        change(club.channel, Permission.VIEW_CHANNEL)
        await heard(club)

    assert (await table.state()).table.is_paused_by(PauseCause.AGREED)


async def test_one_refusal_without_a_code_may_be_a_proxys_and_costs_no_thread(club):
    table = await club.table(stick_the_dealer=True)
    refusal = club.sandbox.fail(to(table.room, route=SEND), status=403)

    await table.move_until("**Trick 2**")

    assert (refusal.count, (await table.state()).table.thread_id) == (1, table.room.id)


async def test_slash_table_tries_again_at_once_after_an_unknown_refusal(club):
    table = await club.table(stick_the_dealer=True)
    refusal = club.sandbox.fail(to(table.room, club.channel), UNKNOWN, times=inf)
    await table.move("order")
    refusal.times = 0
    assert await is_cut_off(table)

    await club.command(club.ann, "table")

    assert not await is_cut_off(table)


@pytest.mark.parametrize("code", [50033, UNKNOWN])
async def test_a_refusal_to_open_one_members_dms_is_held_against_nobody_else(club, code):
    refusal = club.sandbox.fail(
        lambda request: request.body.get("recipient_id") == club.eve.id, code, times=inf
    )
    await club.table(people=[club.eve], **SLOW)

    await club.table(people=[*club.members[:3], club.eve], **SLOW)

    assert refusal.count == 1
    assert all(member.dms for member in club.members[:3])


async def test_a_dm_that_is_refused_for_its_content_is_not_sent_move_after_move(club, caplog):
    table = await club.table(stick_the_dealer=True)
    refusal = club.sandbox.fail(to(club.ann.dm), 240000, times=inf)

    for _ in range(10):
        await move_by_private_hand(club, table)

    assert 0 < refusal.count <= 2
    caplog.clear()


async def test_a_mention_that_is_refused_for_its_content_starts_no_clock(club, caplog):
    for member in club.four:
        member.dms_open = False
    table = await club.table()
    club.sandbox.fail(lambda request: "it is your turn" in str(request.body), 200000, times=inf)

    await move_by_private_hand(club, table)
    await club.skip(10 * MINUTE)

    assert await timeouts(table) == 0
    assert await is_cut_off(table)
    caplog.clear()


async def test_a_long_limit_on_deleting_holds_up_no_mention(club):
    for member in club.four:
        member.dms_open = False
    table = await club.table()
    club.sandbox.throttle(DELETE, retry_after=600)

    await move_by_private_hand(club, table)

    assert pings(club, (await table.awaited())[0])


async def test_events_elsewhere_bring_no_call_to_a_channel_that_is_still_closed(club):
    table = await club.table(**SLOW)
    chat = club.sandbox.add_channel(club.guild, "chat")
    thread = club.gus.start_thread(chat, "Gossip")
    club.sandbox.revoke(club.channel, Permission.VIEW_CHANNEL)
    await heard(club)
    refused = len(club.sandbox.journal.errors)

    await club.restart()
    club.sandbox.archive(thread)
    club.sandbox.reopen(thread)
    club.sandbox.revoke(chat, Permission.ATTACH_FILES)
    await heard(club)

    assert len(club.sandbox.journal.errors) == refused
    assert await is_cut_off(table)


async def test_a_table_that_is_cut_off_keeps_its_thread_while_its_server_is_unknown(club):
    table = await club.table(**SLOW)
    club.sandbox.revoke(club.channel, Permission.VIEW_CHANNEL)
    await heard(club)

    club.sandbox.leave(club.guild, club.sandbox.bot)
    await heard(club)
    await club.skip(2 * HOUR)

    assert (await table.state()).table.thread_id == table.room.id


async def test_a_table_in_a_private_thread_follows_the_bot_out_and_in(club):
    club.channel = thread = club.ann.start_thread(club.channel, "Ours", private=True)
    club.ann.say(thread, " ".join(who.mention for who in (club.sandbox.bot, *club.four)))
    table = await club.table(**SLOW)

    club.sandbox.remove_from_thread(thread, club.sandbox.bot)
    await heard(club)
    assert await is_cut_off(table)

    club.ann.say(thread, club.sandbox.bot.mention)
    await heard(club)
    assert not await is_cut_off(table)


async def test_a_table_that_lost_thread_and_channel_says_once_that_it_has_moved(club):
    elsewhere = club.sandbox.add_channel(club.guild, "general")
    await club.table(**SLOW)
    club.sandbox.delete_channel(club.channel)
    await heard(club)

    await club.command(club.ann, "table", elsewhere)

    assert "".join(m.content for m in elsewhere.messages).count("goes on here") == 1
