"""Discord's limits on how often a thing may be done."""

from __future__ import annotations

import time
import zlib
from collections import deque
from dataclasses import dataclass
from typing import TYPE_CHECKING

from sandbox.errors import ApiError, RateLimited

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
    "POST /channels/{channel_id}/messages/{message_id}/threads": (50, 300.0),
    "POST /channels/{channel_id}/threads": (50, 300.0),
    "POST /applications/{application_id}/emojis": (100, 300.0),
}
# No header tells of these two.
_FOLLOW_UPS_IN_A_GUILD = (30, 60.0)
_DMS_OPENED = (36, 5.0)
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
        self._set: dict[str, tuple[int, float]] = {}

    def set(self, route: str, calls: int, seconds: float) -> None:
        """Give a route's buckets a size, with a window of real seconds whatever the scale."""
        self._set[route] = calls, seconds

    def admit(self, request: Request, headers: dict[str, str]) -> None:
        """Count a request and fill in its headers; raise a 429 if it is one too many."""
        if request.route.startswith("POST /interactions/"):
            return
        now = time.monotonic()
        if not request.by_token:
            everything = self._window(("global",), self._scaled(_GLOBAL), now)
            if not everything.remaining:
                raise RateLimited("global", everything.ends - now)
            everything.remaining -= 1
        usual = _BY_TOKEN if request.by_token else _BUCKETS.get(request.route, _DEFAULT)
        size = self._set.get(request.route) or self._scaled(usual)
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

    def count_follow_up(self, guild_id: int) -> None:
        if wait := self._spend(("follow-ups", str(guild_id)), _FOLLOW_UPS_IN_A_GUILD):
            raise RateLimited("shared", wait)

    def count_dm_opened(self) -> None:
        if self._spend(("DMs",), _DMS_OPENED):
            raise ApiError(40003)

    def _spend(self, key: tuple[str, ...], size: tuple[int, float]) -> float:
        """Use up a call and return 0, or return how long it is until there is one."""
        now = time.monotonic()
        window = self._window(key, self._scaled(size), now)
        if not window.remaining:
            return window.ends - now
        window.remaining -= 1
        return 0

    def _scaled(self, size: tuple[int, float]) -> tuple[int, float]:
        return size[0], size[1] * self._scale

    def _window(self, key: tuple[str | None, ...], size: tuple[int, float], now: float) -> _Window:
        if len(self._windows) > self._prune_at:
            self._windows = {k: w for k, w in self._windows.items() if w.ends > now}
            self._prune_at = 1000 + 2 * len(self._windows)
        window = self._windows.get(key)
        if window is None or window.ends <= now:
            calls, seconds = size
            window = self._windows[key] = _Window(now + seconds, calls)
        return window
