"""Keeping under Discord's global limit before Discord has to, with the most urgent call first.

discord.py only reacts to that limit. The pacer sits in its HTTP session, so it sees retries too,
and is also the first to see that no call gets through.
"""

import asyncio
import heapq
import itertools
import time
from collections.abc import Callable
from contextvars import ContextVar
from enum import IntEnum
from types import SimpleNamespace

import aiohttp

CALLS_A_WINDOW = 49
_BUSY_FROM = 0.5
_FAILURES_THAT_CUT_OFF = 2
_FAILURES_COUNT_FOR = 6 * 60
"""Longer than a failing job waits before it tries again."""
_EXEMPT = ("/interactions/", "/webhooks/")


class Urgency(IntEnum):
    PROMPT = 0
    NEWS = 1
    COSMETIC = 2


urgency: ContextVar[Urgency] = ContextVar("urgency", default=Urgency.NEWS)
"""How urgent the calls of the running task are."""


class _Strain:
    """The share of a core that the process has used, over the last window, if there is one."""

    def __init__(self, window: float) -> None:
        self._window = window
        self._since, self._used = time.monotonic(), time.process_time()
        self._share = 0.0

    def is_high(self) -> bool:
        if self._window and (elapsed := time.monotonic() - self._since) >= self._window:
            self._share = (time.process_time() - self._used) / elapsed
            self._since, self._used = time.monotonic(), time.process_time()
        return self._share > _BUSY_FROM


class Pacer:
    """A call keeps its slot until a window after its answer, whenever Discord counted it."""

    def __init__(self, window: float, processes: Callable[[], int]) -> None:
        self._window = window
        self._processes = processes
        self._strain = _Strain(window)
        self._taken = 0
        self._waiting: list[tuple[Urgency, int, asyncio.Future[None]]] = []
        self._arrivals = itertools.count()
        self._failing: set[str] = set()
        self._failed_at = 0.0

    def is_crowded(self) -> bool:
        """Tell whether calls are queuing, or the processor is so busy that answers soon will."""
        return bool(self._waiting) or self._strain.is_high()

    def is_cut_off(self) -> bool:
        """Tell whether calls to several addresses have lately failed, and none has got through."""
        is_recent = time.monotonic() - self._failed_at < _FAILURES_COUNT_FOR
        return len(self._failing) >= _FAILURES_THAT_CUT_OFF and is_recent

    def trace(self) -> aiohttp.TraceConfig:
        trace = aiohttp.TraceConfig()
        trace.on_request_start.append(self._before)
        trace.on_request_end.append(self._after)
        trace.on_request_exception.append(self._after)
        trace.on_request_end.append(self._note_answer)
        trace.on_request_exception.append(self._note_failure)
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

    async def _note_answer(
        self, _: object, context: object, request: aiohttp.TraceRequestEndParams
    ) -> None:
        answer = request.response
        is_banned = answer.status == 429 and "Via" not in answer.headers
        if answer.status >= 500 or is_banned:
            await self._note_failure(_, context, request)
        else:
            self._failing.clear()

    async def _note_failure(
        self,
        _: object,
        __: object,
        request: aiohttp.TraceRequestEndParams | aiohttp.TraceRequestExceptionParams,
    ) -> None:
        self._failed_at = time.monotonic()
        if len(self._failing) < _FAILURES_THAT_CUT_OFF:
            self._failing.add(request.url.path)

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
