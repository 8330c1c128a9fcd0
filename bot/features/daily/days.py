"""Finding a day of the daily deal, and dealing the next when it is due."""

from random import Random

from bot.features.daily import sql
from bot.features.daily.refusals import DailyRefusal
from bot.features.daily.values import DAILY_SCORE, DAILY_TURN, Day, DayOpened
from bot.features.duplicate.deals import shuffled
from bot.features.standings import seasons
from bot.store import counters, jobs, server_outbox, servers
from bot.store.database import Source, Transaction
from bot.tables import plans
from bot.values import rule_sets
from bot.values.clock import HOUR
from bot.values.dates import next_time_of_day
from bot.values.jobs import Job
from bot.values.refusals import Refusal
from engine.games import GAMES

SHORTEST_DAY = 12 * HOUR
"""A day that would be shorter runs on, so that a late start breaks nobody's streak."""


async def get(source: Source, day_id: int, *, lock: bool = False) -> Day:
    if (day := await sql.day(source, day_id, lock=lock)) is None:
        raise Refusal(DailyRefusal.NO_SUCH_DAY)
    return day


async def open_day(source: Source, guild_id: int, now: float) -> Day | None:
    day = await sql.latest_day(source, guild_id)
    return day if day and now < day.closes_at else None


async def deal_if_due(tx: Transaction, guild_id: int, now: float, rng: Random) -> Day | None:
    """Return the day that is open now, dealing it first if it is due."""
    if not (await sql.setup(tx, guild_id)).is_on:
        return await open_day(tx, guild_id, now)
    server = await servers.upsert(tx, await servers.get(tx, guild_id))
    setup, last = await sql.setup(tx, guild_id), await sql.latest_day(tx, guild_id)
    if last and now < last.closes_at:
        return last
    _, season = await seasons.lock(tx, server, now)
    number = last.number + 1 if last else 1
    game = GAMES[setup.games[(number - 1) % len(setup.games)]]
    rules = rule_sets.default(game, server.settings)
    seats = plans.seats_for(game, rules, game.usual_seats)
    closes_at = next_time_of_day(setup.turns_at, server.settings.zone, now + SHORTEST_DAY)
    id = await counters.next_id(tx, "day")
    day = Day(id, guild_id, number, season.number, game.key, seats, closes_at)
    sql.add_day(tx, day, shuffled(game, rules, seats, rng))
    jobs.schedule(tx, *(Job(kind, id, due_at=closes_at) for kind in (DAILY_SCORE, DAILY_TURN)))
    # The results of the day before, if it has any still to come, announce this one too.
    if not last or last.is_scored or not await sql.attempts(tx, last.id):
        await server_outbox.add(tx, guild_id, DayOpened(id))
    return day
