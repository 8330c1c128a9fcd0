"""Limiting logins to the gateway. Discord resets the token of a bot that makes 1,000 in a day.

The allowance is kept in the database, so it holds across a crash loop and across shards.
"""

import asyncio
import logging
from math import ceil, inf

import msgspec

from bot.store import counters, notes
from bot.store.database import Database
from bot.store.shards import Shard
from bot.values.clock import Clock
from bot.values.errors import StoreError

log = logging.getLogger(__name__)

SECONDS_A_LOGIN = 120.0
SECONDS_BETWEEN_SHARDS = 5.5
_SAVED_UP = 10
_SAVED_UP_A_SHARD = 2
_MOST_SAVED_UP = 250
_NOTE = "logins"


class OutOfLogins(Exception):
    """The gateway asks for a login that is not to be had yet."""


class _TokenBucket(msgspec.Struct):
    full_at: float = 0
    last_at: float = 0
    last_shard: int = 0


class Logins:
    """A login is earned every two minutes, 720 a day, and some can be saved up."""

    def __init__(self, database: Database, clock: Clock, shard: Shard) -> None:
        self._database = database
        self._clock = clock
        self._shard = shard
        self._has_one = False

    async def wait(self) -> None:
        """Wait until this process has a login in hand."""
        while (seconds := await self.draw()) > 0:
            if seconds > SECONDS_BETWEEN_SHARDS:
                log.warning("The bot has logged in too often, and waits %d s.", ceil(seconds))
            await asyncio.sleep(seconds)

    async def spend(self) -> None:
        """This never waits: Discord would not keep the socket open meanwhile."""
        try:
            seconds = await self.draw()
        except StoreError:
            raise OutOfLogins from None
        if seconds > 0:
            raise OutOfLogins
        self._has_one = False

    async def draw(self) -> float:
        """Take a login in hand and return 0, or return how many seconds are left until one."""
        if self._has_one:
            return 0
        saved_up = min(_SAVED_UP + _SAVED_UP_A_SHARD * self._shard.count, _MOST_SAVED_UP)
        async with self._database.transaction() as tx:
            # Only for its row lock.
            await counters.next_id(tx, _NOTE)
            bucket = msgspec.json.decode(await notes.get(tx, _NOTE) or "{}", type=_TokenBucket)
            now = self._clock.now()
            # A clock that was set back must not lock the bot out.
            bucket.full_at = min(max(bucket.full_at, now), now + saved_up * SECONDS_A_LOGIN)
            bucket.last_at = min(bucket.last_at, now)
            is_other = bucket.last_shard != self._shard.id
            seconds = max(
                0,
                bucket.full_at - now - (saved_up - 1) * SECONDS_A_LOGIN,
                bucket.last_at + SECONDS_BETWEEN_SHARDS - now if is_other else -inf,
            )
            if not seconds:
                bucket = _TokenBucket(bucket.full_at + SECONDS_A_LOGIN, now, self._shard.id)
            notes.put(tx, _NOTE, msgspec.json.encode(bucket).decode())
        self._has_one = not seconds
        return seconds
