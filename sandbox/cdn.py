"""Serving what the bot has uploaded: attachments and emoji."""

import functools

from aiohttp import web

from sandbox import payloads
from sandbox.world import World

# An address never changes its content, and a picture fetched again at each edit would flicker.
_CACHED = {"Cache-Control": "private, max-age=86400, immutable"}


def add_routes(router: web.UrlDispatcher, world: World) -> None:
    attachment = r"/attachments/{channel:\d{1,20}}/{message:\d{1,20}}/{key}/{name}"
    router.add_get(attachment, functools.partial(_attachment, world))
    router.add_get(r"/cdn/emojis/{id:\d{1,20}}.{format}", functools.partial(_emoji, world))


async def _attachment(world: World, request: web.Request) -> web.Response:
    channel = world.channels.get(int(request.match_info["channel"]))
    message = channel.by_id.get(int(request.match_info["message"])) if channel else None
    for file in message.attachments if message else ():
        if file.url.split("/")[-2] == request.match_info["key"]:
            kind = payloads.attachment(file)["content_type"]
            # Anything but a picture is a download, so that no upload runs as part of the page.
            safe = kind if kind.startswith("image/") else "application/octet-stream"
            return web.Response(body=file.data, content_type=safe, headers=_CACHED)
    raise web.HTTPNotFound


async def _emoji(world: World, request: web.Request) -> web.Response:
    if emoji := world.emojis.get(int(request.match_info["id"])):
        return web.Response(body=emoji.data, content_type=emoji.content_type, headers=_CACHED)
    raise web.HTTPNotFound
