"""A form as a modal, and the answers that come back from one."""

from collections.abc import Mapping
from typing import Any

import discord
from discord import ui

from bot.present.form import Field, Form
from bot.present.post import Item, clipped

_LONGEST_LABEL = 45
_LONGEST_TEXT = 100


def modal_of(form: Form) -> ui.Modal:
    modal = ui.Modal(title=clipped(form.title, _LONGEST_LABEL), custom_id=form.id)
    for field in form.fields:
        label = clipped(field.label, _LONGEST_LABEL)
        modal.add_item(ui.Label(text=label, description=field.description, component=_input(field)))
    # discord.py keeps a modal until it is stopped. Its answer is routed by its id instead.
    modal.stop()
    return modal


def answers_in(data: Mapping[str, Any]) -> dict[str, list[str]]:
    inputs = (label["component"] for label in data.get("components", ()))
    return {each["custom_id"]: list(each.get("values") or ()) for each in inputs}


def _input(field: Field) -> ui.Item[ui.Modal]:
    if not field.has_checkboxes:
        choices = [discord.SelectOption(**_option(item)) for item in field.items]
        return ui.Select(custom_id=field.id, options=choices)
    boxes = [discord.CheckboxGroupOption(**_option(item)) for item in field.items]
    return ui.CheckboxGroup(
        custom_id=field.id, options=boxes, required=False, min_values=0, max_values=len(boxes)
    )


def _option(item: Item) -> dict[str, Any]:
    return {
        "label": clipped(item.label, _LONGEST_TEXT),
        "value": item.value,
        "description": item.description and clipped(item.description, _LONGEST_TEXT),
        "default": item.is_chosen,
    }
