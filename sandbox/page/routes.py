"""Serving the page's files, and one WebSocket for each open tab."""

import asyncio
import functools
from pathlib import Path

from aiohttp import WSMsgType, web

from sandbox.page import actions
from sandbox.page.tab import Tab
from sandbox.page.views import ReadMarks
from sandbox.world import World

_STATIC = Path(__file__).with_name("static")
# Not left to `mimetypes`: the Windows registry can call a script plain text, which stops it.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_LARGEST_FRAME = 256 * 1024


class Page:
    def __init__(self, world: World) -> None:
        self._world = world
        self._marks = ReadMarks()
        self._sockets: set[web.WebSocketResponse] = set()

    def add_routes(self, router: web.UrlDispatcher) -> None:
        router.add_get("/", functools.partial(_serve_file, _STATIC / "index.html"))
        router.add_get("/page/socket", self._serve_socket)
        for path in _STATIC.iterdir():
            router.add_get(f"/page/{path.name}", functools.partial(_serve_file, path))

    async def close(self) -> None:
        await asyncio.gather(*(socket.close(code=1001) for socket in self._sockets))

    async def _serve_socket(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False, timeout=1, max_msg_size=_LARGEST_FRAME)
        await socket.prepare(request)
        self._sockets.add(socket)
        tab = Tab(self._world, self._marks, socket)
        tasks = {asyncio.create_task(tab.keep_current())}
        try:
            while (frame := await socket.receive()).type is WSMsgType.TEXT:
                # A click may wait three seconds for the bot, and must not hold up the next.
                task = asyncio.create_task(actions.answer(tab, frame.data))
                tasks.add(task)
                task.add_done_callback(tasks.discard)
        finally:
            self._sockets.discard(socket)
            for task in tasks:
                task.cancel()
        return socket


async def _serve_file(path: Path, request: web.Request) -> web.FileResponse:
    headers = {"Content-Type": f"{_TYPES[path.suffix]}; charset=utf-8", "Cache-Control": "no-cache"}
    return web.FileResponse(path, headers=headers)
