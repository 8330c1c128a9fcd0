"""Lists of tables: a member's own, and those with a seat free."""

from collections.abc import Sequence

from bot.present import frame
from bot.present.lobby import dm_notice, pace_text
from bot.present.post import Item, Menu, Post, Row, action, lines, pages_of, paragraphs
from bot.present.reader import _, ngettext
from bot.present.times import relative
from bot.present.words import small
from bot.values.table import Status, Table

_ROOM_FOR_OWN = 1200
_ROOM_FOR_OPEN = 600


def games_post(user_id: int, own: Sequence[Table], open: Sequence[Table]) -> Post:
    """List a member's tables, given with the most urgent first, and those with a free seat."""
    rows: list[Row] = []
    mine = _("You are not at any table. `/play` opens one.")
    if own:
        states = [_state(table, user_id) for table in own]
        mine = _fitted(
            [f"- {frame.linked_title(t)}: {s}" for t, s in zip(own, states, strict=True)],
            _ROOM_FOR_OWN,
        )
        items = tuple(
            Item(
                frame.title(table),
                str(table.id),
                _("Your turn") if _is_awaited(table, user_id) else None,
            )
            for table in own
        )
        rows.append(Menu(_("Open one of your tables"), action("open"), items))
    seats = None
    if open:
        listed = [f"- {frame.linked_title(table)}: {_vacancy(table)}" for table in open]
        seats = lines(_("### Open seats"), _fitted(listed, _ROOM_FOR_OPEN), dm_notice())
        items = tuple(Item(frame.title(t), str(t.id), pace_text(t.plan)) for t in open)
        rows.append(Menu(_("Take a seat"), action("seat"), items))
    return Post(paragraphs(lines(_("### Your tables"), mine), seats), tuple(rows))


def _is_awaited(table: Table, user_id: int) -> bool:
    player = table.player(user_id)
    return player is not None and player.turn is not None


def _state(table: Table, user_id: int) -> str:
    if table.status is Status.LOBBY:
        return _("in the lobby")
    player = table.player(user_id)
    if player is None or player.turn is None:
        return _("paused") if table.pause else _("waiting for others")
    if deadline := frame.deadline_of(table, frozenset({player.seat})):
        return _("**your turn**, time runs out {when}", when=relative(deadline))
    return _("**your turn**")


def _vacancy(table: Table) -> str:
    count = len(table.free_seats)
    if table.status is Status.LOBBY:
        return ngettext("{n} seat free", "{n} seats free", count)
    return ngettext("under way, {n} seat vacated", "under way, {n} seats vacated", count)


def _fitted(listed: Sequence[str], room: int) -> str:
    first = pages_of(listed, room)[0]
    hidden = len(listed) - len(first.splitlines())
    more = ngettext("and {n} more in the menu", "and {n} more in the menu", hidden)
    return lines(first, small(more) if hidden else None)
