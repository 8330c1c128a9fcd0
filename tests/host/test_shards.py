"""Two real bot processes on one PostgreSQL. The server is on shard 1, and DMs come to shard 0."""

import asyncio
import time
from random import Random

import pytest

from bot.demo.autoplay import play_until
from bot.demo.script import Scripted
from bot.features.hooks import HOOKS
from bot.store import metrics
from bot.tables import plans
from bot.tables.lobby import join
from bot.tables.service import Tables
from bot.values.clock import NO_PAUSES, Clock
from bot.values.member import Person
from bot.values.server import Server, ServerSettings
from engine.games import GAMES
from sandbox import ApiError, Sandbox
from tests.host.process import BotProcess

QUICK_PULSE = {"bot.work.heartbeat.BEAT_SECONDS": 0.2, "bot.work.heartbeat.LEASE_SECONDS": 2.5}


@pytest.fixture
def database_kind():
    return "postgres"


async def test_a_game_goes_on_while_either_process_is_killed(sandbox, process, database):
    guild = sandbox.add_guild("Card club", id=1 << 22)
    channel = sandbox.add_channel(guild, "cards")
    ann, *others = four = [sandbox.add_member(n, guild) for n in ("Ann", "Bob", "Cat", "Dan")]
    zero, one = (process(shard_id=n, shard_count=2, constants=QUICK_PULSE) for n in range(2))
    await asyncio.gather(zero.start(), one.start())
    lobby = (await ann.command(channel, "play euchre", length=4)).message
    for member in others:
        await member.click(lobby, "Join")

    # With shard 0 gone, it is surely shard 1 that dies in the middle of sending a hand.
    assert await zero.terminate() == 0
    hold = sandbox.hold(lambda request: str(request.params.get("channel_id")) == str(ann.dm.id))
    await ann.click(lobby, "Start")
    await hold.reached()
    await one.kill()
    hold.release(ApiError(status=503))
    await zero.start()
    await sandbox.until(lambda: ann.dms and lobby.thread, within=20)

    def room():
        return "\n".join(message.content for message in lobby.thread.messages)

    players = [Scripted(member) for member in four]
    await play_until(sandbox, players, lambda: "Trick 3" in room())
    await one.start()
    await play_until(
        sandbox,
        players,
        lambda: any(b.label == "Rematch" for m in lobby.thread.messages for b in m.buttons),
    )

    assert "Ann" in (await (await ann.command(channel, "leaderboard")).finished()).all_text
    assert await database.value("SELECT COUNT(*) FROM results") == 1
    assert sandbox.journal.unanswered == []
    assert "ERROR" not in zero.log + one.log


async def test_the_processes_share_the_global_limit(database, database_url):
    async with Sandbox() as sandbox:
        guild = sandbox.add_guild("Card club", id=1 << 22)
        channels = [sandbox.add_channel(guild, f"cards-{n}") for n in range(100)]
        settings = {"shard_count": 2, "pauses": True, "art": False, "constants": QUICK_PULSE}
        async with (
            BotProcess(sandbox, database_url, shard_id=0, **settings),
            BotProcess(sandbox, database_url, shard_id=1, **settings),
        ):
            # Shard 0 hears of the other at its next beat.
            both_are_up = time.time()
            while await metrics.seen_at(database, 0) < both_are_up:
                pass
            tables = Tables(database, Clock(), NO_PAUSES, Random(1), "nobody", HOOKS)
            plan = plans.plan_for(GAMES["euchre"], ServerSettings())
            async with database.transaction() as tx:
                for channel in channels:
                    async with tables.create(tx, Server(guild.id), channel.id, plan, 1) as change:
                        await join(change, Person(channel.id, "Ann"))
            await sandbox.until(lambda: all(c.messages for c in channels), within=30)
        assert sandbox.counts.global_429s == 0
        assert {len(channel.messages) for channel in channels} == {1}
