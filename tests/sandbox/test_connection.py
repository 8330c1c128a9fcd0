"""Logging in, reconnecting, rate limits, hooks, and who is let in at all."""

import asyncio
import sys
from pathlib import Path

import aiohttp
import discord
import pytest

from sandbox import NoAnswer, Sandbox, point_discord_py_at
from tests.sandbox.toy import Clock, Toy, open_club, running

SEND = "POST /channels/{channel_id}/messages"
IN_ANOTHER_PROCESS = """
import sys, sandbox
from tests.sandbox.toy import Toy
sandbox.point_discord_py_at(sys.argv[1])
Toy().run(sys.argv[2], log_handler=None)
"""


async def test_a_wrong_token_and_privileged_intents_are_refused():
    async with Sandbox() as sandbox:
        point_discord_py_at(sandbox.url)
        async with Toy() as bot:
            with pytest.raises(discord.LoginFailure):
                await bot.login("wrong")
        async with Toy() as bot:
            await bot.login(sandbox.token)
            bot.http.token = "wrong"
            with pytest.raises(discord.ConnectionClosed, match="4004"):
                await bot.connect()
        async with Toy(discord.Intents(guilds=True, members=True)) as bot:
            with pytest.raises(discord.PrivilegedIntentsRequired):
                await bot.start(sandbox.token)


async def test_a_resume_replays_what_was_missed(club):
    gateway = club.sandbox.gateway
    dropping = asyncio.create_task(gateway.drop())
    await club.sandbox.until(lambda: not gateway.online)
    reply = await club.ann.command(club.channel, "counter")
    await dropping
    assert (reply.content, gateway.identifies, gateway.resumes) == ("Count: 0", 1, 1)


async def test_a_killed_bot_can_log_in_again():
    async with Sandbox() as sandbox:
        guild = sandbox.add_guild("Club", id=100)
        channel, ann = sandbox.add_channel(guild, "market"), sandbox.add_member("Ann", guild)
        arguments = ("-c", IN_ANOTHER_PROCESS, sandbox.url, sandbox.token)
        root = Path(__file__).parents[2]
        process = await asyncio.create_subprocess_exec(sys.executable, *arguments, cwd=root)
        try:
            await sandbox.until(lambda: sandbox.gateway.online, within=30)
            await ann.command(channel, "counter")
        finally:
            process.kill()
            await process.wait()
        await sandbox.until(lambda: not sandbox.gateway.online)
        async with running(sandbox) as bot:
            await ann.command(channel, "counter")
            assert bot.get_guild(100).name == "Club"
        assert (len(channel.messages), sandbox.command_syncs) == (2, 2)
        with pytest.raises(NoAnswer, match="offline"):
            await ann.command(channel, "counter")


@pytest.mark.parametrize(
    "change",
    [
        {"name": "Upper"},
        {"description": "x" * 101},
        {"options": [{"type": 3, "name": f"o{n}", "description": "d"} for n in range(26)]},
        {"options": [{"type": 3, "name": "o", "description": "d"}] * 2},
        {"options": [{"type": t, "name": f"o{t}", "description": "d"} for t in (1, 3)]},
    ],
)
async def test_a_bad_command_is_not_registered(club, change):
    good = {"name": "good", "description": "Fine."}
    with pytest.raises(discord.HTTPException, match="50035"):
        await club.bot.http.bulk_upsert_global_commands(club.bot.application_id, [good | change])
    assert "shop" in [command.name for command in await club.bot.tree.fetch_commands()]


async def test_discord_py_paces_itself_by_the_headers():
    async with open_club(Clock(), rate_window_scale=0.02) as club:
        start = asyncio.get_running_loop().time()
        for number in range(6):
            await club.room.send(str(number))
        assert asyncio.get_running_loop().time() - start >= 0.1
        assert club.sandbox.journal.errors == []


async def test_a_client_that_ignores_the_headers_meets_both_limits():
    async with open_club(Clock(), rate_window_scale=100) as club:
        url = f"{club.sandbox.url}/api/v10/channels/{club.channel.id}/messages"
        headers = {"Authorization": f"Bot {club.sandbox.token}"}
        scopes = []
        async with aiohttp.ClientSession(headers=headers) as session:
            for _ in range(50 - len(club.sandbox.journal.requests) + 1):
                async with session.post(url, json={"content": "Hello"}) as response:
                    scopes.append(response.headers.get("X-RateLimit-Scope"))
        assert scopes == [None] * 5 + ["user"] * 42 + ["global"]
        assert (await club.ann.command(club.channel, "counter")).content == "Count: 0"


@pytest.mark.parametrize("after", [False, True])
async def test_a_request_can_be_held_or_failed_on_either_side_of_its_effect(club, after):
    hold = club.sandbox.hold(SEND, after=after)
    sending = asyncio.create_task(club.room.send("Held"))
    assert (await hold.reached()).body["content"] == "Held"
    assert (len(club.channel.messages), sending.done()) == (after, False)
    hold.release()
    await sending
    club.sandbox.fail(SEND, status=503, after=after)
    with pytest.raises(discord.DiscordServerError):
        await club.room.send("Failed")
    await club.room.send("Fine")
    assert len(club.channel.messages) == 2 + after


@pytest.mark.parametrize("header", [{"Host": "other.test"}, {"Origin": "http://other.test"}])
async def test_foreign_hosts_and_origins_are_refused(header):
    async with Sandbox() as sandbox, aiohttp.ClientSession(sandbox.url, headers=header) as session:
        for path in ("/", "/api/v10/users/@me"):
            async with session.get(path) as response:
                assert response.status == 403
        for path in ("/gateway", "/page/socket"):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await session.ws_connect(path)
