"""A table goes on when its messages, its thread or its channel are old, gone or closed to it."""

import math

import pytest

from bot.present.unmarked import unmarked
from bot.values.clock import DAY, HOUR
from sandbox import Permission
from tests.e2e.sights import from_eldest, moves_made, moves_on, pings, press

SLOW = {"pace": "daily", "format": "classic"}


def panels_in(channel):
    return [m for m in channel.messages if any(b.custom_id == "1:more:1" for b in m.buttons)]


async def test_a_deleted_panel_is_posted_again_with_the_next_move(club):
    table = await club.table()
    club.sandbox.delete_message(table.panel)

    await table.move("pass")

    (second,) = await table.awaited()
    assert f"▶ **{second.name}" in table.panel.content
    assert moves_on(await club.click(second, table.panel, "My hand"))


async def test_a_deleted_lobby_is_posted_again_when_somebody_joins(club):
    table = await club.lobby(people=[club.ann])
    club.sandbox.delete_message(table.lobby)

    await club.select(club.bob, await club.command(club.bob, "games"), "1")

    (table.lobby,) = club.channel.messages
    assert "**Bob**" in table.lobby.content
    await club.click(club.ann, table.lobby, "Start with computers")
    assert table.panel


async def test_slash_table_restores_a_deleted_message_at_once(club):
    table = await club.table()
    lobby = await club.lobby(people=[club.eve])
    club.sandbox.delete_message(table.panel)
    club.sandbox.delete_message(lobby.lobby)

    await club.command(club.ann, "table", table.room)
    await club.command(club.eve, "table")

    assert table.panel
    assert "**Eve**" in club.channel.messages[-1].content


async def test_a_deleted_hand_is_sent_again(club):
    table = await club.table()
    second = (await from_eldest(table))[1]
    club.sandbox.delete_message(table.hand(second))

    await table.move("pass")

    assert "pass" in moves_on(table.hand(second))


async def test_an_archived_thread_is_woken_and_keeps_one_panel(club):
    table = await club.table(defend_alone="never", **SLOW)
    for move in ("pass", "order", None, None):
        club.sandbox.archive(table.room)
        await club.skip(2 * HOUR)

        await table.move(move)

        assert not table.room.archived
        assert table.room.messages[-1] is table.panel


async def test_error_30046_costs_neither_the_move_nor_the_panel_nor_the_call(club):
    table = await club.table(**SLOW)
    second = (await from_eldest(table))[1]
    club.sandbox.fail("PATCH /channels/{channel_id}/messages/{message_id}", 30046, times=math.inf)
    old = table.panel

    await table.move("pass")

    assert table.panel is not old
    assert f"▶ **{second.name}" in table.panel.content
    assert len(pings(club, second)) == 1


async def test_a_table_that_rests_for_days_edits_no_old_message(club):
    club.sandbox.old_edit_cap = 0
    table = await club.table(pace="7 days", target=10)
    for _ in range(3):
        await club.skip(3 * DAY)
        await table.move("pass")

    assert club.sandbox.journal.errors == []
    assert table.room.messages[-1] is table.panel


@pytest.mark.parametrize("fate", ["deleted", "locked", "closed to the bot"])
async def test_a_table_whose_thread_is_lost_goes_on_in_the_channel(club, fate):
    table = await club.table()
    if fate == "deleted":
        club.sandbox.delete_channel(table.room)
    elif fate == "locked":
        club.sandbox.archive(table.room, locked=True)
    else:
        club.sandbox.revoke(club.channel, Permission.SEND_MESSAGES_IN_THREADS)

    await table.move("order")

    assert len(panels_in(club.channel)) == 1
    assert any("goes on here" in message.content for message in club.channel.messages)
    assert f"/{club.channel.id}>" in table.hand(club.ann).content


async def test_a_table_whose_channel_is_deleted_stops_its_clocks_until_it_is_moved(club):
    elsewhere = club.sandbox.add_channel(club.guild, "general")
    table = await club.table()
    club.sandbox.delete_channel(club.channel)

    await table.move("pass")
    await club.skip(3 * DAY)

    (second,) = await table.awaited()
    assert "Use /table in another channel" in unmarked(table.hand(second).content)
    assert await moves_made(table) == ["pass"]
    await club.command(second, "table", elsewhere)
    assert "⏳ <t:" in panels_in(elsewhere)[0].content
    await press(club, second, table.hand(second), "pass")
    assert await moves_made(table) == ["pass", "pass"]


async def test_a_table_resumes_by_itself_when_a_lost_permission_is_back(club):
    table = await club.table(**SLOW)
    club.sandbox.revoke(club.channel, Permission.VIEW_CHANNEL)
    await table.move("pass")
    await club.skip(2 * DAY)
    (second,) = await table.awaited()
    assert "closed to me" in table.hand(second).content
    assert "**View Channel**" in (await club.command(second, "table")).content

    club.sandbox.grant(club.channel, Permission.VIEW_CHANNEL)
    await club.skip(HOUR)

    assert "⏳ <t:" in table.panel.content
    assert not any(player.timeouts for player in (await table.state()).table.players)


async def test_a_game_can_be_finished_by_dm_without_any_channel(club):
    table = await club.table(target=1)
    club.sandbox.delete_channel(club.channel)

    while await table.awaited():
        await table.move()

    assert "win!" in table.hand(club.ann).content
