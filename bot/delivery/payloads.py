"""Handing a post to discord.py, and again without its art if Discord refuses that."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from io import BytesIO
from typing import Any, TypeVar

import discord

from bot.delivery.command_mentions import tappable
from bot.delivery.components import Components
from bot.present.post import (
    MOST_CHARACTERS,
    Attachment,
    MemberMenu,
    Menu,
    Post,
    Row,
    clipped,
)

Sent = TypeVar("Sent")

# Unknown emoji; invalid body.
_FACE_REFUSED = {10014, 50035}
# Taken for explicit; too large; no permission; invalid body; uploads limited in this server.
_PICTURE_REFUSED = {20009, 40005, 50013, 50035, 400001}
_LONGEST_ALT_TEXT = 1024


async def send(
    client: discord.Client, call: Callable[..., Awaitable[Sent]], post: Post, **more: Any
) -> Sent:
    """Make one of discord.py's calls that send a message."""
    return await _with_fallback(client, lambda form: call(**to_send(form), **more), post)


async def edit(client: discord.Client, call: Callable[..., Awaitable[Sent]], post: Post) -> Sent:
    """Make one of discord.py's calls that edit a message."""
    return await _with_fallback(client, lambda form: call(**to_edit(form)), post)


def content_of(client: discord.Client, post: Post) -> str:
    """Return a post's text as it goes to Discord."""
    return tappable(client, _fitted(post.text))


def to_send(post: Post) -> dict[str, Any]:
    files = _files(post)
    return {**_shared(post), **({"files": files} if files else {}), "silent": not post.is_loud}


def to_edit(post: Post) -> dict[str, Any]:
    return {**_shared(post), "attachments": _files(post)}


async def _with_fallback(
    client: discord.Client, call: Callable[[Post], Awaitable[Sent]], post: Post
) -> Sent:
    """One deleted emoji on a button makes Discord refuse the whole hand."""
    post = replace(post, text=content_of(client, post))
    try:
        return await call(post)
    except discord.HTTPException as error:
        rows = tuple(map(_without_faces, post.rows))
        is_for_face = error.code in _FACE_REFUSED and rows != post.rows
        is_for_picture = error.code in _PICTURE_REFUSED and post.picture and post.picture.png
        if not is_for_face and not is_for_picture:
            raise
    sent = await call(replace(post, rows=rows, picture=None))
    if is_for_face:
        client.dispatch("face_refused")
    elif isinstance(sent, discord.Message):
        client.dispatch("picture_refused", sent.channel.id)
    return sent


def _without_faces(row: Row) -> Row:
    if isinstance(row, Menu | MemberMenu):
        return row
    return tuple(b._replace(emoji=None) if b.emoji and b.emoji[0] == "<" else b for b in row)


def _shared(post: Post) -> dict[str, Any]:
    users = [discord.Object(user_id) for user_id in post.mentions]
    roles = [discord.Object(role_id) for role_id in post.role_mentions] or False
    mentions = discord.AllowedMentions(everyone=False, roles=roles, replied_user=False, users=users)
    return {
        "content": _fitted(post.text),
        "view": Components(post.rows),
        "allowed_mentions": mentions,
    }


def _fitted(text: str) -> str:
    return clipped(text.strip(), MOST_CHARACTERS)


def _files(post: Post) -> list[discord.File]:
    files = list(post.files)
    if (picture := post.picture) and picture.png:
        description = clipped(picture.description, _LONGEST_ALT_TEXT)
        files.append(Attachment("picture.png", picture.png, description))
    return [
        discord.File(BytesIO(file.data), file.name, description=file.description) for file in files
    ]
