"""Discord's limits on how often a thing may be done."""

from __future__ import annotations

import time
import zlib
from collections import deque
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sandbox.errors import RateLimited

if TYPE_CHECKING:
    from sandbox.journal import Request

_GLOBAL = (50, 1.0)
# Discord publishes no bucket sizes. These are calls and seconds, as reported or guessed.
_DEFAULT = (10, 1.0)
_BY_TOKEN = (5, 2.0)
_BUCKETS = {
    "POST /channels/{channel_id}/messages": (5, 5.0),
    "PATCH /channels/{channel_id}/messages/{message_id}": (5, 5.0),
    "DELETE /channels/{channel_id}/messages/{message_id}": (5, 1.0),
    "PATCH /channels/{channel_id}": (10, 10.0),
}
_MAJOR_PARAMETERS = ("channel_id", "guild_id", "webhook_token")


@dataclass
class _Window:
    ends: float
    remaining: int


class Tally:
    """Counts what has happened within the last so many seconds."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._times: deque[float] = deque()

    def add(self, now: float, count: int = 1) -> None:
        self._times.extend([now] * count)

    def count(self, now: float) -> int:
        while self._times and now - self._times[0] > self._seconds:
            self._times.popleft()
        return len(self._times)


class RateLimits:
    """The buckets and the global limit, on real time: discord.py sleeps until a window ends."""

    def __init__(self, scale: float) -> None:
        self._scale = scale
        self._windows: dict[tuple[str | None, ...], _Window] = {}
        self._prune_at = 1000

    def admit(self, request: Request, headers: dict[str, str]) -> None:
        """Count a request and fill in its headers; raise a 429 if it is one too many."""
        if request.route.startswith("POST /interactions/"):
            return
        now = time.monotonic()
        if not request.by_token:
            everything = self._window(("global",), _GLOBAL, now)
            if not everything.remaining:
                raise RateLimited("global", everything.ends - now)
            everything.remaining -= 1
        size = _BY_TOKEN if request.by_token else _BUCKETS.get(request.route, _DEFAULT)
        window = self._window(
            (request.route, *map(request.params.get, _MAJOR_PARAMETERS)), size, now
        )
        window.remaining, exhausted = max(0, window.remaining - 1), not window.remaining
        wait = window.ends - now
        headers["X-RateLimit-Bucket"] = f"{zlib.crc32(request.route.encode()):08x}"
        headers["X-RateLimit-Limit"] = str(size[0])
        headers["X-RateLimit-Remaining"] = str(window.remaining)
        headers["X-RateLimit-Reset"] = f"{time.time() + wait:.6f}"
        headers["X-RateLimit-Reset-After"] = f"{wait:.6f}"
        if exhausted:
            raise RateLimited("user", wait)

    def _window(self, key: tuple[str | None, ...], size: tuple[int, float], now: float) -> _Window:
        if len(self._windows) > self._prune_at:
            self._windows = {k: w for k, w in self._windows.items() if w.ends > now}
            self._prune_at = 1000 + 2 * len(self._windows)
        window = self._windows.get(key)
        if window is None or window.ends <= now:
            calls, seconds = size
            window = self._windows[key] = _Window(now + seconds * self._scale, calls)
        return window
