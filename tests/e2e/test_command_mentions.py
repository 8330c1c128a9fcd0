"""The commands that a message names can be tapped."""

import asyncio
import math

import pytest

from bot.app import Bot
from bot.delivery import sync
from bot.present.post import MOST_CHARACTERS, Post
from bot.present.unmarked import unmarked
from bot.store import notes


def mention(club, name):
    return f"</{name}:{club.sandbox.commands[name].root['id']}>"


async def sent(club, text, bot=None):
    nonce = str(len(club.channel.messages))
    await (bot or club.bot).services.sender.send(club.channel.id, Post(text), nonce)
    return club.channel.messages[-1].content


async def test_an_answer_and_its_edits_mention_commands(club):
    assert mention(club, "hand") in (await club.command(club.ann, "rules")).content
    table = await club.lobby(people=[club.ann, club.bob])
    assert mention(club, "settings") in table.lobby.content


@pytest.mark.parametrize(
    ("text", "name", "rest"),
    [
        ("`/daily-setup`", "daily-setup", ""),
        ("`/setup show`", "setup show", ""),
        ("`/settings zone:`", "settings", " `zone:`"),
        ("`/play euchre pace:daily length:4`", "play euchre", " `pace:daily length:4`"),
    ],
)
async def test_a_command_is_mentioned_in_one_request_and_its_options_follow(club, text, name, rest):
    before = len(club.sandbox.journal.requests)

    content = await sent(club, text)

    assert content == mention(club, name) + rest
    assert len(club.sandbox.journal.requests) == before + 1
    assert unmarked(content) == unmarked(text)


async def test_groups_and_unknown_commands_stay_plain(club):
    text = "`/play`, `/setup`, `/setup nothing`, `/nothing`, /hand and `pace:daily`"
    assert await sent(club, text) == text


async def test_mentions_never_make_a_message_too_long(club):
    room = MOST_CHARACTERS - len(mention(club, "hand"))
    assert await sent(club, "x" * room + "`/hand`") == "x" * room + mention(club, "hand")
    assert await sent(club, "x" * room + " `/hand`") == "x" * room + " `/hand`"


async def test_a_name_that_looks_like_a_command_stays_text(club):
    people = [club.sandbox.add_member(name, club.guild) for name in ("`/hand`", "</hand:1>")]
    table = await club.lobby(people=people)

    assert "</hand:" not in table.lobby.content
    assert all(member.name in unmarked(table.lobby.content) for member in people)


async def test_the_ids_outlast_a_restart_even_if_discord_will_not_list_them(club, caplog):
    await club.restart()
    assert await sent(club, "`/hand`") == mention(club, "hand")

    club.sandbox.fail("GET /applications/{application_id}/commands", 50001, times=math.inf)
    await club.restart()
    caplog.clear()

    assert await sent(club, "`/games`") == mention(club, "games")
    assert club.sandbox.command_syncs == 1


async def test_a_shard_that_starts_before_the_first_learns_the_ids_later(club, monkeypatch):
    async with club.database.transaction() as tx:
        await notes.remove(tx, f"command ids of {club.sandbox.bot.id}")
    may_load, has_loaded, load_ids = asyncio.Event(), asyncio.Event(), sync.load_ids

    async def load_when_told(*args):
        await may_load.wait()
        may_load.clear()
        await load_ids(*args)
        has_loaded.set()

    monkeypatch.setattr(sync, "_RELOAD_SECONDS", 0)
    monkeypatch.setattr(sync, "load_ids", load_when_told)
    async with Bot(club.database, clock=club.clock, workers=0, shard_id=1, shard_count=2) as other:
        await other.login(club.sandbox.token)
        assert await sent(club, "`/hand`", other) == "`/hand`"

        await sync.sync_commands(club.bot.tree, club.database)
        may_load.set()
        await asyncio.wait_for(has_loaded.wait(), 20)

        assert await sent(club, "`/hand`", other) == mention(club, "hand")
