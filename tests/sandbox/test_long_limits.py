"""The limits that other bots have met, as an unchanged discord.py meets them."""

import aiohttp
import discord
import pytest

from tests.sandbox.toy import Clock, Toy, open_club, running


async def test_the_thread_window_shuts_a_client_that_will_not_wait_for_long():
    async with (
        open_club(Clock(), rate_window_scale=1) as club,
        running(club.sandbox, Toy(max_ratelimit_timeout=30)) as impatient,
    ):
        room = impatient.get_partial_messageable(club.channel.id)
        first, second = await room.send("One"), await room.send("Two")
        await impatient.http.start_thread_with_message(
            room.id, first.id, name="One", auto_archive_duration=60
        )
        with pytest.raises(discord.RateLimited) as refusal:
            await impatient.http.start_thread_with_message(
                room.id, second.id, name="Two", auto_archive_duration=60
            )
        assert 250 < refusal.value.retry_after <= 300


async def test_a_guilds_follow_ups_share_one_limit():
    async with open_club(Clock(), rate_window_scale=1) as club, aiohttp.ClientSession() as session:
        scopes = []
        for _ in range(31):
            token = (await club.ann.command(club.channel, "counter")).token
            url = f"{club.sandbox.url}/api/v10/webhooks/{club.sandbox.bot.id}/{token}"
            async with session.post(url, json={"content": "And"}) as answer:
                scopes.append(answer.headers.get("X-RateLimit-Scope"))
        assert scopes == [None] * 30 + ["shared"]


async def test_dozens_of_dms_at_once_are_too_fast():
    async with open_club(Clock(), rate_window_scale=100) as club:
        club.sandbox.rate_limits.set("POST /users/@me/channels", 100, 1)
        for _ in range(36):
            await club.bot.http.start_private_message(club.ann.id)
        with pytest.raises(discord.Forbidden, match="40003"):
            await club.bot.http.start_private_message(club.bob.id)
