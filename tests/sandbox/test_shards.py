"""Several gateway connections at once, and the limits on logging in."""

import asyncio
import sys
import time

import aiohttp
import discord
import pytest

from sandbox import Sandbox, point_discord_py_at
from tests.sandbox.toy import Clock, ShardedToy, Toy, running


async def test_each_shard_gets_its_guilds_and_the_first_gets_the_dms():
    async with Sandbox(shard_count=2) as sandbox:
        even, odd = (sandbox.add_guild(f"Club {n}", id=n << 22) for n in (2, 3))
        ann = sandbox.add_member("Ann", even, odd)
        places = [sandbox.add_channel(even, "a"), sandbox.add_channel(odd, "b"), ann.dm]
        first, second = (Toy(shard_id=number, shard_count=2) for number in (0, 1))
        async with running(sandbox, first), running(sandbox, second):
            for place in places:
                await ann.command(place, "counter")
            assert (first.heard_in, second.heard_in) == ([even.id, None], [odd.id])
            assert [guild.id for guild in second.guilds] == [odd.id]
        async with running(sandbox, ShardedToy()) as bot:
            assert sandbox.gateway.shards == [(0, 2), (1, 2)]
            await sandbox.gateway.drop(shard=1)
            for place in places:
                await ann.command(place, "counter")
            assert (bot.heard_in, sandbox.gateway.resumes) == ([even.id, odd.id, None], 1)


async def test_a_second_copy_on_the_same_shard_gets_the_events_too(club):
    async with running(club.sandbox) as copy:
        await club.ann.command(club.channel, "counter")
        await club.sandbox.until(lambda: club.sandbox.journal.errors)
        assert copy.heard_in == club.bot.heard_in == [club.guild.id]
    assert [request.code for request in club.sandbox.journal.errors] == [40060]
    assert len(club.channel.messages) == 1


@pytest.mark.parametrize(("shard", "guilds", "code"), [(1, 0, "4010"), (0, 2501, "4011")])
async def test_a_wrong_or_overfull_shard_is_closed(shard, guilds, code):
    async with Sandbox() as sandbox:
        for _ in range(guilds):
            sandbox.add_guild("Club")
        point_discord_py_at(sandbox.url)
        async with Toy(shard_id=shard, shard_count=1) as bot:
            await bot.login(sandbox.token)
            assert (await bot.http.get_bot_gateway())[0] == (2 if guilds else 1)
            with pytest.raises(discord.ConnectionClosed, match=code):
                await asyncio.wait_for(bot.connect(), 5)


async def test_a_thousand_logins_in_a_day_reset_the_token():
    async def identify():
        async with session.ws_connect(sandbox.gateway.url) as socket:
            await socket.receive()
            await socket.send_json({"op": 2, "d": {"token": "sandbox-token", "intents": 0}})
            return (await socket.receive()).data

    clock = Clock()
    async with Sandbox(now=clock.now) as sandbox, aiohttp.ClientSession() as session:
        await identify()
        clock.skip(24 * 3600 + 1)
        for _ in range(1000):
            assert "READY" in await identify()
        assert await identify() == 4004
        assert sandbox.token != "sandbox-token"


async def test_a_heartbeat_is_not_answered_before_discord_py_has_noted_its_time():
    async with Sandbox() as sandbox, aiohttp.ClientSession() as session:
        socket = await session.ws_connect(sandbox.gateway.url)
        await socket.receive_json()
        sent_at = time.monotonic()
        await socket.send_json({"op": 1, "d": None})
        assert (await socket.receive_json())["op"] == 11
        assert time.monotonic() - sent_at > 10 * sys.getswitchinterval()
