"""The ways in which Discord fails, as discord.py meets them, and the counts that are kept."""

import asyncio

import aiohttp
import discord
import pytest
from discord.backoff import ExponentialBackoff

from sandbox import NoAnswer
from tests.sandbox.toy import Clock, open_club

SEND = "POST /channels/{channel_id}/messages"


@pytest.fixture(autouse=True)
def _reconnect_at_once(monkeypatch):
    monkeypatch.setattr(ExponentialBackoff, "delay", lambda self: 0.01)


async def post(club):
    """Send a message without discord.py, which hides an answer's headers."""
    url = f"{club.sandbox.url}/api/v10/channels/{club.channel.id}/messages"
    async with aiohttp.ClientSession(headers={"Authorization": "Bot sandbox-token"}) as session:
        return await session.post(url, json={"content": "Hello"})


@pytest.mark.parametrize(
    ("scope", "counted"), [("user", (0, 3, 3)), ("global", (3, 0, 3)), ("shared", (0, 3, 0))]
)
async def test_a_429_of_each_scope_is_retried_and_counted(club, scope, counted):
    club.sandbox.throttle(SEND, scope, times=3)
    headers = (await post(club)).headers
    assert (headers["X-RateLimit-Scope"], headers["Retry-After"]) == (scope, "1")
    assert ("X-RateLimit-Global" in headers) == (scope == "global")
    await club.room.send("Through")
    assert [message.content for message in club.channel.messages] == ["Through"]
    counts = club.sandbox.counts
    assert (counts.global_429s, counts.other_429s, counts.invalid_requests) == counted


@pytest.mark.parametrize("after", [False, True])
async def test_a_cut_connection_loses_the_request_or_only_its_answer(club, after):
    club.sandbox.cut(SEND, after=after)
    with pytest.raises(aiohttp.ClientError):
        await club.room.send("Once", nonce="once")
    assert (len(club.channel.messages), club.sandbox.journal.requests[-1].status) == (after, None)
    await club.room.send("Once", nonce="once")
    assert len(club.channel.messages) == 1


async def test_latency_and_slow_answers_add_up(club):
    club.sandbox.latency = 0.04
    club.sandbox.slow(SEND, 0.06, after=True)
    start = asyncio.get_running_loop().time()
    await club.room.send("Slow")
    assert asyncio.get_running_loop().time() - start >= 0.099


@pytest.mark.parametrize("resume", [True, False])
async def test_an_outage_takes_both_sides_down_until_it_ends(club, resume):
    sandbox, gateway = club.sandbox, club.sandbox.gateway
    await sandbox.begin_outage(resume=resume)
    with pytest.raises(discord.DiscordServerError):
        await club.room.send("Lost")
    async with aiohttp.ClientSession() as session:
        with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
            await session.ws_connect(gateway.url)
    sandbox.answer_timeout = 0.01
    with pytest.raises(NoAnswer):
        await club.ann.command(club.channel, "manual")
    sandbox.answer_timeout = 3
    sandbox.end_outage()
    await sandbox.until(lambda: gateway.online)
    await club.ann.command(club.channel, "counter")
    assert (gateway.resumes, gateway.identifies) == ((1, 1) if resume else (0, 2))
    assert club.bot.handed_over.qsize() == resume


async def test_an_event_can_arrive_twice(club):
    club.sandbox.gateway.repeat()
    await club.ann.command(club.channel, "shop order", fruit="fig")
    await club.sandbox.until(lambda: club.sandbox.journal.errors)
    await club.ann.command(club.channel, "shop order", fruit="plum")
    await club.room.send("Done")
    assert [request.code for request in club.sandbox.journal.errors] == [40060]


async def test_too_many_invalid_requests_bring_a_ban(club):
    club.sandbox.invalid_request_cap = 2
    club.sandbox.fail(SEND, 50013, times=3)
    for pause in (601, 0, 0):
        with pytest.raises(discord.Forbidden):
            await club.room.send("Refused")
        club.clock.skip(pause)
    with pytest.raises(discord.HTTPException, match=r"429.*Banned"):
        await club.room.send("Banned")
    club.clock.skip(3600)
    await club.room.send("Back")


async def test_counts_and_observers_need_no_journal():
    async with open_club(Clock(), keep_journal=False) as club:
        counts, seen = club.sandbox.counts, []
        club.sandbox.on_message.append(lambda m: seen.append((m.content, m.edits, m.deleted)))
        before = counts.counted_calls
        await club.ann.click((await club.ann.command(club.channel, "counter")).message, "Add")
        await (await club.room.send("Gone")).delete()
        assert (counts.counted_calls - before, counts.token_calls) == (2, 2)
        assert (counts.by_route[SEND], club.sandbox.journal.requests) == (1, [])
        assert seen == [("Count: 0", 0, 0), ("Count: 1", 1, 0), ("Gone", 0, 0), ("Gone", 0, 1)]
