import asyncio
import logging

import pytest

from bot.features.standings.jobs import standings_jobs
from bot.tables.search_pool import SearchPool
from bot.values.clock import Clock
from bot.work.worker import Worker
from tests.features.standings.without_discord.club import Club, at


@pytest.fixture
async def club(database, caplog):
    """A new server at noon on Monday 4 January 2027, with a clock that moves only when told."""
    clock = Clock(lambda: at(2027, 1, 4, 12))
    worker = Worker(database, clock, "test")
    worker.add(*standings_jobs(database, SearchPool(0), clock))
    working = asyncio.create_task(worker.run())
    yield Club(database, clock, worker)
    working.cancel()
    await asyncio.gather(working, return_exceptions=True)
    assert not [r for r in caplog.get_records("call") if r.levelno >= logging.WARNING]
