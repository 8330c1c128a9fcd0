"""The jobs of the daily deal. The subject of each is a day."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from bot.delivery.panels import Panels
from bot.delivery.renderer import Renderer
from bot.features.daily import boards, days, sql
from bot.features.daily.attempts import Attempts, hand
from bot.features.daily.hand_message import daily_hand_post
from bot.features.daily.values import (
    DAILY_EXPERT,
    DAILY_REPLIES,
    DAILY_SCORE,
    DAILY_TURN,
    DayScored,
)
from bot.store import members, server_outbox
from bot.store.database import Database
from bot.store.panels import PanelKey
from bot.tables.search_pool import Unavailable
from bot.tables.service import Tables
from bot.values.jobs import Job
from bot.work.worker import JobHandler, TryLater


@contextmanager
def _waiting_for_a_worker() -> Iterator[None]:
    """Have a job tried again if it finds no worker free."""
    try:
        yield
    except Unavailable:
        raise TryLater("no worker is free") from None


def hand_key(day_id: int, user_id: int) -> PanelKey:
    return PanelKey("daily hand", day_id, user_id)


def daily_jobs(
    tables: Tables, attempts: Attempts, panels: Panels, renderer: Renderer
) -> tuple[JobHandler, ...]:
    late = partial(_move_late_and_redraw, tables.database, attempts, panels, renderer)
    # One expert at a time leaves the workers free for people who are waiting.
    return (
        JobHandler(DAILY_TURN, partial(_deal_next_day, tables)),
        JobHandler(DAILY_EXPERT, partial(_play_expert, attempts), width=1),
        JobHandler(DAILY_SCORE, partial(_score, tables, attempts), width=2),
        JobHandler(DAILY_REPLIES, late),
    )


async def _deal_next_day(tables: Tables, job: Job) -> float | None:
    async with tables.database.transaction() as tx:
        day, now = await sql.day(tx, job.subject), tables.clock.now()
        if day and now < day.closes_at:
            return day.closes_at
        if day:
            await days.deal_if_due(tx, day.guild_id, now, tables.rng)
    return None


async def _play_expert(attempts: Attempts, job: Job) -> None:
    with _waiting_for_a_worker():
        await attempts.play_expert(job.subject)


async def _score(tables: Tables, attempts: Attempts, job: Job) -> float | None:
    """Score a day, once the expert has played and every move made in time is answered."""
    if (closes_at := await _deal_next_day(tables, job)) is not None:
        return closes_at
    database, day_id = tables.database, job.subject
    with _waiting_for_a_worker():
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


async def _move_late_and_redraw(
    database: Database, attempts: Attempts, panels: Panels, renderer: Renderer, job: Job
) -> None:
    """Make the computers' moves that are due, and edit the hand if its token is still valid."""
    day_id, user_id = job.subject, job.part
    key, day = hand_key(day_id, user_id), await sql.day(database, day_id)
    if day is None or day.is_scored:
        return
    with _waiting_for_a_worker():
        await attempts.catch_up(day_id, user_id)

    async def draw() -> None:
        if await sql.plays(database, day_id, user_id):
            wording = partial(daily_hand_post, await hand(database, day_id, user_id))
            post = renderer.for_member(await members.get(database, user_id), wording)
            await panels.edit_by_token(key, post, is_private=True)

    await panels.redraw(key, draw)
