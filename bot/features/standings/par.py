"""The job that works out the par of a server's games, one at a time and the newest first."""

from bot.features.standings.play_outs import deal_par
from bot.features.standings.sql import pars, results
from bot.features.standings.values.results import Kind, Result
from bot.features.standings.values.standings import SKILL
from bot.store import deals, jobs
from bot.store.database import Database
from bot.tables.search_pool import SearchPool, Unavailable
from bot.values.clock import HOUR, MINUTE, Clock
from bot.values.jobs import TABLE_POSTS, Job
from bot.work.worker import TryLater

_FRESH_FOR = 50 * MINUTE
"""So long a game's result is worth an edit. Discord caps the edits of older messages."""
_MOST_ATTEMPTS = 20
"""They take about an hour. Then a game goes without par, so that it holds up no other."""
_RESULTS_A_SECOND_OF_DELAY = 50
"""A skill board is worked out from its whole season, so a large server's is renewed less often."""


async def work_out_next(
    database: Database, search_pool: SearchPool, clock: Clock, job: Job
) -> float | None:
    """Return the present time after each game, so that servers take turns."""
    table_id = await pars.next_waiting(database, job.subject)
    result = await results.get(database, job.subject, table_id) if table_id else None
    if result is None:
        return None
    if not search_pool.workers:
        return clock.now() + HOUR
    try:
        records = await deals.records(database, result.table_id)
        found = [await search_pool.run_last(deal_par, record) for record in records]
    except Unavailable:
        if job.attempts < _MOST_ATTEMPTS:
            raise TryLater("no worker is free") from None
        found = []
    async with database.transaction() as tx:
        pars.save(tx, result.table_id, [deal for deal in found if deal])
        jobs.schedule(tx, *_following(result, clock.now()))
    return clock.now()


def _following(result: Result, now: float) -> list[Job]:
    is_fresh = now < result.ended_at + _FRESH_FOR
    following = [Job(TABLE_POSTS, result.table_id, due_at=now)] if is_fresh else []
    if result.kind is Kind.RATED:
        delay = result.number // _RESULTS_A_SECOND_OF_DELAY + (0 if is_fresh else MINUTE)
        following.append(Job(SKILL, result.guild_id, result.season, now + delay))
    return following
