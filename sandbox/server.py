"""The sandbox itself: a world, served on a loopback port."""

from __future__ import annotations

from dataclasses import dataclass
from types import TracebackType
from typing import Self

from aiohttp import web
from aiohttp.typedefs import Handler

from sandbox import payloads, posting, threads
from sandbox.api import Api
from sandbox.errors import ApiError
from sandbox.hooks import Failure, Hold, Hook, Match
from sandbox.limits import FILE_BYTES
from sandbox.member import Member
from sandbox.messages import Message
from sandbox.page.routes import Page
from sandbox.permissions import MODERATOR
from sandbox.places import Guild, Thread
from sandbox.world import World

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
        app.router.add_get(r"/attachments/{channel:\d+}/{message:\d+}/{key}/{name}", self._file)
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
    ) -> Member:
        member = Member(self, id or self.snowflake(), name)
        member.dms_open = dms_open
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

    def hold(self, match: Match, *, after: bool = False) -> Hold:
        """Hold back the next matching request, before it is carried out or after."""
        hold = Hold(self, match)
        (self.after_request if after else self.before_request).append(hold)
        return hold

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
        failure = Failure(match, code, status, times)
        (self.after_request if after else self.before_request).append(failure)
        return failure

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Keep other sites out: any page in the user's browser can aim at a loopback port."""
        host = request.headers.get("Host")
        if host not in (f"{_HOST}:{self.port}", f"localhost:{self.port}"):
            raise web.HTTPForbidden(text="Foreign Host header.")
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            raise web.HTTPForbidden(text="Foreign Origin header.")
        return await handler(request)

    async def _file(self, request: web.Request) -> web.Response:
        channel = self.channels.get(int(request.match_info["channel"]))
        message = channel.by_id.get(int(request.match_info["message"])) if channel else None
        for file in message.attachments if message else ():
            if file.url.split("/")[-2] == request.match_info["key"]:
                kind = payloads.attachment(file)["content_type"]
                # Anything but a picture is a download, so that no upload runs as part of the page.
                safe = kind if kind.startswith("image/") else "application/octet-stream"
                return web.Response(body=file.data, content_type=safe)
        raise web.HTTPNotFound


async def _add_security_headers(request: web.Request, response: web.StreamResponse) -> None:
    if not request.path.startswith("/api/"):
        response.headers.update(_SECURITY_HEADERS)
