"""The worker processes in which all search runs, so that the event loop never waits for it."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
from collections import Counter
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar

from engine.moves import Move
from engine.players import Knowledge, choose

log = logging.getLogger(__name__)

T = TypeVar("T")

_QUEUE_FOR_EXPERTS = 4
_QUEUE_FOR_ANY = 16
_MOVE_SECONDS = 5.0
_MEMBER_WAITS_SECONDS = 30.0
_QUESTIONS_A_MEMBER = 2


class Unavailable(Exception):
    """No worker could do this in time."""


class SearchPool:
    """Workers start when first needed. With none, every computer plays by rule of thumb."""

    def __init__(self, workers: int) -> None:
        self.workers = workers
        self.weaker_moves = 0
        """How many moves were chosen at a lower level than was asked for."""
        self._pool: ProcessPoolExecutor | None = None
        self._queued = 0
        self._for_members = asyncio.Semaphore(workers)
        self._questions = Counter[int]()
        self._has_less_to_do = asyncio.Event()

    async def choose(self, knowledge: Knowledge, level: str, seed: int) -> Move:
        """Choose a move: at a lower level if the workers are busy or dead, but always."""
        wanted, move = level, None
        if level == "expert" and self._queued >= _QUEUE_FOR_EXPERTS * self.workers:
            level = "good"
        if level in ("good", "expert"):
            try:
                move = await self.run(choose, knowledge, level, seed, within=_MOVE_SECONDS)
            except Unavailable:
                level = "basic"
        self.weaker_moves += level != wanted
        return move or choose(knowledge, level, seed)

    async def run_for(self, user_id: int, function: Callable[..., T], *args: object) -> T:
        """Run a short piece of work that a member asked for, or raise `Unavailable`.

        Members take turns, and between them keep each worker busy with one piece at most, so a
        computer's move never waits behind more than that.
        """
        if not self.workers or self._questions[user_id] >= _QUESTIONS_A_MEMBER:
            raise Unavailable
        self._questions[user_id] += 1
        try:
            async with asyncio.timeout(_MEMBER_WAITS_SECONDS), self._for_members:
                return await self.run(function, *args, within=_MEMBER_WAITS_SECONDS)
        except TimeoutError:
            raise Unavailable from None
        finally:
            self._questions -= Counter([user_id])
            self._has_less_to_do.set()

    async def run_last(self, function: Callable[..., T], *args: object) -> T:
        """Run a short piece of work once a worker is idle, or raise `Unavailable`."""
        while self.workers and (self._queued >= self.workers or self._questions):
            self._has_less_to_do.clear()
            await self._has_less_to_do.wait()
        return await self.run(function, *args, within=_MEMBER_WAITS_SECONDS)

    async def run(self, function: Callable[..., T], *args: object, within: float) -> T:
        """Call a module's function in a worker, or raise `Unavailable`."""
        if self._queued >= _QUEUE_FOR_ANY * self.workers:
            raise Unavailable
        pool = self._pool = self._pool or ProcessPoolExecutor(
            self.workers, multiprocessing.get_context("spawn"), _follow_parent
        )
        self._queued += 1
        try:
            async with asyncio.timeout(within):
                return await asyncio.wrap_future(pool.submit(function, *args))
        except TimeoutError:
            raise Unavailable from None
        except (BrokenExecutor, OSError):
            if pool is self._pool:
                log.warning("A computer player's process died; new ones will be started.")
                self.close()
            raise Unavailable from None
        except Exception as error:
            # Only the kind of error: its message may name a card.
            log.error("A search failed with %s.", type(error).__name__)
            raise Unavailable from None
        finally:
            self._queued -= 1
            self._has_less_to_do.set()

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
        self._pool = None


def _follow_parent() -> None:
    """Leave Ctrl-C to the bot, and end with it even if it is killed outright."""

    def wait() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
