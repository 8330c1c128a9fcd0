"""The offer of other ways to a game, for a lobby that is slow to fill or has closed unfilled."""

from collections.abc import Sequence

from bot.present import frame
from bot.present.lobby import joined_post, pace_text
from bot.present.names import mention
from bot.present.post import Button, Post, Style, action, lines
from bot.present.reader import _, ngettext
from bot.present.times import relative
from bot.present.words import small
from bot.values.news import Unfilled
from bot.values.table import Table, Way


def ways_post(table: Table, ways: Sequence[Way]) -> Post:
    """Offer the ways to one member, in private."""
    return _offer(table, ways, frame.linked_title(table), ())


def unfilled_post(table: Table, ways: Sequence[Way], news: Unfilled) -> Post | None:
    """Offer the ways at the lobby, unless the game has begun or its people have gone."""
    people = tuple(id for id in news.user_ids if id > 0 and table.player(id))
    is_news = people and (ways or table.was_closed_unasked)
    return _offer(table, ways, frame.title(table), people) if is_news else None


def standing_offer_post(table: Table, ways: Sequence[Way]) -> Post:
    """Redraw the offer in a live lobby's channel, for those who sit there now."""
    if not table.is_live_lobby:
        return Post(small(_("The offer for {table} no longer stands.", table=frame.title(table))))
    return _offer(table, ways, frame.title(table), tuple(player.id for player in table.players))


def outdated_post(table: Table, ways: Sequence[Way]) -> Post:
    """Answer a tap on a way that no longer works with those that do."""
    offer = ways_post(table, ways)
    return Post(
        lines(_("That offer is out of date, so nothing has changed."), offer.text), offer.rows
    )


def slowed_post(table: Table) -> Post:
    closes = _("This lobby closes {when}.", when=relative(table.expires_at))
    return Post(lines(joined_post(table).text, pace_text(table.plan), small(closes)))


def _offer(table: Table, ways: Sequence[Way], title: str, people: tuple[int, ...]) -> Post:
    # A full table lacks only a start, and one that was cancelled offers nothing.
    lacks_people = bool(ways) and (not table.is_open or bool(table.free_seats))
    notes = (
        _("A game started now is unrated.") if lacks_people else None,
        _("A slow table waits a week for players, and is played over days.")
        if Way.SLOW in ways and not table.plan.is_slow
        else None,
        _("A challenge is rated: two people play the same deals, each in their own time.")
        if lacks_people
        else None,
    )
    text = lines(
        " ".join(map(mention, people)),
        _state_line(table, title),
        small(" ".join(filter(None, notes))) if any(notes) else None,
    )
    now = [_button(table, way) for way in ways if way is not Way.SLOW]
    later = [_button(table, way) for way in ways if way is Way.SLOW]
    if lacks_people:
        later.append(Button(_("Challenge instead"), action("challenge instead", table.id)))
    return Post(text, tuple(tuple(row) for row in (now, later) if row), people, is_loud=True)


def _state_line(table: Table, title: str) -> str:
    if not table.is_open:
        return _("**{table}** has closed without a game.", table=title)
    facts = {"table": title, "when": relative(table.expires_at)}
    if not table.free_seats:
        return _("**{table}** is full, and closes {when} unless somebody starts it.", **facts)
    return ngettext(
        "**{table}** still needs {n} player, and closes {when}.",
        "**{table}** still needs {n} players, and closes {when}.",
        len(table.free_seats),
        **facts,
    )


def _button(table: Table, way: Way) -> Button:
    people = len(table.players)
    id = action("way", table.id, way, people)
    match way:
        case Way.START:
            is_full = table.is_open and not table.free_seats
            return Button(_("Start") if is_full else _("Start with computers"), id, Style.GOOD)
        case Way.SMALLER:
            return Button(_("Game for {people}", people=people), id, Style.GOOD)
        case Way.SLOW:
            return Button(_("Open it again") if table.plan.is_slow else _("Slow table"), id)
