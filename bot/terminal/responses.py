"""Reading the rate limits, which discord.py does not expose, from the responses to `doctor`."""

import re
from typing import NamedTuple

import aiohttp


class Response(NamedTuple):
    status: int
    wait: str | None
    """The seconds that a 429 asks for."""


class ResponseLog:
    def __init__(self) -> None:
        self.last: Response | None = None
        self.is_in_doubt = False
        """Whether the latest call may have made something, although no answer says so."""
        self._limits: dict[str, str] = {}
        self._refusals: dict[str, str] = {}

    def trace(self) -> aiohttp.TraceConfig:
        trace = aiohttp.TraceConfig()
        trace.on_request_start.append(self._note_call)
        trace.on_request_end.append(self._note_response)
        return trace

    def limits(self) -> list[str]:
        """Return a line for each route that reported a limit, and for each that answered 429."""
        return [
            f"{route}: {text}" for route, text in (*self._limits.items(), *self._refusals.items())
        ]

    async def _note_call(
        self, _: object, __: object, call: aiohttp.TraceRequestStartParams
    ) -> None:
        self.is_in_doubt = call.method == "POST"

    async def _note_response(
        self, _: object, __: object, call: aiohttp.TraceRequestEndParams
    ) -> None:
        status, headers = call.response.status, call.response.headers
        self.last = Response(status, headers.get("Retry-After"))
        self.is_in_doubt &= status >= 500
        path = re.sub(r"/\d+", "/ID", re.sub(r"^/api/v\d+", "", call.url.path))
        route = f"{call.method} {path}"
        if calls := headers.get("X-RateLimit-Limit"):
            # The first answer is the nearest to the start of the window, and so to its length.
            seconds = float(headers.get("X-RateLimit-Reset-After", 0))
            self._limits.setdefault(route, f"{calls} calls, reset after {seconds:.1f} s")
        if status == 429:
            scope = headers.get("X-RateLimit-Scope", "unknown")
            self._refusals[route] = f"429, scope {scope}, wait {self.last.wait or '?'} s"
