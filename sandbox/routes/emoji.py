"""Routes about the application's own emoji."""

import re

from sandbox import payloads
from sandbox.emoji import Emoji, read_image
from sandbox.errors import ApiError, Json, require
from sandbox.journal import Request
from sandbox.routes.application import check_own
from sandbox.world import World

_MOST_EMOJIS = 2000


def _find(world: World, request: Request) -> Emoji:
    check_own(world, request)
    if emoji := world.emojis.get(request.id("emoji")):
        return emoji
    raise ApiError(10014)


def _free_name(world: World, request: Request, renamed: Emoji | None = None) -> str:
    name = request.body.get("name") or ""
    valid = re.fullmatch(r"[A-Za-z0-9_]{2,32}", name)
    require(valid, "name", "Must be 2 to 32 letters, digits or underscores.")
    taken = any(other.name == name and other is not renamed for other in world.emojis.values())
    require(not taken, "name", "An emoji with this name already exists for this application.")
    return name


def get_all(world: World, request: Request) -> Json:
    check_own(world, request)
    return {"items": [payloads.emoji(emoji, world.bot) for emoji in world.emojis.values()]}


def get(world: World, request: Request) -> Json:
    return payloads.emoji(_find(world, request), world.bot)


def create(world: World, request: Request) -> Json:
    check_own(world, request)
    name, image = _free_name(world, request), read_image(request.body.get("image"))
    if len(world.emojis) >= _MOST_EMOJIS:
        raise ApiError(30008)
    emoji = Emoji(world.snowflake(), name, *image)
    world.emojis[emoji.id] = emoji
    return payloads.emoji(emoji, world.bot)


def rename(world: World, request: Request) -> Json:
    emoji = _find(world, request)
    emoji.name = _free_name(world, request, emoji)
    return payloads.emoji(emoji, world.bot)


def delete(world: World, request: Request) -> None:
    del world.emojis[_find(world, request).id]
