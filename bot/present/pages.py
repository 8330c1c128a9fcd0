"""One page of a long list, with the buttons that turn it."""

from collections.abc import Sequence
from typing import TypeVar

from bot.present.post import Button, Row, action

T = TypeVar("T")


def page_of(
    items: Sequence[T], size: int, page: int, verb: str, *args: object
) -> tuple[list[T], tuple[Row, ...]]:
    """Return the nearest page that exists. Its number, from 0, is the action's last argument."""
    last = max(0, len(items) - 1) // size
    page = min(max(page, 0), last)
    turners = (
        Button("◀", action(verb, *args, page - 1), is_enabled=page > 0),
        Button("▶", action(verb, *args, page + 1), is_enabled=page < last),
    )
    return list(items[page * size : (page + 1) * size]), (turners,) if last else ()
