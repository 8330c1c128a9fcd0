"""Claims and leases, and the worker that goes by them."""

import asyncio
from contextlib import asynccontextmanager
from math import inf

import pytest

from bot.store import jobs
from bot.values.clock import Clock
from bot.values.errors import StoreError
from bot.values.jobs import Job
from bot.work.worker import JobHandler, TryLater, Worker

pytestmark = pytest.mark.both_databases


async def schedule(database, *due):
    async with database.transaction() as tx:
        jobs.schedule(tx, *due)


async def claim(database, process, now, most=10):
    async with database.transaction() as tx:
        claimed, _ = await jobs.claim(tx, process, now, {"deal": most})
    return sorted(job.subject for job in claimed)


async def renew(database, process, now):
    async with database.transaction() as tx:
        return await jobs.renew_lease(tx, process, now + 12, now)


@asynccontextmanager
async def working(database, clock, handler):
    worker = Worker(database, clock, "ann")
    worker.add(JobHandler("deal", handler))
    task = asyncio.create_task(worker.run())
    try:
        yield worker
    finally:
        task.cancel()
        await asyncio.wait([task])


async def test_a_job_scheduled_twice_is_claimed_once_at_the_earlier_time(database):
    for due_at in (200, 100, 300):
        await schedule(database, Job("deal", 1, due_at=due_at))
    assert await jobs.earliest(database, "ann", ["deal", "other"]) == {"deal": 100, "other": inf}
    assert await claim(database, "ann", now=99) == []
    assert await claim(database, "ann", now=100) == [1]
    assert await claim(database, "ann", now=300) == []


async def test_claims_made_at_once_share_no_job(database):
    await schedule(database, *(Job("deal", subject) for subject in range(50)))
    claims = await asyncio.gather(*(claim(database, f"process {n}", 1, most=5) for n in range(10)))
    assert sorted(subject for claimed in claims for subject in claimed) == list(range(50))


async def test_a_job_scheduled_while_it_runs_is_run_again_but_only_afterwards(database):
    await schedule(database, Job("deal", 1), Job("deal", 2))
    assert await claim(database, "ann", now=1) == [1, 2]
    await schedule(database, Job("deal", 1))
    assert await claim(database, "bob", now=1) == []
    async with database.transaction() as tx:
        jobs.release(tx, "ann", [Job("deal", 1, due_at=inf), Job("deal", 2, due_at=inf)])
    assert await claim(database, "bob", now=1) == [1]
    assert await database.value("SELECT COUNT(*) FROM jobs") == 1


async def test_work_passes_on_when_a_lease_runs_out_and_not_before(database):
    await renew(database, "ann", now=0)
    await schedule(database, Job("deal", 1))
    assert await claim(database, "ann", now=0) == [1]
    await schedule(database, Job("deal", 2, home="ann"))

    assert await renew(database, "bob", now=11) == 2
    assert await claim(database, "bob", now=11) == []
    assert await renew(database, "bob", now=13) == 1
    assert await claim(database, "bob", now=13) == [1, 2]

    async with database.transaction() as tx:
        jobs.release(tx, "ann", [Job("deal", 1, due_at=inf)])
    assert len(await jobs.held_by(database, "bob")) == 2


async def test_the_worker_runs_a_job_when_it_is_due_and_again_until_it_succeeds(database):
    clock, runs = Clock(lambda: 0), []

    async def deal(job):
        runs.append(clock.now())
        if len(runs) < 3:
            raise TryLater

    async with working(database, clock, deal) as worker:
        await schedule(database, Job("deal", 1, due_at=2))
        for _ in range(12):
            await worker.settle()
            clock.skip(1)
    assert runs == [2, 3, 5]
    assert await database.value("SELECT COUNT(*) FROM jobs") == 0


async def test_a_job_cut_short_by_a_stop_is_not_lost(database):
    begun = asyncio.Event()

    async def deal(job):
        begun.set()
        await asyncio.Future()

    await schedule(database, Job("deal", 1))
    async with working(database, Clock(), deal):
        await begun.wait()
    async with database.transaction() as tx:
        jobs.end_lease(tx, "ann")
    assert await claim(database, "bob", now=1) == [1]


async def test_a_job_survives_a_commit_whose_answer_is_lost(database, monkeypatch):
    runs, transaction = [], database.transaction

    @asynccontextmanager
    async def unanswered():
        monkeypatch.undo()
        async with transaction() as tx:
            yield tx
        raise StoreError("the connection was lost")

    async def handler(job):
        runs.append(job)
        if len(runs) == 1:
            await schedule(database, Job("deal", 1))
            monkeypatch.setattr(database, "transaction", unanswered)

    await schedule(database, Job("deal", 1))
    async with working(database, Clock(lambda: 100), handler) as worker:
        await worker.settle()
    assert len(runs) == 2
