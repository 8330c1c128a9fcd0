"""Sharing out a scarce number of calls, so that no server or league can crowd out another."""

import asyncio
import heapq
import itertools
from collections import Counter
from collections.abc import Callable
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

_HANDICAP = {Urgency.PROMPT: 0.0, Urgency.NEWS: 1 / 6, Urgency.COSMETIC: 1.0}
"""A less urgent call waits as if its party held this share of the slots already."""


class Slots:
    """The next free slot goes to the party that holds the fewest, and to its most urgent call.

    Parties that are level take turns.
    """

    def __init__(self, size: Callable[[], int]) -> None:
        self._size = size
        self._held = Counter[Party]()
        self._waiting: dict[Party, list[tuple[Urgency, int, asyncio.Future[None]]]] = {}
        self._arrivals = itertools.count()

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

    def _admit(self) -> None:
        size = self._size()

        def claim(of: Party) -> float:
            return self._held[of] / size + _HANDICAP[self._waiting[of][0][0]]

        while self._waiting and self._held.total() < size:
            chosen = min(self._waiting, key=claim)
            queue = self._waiting.pop(chosen)
            admitted = heapq.heappop(queue)[2]
            if queue:
                self._waiting[chosen] = queue
            if not admitted.done():
                self._held[chosen] += 1
                admitted.set_result(None)
