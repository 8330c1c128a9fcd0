"""The path of one HTTP request from the bot: token, rate limits, hooks, route and journal."""

import asyncio
import functools
import logging
import math
import re
from typing import Any

import msgspec
from aiohttp import web

from sandbox.errors import ApiError, ConnectionCut, NotModelled, RateLimited, require
from sandbox.hooks import Hook
from sandbox.journal import Request
from sandbox.ratelimits import Tally
from sandbox.routes import ROUTES
from sandbox.world import World

PREFIX = "/api/v10"
_BAN_SECONDS = 3600
_REQUEST_BYTES = 25 * 1024 * 1024

log = logging.getLogger(__name__)


class Api:
    def __init__(self, world: World, before: list[Hook], after: list[Hook]) -> None:
        self._world = world
        self._before = before
        self._after = after
        self._invalid = Tally(10 * 60)
        self._banned_until = 0.0

    def add_routes(self, router: web.UrlDispatcher) -> None:
        for route in ROUTES:
            method, path = route.split()
            pattern = re.sub(r"_id}", r"_id:\\d+}", path)
            router.add_route(method, PREFIX + pattern, functools.partial(self._serve, route))
        router.add_route("*", "/api/{path:.*}", functools.partial(self._serve, None))

    async def _serve(self, route: str | None, http: web.Request) -> web.Response:
        world = self._world
        route = route or f"{http.method} {http.path.removeprefix(PREFIX)}"
        request = Request(route, dict(http.match_info), dict(http.query), None, {}, world.now())
        await self._travel()
        try:
            response = await self._respond(request, http)
            request.status = response.status
        except (ConnectionCut, ConnectionError):
            response = web.Response(status=400, text="The request was cut short.")
            if http.transport:
                http.transport.abort()
        self._record(request)
        world.changed()
        await self._travel()
        return response

    async def _travel(self) -> None:
        """Wait for one way of the round trip."""
        if self._world.latency:
            await asyncio.sleep(self._world.latency / 2)

    async def _respond(self, request: Request, http: web.Request) -> web.Response:
        # discord.py takes a 429 without Via for a ban by Cloudflare.
        headers = {"Via": "1.1 sandbox"}
        try:
            await _read_body(http, request)
            if self._world.gateway.down:
                return web.Response(status=503, text="no healthy upstream")
            if request.at < self._banned_until:
                return web.Response(status=429, text="Banned for too many invalid requests.")
            result = await self._answer(request, http.headers.get("Authorization"), headers)
        except (ConnectionCut, ConnectionError):
            raise
        except Exception as problem:
            error = problem if isinstance(problem, ApiError) else self._fault(request, problem)
            return self._refuse(request, error, headers)
        if result is None:
            return web.Response(status=204, headers=headers)
        return _json(200, result, headers)

    def _refuse(self, request: Request, error: ApiError, headers: dict[str, str]) -> web.Response:
        world, counts = self._world, self._world.counts
        request.code = error.code
        scope = error.scope if isinstance(error, RateLimited) else "user"
        if error.status == 429:
            wait = error.body.setdefault("retry_after", world.rate_window_scale)
            error.body.setdefault("global", False)
            if scope == "global":
                counts.global_429s += 1
                headers = {"Via": headers["Via"], "X-RateLimit-Global": "true"}
            else:
                counts.other_429s += 1
            headers |= {"Retry-After": str(math.ceil(wait)), "X-RateLimit-Scope": scope}
        if error.status in (401, 403, 429) and scope != "shared":
            counts.invalid_requests += 1
            self._invalid.add(request.at)
            if self._invalid.count(request.at) >= world.invalid_request_cap:
                self._banned_until = request.at + _BAN_SECONDS
        return _json(error.status, error.body, headers)

    def _record(self, request: Request) -> None:
        counts = self._world.counts
        counts.by_route[request.route] += 1
        if request.by_token:
            counts.token_calls += 1
        else:
            counts.counted_calls += 1
        if self._world.journal.enabled:
            self._world.journal.requests.append(request)

    async def _answer(
        self, request: Request, authorization: str | None, headers: dict[str, str]
    ) -> object:
        if request.route not in ROUTES:
            raise NotModelled("this route")
        if not request.by_token and authorization != f"Bot {self._world.token}":
            raise ApiError(status=401, message="401: Unauthorized")
        self._world.rate_limits.admit(request, headers)
        await _run(self._before, request)
        result = ROUTES[request.route](self._world, request)
        await _run(self._after, request)
        return result

    def _fault(self, request: Request, problem: Exception) -> ApiError:
        expected = isinstance(problem, NotModelled)
        detail = f"not modelled by the sandbox: {problem}" if expected else repr(problem)
        self._world.faults.append(f"{request.route}: {detail}")
        log.error("%s: %s", request.route, detail, exc_info=not expected)
        # Not a 5xx, which discord.py would retry for half a minute.
        return ApiError(status=400, message=detail)


def _json(status: int, body: object, headers: dict[str, str]) -> web.Response:
    # With a charset after the content type, discord.py would not parse the body.
    headers["Content-Type"] = "application/json"
    return web.Response(status=status, body=msgspec.json.encode(body), headers=headers)


async def _run(hooks: list[Hook], request: Request) -> None:
    for hook in tuple(hooks):
        if (pending := hook(request)) is not None:
            await pending


async def _read_body(http: web.Request, request: Request) -> None:
    if http.content_type != "multipart/form-data":
        raw = await http.read()
        request.body = _parse(raw) if raw else {}
        return
    request.body = {}
    async for part in await http.multipart():
        name, filename = getattr(part, "name", None), getattr(part, "filename", None)
        data = bytes(await part.read())  # type: ignore[union-attr]
        if name == "payload_json":
            request.body = _parse(data)
        else:
            slot = re.fullmatch(r"files\[(\d+)]", name or "")
            require(slot and filename, "files", "Must be named files[n] and have a filename.")
            assert slot
            request.files[int(slot[1])] = (str(filename), data)
    if sum(len(data) for _, data in request.files.values()) > _REQUEST_BYTES:
        raise ApiError(40005)


def _parse(raw: bytes) -> Any:
    try:
        return msgspec.json.decode(raw)
    except ValueError:
        raise ApiError(50109) from None
