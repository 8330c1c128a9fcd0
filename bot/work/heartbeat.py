"""A regular write that renews the lease on this process's jobs. A gap in it is an outage."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from math import inf

from bot.store import jobs, outages
from bot.store.database import Database
from bot.values.clock import Clock, Span
from bot.values.errors import StoreError

log = logging.getLogger(__name__)

BEAT_SECONDS = 3.0
LEASE_SECONDS = 12.0


class Heartbeat:
    def __init__(self, database: Database, clock: Clock, shard_count: int = 1) -> None:
        self.process = secrets.token_hex(6)
        self.processes = 1
        self.shard_count = shard_count
        self.is_cut_off: Callable[[], bool] = lambda: False
        """Whether Discord takes no calls, although the gateway may be connected."""
        self._database = database
        self._clock = clock
        self._connected: dict[int, bool] = {}
        self._unbroken: set[int] = set()
        self._beat_at = -inf
        self._skipped = clock.skipped
        self._beating = asyncio.Lock()

    def connect(self, shard: int) -> None:
        self._connected[shard] = True

    def disconnect(self, shard: int) -> None:
        self._connected[shard] = False
        self._unbroken.discard(shard)

    async def run(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            try:
                await self.beat()
            except StoreError as error:
                log.warning("The database cannot be used just now: %s", error)

    async def beat(self) -> None:
        async with self._beating:
            await self._beat()

    async def stop(self) -> None:
        """Hand this process's jobs on at once, instead of when its lease runs out."""
        await self.beat()
        async with self._database.transaction() as tx:
            jobs.end_lease(tx, self.process)

    async def outages(self, guild_id: int, since: float) -> list[Span]:
        """Return the times when a server's players could not be heard, up to this moment."""
        async with self._beating:
            is_back = any(is_up and s not in self._unbroken for s, is_up in self._connected.items())
            if is_back or self._clock.now() - self._beat_at > BEAT_SECONDS:
                await self._beat()
        # Clicks in DMs arrive at shard 0, and those in the server at its own.
        shards = {0, (guild_id >> 22) % self.shard_count}
        is_down = not self._connected or any(self._connected.get(s) is False for s in shards)
        silent_for = 0 if is_down or self.is_cut_off() else LEASE_SECONDS
        now = self._clock.now()
        return await outages.since(self._database, shards, since, now=now, silent_for=silent_for)

    async def _beat(self) -> None:
        now, skipped = self._clock.now(), self._clock.skipped
        # A host that slept, a clock that jumped and a database that took no move all show here.
        has_gap = now - self._beat_at - (skipped - self._skipped) > LEASE_SECONDS
        connected = {
            shard for shard, is_up in self._connected.items() if is_up and not self.is_cut_off()
        }
        unbroken = set() if has_gap else set(self._unbroken)
        async with self._database.transaction() as tx:
            for shard in sorted(connected):
                outages.note_alive(tx, shard, now, after_outage=shard not in unbroken)
            # Alone with its database, a process need not wait for its predecessor's lease.
            lapsed = now if self._database.is_shared else inf
            self.processes = await jobs.renew_lease(tx, self.process, now + LEASE_SECONDS, lapsed)
        self._unbroken = {shard for shard in connected if self._connected[shard]}
        self._beat_at, self._skipped = now, skipped
