"""Splitting a long list into pages, and the buttons that go from one page to the next."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from bot.present.post import Button, Row, action
from bot.present.reader import _

T = TypeVar("T")


def page_numbers(count: int, size: int, first: int = 0) -> range:
    """Return the numbers of the pages that so many items fill. There is always one page."""
    return range(first, first + max(1, -(-count // size)))


def nearest_page(number: int, numbers: range) -> int:
    return min(max(number, numbers[0]), numbers[-1])


def page_buttons(
    id_of: Callable[[int], str],
    number: int,
    numbers: Sequence[int],
    labels: tuple[str, str] = ("◀", "▶"),
) -> tuple[Button, ...]:
    """Return buttons to the pages before and after `number`, or none if it is the only page."""
    if len(numbers) == 1:
        return ()
    at = numbers.index(number)
    has_previous, has_next = at > 0, at + 1 < len(numbers)
    # A disabled button needs an id of its own too.
    previous = numbers[at - 1] if has_previous else number - 1
    following = numbers[at + 1] if has_next else number + 1
    return (
        Button(labels[0], id_of(previous), is_enabled=has_previous),
        Button(labels[1], id_of(following), is_enabled=has_next),
    )


def newer_and_older() -> tuple[str, str]:
    """Return the buttons' labels for a list that begins with its newest item."""
    return _("Newer"), _("Older")


def page_of(
    items: Sequence[T],
    size: int,
    page: int,
    verb: str,
    *args: object,
    labels: tuple[str, str] = ("◀", "▶"),
) -> tuple[list[T], tuple[Row, ...]]:
    """Return the nearest page that exists, and its row of buttons if there are other pages.

    The page's number, from 0, is the last argument of the buttons' action.
    """
    numbers = page_numbers(len(items), size)
    page = nearest_page(page, numbers)
    buttons = page_buttons(partial(action, verb, *args), page, numbers, labels)
    return list(items[page * size : (page + 1) * size]), (buttons,) if buttons else ()
