"""Handing a post to discord.py, and again without its art if Discord refuses that."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import lru_cache
from io import BytesIO
from typing import Any, TypeVar

import discord
from discord import ui

from bot.present.post import (
    MOST_CHARACTERS,
    Attachment,
    Button,
    MemberMenu,
    Menu,
    Post,
    Row,
    Style,
    clipped,
)

Sent = TypeVar("Sent")

# Unknown emoji; invalid body.
_FACE_REFUSED = {10014, 50035}
# Taken for explicit; too large; no permission; invalid body; uploads limited in this server.
_PICTURE_REFUSED = {20009, 40005, 50013, 50035, 400001}
_LONGEST_ALT_TEXT = 1024
_STYLES = {
    Style.PLAIN: discord.ButtonStyle.secondary,
    Style.MAIN: discord.ButtonStyle.primary,
    Style.GOOD: discord.ButtonStyle.success,
    Style.GRAVE: discord.ButtonStyle.danger,
}


async def send(
    client: discord.Client, call: Callable[..., Awaitable[Sent]], post: Post, **more: Any
) -> Sent:
    """Make one of discord.py's calls that send a message."""
    return await _with_fallback(client, lambda form: call(**to_send(form), **more), post)


async def edit(client: discord.Client, call: Callable[..., Awaitable[Sent]], post: Post) -> Sent:
    """Make one of discord.py's calls that edit a message."""
    return await _with_fallback(client, lambda form: call(**to_edit(form)), post)


def content_of(post: Post) -> str:
    return clipped(post.text.strip(), MOST_CHARACTERS)


def to_send(post: Post) -> dict[str, Any]:
    files = _files(post)
    return {**_shared(post), **({"files": files} if files else {}), "silent": not post.is_loud}


def to_edit(post: Post) -> dict[str, Any]:
    return {**_shared(post), "attachments": _files(post)}


async def _with_fallback(
    client: discord.Client, call: Callable[[Post], Awaitable[Sent]], post: Post
) -> Sent:
    """One deleted emoji on a button makes Discord refuse the whole hand."""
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
    mentions = discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users)
    return {"content": content_of(post), "view": _view(post.rows), "allowed_mentions": mentions}


def _files(post: Post) -> list[discord.File]:
    files = list(post.files)
    if (picture := post.picture) and picture.png:
        description = clipped(picture.description, _LONGEST_ALT_TEXT)
        files.append(Attachment("picture.png", picture.png, description))
    return [
        discord.File(BytesIO(file.data), file.name, description=file.description) for file in files
    ]


@lru_cache(256)
def _view(rows: tuple[Row, ...]) -> ui.View:
    """A stopped view is inert, so one can be sent again: a waiting hand repeats its rows."""
    view = ui.View(timeout=None)
    for at, row in enumerate(rows):
        if isinstance(row, Menu):
            view.add_item(_menu(row, at))
        elif isinstance(row, MemberMenu):
            view.add_item(_member_menu(row, at))
        else:
            for button in row:
                view.add_item(_button(button, at))
    # discord.py keeps a view until it is stopped. Clicks are routed by their ids instead.
    view.stop()
    return view


def _button(button: Button, row: int) -> ui.Button[ui.View]:
    return ui.Button(
        label=clipped(button.label, 80),
        custom_id=button.id,
        style=_STYLES[button.style],
        disabled=not button.is_enabled,
        emoji=button.emoji,
        row=row,
    )


def _menu(menu: Menu, row: int) -> ui.Select[ui.View]:
    options = [
        discord.SelectOption(
            label=clipped(item.label, 100),
            value=item.value,
            description=item.description and clipped(item.description, 100),
            default=item.is_chosen,
        )
        for item in menu.items
    ]
    return ui.Select(custom_id=menu.id, placeholder=menu.placeholder, options=options, row=row)


def _member_menu(menu: MemberMenu, row: int) -> ui.UserSelect[ui.View]:
    return ui.UserSelect(
        custom_id=menu.id,
        placeholder=menu.placeholder,
        min_values=0,
        max_values=menu.most,
        default_values=[discord.Object(user_id) for user_id in menu.chosen],
        row=row,
    )
