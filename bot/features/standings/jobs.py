"""The jobs that keep standings in order and need nothing of Discord."""

from functools import partial

from bot.features.standings import bulletins, par, podium, recount, seasons, skill_boards
from bot.features.standings.sql import ladders
from bot.features.standings.values.standings import BULLETINS, CALENDAR, PAR, RECOUNT, SKILL
from bot.store import servers
from bot.store.database import Database
from bot.tables.search_pool import SearchPool
from bot.values.clock import Clock
from bot.values.jobs import Job
from bot.work.worker import JobHandler


def standings_jobs(
    database: Database, search_pool: SearchPool, clock: Clock
) -> tuple[JobHandler, ...]:
    return (
        JobHandler(PAR, partial(par.work_out_next, database, search_pool, clock), width=1),
        JobHandler(CALENDAR, partial(_turn_season, database, clock)),
        JobHandler(BULLETINS, partial(_queue_bulletins, database, clock)),
        JobHandler(RECOUNT, partial(_recount, database, clock), width=1),
        JobHandler(SKILL, partial(_renew_skill, database, clock), width=2),
    )


async def _queue_bulletins(database: Database, clock: Clock, job: Job) -> float | None:
    async with database.transaction() as tx:
        return await bulletins.queue_due(tx, job.subject, clock.now())


async def _turn_season(database: Database, clock: Clock, job: Job) -> float | None:
    async with database.transaction() as tx:
        if await ladders.open_season(tx, job.subject) is None:
            return None
        server = await servers.get(tx, job.subject)
        _, season = await seasons.lock(tx, server, clock.now())
    return season.ends_at


async def _recount(database: Database, clock: Clock, job: Job) -> float | None:
    guild_id, now = job.subject, clock.now()
    if not await recount.recount(database, guild_id, now):
        return now
    if later := await podium.award(database, guild_id, now):
        return later
    await recount.delete_old_editions(database, guild_id)
    return None


async def _renew_skill(database: Database, clock: Clock, job: Job) -> float | None:
    return await skill_boards.renew(database, job.subject, job.part, clock.now())
