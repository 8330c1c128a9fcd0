"""Turning a post into the arguments that discord.py takes."""

from io import BytesIO
from typing import Any

import discord
from discord import ui

from bot.present.post import (
    MOST_CHARACTERS,
    Button,
    MemberMenu,
    Menu,
    Post,
    Row,
    Style,
    clipped,
)

_STYLES = {
    Style.PLAIN: discord.ButtonStyle.secondary,
    Style.MAIN: discord.ButtonStyle.primary,
    Style.GOOD: discord.ButtonStyle.success,
    Style.GRAVE: discord.ButtonStyle.danger,
}


def content_of(post: Post) -> str:
    return clipped(post.text.strip(), MOST_CHARACTERS)


def to_send(post: Post) -> dict[str, Any]:
    files = {"files": _files(post)} if post.files else {}
    return {**_shared(post), **files, "silent": not post.is_loud}


def to_edit(post: Post) -> dict[str, Any]:
    return {**_shared(post), "attachments": _files(post)}


def _shared(post: Post) -> dict[str, Any]:
    users = [discord.Object(user_id) for user_id in post.mentions]
    mentions = discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=users)
    return {"content": content_of(post), "view": _view(post.rows), "allowed_mentions": mentions}


def _files(post: Post) -> list[discord.File]:
    return [
        discord.File(BytesIO(file.data), file.name, description=file.description)
        for file in post.files
    ]


def _view(rows: tuple[Row, ...]) -> ui.View:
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
