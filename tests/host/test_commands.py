"""What the bot asks of Discord when it starts."""

import math

import discord
import pytest
from discord.http import Route

from bot.store import notes
from sandbox import Refused
from tests.e2e.club import open_club

PUT = "PUT /applications/{application_id}/commands"


async def outdate_commands(club):
    async with club.database.transaction() as tx:
        notes.put(tx, f"commands of {club.sandbox.bot.id}", "those of an earlier release")


async def test_commands_are_synced_only_when_they_differ_and_no_intent_is_privileged(database_url):
    async with open_club(database_url) as club:
        assert club.bot.intents == discord.Intents(guilds=True)
        names = set(club.sandbox.commands)
        await club.restart()
        assert club.sandbox.command_syncs == 1

        await outdate_commands(club)
        await club.restart()
        assert club.sandbox.command_syncs == 2

        lose_them = Route("PUT", f"/applications/{club.sandbox.bot.id}/commands")
        await club.bot.http.request(lose_them, json=[])
        await club.restart()
        assert set(club.sandbox.commands) == names


async def test_an_entry_point_is_carried_over_and_is_no_reason_to_sync(database_url):
    async with open_club(database_url) as club:
        portal = club.sandbox.portal
        portal.enable_activities()
        portal.entry_point["name_localizations"] = {"de": "starten"}
        before = dict(portal.entry_point)
        with pytest.raises(discord.HTTPException, match="50240"):
            await club.bot.tree.sync()
        await club.restart()
        assert club.sandbox.command_syncs == 1

        await outdate_commands(club)
        await club.restart()
        assert (club.sandbox.command_syncs, portal.entry_point) == (2, before)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda sandbox: sandbox.fail(PUT, 30034, times=math.inf),
        lambda sandbox: sandbox.fail(PUT, status=503, times=math.inf),
        lambda sandbox: sandbox.throttle(PUT, "user", retry_after=80_000),
        lambda sandbox: sandbox.fail(PUT.replace("PUT", "GET"), 50001),
    ],
)
async def test_games_go_on_after_a_failed_sync_which_is_tried_once(database_url, spoil, caplog):
    async with open_club(database_url) as club:
        table = await club.table()
        await outdate_commands(club)
        hook = spoil(club.sandbox)
        await club.restart()
        await table.move()
        await club.skip(60)
        assert len([r for r in club.sandbox.journal.errors if "/commands" in r.route]) == 1
        assert caplog.text.count("could not be brought up to date") == 1

        hook.times = 0
        await club.restart()
        assert club.sandbox.command_syncs == 2


async def test_a_first_start_waits_until_discord_takes_the_commands(sandbox, process):
    sandbox.fail(PUT, status=503)
    await process(constants={"bot.terminal.run._FIRST_RETRY_SECONDS": 0}).start()
    assert "play euchre" in sandbox.commands


async def test_every_command_and_group_says_where_it_works(database_url):
    async with open_club(database_url) as club:
        contexts = {c.root["name"]: c.root["contexts"] for c in club.sandbox.commands.values()}
        assert all(allowed in ([0], [0, 1]) for allowed in contexts.values())
        assert (contexts["hand"], contexts["challenge"]) == ([0, 1], [0])
        for name in ("challenge", "setup show"):
            with pytest.raises(Refused):
                await club.ann.command(club.ann.dm, name)
