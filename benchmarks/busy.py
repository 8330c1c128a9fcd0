"""A league, a crowded channel and the daily deal in one server, and a bystander in another."""

import asyncio
import gc
from collections.abc import Iterable, Mapping
from dataclasses import replace
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import NamedTuple

from benchmarks import audit, club, figures, lag
from benchmarks.crowd import Crowd
from benchmarks.load import LATENCY
from benchmarks.usage import cpu_seconds
from bot.store.addresses import address_of
from bot.store.backups import back_up
from bot.store.opening import open_database
from bot.values.table import LIVE
from sandbox import Member, Message, Permission, Sandbox, TextChannel
from tests.host.process import BotProcess

_CLOSED_DMS_ONE_IN = 10
_WITH_COMPUTERS_ONE_IN = 3
_SIGN_UPS_A_SECOND = 40
"""The bot takes 60 from one server, and the tables that are opening need some of those."""
_GLOBAL_LIMIT = 50
_WAITS_IF_DEFERRED = 15


class Size(NamedTuple):
    """Times are seconds. `thinking` bounds those between a member's prompt and their click."""

    entrants: int
    sharing: int
    daily: int
    thinking: tuple[float, float]
    arriving: float
    playing: float
    catching_up: float


FULL = Size(400, 24, 100, (2, 6), 10, 150, 120)
QUICK = Size(40, 6, 10, (0.5, 1.5), 2, 18, 15)


async def measure(size: Size) -> dict[str, object]:
    # This process is Discord and the stopwatch, so its own pauses would be charged to the bot.
    gc.disable()
    with TemporaryDirectory() as folder:
        url, copy = f"sqlite:///{folder}/busy.db", Path(folder, "when-all-stopped.db")
        async with Sandbox(latency=LATENCY, keep_journal=False) as sandbox:
            crowd = Crowd(sandbox, lambda rng: rng.uniform(*size.thinking))
            crowd.waits_if_deferred = _WAITS_IF_DEFERRED
            guild = sandbox.add_guild("Busy club")
            hall, shared, corner = (
                sandbox.add_channel(guild, name) for name in ("league", "shared", "daily")
            )
            sandbox.revoke(shared, Permission.CREATE_PUBLIC_THREADS)
            organiser = sandbox.add_member("Organiser", guild)
            entrants = [crowd.enlist(f"Entrant {n}", guild) for n in range(size.entrants)]
            _close_some_dms(entrants)
            bystanders = crowd.gather(1)
            daily = club.DailyPlayers(crowd, corner)
            onlooker, first = lag.Onlooker(sandbox), lag.FirstHands(sandbox, entrants)
            async with BotProcess(sandbox, url, pauses=True, workers=1) as bot:
                await crowd.sit_down()
                await daily.turn_on()
                sheet = await _open_league(organiser, hall)
                await asyncio.gather(
                    club.sign_up(crowd, sheet, entrants, 1 / _SIGN_UPS_A_SECOND),
                    _share_a_channel(crowd, shared, size),
                )
                start = first.since = await club.start_league(crowd, sheet, organiser)
                before, cpu = replace(sandbox.counts), cpu_seconds(bot.pid)
                for number in range(size.daily):
                    crowd.start(daily.play(f"Solver {number}", seed=number))
                    await asyncio.sleep(size.arriving / size.daily)
                await asyncio.sleep(start + size.playing - monotonic())
                stop, after, cpu = monotonic(), replace(sandbox.counts), cpu_seconds(bot.pid) - cpu
                await crowd.stop()
                # Clocks run on and computers move, so what is due is fixed here.
                await back_up(address_of(url), copy)
                stopped, played = monotonic(), await _played(f"sqlite:///{copy}")
                tricks_lost = await audit.catch_up(
                    sandbox, played, stopped + size.catching_up - monotonic()
                )
                end = monotonic()
        in_the_end = await _played(url)

    clicked_at = {click.question: click.sent_at for click in reversed(crowd.clicks)}

    def longest(lags: Iterable[tuple[float, float]]) -> float:
        # What never came counts as having taken until the end.
        return max(min(seconds, end - since) for since, seconds in lags if since)

    def until_the_last(times: Mapping[int, float], members: Iterable[Member]) -> float:
        return longest((start, times.get(member.id, inf) - start) for member in members)

    aside = [one for one in played if one.table.player(bystanders[0].id)]
    answers = [seconds for seconds in crowd.answer_times if seconds is not None]
    found: dict[str, object] = {
        "entrants": size.entrants,
        "tables": len(played),
        "tables_with_threads": sum(one.table.thread_id is not None for one in played),
        "seconds": stop - start,
        "bystander_silence_s": longest(
            x
            for one in aside
            for x in lag.panel_lags(one, clicked_at, onlooker.sightings(one.table, played))
        ),
        "bystander_prompt_s": longest(
            x for one in aside for x in lag.prompt_lags(one, clicked_at, crowd.asked_at)
        ),
        "bystander_moves": sum(len(history.moves) for one in aside for history in one.histories),
        "league_first_hand_s": until_the_last(first.told_at, entrants),
        "league_last_dm_s": until_the_last(first.dm_at, (m for m in entrants if m.dms_open)),
        "entrants_never_told": size.entrants - len(first.told_at),
        "moves": sum(click.is_confirmed for click in crowd.clicks),
        "daily_moves": sum(click.is_confirmed for click in daily.clicks),
        "daily_finished": daily.finished,
        "clicks": len(crowd.answer_times),
        "clicks_unanswered": len(crowd.answer_times) - len(answers),
        "clicks_refused_as_flood": crowd.floods,
        "answer_p99_s": figures.percentile(answers, 0.99),
        "answer_max_s": max(answers),
        "tricks": sum(sum(one.tricks.values()) for one in played),
        "tricks_missing": tricks_lost,
        "tricks_doubled": audit.trick_faults(sandbox, in_the_end)[1],
        "catch_up_s": end - stopped,
        "global_429s": sandbox.counts.global_429s,
        "other_429s": sandbox.counts.other_429s,
        "invalid_requests": sandbox.counts.invalid_requests,
        "global_limit_used": (after.counted_calls - before.counted_calls)
        / (_GLOBAL_LIMIT * (stop - start)),
        "bot_cores": cpu / (stop - start),
    }
    if size.playing > LIVE:
        found["players_timed_out"] = sum(bool(p.timeouts) for x in played for p in x.table.players)
        found["players_timed_out_unseen"] = _timed_out_unseen(played, crowd)
    return found


def _close_some_dms(members: list[Member]) -> None:
    for member in members[::_CLOSED_DMS_ONE_IN]:
        member.dms_open = False


async def _open_league(organiser: Member, channel: TextChannel) -> Message:
    created = await organiser.command(channel, "league create", game="euchre", pace="live")
    return await created.finished()


async def _share_a_channel(crowd: Crowd, channel: TextChannel, size: Size) -> None:
    with_computers = size.sharing // _WITH_COMPUTERS_ONE_IN
    _close_some_dms(
        crowd.gather(size.sharing - with_computers, sharing=channel)
        + crowd.gather(with_computers, computers=2, sharing=channel)
    )
    await crowd.sit_down(seconds_apart=size.arriving / size.sharing)


async def _played(url: str) -> list[audit.Stored]:
    async with open_database(url) as database:
        return [one for one in await audit.stored_tables(database) if one.histories]


def _timed_out_unseen(played: list[audit.Stored], crowd: Crowd) -> int:
    """Count the players who ran out of time on a question that never was on their screen."""
    late = {player.id for one in played for player in one.table.players if player.timeouts}
    unseen = set()
    for one in played:
        made = (each.question for each in audit.moves_of(one) if each.needs_a_click)
        unseen |= {question[2] for question in made if question not in crowd.asked_at}
    return len(late & unseen)


if __name__ == "__main__":
    figures.report(asyncio.run(measure(QUICK if figures.is_quick(__doc__) else FULL)))
