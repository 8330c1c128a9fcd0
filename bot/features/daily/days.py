"""Finding a day of the daily deal, and dealing the next when it is due or asked for."""

from functools import partial
from random import Random

from bot.features.daily import sql
from bot.features.daily.refusals import DailyRefusal
from bot.features.daily.values import DAILY_SCORE, DAILY_TURN, DailySetup, Day, DayOpened
from bot.features.duplicate.deals import SHORTEST_GAME, shuffled
from bot.features.standings import seasons
from bot.store import counters, jobs, server_outbox, servers
from bot.store.database import Source, Transaction
from bot.tables import plans
from bot.tables.service import Tables
from bot.values import rule_sets
from bot.values.clock import DAY, HOUR, MINUTE
from bot.values.dates import next_time_of_day
from bot.values.jobs import Job
from bot.values.refusals import Refusal
from bot.values.server import Server
from engine.games import GAMES

SHORTEST_DAY = 12 * HOUR
"""A day that would be shorter runs on, so that a late start breaks nobody's streak."""
_SHORTEST_DAY_ON_REQUEST = 15 * MINUTE
"""Time to play the deals. Any longer, and who asks each evening would get new ones every other."""


async def get(source: Source, day_id: int, *, lock: bool = False) -> Day:
    if (day := await sql.day(source, day_id, lock=lock)) is None:
        raise Refusal(DailyRefusal.NO_SUCH_DAY)
    return day


async def open_day(source: Source, guild_id: int, now: float) -> Day | None:
    day = await sql.latest_day(source, guild_id)
    return day if day and now < day.closes_at else None


async def today(
    tables: Tables, seen: Server, user_id: int, *, has_workers: bool
) -> tuple[Day, bool]:
    """Return the open day, dealing it if there is none, and whether a member has finished it."""
    now = tables.clock.now()
    async with tables.database.transaction() as tx:
        server = await servers.upsert(tx, seen)
        day, setup = await open_day(tx, server.id, now), await sql.setup(tx, server.id)
        if day is None:
            if not setup.is_on and not setup.is_on_request:
                raise Refusal(DailyRefusal.DAILY_IS_OFF)
            if setup.is_on_request and not has_workers:
                raise Refusal(DailyRefusal.NEEDS_WORKERS)
            day = await deal(tx, server, setup, now, tables.rng)
        attempt = await sql.attempt(tx, day.id, user_id)
    return day, bool(attempt and attempt.streak)


async def deal_if_due(tx: Transaction, guild_id: int, now: float, rng: Random) -> None:
    """Deal the next day unasked, if the daily deal is on and no day is open."""
    if (await sql.setup(tx, guild_id)).is_on:
        server = await servers.upsert(tx, await servers.get(tx, guild_id))
        setup = await sql.setup(tx, guild_id)
        if setup.is_on and not await open_day(tx, guild_id, now):
            await deal(tx, server, setup, now, rng)


def games_of(setup: DailySetup) -> list[str]:
    """Return the games that take turns. Until some are chosen, the shortest is played."""
    return setup.games or [SHORTEST_GAME.key]


async def deal(tx: Transaction, server: Server, setup: DailySetup, now: float, rng: Random) -> Day:
    """Deal a new day for a server whose row is locked, and which has no open day."""
    guild_id, games = server.id, games_of(setup)
    last = await sql.latest_day(tx, guild_id)
    _, season = await seasons.lock(tx, server, now)
    number, closes_at = _number_and_close(setup, server.settings.zone, last, now)
    game = GAMES[games[(number - 1) % len(games)]]
    rules = rule_sets.default(game, server.settings)
    seats = plans.seats_for(game, rules, game.usual_seats)
    id = await counters.next_id(tx, "day")
    day = Day(id, guild_id, number, season.number, game.key, seats, closes_at)
    sql.add_day(tx, day, shuffled(game, rules, seats, rng))
    jobs.schedule(tx, *(Job(kind, id, due_at=closes_at) for kind in (DAILY_SCORE, DAILY_TURN)))
    # The results of the day before, if it has any still to come, announce this one too.
    if setup.is_on and (not last or last.is_scored or not await sql.attempts(tx, last.id)):
        await server_outbox.add(tx, guild_id, DayOpened(id))
    return day


def _number_and_close(
    setup: DailySetup, zone: str, last: Day | None, now: float
) -> tuple[int, float]:
    """A day on which nobody asked keeps its number, so that it ends every streak."""
    turn_after = partial(next_time_of_day, setup.turns_at, zone)
    if not setup.is_on_request:
        return last.number + 1 if last else 1, turn_after(now + SHORTEST_DAY)
    closes_at = turn_after(now + _SHORTEST_DAY_ON_REQUEST)
    if last is None:
        return 1, closes_at
    next_close = turn_after(last.closes_at + SHORTEST_DAY)
    idle_days = max(0, round((turn_after(now) - next_close) / DAY))
    return last.number + 1 + idle_days, max(closes_at, next_close)
