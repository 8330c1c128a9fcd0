"""Telling what happened in a deal: as news, to a returning player, or looking back."""

from collections.abc import Iterable, Sequence
from typing import Any

from bot.present import frame
from bot.present.games import presenter_of
from bot.present.names import seat_names
from bot.present.pages import page_of
from bot.present.post import MOST_IN_A_MENU, Item, Menu, Post, action, lines, pages_of
from bot.present.reader import _
from bot.present.words import Names, quoted
from bot.values.scene import Told
from bot.values.table import Table
from engine.deal import View
from engine.events import Moved
from engine.game import Game
from engine.moves import Seat

_MOST_MISSED = 6


def narrated(game: Game[Any], events: Iterable[Told], names: Names) -> list[str]:
    presenter = presenter_of(game)
    return list(filter(None, (presenter.narrate(event, view, names) for event, view in events)))


def news_post(table: Table, number: int, events: Iterable[Told]) -> Post | None:
    """Tell the channel what a move brought about, if any of it is news."""
    is_news = presenter_of(table.game).is_news
    news = (told for told in events if is_news(told.event))
    text = lines(narrated(table.game, news, seat_names(table)))
    if text and table.plan.at_once > 1:
        text = f"{frame.deal_title(table, number)} · {text}"
    return Post(text) if text else None


def missed_lines(game: Game[Any], events: Sequence[Told], seat: Seat, names: Names) -> list[str]:
    """Tell what a player did not see, but for their own move and the trick that a hand shows."""
    first = events[0].event if events else None
    is_own = isinstance(first, Moved) and first.seat == seat
    last_trick = next((told for told in reversed(events) if told.event.ends_trick), None)
    missed = (told for told in beyond_cards(events[is_own:]) if told is not last_trick)
    return narrated(game, missed, names)[-_MOST_MISSED:]


def look_back_post(
    table: Table, view: View[Any], events: Sequence[Told], page: int, numbers: Sequence[int]
) -> Post:
    """Tell how a deal was scored, and then all that the table saw. `numbers` are other deals."""
    names, number = seat_names(table), view.place.number
    told = narrated(table.game, beyond_cards(events), names)
    if view.scores is not None:
        told.insert(0, quoted(lines(presenter_of(table.game).reckoning(view, names))))
    pages = pages_of(told or [_("Nothing has happened in this deal yet.")])
    (text,), turners = page_of(pages, 1, page, "story", table.id, number)
    rows = list(turners)
    if len(numbers) > 1:
        nearest = sorted(sorted(numbers, key=lambda n: abs(n - number))[:MOST_IN_A_MENU])
        items = tuple(Item(frame.deal_title(table, n), str(n), None, n == number) for n in nearest)
        rows.append(Menu(_("Another deal"), action("stories", table.id), items))
    heading = f"**{frame.title(table)} · {frame.deal_title(table, number)}**"
    return Post(lines(heading, frame.order_line(view, names), text), tuple(rows))


def beyond_cards(events: Iterable[Told]) -> Iterable[Told]:
    """Leave out single cards: a finished trick lists them, and so does the trick under way."""
    return (t for t in events if not (isinstance(t.event, Moved) and t.event.move.verb == "play"))
