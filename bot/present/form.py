"""A form, which Discord shows over the chat, as a plain value."""

from typing import NamedTuple

from bot.present.post import Item


class Field(NamedTuple):
    """A menu of which one item is chosen, or else up to ten checkboxes."""

    label: str
    id: str
    items: tuple[Item, ...]
    description: str | None = None
    has_checkboxes: bool = False


class Form(NamedTuple):
    """It holds up to five fields. Its answer is routed by `id`, as a click is."""

    title: str
    id: str
    fields: tuple[Field, ...]
