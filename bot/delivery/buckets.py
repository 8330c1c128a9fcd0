"""Discord's limit on each route and channel, kept in place of discord.py's own buckets.

Those refuse every call to a route with a long window, even with calls remaining. They also keep
the call that empties a bucket waiting until its reset, and serve callers in no useful order.
"""

import asyncio
from collections.abc import Callable
from types import TracebackType

import aiohttp
import discord

from bot.delivery.slots import Slots

LONGEST_REQUEST = 60.0
LONGEST_WAIT = 10.0
"""A call that would have to wait longer for a limit raises `discord.RateLimited` instead."""


class Bucket:
    """Lets one call through at a time, so that the headers of the last answer are exact."""

    def __init__(self, now: Callable[[], float], end_global_wait: Callable[[], None]) -> None:
        self.remaining = 1
        self._resets_at = 0.0
        self._now = now
        self._end_global_wait = end_global_wait
        self._turn = Slots(lambda: 1)

    @property
    def is_idle(self) -> bool:
        return not self._turn.is_in_use and self._wait() <= 0

    def update(self, response: aiohttp.ClientResponse, *, use_clock: bool = False) -> None:
        self.remaining = int(response.headers["X-RateLimit-Remaining"])
        self._resets_at = self._now() + float(response.headers.get("X-RateLimit-Reset-After", 0))

    async def __aenter__(self) -> None:
        await self._turn.take()
        try:
            if (wait := self._wait()) > LONGEST_WAIT:
                raise discord.RateLimited(wait)
            if wait > 0:
                await asyncio.sleep(wait)
        except BaseException:
            self._turn.give_back()
            raise
        # The time in the queue does not count: a crowded channel is slow, but not at fault.
        self._timeout = await asyncio.timeout(LONGEST_REQUEST).__aenter__()

    async def __aexit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        if isinstance(error, discord.RateLimited):
            self.remaining, self._resets_at = 0, self._now() + error.retry_after
        elif isinstance(error, asyncio.CancelledError):
            # If the call that sits out a global 429 is cut short, discord.py never lets another
            # one through.
            self._end_global_wait()
        try:
            await self._timeout.__aexit__(kind, error, traceback)
        finally:
            self._turn.give_back()

    def _wait(self) -> float:
        return 0 if self.remaining else self._resets_at - self._now()
