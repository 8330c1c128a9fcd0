"""Reports, and the list of those whom a member avoids."""

from collections.abc import Mapping, Sequence

from bot.features.moderation.messages.audit import entry_text
from bot.features.moderation.values import AuditEntry
from bot.present import frame
from bot.present.names import named, plain
from bot.present.post import Item, Menu, Post, action, lines
from bot.present.reader import _, ngettext
from bot.present.words import small
from bot.values.table import Table


def reported_post(table_id: int, *, is_posted: bool) -> Post:
    where = (
        _("Your report on table {table} goes to the moderators.", table=table_id)
        if is_posted
        else _("Your report on table {table} is in the moderators' log.", table=table_id)
    )
    return Post(lines(where, small(_("`/avoid` keeps you from being seated with somebody."))))


def report_post(entry: AuditEntry, table: Table | None, names: Mapping[int, str]) -> Post:
    """The report as the moderators' channel shows it."""
    seated = {player.id: player.name for player in table.players} if table else {}
    players = ", ".join(named(id, name) for id, name in seated.items())
    about = f"{frame.linked_title(table)}: {players}" if table else None
    hint = _("`/moderate` can pause or end the table, void its result, or bar a member.")
    return Post(lines(entry_text(entry, {**names, **seated}), about, small(hint)), is_loud=True)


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
