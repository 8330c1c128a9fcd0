"""The jobs of the daily deal. The subject of each is a day."""

from functools import partial

from bot.features.daily import boards, days, sql
from bot.features.daily.attempts import DailyAttempts
from bot.features.daily.values import (
    DAILY_EXPERT,
    DAILY_SCORE,
    DAILY_TURN,
    DayScored,
)
from bot.features.duplicate.jobs import waiting_for_a_worker
from bot.store import server_outbox
from bot.tables.service import Tables
from bot.values.jobs import Job
from bot.work.worker import JobHandler


def daily_jobs(tables: Tables, attempts: DailyAttempts) -> tuple[JobHandler, ...]:
    # One expert at a time leaves the workers free for people who are waiting.
    return (
        JobHandler(DAILY_TURN, partial(_deal_next_day, tables)),
        JobHandler(DAILY_EXPERT, partial(_play_expert, attempts), width=1),
        JobHandler(DAILY_SCORE, partial(_score, tables, attempts), width=2),
    )


async def _deal_next_day(tables: Tables, job: Job) -> float | None:
    async with tables.database.transaction() as tx:
        day, now = await sql.day(tx, job.subject), tables.clock.now()
        if day and now < day.closes_at:
            return day.closes_at
        if day:
            await days.deal_if_due(tx, day.guild_id, now, tables.rng)
    return None


async def _play_expert(attempts: DailyAttempts, job: Job) -> None:
    with waiting_for_a_worker():
        await attempts.play_expert(job.subject)


async def _score(tables: Tables, attempts: DailyAttempts, job: Job) -> float | None:
    """Score a day, once the expert has played and every move made in time is answered."""
    if (closes_at := await _deal_next_day(tables, job)) is not None:
        return closes_at
    database, day_id = tables.database, job.subject
    with waiting_for_a_worker():
        for attempt in await sql.attempts(database, day_id):
            if not attempt.streak:
                await attempts.catch_up(day_id, attempt.user_id)
        if await sql.attempts(database, day_id):
            await attempts.play_expert(day_id)
    async with database.transaction() as tx:
        day = await sql.day(tx, day_id, lock=True)
        if day is None or day.is_scored:
            return None
        percent = boards.percentages(await sql.margins(tx, day_id))
        played = await sql.attempts(tx, day_id)
        for attempt in played:
            attempt.percent = percent.get(attempt.user_id)
            sql.save_attempt(tx, attempt)
        sql.mark_scored(tx, day_id)
        if played:
            await server_outbox.add(tx, day.guild_id, DayScored(day_id))
    return None
