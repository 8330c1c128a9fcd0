"""What moderators are told about tables, members, results and seasons."""

from collections.abc import Mapping, Sequence

from bot.features.moderation.messages.corrections import league_note, leagues_note
from bot.features.moderation.values import ListedTable
from bot.features.standings.messages.seasons import season_line, season_title
from bot.features.standings.values.results import Result
from bot.features.standings.values.seasons import Season
from bot.present import frame
from bot.present.names import mention, named, plain, safe
from bot.present.pages import newer_and_older, page_of
from bot.present.post import Attachment, Button, Post, Style, action, lines, pages_of
from bot.present.reader import _, ngettext
from bot.present.times import moment, relative
from bot.present.words import small
from bot.values.member import Person
from bot.values.table import NO_CHANNEL, Status, Table

TABLES_A_PAGE = 8


def table_label(found: ListedTable) -> str:
    """Name a table in a list of suggestions, where no markup applies."""
    if found.table is None:
        return _("Table {table} (damaged)", table=found.id)
    names = ", ".join(plain(player.name, 12) for player in found.table.players)
    return plain(f"{frame.title(found.table)}: {names}", 100)


def tables_post(open: Sequence[ListedTable], page: int) -> Post:
    if not open:
        return Post(_("This server has no open table."))
    shown, rows = page_of(open, TABLES_A_PAGE, page, "overseen", labels=newer_and_older())
    text = lines(
        ngettext("### {n} open table", "### {n} open tables", len(open)),
        map(_table_lines, shown),
        small(_("`/moderate` can pause, resume or end a table, and replace a player.")),
    )
    return Post(text, rows)


def paused_post(table_id: int, until: float) -> Post:
    return Post(
        _(
            "Table {table} is paused: nobody can move, and no clock runs. It goes on at "
            "`/moderate resume`, or by itself {when}.",
            table=table_id,
            when=relative(until),
        )
    )


def resumed_post(table_id: int) -> Post:
    return Post(_("Table {table} goes on.", table=table_id))


def ended_post(table_id: int) -> Post:
    return Post(_("Table {table} has ended. Nobody wins it.", table=table_id))


def damaged_ended_post(table_id: int) -> Post:
    return Post(_("A moderator has ended table {table}, whose data was damaged.", table=table_id))


def replaced_post(table: Table, player: Person, substitute: Person | None, is_asked: bool) -> Post:
    name = named(player.id, player.name)
    if table.status is Status.ABANDONED:
        text = _(
            "{name} is off the table. The others had offered to abandon, so the game has ended.",
            name=name,
        )
        return Post(text)
    if not table.is_open:
        text = _("{name} is off the table. Nobody else was at it, so it has closed.", name=name)
        return Post(text)
    seat = (
        _("{name} is off the table, and the seat is free.", name=name)
        if table.status is Status.LOBBY
        else _(
            "{name} is off the table. A computer plays until somebody takes the seat.", name=name
        )
    )
    if substitute is None:
        return Post(seat)
    name = named(substitute.id, substitute.name)
    offer = (
        _("I have offered it to {name}, who decides.", name=name)
        if is_asked
        else _("I could not post the offer. {name} finds it in `/games`.", name=name)
    )
    return Post(lines(seat, offer))


def offer_post(table: Table, substitute_id: int) -> Post:
    """Offer a seat. For a lobby there is no button: joining would redraw this message."""
    text = _(
        "{name}, a moderator offers you a seat at {table}. Take it only if you like.",
        name=mention(substitute_id),
        table=frame.linked_title(table),
    )
    button = Button(_("Take a seat"), action("sit", table.id), Style.GOOD)
    rows = ((button,),) if table.status is Status.PLAYING else ()
    return Post(text, rows, mentions=(substitute_id,), is_loud=True)


def barred_post(member: Person, tables_left: int) -> Post:
    left = ngettext("I took them off {n} table.", "I took them off {n} tables.", tables_left)
    return Post(
        lines(
            _("{name} is barred from this server's tables.", name=named(member.id, member.name)),
            left if tables_left else None,
            small(_("Their results stand; `/moderate void` strikes them.")),
        )
    )


def unbarred_post(member: Person) -> Post:
    return Post(_("{name} can play again.", name=named(member.id, member.name)))


def bars_post(user_ids: Sequence[int], names: Mapping[int, str]) -> Post:
    if not user_ids:
        return Post(_("Nobody is barred."))
    heading = ngettext("### {n} member is barred", "### {n} members are barred", len(user_ids))
    hint = small(_("Add the option `member` to lift a bar."))
    return Post(
        lines(heading, pages_of(f"- {named(id, names.get(id))}" for id in user_ids)[0], hint)
    )


def corrected_post(result: Result) -> Post:
    table_id = result.table_id
    if result.is_void:
        said = _("The result of table {table} is void.", table=table_id)
        return Post(lines(said, league_note() if result.is_arranged else None, _recounting()))
    return Post(
        lines(_("The result of table {table} counts again.", table=table_id), _recounting())
    )


def member_corrected_post(
    member: Person, changed: int, left_alone: int, has_league_game: bool, *, is_void: bool
) -> Post:
    name = named(member.id, member.name)
    if not changed:
        done = _("No result of {name} has changed.", name=name)
    elif is_void:
        done = ngettext(
            "{n} result of {name} is void.", "{n} results of {name} are void.", changed, name=name
        )
        done = lines(done, leagues_note() if has_league_game else None)
    else:
        done = ngettext(
            "{n} result of {name} counts again.",
            "{n} results of {name} count again.",
            changed,
            name=name,
        )
    closed = ngettext(
        "I left {n} result in a closed season alone. Add `closed_seasons:True` to change it too.",
        "I left {n} results in closed seasons alone. Add `closed_seasons:True` to change them too.",
        left_alone,
    )
    return Post(lines(done, closed if left_alone else None, _recounting() if changed else None))


def season_post(season: Season) -> Post:
    ends = season.ends_at and not season.is_closed and moment(season.ends_at)
    return Post(lines(_("**Saved.**"), season_line(season), small(ends) if ends else None))


def season_ending_post(season: Season) -> Post:
    text = lines(
        _("**End {season} now?**", season=season_title(season)),
        _(
            "Its standings are frozen, the podium is announced, and the next season begins. "
            "Games under way count for the next. This cannot be undone."
        ),
    )
    buttons = (
        Button(_("Keep it going"), action("never-mind")),
        Button(_("End the season"), action("season-end", season.number), Style.DANGER),
    )
    return Post(text, (buttons,))


def season_ended_post(season: Season) -> Post:
    return Post(_("{season} has ended, and the next has begun.", season=season_title(season)))


def exported_post(season: Season | None, zone: str, files: tuple[Attachment, ...]) -> Post:
    text = lines(
        _("**Standings and results:** {season}", season=season_title(season)),
        small(_("Times are those of {zone}.", zone=zone.replace("_", " "))),
        small(_("An apostrophe before an id or a name keeps it text in a spreadsheet.")),
    )
    return Post(text, files=files)


def unchanged_post() -> Post:
    return Post(_("Nothing has changed."))


def _recounting() -> str:
    return small(_("The players will be told, and the standings are being worked out afresh."))


def _table_lines(found: ListedTable) -> str:
    table = found.table
    if table is None and found.room_id == NO_CHANNEL:
        return _("- Table {table}: **damaged**", table=found.id)
    if table is None:
        return _("- Table {table} in <#{room}>: **damaged**", table=found.id, room=found.room_id)
    if table.pause:
        state = _("paused")
    elif table.started_at is None:
        state = _("in the lobby")
    else:
        state = _("began {when}", when=relative(table.started_at))
    names = ", ".join(safe(player.name, 12) for player in table.present)
    return f"- {frame.linked_title(table)}, {state}: {names}"
