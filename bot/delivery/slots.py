"""Sharing out a scarce number of calls, so that no server or league can crowd out another."""

import asyncio
import heapq
import itertools
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager
from contextvars import ContextVar
from enum import IntEnum
from typing import NamedTuple

from bot.values.table import Table


class Urgency(IntEnum):
    PROMPT = 0
    NEWS = 1
    COSMETIC = 2


class Party(NamedTuple):
    """On whose behalf a call is made: a server, or one of its leagues."""

    guild_id: int = 0
    league_id: int = 0

    @staticmethod
    def of(table: Table) -> "Party":
        return Party(table.guild_id, table.origin.subject if table.origin else 0)


urgency: ContextVar[Urgency] = ContextVar("urgency", default=Urgency.NEWS)
"""How urgent the calls of the running task are."""
party: ContextVar[Party] = ContextVar("party", default=Party())  # noqa: B039
"""For whom the running task makes its calls."""

_CROWD = 12
"""More calls than this wait for a party only if it has many tables."""


class Slots:
    """The next free slot goes to the most urgent call, and among those to the oldest.

    But a party with a crowd of calls, once it holds its equal share of the slots, stands in line as
    one caller with news, and goes to the back each time that it is served.
    """

    def __init__(self, size: Callable[[], int]) -> None:
        self._size = size
        self._held = Counter[Party]()
        self._waiting: dict[Party, list[tuple[Urgency, int, asyncio.Future[None]]]] = {}
        self._arrivals = itertools.count()
        self._served_at: dict[Party, int] = {}

    @property
    def has_queue(self) -> bool:
        return bool(self._waiting)

    @property
    def is_in_use(self) -> bool:
        return bool(self._held)

    async def take(self) -> None:
        admitted = asyncio.get_running_loop().create_future()
        queue = self._waiting.setdefault(party.get(), [])
        heapq.heappush(queue, (urgency.get(), next(self._arrivals), admitted))
        self._admit()
        try:
            await admitted
        except asyncio.CancelledError:
            if not admitted.cancelled():
                self.give_back()
            raise

    def give_back(self, *, after: float = 0) -> None:
        """Free the slot that the running task has taken, now or in so many seconds."""
        if after:
            # The callback runs in a copy of this task's context, and so for the same party.
            asyncio.get_running_loop().call_later(after, self.give_back)
            return
        self._held -= Counter([party.get()])
        self._admit()

    @asynccontextmanager
    async def held(self, *, at_most: float) -> AsyncIterator[None]:
        """Hold a slot for a block, or for so many seconds if the block takes longer."""
        await self.take()
        with ExitStack() as ending:
            ending.callback(self.give_back)
            ending.callback(asyncio.get_running_loop().call_later(at_most, ending.close).cancel)
            yield

    def _admit(self) -> None:
        size = self._size()

        def place(of: Party) -> tuple[Urgency, int]:
            queue = self._waiting[of]
            how, arrival, _ = queue[0]
            if len(queue) > _CROWD and self._held[of] >= size // len(self._waiting):
                return max(how, Urgency.NEWS), self._served_at.get(of, arrival)
            return how, arrival

        while self._waiting and self._held.total() < size:
            chosen = min(self._waiting, key=place)
            admitted = heapq.heappop(self._waiting[chosen])[-1]
            self._served_at[chosen] = next(self._arrivals)
            if not self._waiting[chosen]:
                del self._waiting[chosen], self._served_at[chosen]
            if not admitted.done():
                self._held[chosen] += 1
                admitted.set_result(None)
