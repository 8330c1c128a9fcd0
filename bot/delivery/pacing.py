"""Keeping under Discord's global limit before Discord has to, with a fair share for everybody.

discord.py only reacts to that limit. The pacer sits in its HTTP session, so it sees retries too,
and is also the first to see that no call gets through.
"""

import time
from collections.abc import Callable
from types import SimpleNamespace

import aiohttp
import discord

from bot.delivery.slots import Slots, Urgency, urgency

REQUESTS_A_WINDOW = 49
TOO_MANY_OLD_EDITS = 30046
_BUSY_FROM = 0.5
_FAILURES_THAT_CUT_OFF = 2
_FAILURES_COUNT_FOR = 6 * 60
"""Longer than a failing job waits before it tries again."""
_EXEMPT = ("/interactions/", "/webhooks/")


class _ProcessorLoad:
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
        self._load = _ProcessorLoad(window)
        self._slots = Slots(lambda: max(1, REQUESTS_A_WINDOW // processes()))
        self._failing: set[str] = set()
        self._failed_at = 0.0

    def is_crowded(self) -> bool:
        """Tell whether calls are queuing, or the processor is so busy that answers soon will."""
        return self._slots.has_queue or self._load.is_high()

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
        trace.on_request_end.append(_refuse_to_wait)
        trace.on_request_exception.append(self._note_exception)
        return trace

    async def _before(
        self, _: object, context: SimpleNamespace, request: aiohttp.TraceRequestStartParams
    ) -> None:
        path = request.url.path
        if not path.startswith("/api/") or any(part in path for part in _EXEMPT):
            return
        await self._slots.take()
        context.has_slot = True

    async def _after(self, _: object, context: SimpleNamespace, __: object) -> None:
        if vars(context).pop("has_slot", False):
            self._slots.give_back(after=self._window)

    async def _note_answer(
        self, _: object, __: object, request: aiohttp.TraceRequestEndParams
    ) -> None:
        answer = request.response
        is_banned = answer.status == 429 and "Via" not in answer.headers
        if answer.status >= 500 or is_banned:
            self._note_failure(request.url.path)
        else:
            self._failing.clear()

    async def _note_exception(
        self, _: object, __: object, request: aiohttp.TraceRequestExceptionParams
    ) -> None:
        if not isinstance(request.exception, discord.DiscordException):
            self._note_failure(request.url.path)

    def _note_failure(self, path: str) -> None:
        self._failed_at = time.monotonic()
        if len(self._failing) < _FAILURES_THAT_CUT_OFF:
            self._failing.add(path)


async def _refuse_to_wait(_: object, __: object, request: aiohttp.TraceRequestEndParams) -> None:
    """Raise the 429s that discord.py would sit out, but which are not worth it."""
    answer = request.response
    if answer.status != 429 or answer.content_type != "application/json":
        return
    body = await answer.json()
    if body.get("code") == TOO_MANY_OLD_EDITS:
        raise discord.HTTPException(answer, body)
    if urgency.get() is Urgency.COSMETIC and "retry_after" in body and not body.get("global"):
        raise discord.RateLimited(body["retry_after"])
