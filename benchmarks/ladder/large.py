"""A large server in SQLite: how fast its boards are, and what its recount costs other tables."""

import asyncio
from collections.abc import Mapping
from dataclasses import replace
from random import Random
from statistics import quantiles
from time import perf_counter

from benchmarks.ladder.community import Community
from benchmarks.ladder.luck import Luck
from bot.features.hooks import HOOKS
from bot.features.standings import boards, recount, seasons
from bot.features.standings.messages.boards import board_post
from bot.features.standings.sql import results
from bot.features.standings.values.contests import EVERY_GAME, PAIRED_GAMES, Contest
from bot.features.standings.values.seasons import ALL_TIME
from bot.features.standings.values.standings import Board
from bot.store import servers
from bot.store.database import Database
from bot.tables import lobby, opening, plans
from bot.tables.change import Change
from bot.tables.service import Tables
from bot.values.clock import DAY, NO_PAUSES, Clock
from bot.values.member import Person
from bot.values.server import Server, ServerSettings
from bot.values.variants import VARIANTS
from engine.games import GAMES

MEMBERS = 5000
SERVER = Server(1)
_CIRCLE = 8
_BETWEEN_MOVES = 0.02
# Far above the ids of the tables that are really played.
_FIRST_TABLE = 10**9


async def fill(database: Database, lucks: Mapping[str, Luck], count: int, rng: Random) -> None:
    """Store one season's results: half of them Euchre, and half within circles of friends."""
    clubs = {key: Community(VARIANTS[key].game, luck, rng, MEMBERS) for key, luck in lucks.items()}
    mix = [*clubs.values(), *[clubs["euchre"]] * (len(clubs) - 2)]
    members, began = range(1, MEMBERS + 1), Clock().now() - 300 * DAY
    for first in range(0, count, 1000):
        batch = []
        for number in range(first + 1, first + 1001):
            club = rng.choice(mix)
            start = rng.randrange(0, MEMBERS, _CIRCLE)
            company = rng.choice([members, members[start : start + _CIRCLE]])
            seated = rng.sample(company, club.game.usual_seats)
            played = club.play(seated, began + 300 * DAY * number / count)
            table_id = _FIRST_TABLE + number
            batch.append(replace(played, table_id=table_id, guild_id=SERVER.id, number=number))
        async with database.transaction() as tx:
            await servers.upsert(tx, SERVER)
            results.add(tx, batch)
    async with database.transaction() as tx:
        ladder, _ = await seasons.lock(tx, SERVER, Clock().now())
        ladder.results = count
        results.save_names(tx, SERVER.id, {id: f"Member {id}" for id in members})
        recount.request(tx, ladder, 1, Clock().now())


async def time_recount(database: Database, rng: Random) -> dict[str, float]:
    """Play at a table of the same server, at rest and then throughout a recount."""
    tables = Tables(database, Clock(), NO_PAUSES, rng, "benchmark", HOOKS)
    at_rest = await _play_until(tables, asyncio.create_task(asyncio.sleep(3)))
    began = perf_counter()
    recounting = asyncio.create_task(recount.recount(database, SERVER.id, Clock().now()))
    meanwhile = await _play_until(tables, recounting)
    assert recounting.result()
    return {
        "recount_s": round(perf_counter() - began, 1),
        "move_ms": _percentile_99(at_rest),
        "move_ms_during_recount": _percentile_99(meanwhile),
        "slowest_move_ms_during_recount": round(1000 * max(meanwhile), 1),
    }


async def time_boards(database: Database, asked: int, rng: Random) -> float:
    """Time all that `/leaderboard` does between the command and the answer, on any page."""
    choices = [
        *(Board(Contest.RATINGS, game) for game in (EVERY_GAME, *GAMES)),
        *(Board(Contest.PAIRS, game) for game in PAIRED_GAMES),
    ]
    seconds = []
    for _ in range(asked):
        board, began = rng.choice(choices), perf_counter()
        page = await boards.page_of(
            database,
            await servers.get(database, SERVER.id),
            game=board.game,
            contest=board.contest,
            season=rng.choice([None, ALL_TIME]),
            number=rng.choice([1, None, rng.randrange(MEMBERS // boards.LINES_A_PAGE)]),
            asker=rng.randint(1, MEMBERS),
        )
        board_post(page, await seasons.labels(database, SERVER.id))
        seconds.append(perf_counter() - began)
        assert page.lines
    return _percentile_99(seconds)


async def _play_until(tables: Tables, task: asyncio.Task[object]) -> list[float]:
    """Return how long each move took from when it was due, so that a blocked loop shows too."""
    seconds, table_id = [], None
    while not task.done():
        table_id = table_id or await _start(tables)
        due = perf_counter() + _BETWEEN_MOVES
        await asyncio.sleep(_BETWEEN_MOVES)
        state = await tables.do(table_id, _move)
        seconds.append(perf_counter() - due)
        table_id = table_id if state.table.is_open else None
    return seconds


async def _start(tables: Tables) -> int:
    first, *others = (Person(id, f"Member {id}") for id in tables.rng.sample(range(1, MEMBERS), 4))
    plan = plans.plan_for(GAMES["euchre"], ServerSettings(), length=4)
    table_id = (await opening.open_lobby(tables, first, SERVER, 1, plan)).table.id
    for person in others:
        await tables.do(table_id, lobby.join, person)
    await tables.do(table_id, lobby.start, first.id)
    return table_id


def _move(change: Change) -> None:
    number, seat = min(change.match.live), min(change.match.awaited)
    view = change.match.view(number, seat)
    change.make(number, seat, change.table.game.rule_of_thumb(view, change.rng))


def _percentile_99(seconds: list[float]) -> float:
    return round(1000 * quantiles(seconds, n=100, method="inclusive")[-1], 1)
