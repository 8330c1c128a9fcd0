"""`kill -9` at random moments of many games, then what players were told against what is stored."""

import asyncio
from collections.abc import Iterator
from itertools import count, cycle, repeat
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any, NamedTuple

from benchmarks import audit, club, club_audit, figures
from benchmarks.crowd import Crowd
from bot.store.addresses import address_of
from bot.store.backups import back_up
from bot.store.opening import open_database
from engine.game import Game
from sandbox import Permission, Sandbox
from tests.host.process import BotProcess

_ALIVE_FOR = (0.1, 1.3)
_WITH_A_WORKER_ONE_IN = 20
_WITH_A_WORKER_FOR = (2.0, 8.0)
"""The daily deal needs a worker for new positions, and one takes a second or two to start."""
_TABLES_REST_ONE_IN = 4
"""Among all the tables' clicks, a move of the daily deal takes longer than most lives last."""
_PATIENCE = 1.5
"""Members press again this soon, or they would spend the next life waiting for the last."""
_FIRST_DAILY_WITHIN = 120
_SHORT_BREAK = {"bot.features.leagues.values.League.break_seconds": 1}
_TO_POST = 15


class Size(NamedTuple):
    """`longest_visit` is for how many seconds a slow table's post may be put off."""

    kills: int
    tables: int
    longest_visit: float
    constants: dict[str, object]


FULL = Size(1000, 15, 90, {})
QUICK = Size(6, 6, 2, {"bot.tables.followup._LONGEST_VISIT": 2})


async def measure(size: Size) -> dict[str, object]:
    rng, began = Random(0), monotonic()
    with TemporaryDirectory() as folder:
        url, copy = f"sqlite:///{folder}/crash.db", Path(folder, "when-all-stopped.db")
        async with Sandbox(rate_window_scale=0, latency=0.01, keep_journal=False) as sandbox:
            # The bot's own ration of logins is lifted here too, or the run would take days.
            sandbox.login_cap += size.kills
            crowd, solvers = (Crowd(sandbox, lambda rng: rng.uniform(0, 0.05)) for _ in range(2))
            daily, leagues = _gather(crowd, solvers, size.tables)
            constants = _SHORT_BREAK | size.constants
            plain = BotProcess(sandbox, url, constants=constants)
            with_a_worker = BotProcess(sandbox, url, constants=constants, workers=1)
            for life in range(size.kills):
                has_worker = life % _WITH_A_WORKER_ONE_IN == 0
                async with with_a_worker if has_worker else plain:
                    solvers.bot_is_up.set()
                    if life == 0:
                        await _begin(crowd, solvers, daily, leagues)
                    elif life % _TABLES_REST_ONE_IN:
                        crowd.bot_is_up.set()
                    lasts = _WITH_A_WORKER_FOR if has_worker and life else _ALIVE_FOR
                    await asyncio.sleep(rng.uniform(*lasts))
                # Members who waited on a dead bot would miss most of its next short life.
                crowd.bot_is_up.clear()
                solvers.bot_is_up.clear()
            async with plain:
                crowd.bot_is_up.set()
                solvers.bot_is_up.set()
                await asyncio.sleep(_ALIVE_FOR[1])
                await solvers.stop()
                await crowd.go_home()
                # Live tables may time out during the wait for the slow ones' posts.
                await back_up(address_of(url), copy)
                found, played = await _audit(f"sqlite:///{copy}", crowd, daily, leagues)
                tricks_lost = await audit.catch_up(sandbox, played, size.longest_visit + _TO_POST)
        async with open_database(url) as database:
            _, tricks_doubled = audit.trick_faults(sandbox, await audit.stored_tables(database))
    return {
        "kills": size.kills,
        "seconds": monotonic() - began,
        **found,
        "tricks": sum(sum(stored.tricks.values()) for stored in played),
        "tricks_missing": tricks_lost,
        "tricks_doubled": tricks_doubled,
    }


def _gather(
    crowd: Crowd, solvers: Crowd, tables: int
) -> tuple[club.DailyPlayers, list[club.LeagueClub]]:
    sandbox = crowd.sandbox
    guild = sandbox.add_guild("Club house")
    shared, corner, live, slow = (
        sandbox.add_channel(guild, name) for name in ("shared", "daily", "live", "slow")
    )
    sandbox.revoke(shared, Permission.CREATE_PUBLIC_THREADS)
    crowd.gather(tables // 3)
    crowd.gather(tables // 3, computers=2)
    crowd.gather(tables // 3, sharing=shared)
    leagues = [
        club.LeagueClub(crowd, live, 5, game="euchre", rounds=3, pace="live"),
        club.LeagueClub(crowd, slow, 2, game="euchre", rounds=3, pace="daily", deals=4),
    ]
    return club.DailyPlayers(solvers, corner), leagues


async def _begin(
    crowd: Crowd, solvers: Crowd, daily: club.DailyPlayers, leagues: list[club.LeagueClub]
) -> None:
    kinds, numbers = cycle(("live", "daily", "side by side")), count()

    async def play_daily(seeds: Iterator[int]) -> None:
        while solvers.is_clicking:
            await daily.play(f"Solver {next(numbers)}", next(seeds))

    await daily.turn_on()
    # The computers' replies are stored, so whoever chooses like this member needs no worker.
    async with asyncio.timeout(_FIRST_DAILY_WITHIN):
        await daily.play("First solver", seed=0)
    await crowd.sit_down(lambda game: _options(game, next(kinds)))
    for league in leagues:
        await league.open_league()
    for seeds in (repeat(0), repeat(0), count(1)):
        solvers.start(play_daily(seeds))
    crowd.sandbox.answer_timeout = _PATIENCE


def _options(game: Game[Any], kind: str) -> dict[str, object]:
    """The slow default, or a short game, so that kills also fall on results and lobbies."""
    if kind == "side by side":
        return {"pace": "daily"}
    return {"pace": kind, "format": "fixed", "length": game.usual_seats, "play_out": False}


async def _audit(
    url: str, crowd: Crowd, daily: club.DailyPlayers, clubs: list[club.LeagueClub]
) -> tuple[dict[str, int], list[audit.Stored]]:
    async with open_database(url) as database:
        played = await audit.stored_tables(database)
        daily_moves = await club_audit.daily_moves(database)
        leagues = await club_audit.stored_leagues(database)
    made = (one for stored in played for one in audit.moves_of(stored))
    lost, doubled = audit.move_faults(crowd.clicks, made)
    daily_lost, daily_doubled = audit.move_faults(daily.clicks, daily_moves)
    games, sandbox = [stored.table for stored in played if stored.histories], crowd.sandbox
    started = {league_id for each in clubs for league_id in each.started}
    found = {
        "games": len(games),
        "games_side_by_side": sum(table.plan.at_once > 1 for table in games),
        "moves_confirmed": sum(click.is_confirmed for click in crowd.clicks),
        "clicks_unanswered": sum(click.answered_at is None for click in crowd.clicks),
        "moves_lost": lost,
        "moves_doubled": doubled,
        "tables_stuck": sum(audit.is_stuck(stored, crowd) for stored in played),
        "daily_moves_confirmed": sum(click.is_confirmed for click in daily.clicks),
        "daily_clicks_unanswered": sum(click.answered_at is None for click in daily.clicks),
        "daily_moves_lost": daily_lost,
        "daily_moves_doubled": daily_doubled,
        "leagues": len(leagues),
        "league_rounds": sum(len(league.rounds) for league in leagues),
        "leagues_stuck": sum(
            club_audit.is_stuck(league, played, sandbox, started) for league in leagues
        ),
        "rounds_doubled": sum(club_audit.doubled(league, played, sandbox) for league in leagues),
    }
    return found, played


if __name__ == "__main__":
    figures.report(asyncio.run(measure(QUICK if figures.is_quick(__doc__) else FULL)))
