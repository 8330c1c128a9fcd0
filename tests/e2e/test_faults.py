"""Discord fails in each of its ways: a move stands once, and the channel ends up true."""

import asyncio
import re
from dataclasses import replace
from math import inf

import pytest
from discord.backoff import ExponentialBackoff

from bot.app import Bot
from bot.cogs import flood_guard
from bot.demo.script import prompt_of
from bot.values.clock import HOUR, MINUTE, NO_PAUSES
from sandbox import ApiError, NoAnswer
from tests.e2e.truth import assert_true, moves_made, tricks_posted

SEND = "POST /channels/{channel_id}/messages"
EDIT = "PATCH /channels/{channel_id}/messages/{message_id}"
DELETE = "DELETE /channels/{channel_id}/messages/{message_id}"
THREAD = "POST /channels/{channel_id}/messages/{message_id}/threads"
ANSWER = "POST /interactions/{interaction_id}/{interaction_token}/callback"
TOKEN_EDIT = "PATCH /webhooks/{webhook_id}/{webhook_token}/messages/@original"
COUNTED = (SEND, EDIT, DELETE)


@pytest.fixture(autouse=True)
def _reconnect_at_once(monkeypatch):
    async def at_once(*args, **kwargs):
        pass

    monkeypatch.setattr(ExponentialBackoff, "delay", lambda self: 0.01)
    monkeypatch.setattr(Bot, "before_identify_hook", at_once)


def counted(request):
    return request.route in COUNTED


async def first_button(table):
    """Return who is awaited, their hand as it is now, and the id of a plain move on it."""
    (member,) = await table.awaited()
    prompt = prompt_of(table.hand(member))
    ids = (button.custom_id for button in prompt.buttons.values())
    return member, prompt.message, next(id for id in ids if ":move:" in id)


async def reconnected(club):
    await club.sandbox.until(lambda: club.sandbox.gateway.online, within=20)
    await club.command(club.ann, "help")


@pytest.mark.parametrize("scope", ["user", "global", "shared"])
async def test_a_429_of_any_scope_only_delays(club, scope):
    table = await club.table(target=1)
    club.sandbox.throttle(counted, scope, times=4)
    await table.move_until("**Trick 1**")
    assert club.sandbox.counts.global_429s + club.sandbox.counts.other_429s == 4
    await assert_true(table)


@pytest.mark.parametrize("route", [SEND, EDIT, TOKEN_EDIT])
@pytest.mark.parametrize("is_carried_out", [False, True])
async def test_a_lost_request_or_answer_neither_loses_nor_doubles_a_post(
    club, route, is_carried_out
):
    table = await club.table(target=1)
    await table.move_until("**Trick 1**")
    cuts = 0
    for _ in range(4):
        cut = club.sandbox.cut(route, after=is_carried_out)
        await table.move()
        cut.times, cuts = 0, cuts + cut.count
        await club.skip(2)
        await assert_true(table)
    assert cuts


async def test_tricks_stay_in_order_when_the_answer_to_a_panel_is_lost(club):
    table = await club.table(target=1)
    await table.move_until("**Trick 1**")
    lost = club.sandbox.cut(SEND, after=True, times=inf)
    for _ in range(8):
        await table.move()
    lost.times = 0
    await table.move_until("**Trick 4**")
    assert re.findall(r"\*\*Trick (\d)\*\*", table.text)[:4] == ["1", "2", "3", "4"]
    await assert_true(table)


async def test_news_that_grew_while_its_answer_was_lost_is_posted_whole_and_once(club):
    table = await club.table(target=1)
    await table.move_until("**Trick 1**")
    club.sandbox.delete_message(table.panel)
    lost = club.sandbox.cut(
        lambda request: request.route == SEND and "**Trick" in request.body["content"],
        after=True,
        times=inf,
    )
    for _ in range(8):
        await table.move()
    lost.times = 0
    await club.skip(MINUTE / 3)
    await assert_true(table)


async def test_play_goes_on_through_5xx_and_the_channel_catches_up(club):
    table = await club.table(target=1)
    await table.move_until("**Trick 1**")
    broken = club.sandbox.fail(counted, status=503, times=inf)
    for _ in range(8):
        await table.move()
    assert tricks_posted(table) == 1
    broken.times = 0
    await club.command(club.ann, "table", table.room)
    await assert_true(table)
    assert tricks_posted(table) == 3


async def test_a_failing_call_is_tried_ever_less_often(club):
    table = await club.table(pace="daily", format="classic")
    broken = club.sandbox.fail(
        lambda request: counted(request) and request.id("channel") == table.room.id,
        status=503,
        times=inf,
    )
    await table.move()
    for _ in range(120):
        await club.skip(1)
    assert 5 <= broken.count <= 8


@pytest.mark.parametrize("is_carried_out", [False, True])
async def test_a_thread_is_started_once_whatever_becomes_of_the_request(club, is_carried_out):
    club.sandbox.cut(THREAD, after=is_carried_out)
    table = await club.table()
    await club.skip(2)
    assert club.channel.threads == [table.room]
    await assert_true(table)


async def test_a_move_whose_answer_never_arrives_stands_and_is_shown(club):
    table = await club.table()
    member, hand, button = await first_button(table)
    club.sandbox.answer_timeout = 0.2
    club.sandbox.fail(ANSWER, 10062, times=2)
    with pytest.raises(NoAnswer):
        await member.click(hand, button)
    club.sandbox.answer_timeout = 20
    club.sandbox.journal.unanswered.clear()
    await club.click(member, hand, button)
    assert await moves_made(table) == 1
    await assert_true(table)


async def test_a_slow_edit_cannot_overwrite_the_answer_to_a_later_click(club):
    table = await club.table()
    first = await table.move("pass")
    for _ in range(2):
        await table.move("pass")
    slow = club.sandbox.hold(
        lambda request: request.route == TOKEN_EDIT and "Your turn" in request.body["content"]
    )
    dealer, hand, _ = await first_button(table)
    await dealer.click(hand, "Pass")
    await slow.reached()
    table_id, prompt = table.id, (await table.state()).match.live[1].prompt
    seat = (await table.state()).table.player(first.id).seat
    stale = table.hand(first).snapshot()
    stale.rows = ({"type": 1, "components": [_button(f"1:move:{table_id}:1:{prompt(seat)}:pass")]},)
    await first.click(stale, "Pass")
    slow.release()
    await club.settle()
    assert "Your turn" not in table.hand(first).content
    await assert_true(table)


def _button(custom_id):
    return {"type": 2, "style": 1, "label": "Pass", "custom_id": custom_id}


async def test_one_table_that_hangs_holds_up_no_other(club):
    stuck, other = await club.table(), await club.table(people=club.members[3:])
    hang = club.sandbox.hold(lambda request: request.params.get("channel_id") == str(stuck.room.id))
    for table in (stuck, other):
        member, hand, _ = await first_button(table)
        await member.click(hand, "Pass")
    await hang.reached()
    await club.sandbox.until(lambda: "Passed: " in other.panel.content)
    hang.release(ApiError(status=503))
    await club.skip(0)
    await club.skip(2)
    await assert_true(stuck)


async def test_an_event_that_comes_twice_is_acted_on_once(club):
    club.sandbox.gateway.repeat(2)
    table = await club.lobby(people=[club.ann])
    await club.click(club.ann, table.lobby, "Add computer")
    assert club.channel.messages == [table.lobby]
    assert len((await table.state()).table.computers) == 1
    assert club.sandbox.journal.errors == []


@pytest.mark.parametrize("resume", [True, False])
async def test_play_goes_on_after_the_gateway_drops(club, resume):
    table = await club.table()
    await table.move()
    await club.sandbox.gateway.drop(resume=resume)
    await reconnected(club)
    await table.move()
    assert (club.sandbox.gateway.resumes, await moves_made(table)) == (int(resume), 2)
    await assert_true(table)


async def test_minutes_of_outage_cost_nobody_a_move(club, caplog):
    table = await club.table()
    (member,) = await table.awaited()
    disconnected = asyncio.ensure_future(club.bot.wait_for("disconnect"))
    await asyncio.sleep(0)
    await club.sandbox.begin_outage()
    await disconnected
    for _ in range(10):
        await club.skip(MINUTE)
    club.sandbox.end_outage()
    await reconnected(club)
    caplog.clear()  # discord.py logs each failed reconnection as an error.
    await club.skip(30)
    assert await table.awaited() == [member]
    assert "ran out of time" not in table.text
    await club.skip(2 * MINUTE)
    assert f"{member.name} ran out of time" in table.text


async def test_closed_dms_are_tried_once_for_all_tables(club):
    club.bob.dms_open = False
    for _ in range(2):
        table = await club.table()
        await club.skip(MINUTE)
    assert [request.code for request in club.sandbox.journal.errors] == [50007]
    assert table.hands(club.bob) == []


async def test_a_lost_permission_is_not_run_into_at_every_move(club):
    table = await club.table()
    club.sandbox.fail(
        lambda request: (
            request.params.get("channel_id") in (str(table.room.id), str(club.channel.id))
        ),
        50001,
        times=inf,
    )
    await table.move()
    refused = len(club.sandbox.journal.errors)
    for _ in range(8):
        await table.move()
    await club.skip(HOUR / 2)
    assert len(club.sandbox.journal.errors) == refused <= 4


async def test_a_flood_by_one_member_is_refused_and_others_play_on(club):
    await club.restart(tempo=replace(NO_PAUSES, rate_window=HOUR))
    answers = [await (await club.gus.command(club.channel, "help")).finished() for _ in range(16)]
    assert ["too much at once" in answer.content for answer in answers] == [False] * 15 + [True]
    assert "too much" not in (await club.ann.command(club.channel, "help")).content


async def test_a_flood_by_one_server_leaves_other_servers_alone(club, monkeypatch):
    monkeypatch.setattr(flood_guard, "MOST_BY_A_SERVER", 10)
    await club.restart(tempo=replace(NO_PAUSES, rate_window=HOUR))
    answers = [await member.command(club.channel, "help") for member in club.four]
    assert ["too much at once" in answer.content for answer in answers] == [False] * 3 + [True]
    elsewhere = club.sandbox.add_guild("Elsewhere")
    club.sandbox.join(elsewhere, club.dan)
    channel = club.sandbox.add_channel(elsewhere, "cards")
    assert "too much" not in (await club.dan.command(channel, "help")).content


async def test_clocks_stand_still_while_no_call_gets_through(club):
    table = await club.table()
    broken = club.sandbox.fail(counted, status=503, times=inf)
    await table.move()
    awaited = await table.awaited()
    for _ in range(6):
        await club.skip(MINUTE)
    broken.times = 0
    await club.command(club.ann, "table", table.room)
    assert await table.awaited() == awaited
    assert "ran out of time" not in table.text


async def test_a_thread_that_cannot_be_reopened_gives_way_to_its_channel(club):
    table = await club.table(pace="daily", format="classic")
    club.sandbox.archive(table.room)
    club.sandbox.thread_cap = 0
    await table.move()
    assert "goes on here" in "".join(message.content for message in club.channel.messages)


async def test_a_slow_player_whose_answer_is_lost_still_gets_their_next_prompt(club):
    table = await club.table(pace="daily", format="classic")
    for _ in range(3):
        await table.move("pass")
    dealer, hand, _ = await first_button(table)
    await club.skip(2 * HOUR)
    club.sandbox.answer_timeout = 0.2
    club.sandbox.fail(ANSWER, 10062, times=2)
    with pytest.raises(NoAnswer):
        await dealer.click(hand, prompt_of(hand).buttons["order"].custom_id)
    club.sandbox.journal.unanswered.clear()
    await club.settle()
    assert await table.awaited() == [dealer]
    await assert_true(table)


async def test_no_command_can_be_installed_for_a_user_and_so_used_in_other_peoples_dms(club):
    (sync,) = (r for r in club.sandbox.journal.requests if r.route.startswith("PUT /applications"))
    assert {tuple(command["integration_types"]) for command in sync.body} == {(0,)}
