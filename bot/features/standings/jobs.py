"""The jobs that keep standings in order and need nothing of Discord."""

from bot.features.standings import bulletins, podium, recount, seasons
from bot.features.standings.sql import ladders
from bot.features.standings.values.standings import BULLETINS, CALENDAR, RECOUNT
from bot.store import servers
from bot.store.database import Database
from bot.values.clock import Clock
from bot.values.jobs import Job
from bot.work.worker import JobHandler


class StandingsJobs:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock

    @property
    def job_handlers(self) -> tuple[JobHandler, ...]:
        return (
            JobHandler(CALENDAR, self._turn_season),
            JobHandler(BULLETINS, self._queue_bulletins),
            JobHandler(RECOUNT, self._recount, width=1),
        )

    async def _queue_bulletins(self, job: Job) -> float | None:
        async with self._database.transaction() as tx:
            return await bulletins.queue_due(tx, job.subject, self._clock.now())

    async def _turn_season(self, job: Job) -> float | None:
        async with self._database.transaction() as tx:
            if await ladders.open_season(tx, job.subject) is None:
                return None
            server = await servers.get(tx, job.subject)
            _, season = await seasons.lock(tx, server, self._clock.now())
        return season.ends_at

    async def _recount(self, job: Job) -> float | None:
        database, guild_id, now = self._database, job.subject, self._clock.now()
        if not await recount.recount(database, guild_id, now):
            return now
        if not await podium.award(database, guild_id, now):
            return now
        await recount.sweep(database, guild_id)
        return None
