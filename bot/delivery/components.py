"""A post's buttons and menus, in the form that Discord takes."""

from functools import lru_cache
from typing import Any

import discord
from discord import ButtonStyle, ComponentType, ui

from bot.present.post import Button, Item, MemberMenu, Menu, Row, Style, clipped

Json = dict[str, Any]

_STYLES = {
    Style.PLAIN: ButtonStyle.secondary,
    Style.MAIN: ButtonStyle.primary,
    Style.GOOD: ButtonStyle.success,
    Style.DANGER: ButtonStyle.danger,
}


class Components(ui.View):
    """A view that is only ever sent, since clicks are routed by their ids.

    It has no items. Those cost a twelfth of a move to build, and are cycles for the collector.
    """

    def __init__(self, rows: tuple[Row, ...]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        # discord.py keeps a view until it is stopped.
        self.stop()

    def to_components(self) -> list[Json]:
        return [
            {"type": ComponentType.action_row.value, "components": _row(row)} for row in self._rows
        ]


def _row(row: Row) -> list[Json]:
    if isinstance(row, Menu):
        return [_menu(row)]
    if isinstance(row, MemberMenu):
        return [_member_menu(row)]
    return list(map(_button, row))


def _button(button: Button) -> Json:
    emoji = {"emoji": _emoji(button.emoji)} if button.emoji else {}
    return {
        "type": ComponentType.button.value,
        "style": _STYLES[button.style].value,
        "label": clipped(button.label, 80),
        "custom_id": button.id,
        "disabled": not button.is_enabled,
        **emoji,
    }


@lru_cache(maxsize=256)
def _emoji(markup: str) -> object:
    return discord.PartialEmoji.from_str(markup).to_dict()


def _menu(menu: Menu) -> Json:
    return {
        "type": ComponentType.string_select.value,
        "custom_id": menu.id,
        "placeholder": menu.placeholder,
        "options": list(map(_item, menu.items)),
    }


def _item(item: Item) -> Json:
    description = {"description": clipped(item.description, 100)} if item.description else {}
    label = clipped(item.label, 100)
    return {"label": label, "value": item.value, "default": item.is_chosen, **description}


def _member_menu(menu: MemberMenu) -> Json:
    return {
        "type": ComponentType.user_select.value,
        "custom_id": menu.id,
        "placeholder": menu.placeholder,
        "min_values": 0,
        "max_values": menu.most,
        "default_values": [{"id": str(user_id), "type": "user"} for user_id in menu.chosen],
    }
