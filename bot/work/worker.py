"""The one loop that claims due jobs and runs them."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from math import inf

from bot.store import jobs
from bot.store.database import Database
from bot.values.clock import MINUTE, Clock
from bot.values.errors import StoreError
from bot.values.jobs import Job
from bot.values.refusals import Refusal, TableRefusal

log = logging.getLogger(__name__)

_POLL_SECONDS = 1.0
_LONGEST_BACKOFF = 5 * MINUTE

WIDE = 2000
"""How many jobs of a kind that calls Discord run at once. Some may queue for minutes at a
crowded channel, and must leave room for all others."""

Handler = Callable[[Job], Awaitable[float | None]]
"""Does a job. It may return a time at which it wants to be run again."""


class TryLater(Exception):
    """A job met a passing fault. It is run again, later each time, or after `seconds`."""

    def __init__(self, fault: str, *, seconds: float | None = None) -> None:
        super().__init__(fault)
        self.seconds = seconds


@dataclass(frozen=True, slots=True)
class JobHandler:
    """How the jobs of one kind are run: so many at once, with a rest between two runs of one."""

    kind: str
    handler: Handler
    width: int = 4
    rest: float = 0


class Worker:
    """Being told of a commit only saves waiting for the next poll: the rows are the truth."""

    def __init__(self, database: Database, clock: Clock, process: str, gathers: float = 0) -> None:
        self._gathers = gathers
        self._database = database
        self._clock = clock
        self._process = process
        self._handlers: dict[str, JobHandler] = {}
        self._room: dict[str, int] = {}
        self._due: dict[str, float] = {}
        self._running: dict[asyncio.Task[None], Job] = {}
        self._done: list[Job] = []
        self._woken = asyncio.Event()
        self._idle = asyncio.Event()
        self._polled_at = -inf
        self._is_in_doubt = False
        database.on_jobs.append(self._note)
        clock.on_skip.append(self._wake)

    def add(self, *job_handlers: JobHandler) -> None:
        for handler in job_handlers:
            self._handlers[handler.kind] = handler
            self._room[handler.kind] = handler.width
            self._due[handler.kind] = -inf

    async def run(self) -> None:
        """Work until cancelled. Jobs under way are then cut short, to be claimed again."""
        try:
            while True:
                self._woken.clear()
                try:
                    await self._cycle()
                except StoreError as error:
                    log.warning("The database cannot be used just now: %s", error)
                    self._is_in_doubt = True
                    await asyncio.sleep(_POLL_SECONDS)
                await self._sleep_until_due()
        finally:
            for task in self._running:
                task.cancel()
            await asyncio.gather(*self._running, return_exceptions=True)

    async def settle(self) -> None:
        """Wait until no job is due or under way."""
        self._wake()
        while not self._idle.is_set():
            await self._idle.wait()

    def _note(self, due: Mapping[str, float]) -> None:
        for kind, due_at in due.items():
            if due_at < self._due.get(kind, -inf):
                self._due[kind] = due_at
                self._wake()

    def _wake(self) -> None:
        self._idle.clear()
        self._woken.set()

    async def _sleep_until_due(self) -> None:
        soonest = min((at for kind, at in self._due.items() if self._room[kind]), default=inf)
        wait = soonest - self._clock.now()
        if wait > 0 and not self._woken.is_set():
            if not self._running and not self._done:
                self._idle.set()
            with suppress(TimeoutError):
                async with asyncio.timeout(min(wait, _POLL_SECONDS)):
                    await self._woken.wait()
        await asyncio.sleep(self._gathers)

    async def _cycle(self) -> None:
        """Give back what is done and claim what is due, all in one transaction."""
        if time.monotonic() - self._polled_at >= _POLL_SECONDS:
            self._polled_at = time.monotonic()
            self._note(await jobs.earliest(self._database, self._process, self._handlers))
        if self._is_in_doubt:
            await self._recover()
        now = self._clock.now()
        kinds = {kind for kind, at in self._due.items() if at <= now and self._room[kind]}
        if not kinds and not self._done:
            return
        self._idle.clear()
        async with self._database.transaction() as tx:
            done = list(self._done)
            wanted = {kind: self._room[kind] for kind in sorted(kinds | {j.kind for j in done})}
            self._due |= dict.fromkeys(wanted, inf)
            jobs.release(tx, self._process, done)
            claimed, due = await jobs.claim(tx, self._process, self._clock.now(), wanted)
        del self._done[: len(done)]
        self._note(due)
        for job in claimed:
            self._room[job.kind] -= 1
            self._running[asyncio.create_task(self._do(job))] = job

    async def _recover(self) -> None:
        """A failed cycle may have been committed after all, and left jobs claimed but not begun."""
        # A job that it gave back may also have been claimed again, so none counts as finished.
        self._done = [job._replace(due_at=min(job.due_at, self._clock.now())) for job in self._done]
        known = {job[:3] for job in (*self._running.values(), *self._done)}
        held = await jobs.held_by(self._database, self._process)
        self._done += [job for job in held if job[:3] not in known]
        self._due = dict.fromkeys(self._due, -inf)
        self._is_in_doubt = False

    async def _do(self, job: Job) -> None:
        handler = self._handlers[job.kind]
        try:
            again = await handler.handler(job)
            job = job._replace(due_at=inf if again is None else again, attempts=0)
        except Exception as error:
            job = self._after_failure(job, error)
        self._room[job.kind] += 1
        if handler.rest:
            self._wake()
            await asyncio.sleep(handler.rest)
        task = asyncio.current_task()
        assert task
        del self._running[task]
        self._done.append(job)
        self._wake()

    def _after_failure(self, job: Job, error: Exception) -> Job:
        if isinstance(error, Refusal) and error.reason is TableRefusal.NO_SUCH_TABLE:
            return job._replace(due_at=inf)
        wait = min(2.0 ** min(job.attempts, 20), _LONGEST_BACKOFF)
        if isinstance(error, TryLater) and error.seconds:
            wait = error.seconds
        is_expected = isinstance(error, TryLater | StoreError | Refusal)
        log.log(
            logging.WARNING if is_expected else logging.ERROR,
            "Job “%s” of %d failed (%s); it is tried again in %d s.",
            job.kind,
            job.subject,
            error if is_expected else type(error).__name__,
            wait,
            exc_info=None if is_expected else error,
        )
        return job._replace(due_at=self._clock.now() + wait, attempts=job.attempts + 1)
