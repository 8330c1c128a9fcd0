"""Live tables of all games, with Discord's limits enforced and 50 ms of latency on each call."""

import asyncio
import gc
from collections.abc import Iterable
from dataclasses import replace
from tempfile import TemporaryDirectory
from time import monotonic
from typing import NamedTuple

from benchmarks import audit, figures, lag
from benchmarks.crowd import Crowd
from benchmarks.usage import cpu_seconds, rss_mb
from bot.store import members
from bot.store.opening import open_database
from bot.values.member import Person
from sandbox import Member, Sandbox
from tests.host.process import BotProcess

LATENCY = 0.05


class Size(NamedTuple):
    """`thinking` bounds the seconds, evenly spread, between a member's prompt and their click."""

    tables: int
    thinking: tuple[float, float]
    seconds_apart: float
    warming_up: float
    measuring: float


FULL = Size(80, (0.5, 1.5), 0.3, 15, 120)
QUICK = Size(32, (0.15, 0.5), 0.2, 6, 12)


async def measure(size: Size) -> dict[str, object]:
    # This process is Discord and the stopwatch, so its own pauses would be charged to the bot.
    gc.disable()
    with TemporaryDirectory() as folder:
        url = f"sqlite:///{folder}/load.db"
        async with Sandbox(latency=LATENCY, keep_journal=False) as sandbox:
            crowd = Crowd(sandbox, lambda rng: rng.uniform(*size.thinking))
            crowd.gather(size.tables)
            await _make_regulars(url, crowd.members)
            onlooker = lag.Onlooker(sandbox)
            async with BotProcess(sandbox, url, pauses=True) as bot:
                await crowd.sit_down(seconds_apart=size.seconds_apart)
                await asyncio.sleep(size.warming_up)
                start, before, cpu = monotonic(), replace(sandbox.counts), cpu_seconds(bot.pid)
                await asyncio.sleep(size.measuring)
                end, after = monotonic(), replace(sandbox.counts)
                cpu, memory = cpu_seconds(bot.pid) - cpu, rss_mb(bot.pid)
                await crowd.go_home()
        async with open_database(url) as database:
            played = [one for one in await audit.stored_tables(database) if one.histories]

    clicks = [click for click in crowd.clicks if start <= click.sent_at < end]
    moves = sum(click.is_confirmed for click in clicks)
    clicked_at = {click.question: click.sent_at for click in reversed(crowd.clicks)}

    def measured(lags: Iterable[tuple[float, float]]) -> list[float]:
        # What never came counts as having taken until now.
        return [
            min(seconds, monotonic() - since) for since, seconds in lags if start <= since < end
        ]

    answers = [click.answered_at - click.sent_at for click in clicks if click.answered_at]
    prompts = measured(
        x for one in played for x in lag.prompt_lags(one, clicked_at, crowd.asked_at)
    )
    panels = measured(
        x
        for one in played
        for x in lag.panel_lags(one, clicked_at, onlooker.sightings(one.table, played))
    )
    tricks_lost, tricks_doubled = audit.trick_faults(sandbox, played)
    return {
        "tables": size.tables,
        "seconds": end - start,
        "moves": moves,
        "moves_per_s": moves / (end - start),
        "clicks_unanswered": len(clicks) - len(answers),
        "answer_p50_ms": 1000 * figures.percentile(answers, 0.5),
        "answer_p99_ms": 1000 * figures.percentile(answers, 0.99),
        "next_prompt_p50_ms": 1000 * figures.percentile(prompts, 0.5),
        "next_prompt_p99_ms": 1000 * figures.percentile(prompts, 0.99),
        "tricks_missing": tricks_lost,
        "tricks_doubled": tricks_doubled,
        "panel_lag_max_s": max(panels),
        "global_429s": sandbox.counts.global_429s,
        "other_429s": sandbox.counts.other_429s,
        "counted_calls_per_move": (after.counted_calls - before.counted_calls) / moves,
        "token_calls_per_move": (after.token_calls - before.token_calls) / moves,
        "cpu_ms_per_move": 1000 * cpu / moves,
        "bot_cores": cpu / (end - start),
        "rss_mb": memory,
    }


async def _make_regulars(url: str, people: Iterable[Member]) -> None:
    """Let the bot know everybody's DM channel, as it does after their first game."""
    async with open_database(url) as database, database.transaction() as tx:
        for member in people:
            await members.upsert(tx, Person(member.id, member.name))
            members.save_dm_channel(tx, member.id, member.dm.id)


if __name__ == "__main__":
    figures.report(asyncio.run(measure(QUICK if figures.is_quick(__doc__) else FULL)))
