"""What a table announces about itself and its players."""

from bot.present import frame
from bot.present.lobby import dm_notice, line_up, pace_label, rated_line, rules_text, terms_lines
from bot.present.names import mention, player_name
from bot.present.post import Button, Post, Style, action, lines
from bot.present.reader import N_, _, ngettext
from bot.present.table import take_seat_button
from bot.present.words import small
from bot.values.news import Invited, Mentioned, Replanned, TableNotice, Topic
from bot.values.player_state import Alert, TurnNotice
from bot.values.table import Status, Table

_NOTICES = {
    Topic.TIMED_OUT: N_("⏰ {name} ran out of time, so a computer makes this move."),
    Topic.STOOD_IN: N_("⏰ {name} ran out of time again, so a computer takes the seat."),
    Topic.LEFT: N_("{name} left the table, and a computer takes the seat."),
    Topic.LEFT_SERVER: N_("{name} has left the server, and a computer takes the seat."),
    Topic.REMOVED: N_("A moderator took {name} off the table, and a computer takes the seat."),
    Topic.REMOVED_BY_ORGANISER: N_(
        "The organiser took {name} off the league, and a computer takes the seat."
    ),
    Topic.CAME_BACK: N_("{name} is back at the table."),
    Topic.TOOK_OVER: N_("{name} has taken over the vacant seat."),
    Topic.WOULD_ABANDON: N_("{name} would like to abandon this game. It ends if all agree."),
    Topic.WOULD_PAUSE: N_("{name} asks for a pause. The clocks stop if all agree."),
    Topic.WOULD_RESIGN: N_("{name} would like to resign, if their partner agrees."),
    Topic.RESIGNED: N_("🏳️ {name} resigned, and a computer takes the seat."),
    Topic.PAUSED: N_("⏸️ The table is paused."),
    Topic.RESUMED: N_("▶️ The clocks are running again."),
    Topic.MOVED_HERE: N_("I could not post where this table was, so it goes on here."),
    Topic.RESTORED: N_(
        "I was restored from a backup, so this game may go on from an earlier point. "
        "Sorry about that."
    ),
}
_VACATING = (
    Topic.STOOD_IN,
    Topic.LEFT,
    Topic.LEFT_SERVER,
    Topic.REMOVED,
    Topic.REMOVED_BY_ORGANISER,
)


def notice_post(table: Table, notice: TableNotice) -> Post:
    if notice.topic is Topic.STARTED:
        return _start_post(table)
    text = _(_NOTICES[notice.topic], name=player_name(table, notice.user_id))
    if notice.topic in _VACATING and table.free_seats:
        return Post(text, ((take_seat_button(table),),))
    if notice.topic is Topic.WOULD_ABANDON:
        return Post(text, ((Button(_("Agree to abandon"), action("abandon", table.id, 1)),),))
    if notice.topic is Topic.WOULD_RESIGN and (asker := table.player(notice.user_id)):
        button = Button(_("Resign too"), action("resigning", table.id, asker.seat))
        return Post(text, ((button,),))
    if notice.topic is Topic.WOULD_PAUSE:
        return Post(text, ((Button(_("Agree to pause"), action("pause", table.id, 1)),),))
    return Post(text)


def request_post(table: Table, request: Alert, user_id: int) -> Post | None:
    """Pass a request on to a player by DM, unless it has lapsed or they have agreed meanwhile."""
    player = table.player(user_id)
    if player is None or player.is_away or not table.is_open:
        return None
    askers = table.votes(request) & table.electorate(request, player)
    if not askers or user_id in askers:
        return None
    post = notice_post(table, TableNotice(Topic(request), min(askers)))
    return Post(lines(post.text, small(frame.linked_title(table))), post.rows, is_loud=True)


def rematch_post(table: Table) -> Post:
    """Ask by DM. The button is the old table's, so it still works once this lobby has closed."""
    asks = _("{name} asks for a rematch.", name=player_name(table, table.opener))
    button = Button(_("Accept"), action("rematch", table.rematch_of), Style.MAIN)
    return Post(lines(asks, small(frame.linked_title(table))), ((button,),), is_loud=True)


def turn_mention_post(table: Table, news: Mentioned) -> Post | None:
    """Mention the player on turn, unless they have moved meanwhile."""
    player = table.player(news.user_id)
    if player is None or player.turn is None:
        return None
    facts = {"name": mention(player.id), "table": frame.title(table)}
    if news.notice is TurnNotice.REMINDER and table.plan.is_slow:
        said = _("⏰ {name}, your time is running out at {table}.", **facts)
    else:
        said = _("{name}, it is your turn at {table}.", **facts)
    others = ngettext(
        "{n} more table waits for you: `/games`.",
        "{n} more tables wait for you: `/games`.",
        news.other_tables,
    )
    text = lines(
        said,
        small(others) if news.other_tables else None,
        small(_("**My hand** shows your cards here, to you alone.")),
    )
    button = Button(_("My hand"), action("hand", table.id), Style.MAIN)
    return Post(text, ((button,),), mentions=(player.id,), is_loud=True)


def invitation_post(table: Table, news: Invited) -> Post | None:
    """Mention guests, unless they have sat down meanwhile or it is too late."""
    guests = tuple(guest for guest in news.user_ids if not table.player(guest))
    if not guests or table.status is not Status.LOBBY:
        return None
    text = lines(
        _(
            "{names}: {opener} invites you to {table}.",
            names=" ".join(map(mention, guests)),
            opener=player_name(table, table.opener),
            table=frame.title(table),
        ),
        dm_notice(),
    )
    button = Button(_("Accept"), action("sit", table.id), Style.MAIN)
    pinged = tuple(guest for guest in guests if guest not in news.unpinged)
    return Post(text, ((button,),), mentions=pinged, is_loud=True)


def role_ping_post(table: Table, role_id: int | None) -> Post | None:
    """Call a role to a lobby, unless it no longer has a seat for them."""
    if not role_id or table.status is not Status.LOBBY or table.invited or not table.free_seats:
        return None
    said = ngettext(
        "{role}: {opener} needs {n} more player at {table}.",
        "{role}: {opener} needs {n} more players at {table}.",
        len(table.free_seats),
        role=f"<@&{role_id}>",
        opener=player_name(table, table.opener),
        table=frame.title(table),
    )
    terms = small(f"{rules_text(table)} · {pace_label(table.plan.turn_seconds)}")
    button = Button(_("Join"), action("sit", table.id), Style.MAIN)
    text = lines(said, terms, dm_notice())
    return Post(text, ((button,),), is_loud=True, role_mentions=(role_id,))


def replanned_post(table: Table, news: Replanned) -> Post | None:
    """Tell those in a lobby of its rules as they now are. A game's start tells them anyway."""
    if len(table.players) < 2 or table.status is not Status.LOBBY:
        return None
    pinged = tuple(filter(table.player, news.pinged))
    text = lines(
        " ".join(
            [
                _("The rules of {table} have changed.", table=frame.title(table)),
                *map(mention, pinged),
            ]
        ),
        rules_text(table),
        pace_label(table.plan.turn_seconds),
        rated_line(table) if table.unrated else None,
    )
    return Post(text, mentions=pinged, is_loud=bool(pinged))


def _start_post(table: Table) -> Post:
    """Mentioning the players, silently, is what adds them to the table's thread."""
    players = tuple(player.id for player in table.players)
    text = lines(
        f"### {line_up(table)}",
        frame.caption(table),
        terms_lines(table)[0],
        rated_line(table),
        small(_("Have a good game, {names}!", names=" ".join(map(mention, players)))),
    )
    return Post(text, mentions=players)
