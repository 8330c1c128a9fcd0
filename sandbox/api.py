"""The path of one HTTP request from the bot: token, rate limits, hooks, route and journal."""

import functools
import json
import logging
import math
import re
from typing import Any

from aiohttp import web

from sandbox.errors import ApiError, NotModelled, require
from sandbox.hooks import Hook
from sandbox.journal import Request
from sandbox.ratelimits import RateLimits
from sandbox.routes import ROUTES
from sandbox.world import World

PREFIX = "/api/v10"

log = logging.getLogger(__name__)


class Api:
    def __init__(self, world: World, before: list[Hook], after: list[Hook]) -> None:
        self._world = world
        self._before = before
        self._after = after
        self._limits = RateLimits(world.rate_window_scale)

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
        # discord.py takes a 429 without Via for a ban by Cloudflare.
        headers = {"Via": "1.1 sandbox"}
        try:
            await _read_body(http, request)
            result = await self._answer(request, http.headers.get("Authorization"), headers)
            request.status = 204 if result is None else 200
        except ConnectionError:
            return web.Response(status=400, text="The request was cut short.")
        except Exception as problem:
            error = problem if isinstance(problem, ApiError) else self._fault(request, problem)
            request.status, request.code, result = error.status, error.code, error.body
            if error.status == 429:
                wait = error.body.setdefault("retry_after", world.rate_window_scale)
                headers["Retry-After"] = str(math.ceil(wait))
        if world.journal.enabled:
            world.journal.requests.append(request)
        world.changed()
        if result is None:
            return web.Response(status=204, headers=headers)
        # With a charset after the content type, discord.py would not parse the body.
        headers["Content-Type"] = "application/json"
        return web.Response(
            status=request.status, body=json.dumps(result).encode(), headers=headers
        )

    async def _answer(
        self, request: Request, authorization: str | None, headers: dict[str, str]
    ) -> object:
        if request.route not in ROUTES:
            raise NotModelled("this route")
        if not request.by_token and authorization != f"Bot {self._world.token}":
            raise ApiError(status=401, message="401: Unauthorized")
        self._limits.admit(request, headers)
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


def _parse(raw: bytes) -> Any:
    try:
        return json.loads(raw)
    except ValueError:
        raise ApiError(50109) from None
