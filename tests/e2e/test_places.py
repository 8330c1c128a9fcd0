"""Where tables may be: servers without the bot, private threads, voice channels and forums."""

import pytest

from bot.values.clock import DAY, MINUTE
from bot.values.table import PauseCause, Status
from sandbox import Permission
from tests.e2e.club import Table
from tests.e2e.past import everything, next_door, played, run
from tests.features.daily.test_daily import (
    turn_on,
    workers,  # noqa: F401
)
from tests.features.leagues.test_leagues import UNHURRIED, call_time, create, manage, stored, tables

LINK = "https://discord.com/oauth2/authorize?client_id="
LET_IN = "Mention me in a message here"


@pytest.fixture
def without_bot(club):
    guild = club.sandbox.add_guild("Elsewhere", has_bot=False)
    channel = club.sandbox.add_channel(guild, "chat")
    return club.sandbox.add_member("Zoe", guild, moderator=True), channel


async def cut_off(club):
    """Return a game whose channel has been closed to the bot."""
    closed = club.sandbox.add_channel(club.guild, "closed")
    club.sandbox.revoke(closed, Permission.CREATE_PUBLIC_THREADS)
    table = Table(club, await club.command(club.ann, "play euchre", closed), club.four[:2])
    await club.click(club.bob, table.lobby, "Join")
    await club.click(club.ann, table.lobby, "Start with computers")
    club.sandbox.revoke(closed, Permission.VIEW_CHANNEL)
    await club.command(club.ann, "table", closed)
    await club.skip(6 * MINUTE)
    assert (await table.state()).table.is_paused_by(PauseCause.CUT_OFF)
    return table


async def keep_tables_to(club, channel):
    await run(club, club.ann, "setup channel", purpose="Tables", channel=channel)


async def test_without_the_bot_every_server_command_gets_the_invite_link(club, without_bot):
    zoe, channel = without_bot
    in_dms = {command.name for command in zoe.commands(zoe.dm)}
    samples = {3: "x", 4: 1, 6: zoe}
    before = await everything(club.database)

    for name, command in club.sandbox.commands.items():
        options = {
            o["name"]: o["choices"][0]["value"] if o.get("choices") else samples[o["type"]]
            for o in command.options
            if o.get("required")
        }
        for option in command.options:
            if option.get("autocomplete"):
                await zoe.autocomplete(channel, name, option["name"])
        if name not in in_dms:
            answer = await (await zoe.command(channel, name, **options)).finished()
            assert LINK in answer.content, name
            assert f"guild_id={channel.guild.id}" in answer.content

    assert await everything(club.database) == before


async def test_what_needs_no_server_works_without_the_bot(club, without_bot):
    zoe, channel = without_bot
    for name in ("help", "rules", "games", "settings", "hand"):
        assert LINK not in (await club.command(zoe, name, channel)).content

    privacy = await club.command(zoe, "privacy", channel)

    assert (await club.click(zoe, privacy, "Download my data")).attachments


async def test_after_a_kick_a_public_button_gets_the_invite_link(club):
    done = await played(club)
    club.sandbox.leave(club.guild, club.sandbox.bot)

    assert LINK in (await club.click(club.bob, done.result, "Rematch")).content

    club.sandbox.join(club.guild, club.sandbox.bot)
    assert "You have a seat" in (await club.click(club.bob, done.result, "Rematch")).content


async def test_a_table_stands_still_as_soon_as_the_bot_loses_connect(club):
    club.channel = club.sandbox.add_voice_channel(club.guild, "Lounge")
    table = await club.table()

    club.sandbox.revoke(club.channel, Permission.CONNECT)
    await club.bot.wait_for("guild_channel_update", timeout=5)
    await club.command(club.ann, "help")
    await club.skip(10)

    assert (await table.state()).table.is_paused_by(PauseCause.CUT_OFF)


@pytest.mark.usefixtures("workers")
async def test_nothing_comes_into_a_private_thread_until_the_bot_is_let_in(club):
    lost = await cut_off(club)
    await create(club, [])
    thread = club.ann.start_thread(club.channel, "Ours", private=True)

    async def attempts():
        controls = await club.command(club.ann, "league manage", thread)
        answers = [
            await club.click(club.ann, controls, "Move to this channel"),
            await club.command(club.ann, "table", thread),
            await club.command(club.ann, "play euchre", thread),
            await club.command(club.ann, "league create", thread, game="euchre"),
            await club.command(club.ann, "daily-setup", thread, on=True),
        ]
        return [LET_IN in answer.content for answer in answers]

    assert all(await attempts())
    assert thread.messages == []

    club.ann.say(thread, club.sandbox.bot.mention)

    assert not any(await attempts())
    assert (await lost.state()).table.room_id == thread.id
    assert any("Daily deal" in message.content for message in thread.messages)

    club.sandbox.remove_from_thread(thread, club.sandbox.bot)
    assert LET_IN in (await club.command(club.ann, "play euchre", thread)).content
    assert "mention me there" in (await club.command(club.ann, "daily-setup")).content


async def test_a_rematch_in_a_private_thread_needs_the_bot_in_it(club):
    club.channel = thread = club.ann.start_thread(club.channel, "Ours", private=True)
    club.ann.say(thread, " ".join(who.mention for who in (club.sandbox.bot, *club.four)))
    done = await played(club)
    club.sandbox.remove_from_thread(thread, club.sandbox.bot)

    assert LET_IN in (await club.click(club.ann, done.result, "Rematch")).content


@pytest.mark.parametrize("kind", ["voice", "forum"])
async def test_everything_works_in_a_voice_channel_and_in_a_forums_post(club, kind):
    text = club.channel
    if kind == "voice":
        club.channel = home = club.sandbox.add_voice_channel(club.guild, "Lounge")
    else:
        home = club.sandbox.add_forum(club.guild, "games")
        club.channel = club.ann.start_thread(home, "Friday")
        club.sandbox.revoke(home, Permission.SEND_MESSAGES)
    club.sandbox.revoke(home, Permission.CREATE_PUBLIC_THREADS)

    saved = await club.command(club.ann, "setup channel", purpose="Tables")
    assert f"Tables: <#{home.id}>" in saved.content
    assert "✅" in saved.content
    assert f"<#{home.id}>" in (await club.command(club.ann, "play euchre", text)).content
    done = await played(club)
    assert done.result.channel is club.channel
    assert "You have a seat" in (await club.click(club.ann, done.result, "Rematch")).content
    await create(club, club.four, **UNHURRIED)
    await manage(club, "Start now")
    assert [table.room_id for table in await tables(club)] == [club.channel.id]
    board = await run(club, club.ann, "setup channel", purpose="Pinned board", channel=home)
    assert "text channel" in board.content
    assert club.sandbox.journal.errors == []


async def test_what_a_voice_channel_or_a_forum_lacks_is_named(club):
    voice = club.sandbox.add_voice_channel(club.guild, "Lounge")
    forum = club.sandbox.add_forum(club.guild, "games")
    post = club.ann.start_thread(forum, "Friday")
    club.sandbox.revoke(voice, Permission.CONNECT)
    club.sandbox.revoke(forum, Permission.SEND_MESSAGES_IN_THREADS)

    for where, home, name in ((voice, voice, "Connect"), (post, forum, "Send Messages in Threads")):
        assert f"**{name}**" in (await club.command(club.ann, "play euchre", where)).content
        shown = await club.command(club.ann, "setup show", where)
        assert f"in <#{home.id}> I need **{name}**." in shown.content
        assert club.last_reply.followups == []


@pytest.mark.usefixtures("workers")
async def test_the_daily_deal_goes_to_a_voice_channel_or_an_archived_post(club):
    voice = club.sandbox.add_voice_channel(club.guild, "Lounge")
    post = club.ann.start_thread(club.sandbox.add_forum(club.guild, "games"), "Daily")
    club.sandbox.archive(post)

    for where in (post, voice):
        said = (await run(club, club.ann, "daily-setup", on=True, channel=where)).content
        assert f"<#{where.id}>" in said
        assert "⚠️" not in said
        await club.skip(2 * DAY)
        assert where.messages

    club.sandbox.revoke(voice, Permission.CONNECT)
    assert "**Connect**" in (await club.command(club.ann, "daily-setup")).content


async def test_a_game_in_a_voice_channel_is_hidden_from_who_may_not_connect(club):
    voice = club.sandbox.add_voice_channel(club.guild, "Lounge")
    await club.command(club.ann, "play euchre", voice)
    club.sandbox.revoke(voice, Permission.CONNECT, club.eve)

    assert (await club.command(club.bob, "games")).selects
    assert not (await club.command(club.eve, "games")).selects


async def test_a_rematch_is_refused_where_tables_are_no_longer_allowed(club):
    done, allowed = await played(club), club.sandbox.add_channel(club.guild, "allowed")
    await keep_tables_to(club, allowed)

    for message in (done.result, done.hand(club.ann)):
        assert f"<#{allowed.id}>" in (await club.click(club.ann, message, "Rematch")).content

    club.sandbox.delete_channel(allowed)
    assert "You have a seat" in (await club.click(club.ann, done.result, "Rematch")).content


async def test_a_table_is_brought_only_to_where_tables_are_allowed(club):
    lost, allowed = await cut_off(club), club.sandbox.add_channel(club.guild, "allowed")
    await keep_tables_to(club, allowed)

    assert f"<#{allowed.id}>" in (await club.command(club.ann, "table")).content
    assert (await lost.state()).table.is_paused_by(PauseCause.CUT_OFF)

    await club.command(club.ann, "table", allowed)
    assert (await lost.state()).table.room_id == allowed.id


async def test_a_lesson_may_be_anywhere(club):
    await keep_tables_to(club, club.sandbox.add_channel(club.guild, "allowed"))

    assert (await club.command(club.bob, "learn", game="euchre")).buttons


async def test_a_league_waits_until_it_is_where_tables_are_allowed(club):
    await create(club, club.four, **UNHURRIED)
    await manage(club, "Start now")
    allowed = club.sandbox.add_channel(club.guild, "allowed")
    await keep_tables_to(club, allowed)

    await call_time(club)
    for _ in range(3):
        await club.skip(10 * MINUTE)

    assert len((await stored(club)).rounds) == 1
    (told,) = [
        m for m in club.channel.messages if "**Move to this channel**" in m.content and m.notified
    ]
    assert told.notified == {club.bob}
    assert "**Move to this channel**" in (await club.command(club.cat, "league show")).content
    assert f"<#{allowed.id}>" in (await manage(club, "Move to this channel")).content

    await club.click(
        club.bob, await club.command(club.bob, "league manage", allowed), "Move to this channel"
    )

    assert [(t.channel_id, t.status) for t in await tables(club)] == [(allowed.id, Status.PLAYING)]


@pytest.mark.usefixtures("workers")
async def test_a_public_button_counts_only_for_its_own_server(club):
    lobby, sheet, day = (
        await club.lobby(people=[club.ann]),
        await create(club, []),
        await turn_on(club),
    )
    other = await next_door(club)
    club.sandbox.join(other.guild, club.bob)
    message = await other.command(other.ann, "play euchre")
    before = await everything(club.database)

    for id, said in {
        lobby.lobby.buttons[0].custom_id: "That table does not exist",
        f"1:rules:{lobby.id}": "That table does not exist",
        f"1:page:euchre:{lobby.id}:1": "That table does not exist",
        sheet.buttons[0].custom_id.replace("join", "leave"): "no such league",
        f"1:daily-share:{day.id}": "That day is not on record",
    }.items():
        message.rows = (
            {"type": 1, "components": [{"type": 2, "style": 1, "label": "Old", "custom_id": id}]},
        )
        assert said in (await club.click(club.bob, message, "Old")).content

    assert await everything(club.database) == before


async def test_a_private_hand_works_in_another_server(club):
    table, other = await club.table(), await next_door(club)
    (member,) = await table.awaited()
    club.sandbox.join(other.guild, member)

    await club.click(member, await other.command(member, "hand"), "Pass")

    assert await table.awaited() != [member]
