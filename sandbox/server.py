"""The sandbox itself: a world, served on a loopback port."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass
from types import TracebackType
from typing import Literal, Self, TypeVar

from aiohttp import web
from aiohttp.typedefs import Handler

from sandbox import cdn, posting, threads
from sandbox.api import Api
from sandbox.errors import ApiError, ConnectionCut, RateLimited
from sandbox.hooks import Failure, Hold, Hook, Match
from sandbox.limits import FILE_BYTES
from sandbox.member import Member
from sandbox.messages import Message
from sandbox.page.routes import Page
from sandbox.permissions import MODERATOR
from sandbox.places import Guild, Thread, User
from sandbox.world import World

AnyHook = TypeVar("AnyHook", Hold, Failure)

_HOST = "127.0.0.1"
_SECURITY_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
}


@dataclass(eq=False, repr=False, kw_only=True)
class Sandbox(World):
    """Use it as `async with Sandbox() as sandbox`; leaving raises any fault not yet raised."""

    port: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        self.before_request: list[Hook] = []
        self.after_request: list[Hook] = []
        app = web.Application(middlewares=[self._guard], client_max_size=11 * FILE_BYTES)
        app.on_response_prepare.append(_add_security_headers)
        Api(self, self.before_request, self.after_request).add_routes(app.router)
        app.router.add_get("/gateway", self.gateway.serve)
        cdn.add_routes(app.router, self)
        self._page = Page(self)
        self._page.add_routes(app.router)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        try:
            await web.TCPSite(self._runner, _HOST, self.port).start()
        except OSError:
            await self._runner.cleanup()
            raise
        self.port = self._runner.addresses[0][1]
        self.url = f"http://{_HOST}:{self.port}"
        return self

    async def __aexit__(
        self, kind: type[BaseException] | None, _: object, __: TracebackType | None
    ) -> None:
        for hook in (*self.before_request, *self.after_request):
            if isinstance(hook, Hold):
                hook.release(ApiError(status=503))
        await self.gateway.drop(1001)
        await self._page.close()
        await self._runner.cleanup()
        if kind is None:
            self.raise_faults()

    def add_member(
        self,
        name: str,
        *guilds: Guild,
        id: int | None = None,
        moderator: bool = False,
        dms_open: bool = True,
        locale: str = "en-US",
    ) -> Member:
        member = Member(self, id or self.snowflake(), name)
        member.dms_open, member.locale = dms_open, locale
        self.users[member.id] = member
        self.channels[member.dm.id] = member.dm
        for guild in guilds:
            self.join(guild, member)
            if moderator:
                role = next((r for r in guild.roles.values() if r.name == "Moderators"), None)
                self.set_role(member, role or self.add_role(guild, "Moderators", MODERATOR))
        return member

    def delete_message(self, message: Message) -> None:
        posting.delete(self, message)

    def archive(self, thread: Thread, *, locked: bool = False) -> None:
        threads.update(self, thread, archived=True, locked=locked)

    def reopen(self, thread: Thread) -> None:
        threads.update(self, thread, archived=False, locked=False)

    def remove_from_thread(self, thread: Thread, user: User) -> None:
        threads.remove_member(self, thread, user)

    def hold(self, match: Match, *, after: bool = False) -> Hold:
        """Hold back the next matching request, before it is carried out or after."""
        return self._add(Hold(self, match), after)

    def fail(
        self,
        match: Match,
        code: int = 0,
        *,
        status: int | None = None,
        times: float = 1,
        after: bool = False,
    ) -> Failure:
        """Answer matching requests with an error, instead of carrying them out or after."""

        async def refuse() -> None:
            raise ApiError(code, status=status)

        return self._add(Failure(match, times, refuse), after)

    def throttle(
        self,
        match: Match,
        scope: Literal["user", "global", "shared"] = "user",
        *,
        retry_after: float = 0.01,
        times: float = 1,
    ) -> Failure:
        """Answer matching requests with a 429 that asks for a wait in real seconds."""

        async def refuse() -> None:
            raise RateLimited(scope, retry_after)

        return self._add(Failure(match, times, refuse), after=False)

    def cut(self, match: Match, *, times: float = 1, after: bool = False) -> Failure:
        """Close the connection of matching requests. With `after`, only the answer is lost."""

        async def close() -> None:
            raise ConnectionCut

        return self._add(Failure(match, times, close), after)

    def slow(
        self, match: Match, seconds: float, *, times: float = 1, after: bool = False
    ) -> Failure:
        """Delay matching requests by real seconds or, with `after`, only their answers."""
        return self._add(Failure(match, times, lambda: asyncio.sleep(seconds)), after)

    async def begin_outage(self, *, resume: bool = True) -> None:
        """Drop the gateway, and answer every request and connection with a 503."""
        self.gateway.down = True
        await self.gateway.drop(resume=resume)

    def end_outage(self) -> None:
        self.gateway.down = False

    def _add(self, hook: AnyHook, after: bool) -> AnyHook:
        (self.after_request if after else self.before_request).append(hook)
        return hook

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Keep other sites out: any page in the user's browser can aim at a loopback port."""
        host = request.headers.get("Host")
        if host not in (f"{_HOST}:{self.port}", f"localhost:{self.port}"):
            raise web.HTTPForbidden(text="Foreign Host header.")
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            raise web.HTTPForbidden(text="Foreign Origin header.")
        return await handler(request)


async def _add_security_headers(request: web.Request, response: web.StreamResponse) -> None:
    if not request.path.startswith("/api/"):
        response.headers.update(_SECURITY_HEADERS)
