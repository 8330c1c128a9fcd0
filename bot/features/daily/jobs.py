"""The jobs of the daily deal that need nothing of Discord. The subject of each is a day."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from bot.features.daily import boards, days, sql
from bot.features.daily.attempts import Attempts
from bot.features.daily.values import DAILY_EXPERT, DAILY_SCORE, DAILY_TURN, DayScored
from bot.store import server_outbox
from bot.store.database import Database
from bot.tables.search_pool import Unavailable
from bot.values.clock import Clock
from bot.values.jobs import Job
from bot.work.worker import JobHandler, TryLater


@contextmanager
def waiting_for_a_worker() -> Iterator[None]:
    """Have a job tried again if it finds no worker free."""
    try:
        yield
    except Unavailable:
        raise TryLater("no worker is free") from None


class DailyJobs:
    def __init__(self, database: Database, clock: Clock, rng: Random, attempts: Attempts) -> None:
        self._database = database
        self._clock = clock
        self._rng = rng
        self._attempts = attempts

    @property
    def job_handlers(self) -> tuple[JobHandler, ...]:
        # One expert at a time leaves the workers free for people who are waiting.
        return (
            JobHandler(DAILY_TURN, self._turn),
            JobHandler(DAILY_EXPERT, self._play_expert, width=1),
            JobHandler(DAILY_SCORE, self._score, width=2),
        )

    async def _turn(self, job: Job) -> float | None:
        async with self._database.transaction() as tx:
            day, now = await sql.day(tx, job.subject), self._clock.now()
            if day and now < day.closes_at:
                return day.closes_at
            if day:
                await days.deal_if_due(tx, day.guild_id, now, self._rng)
        return None

    async def _play_expert(self, job: Job) -> None:
        with waiting_for_a_worker():
            await self._attempts.play_expert(job.subject)

    async def _score(self, job: Job) -> float | None:
        """Score a day, once the expert has played and every move made in time is answered."""
        if (closes_at := await self._turn(job)) is not None:
            return closes_at
        database, day_id = self._database, job.subject
        with waiting_for_a_worker():
            for attempt in await sql.attempts(database, day_id):
                if not attempt.streak:
                    await self._attempts.catch_up(day_id, attempt.user_id)
            if await sql.attempts(database, day_id):
                await self._attempts.play_expert(day_id)
        async with database.transaction() as tx:
            day = await sql.day(tx, day_id, lock=True)
            if day is None or day.is_scored:
                return None
            percent = boards.percentages(await sql.margins(tx, day_id))
            attempts = await sql.attempts(tx, day_id)
            for attempt in attempts:
                attempt.percent = percent.get(attempt.user_id)
                sql.save_attempt(tx, attempt)
            sql.mark_scored(tx, day_id)
            if attempts:
                await server_outbox.add(tx, day.guild_id, DayScored(day_id))
        return None
