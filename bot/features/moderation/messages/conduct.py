"""Reports, and the list of those whom a member avoids."""

from collections.abc import Mapping, Sequence

from bot.features.moderation.messages.audit import entry_text
from bot.features.moderation.values import AuditEntry
from bot.present import frame
from bot.present.names import labels, named, plain
from bot.present.post import MOST_ROWS, Button, Item, Menu, Post, Style, action, lines, rows_of
from bot.present.reader import _, ngettext
from bot.present.words import small
from bot.values.member import Person
from bot.values.table import Table

_BARS_A_ROW = 4
_MOST_TO_BAR = _BARS_A_ROW * (MOST_ROWS - 1)


def reported_post(table_id: int, *, is_posted: bool | None) -> Post:
    """`is_posted` is `None` where the server has no channel for reports."""
    where = (
        _("Your report on table {table} goes to the moderators.", table=table_id)
        if is_posted
        else _("Your report on table {table} is in the moderators' log.", table=table_id)
    )
    held_up = _("I cannot post in their channel just now. If it is urgent, tell one of them.")
    hint = small(_("`/avoid` keeps you from being seated with somebody."))
    return Post(lines(where, held_up if is_posted is False else None, hint))


def held_up_post(channel_id: int) -> Post:
    """Everybody may read this, so it does not say who has reported what."""
    return Post(
        _(
            "For the moderators: I cannot post in {channel}. `/moderate log` has what was meant "
            "for it, and `/setup show` names any permission that I lack.",
            channel=f"<#{channel_id}>",
        )
    )


def report_post(entry: AuditEntry, table: Table | None, names: Mapping[int, str]) -> Post:
    """The report as the moderators' channel shows it."""
    seated = {player.id: player.name for player in table.players} if table else {}
    about = reported_table_post(table)
    text = lines(entry_text(entry, {**names, **seated}), about.text)
    return Post(text, about.rows, is_loud=True)


def reported_table_post(table: Table | None) -> Post:
    """A table's players, and a button for each step in handling a report on it."""
    if table is None:
        return Post(_("That table's data is damaged. `/moderate end` can still end it."))
    players = ", ".join(named(player.id, player.name) for player in table.players)
    hint = small(_("`/moderate` can pause or end the table.")) if table.is_open else None
    buttons = [Button(_("Bar a player"), action("report-barring", table.id))]
    if table.started_at is not None:
        buttons[:0] = (
            Button(_("Replay"), action("back", table.id, 1), Style.MAIN),
            Button(_("Void the result"), action("report-voiding", table.id)),
        )
    return Post(lines(f"{frame.linked_title(table)}: {players}", hint), (tuple(buttons),))


def voiding_post(table_id: int, *, is_in_closed_season: bool) -> Post:
    text = lines(
        _("**Void the result of table {table}?**", table=table_id),
        _("Its players are told. `/moderate restore` brings it back."),
        _("Its season has closed, so titles may change.") if is_in_closed_season else None,
    )
    void = action("report-void", table_id, int(is_in_closed_season))
    return Post(text, ((_keep_button(), Button(_("Yes, void it"), void, Style.DANGER)),))


def barring_post(table_id: int, players: Sequence[Person]) -> Post:
    if not players:
        return Post(_("Nobody at table {table} is left to bar.", table=table_id))
    text = lines(
        _("**Whom do you bar?**"),
        _("They leave their open tables, and cannot play here until `/moderate unbar`."),
    )
    names = labels({player.id: player.name for player in players[-_MOST_TO_BAR:]})
    buttons = [
        Button(_("Bar {name}", name=name), action("report-bar", table_id, id), Style.DANGER)
        for id, name in names.items()
    ]
    return Post(text, (*rows_of(buttons, _BARS_A_ROW), (_keep_button(),)))


def avoided_post(user_ids: Sequence[int], names: Mapping[int, str], lobbies_left: int = 0) -> Post:
    note = small(
        _(
            "You are never seated together on this server; games under way go on. They are not "
            "told, but moderators can see it."
        )
    )
    if not user_ids:
        return Post(_("You avoid nobody here. Add the option `member` to avoid somebody."))
    numbered = list(enumerate(user_ids, 1))
    items = tuple(
        Item(f"{number}. {plain(names[id])}" if id in names else f"{number}.", str(id))
        for number, id in numbered
    )
    left = ngettext(
        "I have taken you out of {n} lobby in which you both sat.",
        "I have taken you out of {n} lobbies in which you both sat.",
        lobbies_left,
    )
    entries = (f"{number}. {named(id, names.get(id))}" for number, id in numbered)
    text = lines(_("### You avoid"), entries, left if lobbies_left else None, note)
    return Post(text, (Menu(_("Stop avoiding"), action("unavoid"), items),))


def _keep_button() -> Button:
    return Button(_("Never mind"), action("never-mind"))
