"""Working a server's standings out again from its results, while its tables play on.

The work is done off the event loop and outside any transaction. Figures are written in short steps
as a new edition, which a last short step brings up to date and makes the valid one.
"""

import asyncio
import time
from collections.abc import Iterator
from itertools import islice

from bot.features.standings.ledger import Ledger, keys_of
from bot.features.standings.sql import ladders, results, skills, standings
from bot.features.standings.sql.ladders import Ladder
from bot.features.standings.sql.standings import Changes
from bot.features.standings.values.results import Result
from bot.features.standings.values.seasons import ALL_TIME
from bot.features.standings.values.standings import (
    PINNED_BOARD,
    RECOUNT,
    SKILL,
    Standing,
    StandingKey,
)
from bot.store import jobs
from bot.store.database import Database, Transaction
from bot.values.jobs import Job

_RESULTS_A_STEP = 200
_ROWS_A_STEP = 500


def request(tx: Transaction, ladder: Ladder, from_season: int, now: float) -> None:
    """Schedule a recount of a locked ladder. Seasons before the one given keep their standings.

    Titles stay as they were given, unless `podium.reopen` is called too.
    """
    ladder.stale_from = min(from_season, ladder.stale_from or from_season)
    ladder.revision += 1
    ladders.save(tx, ladder)
    jobs.schedule(tx, Job(RECOUNT, ladder.guild_id, due_at=now))


async def recount(database: Database, guild_id: int, now: float) -> bool:
    """Recount if that was asked for. Return false if the past has changed again meanwhile."""
    if (await ladders.get(database, guild_id)).stale_from is None:
        return True
    async with database.transaction() as tx:
        ladder = await ladders.lock(tx, guild_id)
        ladder.editions += 1
        ladders.save(tx, ladder)
    return await _Recount(database, ladder).run(now)


async def delete_old_editions(database: Database, guild_id: int) -> None:
    """Delete the editions that were replaced or never finished."""
    ladder = await ladders.get(database, guild_id)
    if ladder.stale_from is not None:
        return
    for edition, season in await standings.superseded(database, guild_id, up_to=ladder.editions):
        has_more = True
        while has_more:
            async with database.transaction() as tx:
                has_more = await standings.drop(tx, guild_id, edition, season, most=_ROWS_A_STEP)


class _Recount:
    def __init__(self, database: Database, ladder: Ladder) -> None:
        self._database = database
        self._guild_id = ladder.guild_id
        self._edition = ladder.editions
        self._revision = ladder.revision
        self._from_season = ladder.stale_from or 1
        self._ledger = Ledger()
        self._entered = 0

    async def run(self, now: float) -> bool:
        seasons = await ladders.seasons(self._database, self._guild_id)
        while page := await self._next_results(self._database):
            steps = await asyncio.to_thread(self._enter, page)
            async with self._database.transaction() as tx:
                if not self._is_current(await ladders.get(tx, self._guild_id)):
                    return False
                standings.save_rating_changes(tx, self._guild_id, self._edition, steps)
        await asyncio.to_thread(self._ledger.advance_to, seasons[-1].number)
        rows = self._rows()
        while some := await asyncio.to_thread(lambda: list(islice(rows, _ROWS_A_STEP))):
            async with self._database.transaction() as tx:
                standings.save(tx, self._guild_id, self._edition, some)
        # No skill board changes during a recount. They are renewed after it.
        for number in (ALL_TIME, *(season.number for season in seasons[self._from_season - 1 :])):
            async with self._database.transaction() as tx:
                skills.copy_into(tx, self._guild_id, number, self._edition)
        async with self._database.transaction() as tx:
            return await self._publish(tx, now)

    async def _publish(self, tx: Transaction, now: float) -> bool:
        guild_id, ladder = self._guild_id, await ladders.lock(tx, self._guild_id)
        if not self._is_current(ladder):
            return False
        figures = self._ledger.standings
        while page := await self._next_results(tx):
            standings.save_rating_changes(tx, guild_id, self._edition, self._enter(page))
            touched = {key for result in page for key in keys_of(result) if key in figures}
            standings.save(tx, guild_id, self._edition, ((s, figures[s]) for s in touched))
        changed = (await ladders.seasons(tx, guild_id))[self._from_season - 1 :]
        ladders.publish(tx, guild_id, self._edition, [ALL_TIME, *(s.number for s in changed)])
        ladder.stale_from = None
        ladder.revision += 1
        ladders.save(tx, ladder)
        renewals = (Job(SKILL, guild_id, season.number, now) for season in changed)
        jobs.schedule(tx, Job(PINNED_BOARD, guild_id, due_at=now), *renewals)
        return True

    def _is_current(self, ladder: Ladder) -> bool:
        return (ladder.revision, ladder.editions) == (self._revision, self._edition)

    async def _next_results(self, source: Database | Transaction) -> list[Result]:
        return await results.after(source, self._guild_id, self._entered, most=_RESULTS_A_STEP)

    def _enter(self, page: list[Result]) -> list[tuple[Result, Changes]]:
        steps = []
        for result in page:
            changes = self._ledger.enter(result)
            if result.season >= self._from_season:
                steps.append((result, changes))
            # Releases the GIL, for which the event loop would otherwise wait 5 ms each time.
            time.sleep(0)
        self._entered = page[-1].number
        return steps

    def _rows(self) -> Iterator[tuple[StandingKey, Standing]]:
        for key, standing in self._ledger.standings.items():
            if key.season == ALL_TIME or key.season >= self._from_season:
                yield key, standing
