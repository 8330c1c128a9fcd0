"""Keeping under Discord's global limit before Discord has to, with the most urgent call first.

discord.py only reacts to that limit. The pacer sits in its HTTP session, so it sees retries too.
"""

import asyncio
import heapq
import itertools
from collections.abc import Callable
from contextvars import ContextVar
from enum import IntEnum
from types import SimpleNamespace

import aiohttp

CALLS_A_WINDOW = 49
_EXEMPT = ("/interactions/", "/webhooks/")


class Urgency(IntEnum):
    PROMPT = 0
    NEWS = 1
    COSMETIC = 2


urgency: ContextVar[Urgency] = ContextVar("urgency", default=Urgency.NEWS)
"""How urgent the calls of the running task are."""


class Pacer:
    """A call keeps its slot until a window after its answer, whenever Discord counted it."""

    def __init__(self, window: float, processes: Callable[[], int]) -> None:
        self._window = window
        self._processes = processes
        self._taken = 0
        self._waiting: list[tuple[Urgency, int, asyncio.Future[None]]] = []
        self._arrivals = itertools.count()

    def is_crowded(self) -> bool:
        return bool(self._waiting)

    def trace(self) -> aiohttp.TraceConfig:
        trace = aiohttp.TraceConfig()
        trace.on_request_start.append(self._before)
        trace.on_request_end.append(self._after)
        trace.on_request_exception.append(self._after)
        return trace

    async def _before(
        self, _: object, context: SimpleNamespace, request: aiohttp.TraceRequestStartParams
    ) -> None:
        path = request.url.path
        if not path.startswith("/api/") or any(part in path for part in _EXEMPT):
            return
        admitted = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (urgency.get(), next(self._arrivals), admitted))
        self._admit()
        try:
            await admitted
        except asyncio.CancelledError:
            if not admitted.cancelled():
                self._free()
            raise
        context.has_slot = True

    async def _after(self, _: object, context: SimpleNamespace, __: object) -> None:
        if vars(context).pop("has_slot", False):
            asyncio.get_running_loop().call_later(self._window, self._free)

    def _free(self) -> None:
        self._taken -= 1
        self._admit()

    def _admit(self) -> None:
        share = max(1, CALLS_A_WINDOW // self._processes())
        while self._waiting and self._taken < share:
            admitted = heapq.heappop(self._waiting)[2]
            if not admitted.done():
                self._taken += 1
                admitted.set_result(None)
