"""Ready-made hooks that hold a request of the bot's back, or make it fail or lag."""

import asyncio
from collections.abc import Awaitable, Callable

from sandbox.journal import Request
from sandbox.routes import ROUTES
from sandbox.world import World

Hook = Callable[[Request], Awaitable[None] | None]
Match = str | Callable[[Request], object]


def _predicate(match: Match) -> Callable[[Request], object]:
    if not isinstance(match, str):
        return match
    if match not in ROUTES:
        raise ValueError(f"No route is named {match!r}. There are: {', '.join(ROUTES)}")
    return lambda request: request.route == match


class Hold:
    """Keeps the first matching request waiting until it is released."""

    def __init__(self, world: World, match: Match) -> None:
        self._world = world
        self._matches = _predicate(match)
        self._request: Request | None = None
        self._released = asyncio.Event()
        self._error: Exception | None = None

    async def __call__(self, request: Request) -> None:
        if self._request is None and self._matches(request):
            self._request = request
            self._world.changed()
            await self._released.wait()
            if self._error:
                raise self._error

    async def reached(self) -> Request:
        return await self._world.until(lambda: self._request)

    def release(self, error: Exception | None = None) -> None:
        """Let the request go on or, given an error, end it with that."""
        if not self._released.is_set():
            self._error = error
            self._released.set()


class Failure:
    """Does something to matching requests, and counts them. Set `times` to 0 to stop it."""

    def __init__(self, match: Match, times: float, effect: Callable[[], Awaitable[None]]) -> None:
        self._matches = _predicate(match)
        self._effect = effect
        self.times = times
        self.count = 0

    def __call__(self, request: Request) -> Awaitable[None] | None:
        if self.count >= self.times or not self._matches(request):
            return None
        self.count += 1
        return self._effect()
