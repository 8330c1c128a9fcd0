"""The lobby's message. Once the game has begun it shows the line-up, and then the result."""

from collections.abc import Sequence

from bot.present import frame
from bot.present.length import expected_length, length_caveat
from bot.present.names import (
    member_name,
    named,
    player_labels,
    player_name,
    seat_labels,
    seat_names,
)
from bot.present.post import (
    Button,
    Item,
    MemberMenu,
    Menu,
    Post,
    Row,
    Style,
    action,
    clipped,
    lines,
)
from bot.present.reader import N_, _, ngettext, public_label
from bot.present.rulebook import plan_summary
from bot.present.times import duration, relative
from bot.present.verdict import Verdict, final_names
from bot.present.words import listed, side_text, small
from bot.values.scene import Scene
from bot.values.table import DAILY, LIVE, RELAXED, SLOW_FROM, Plan, Status, Table, Unrated
from engine.moves import Seat

LEVELS = {"basic": N_("basic"), "good": N_("good"), "expert": N_("expert")}
DRAW = "draw"
COMPUTER = "computer"

_PACES = {LIVE: N_("Live"), RELAXED: N_("Relaxed"), DAILY: N_("Daily")}
_MOST_GUESTS = 10
_GUESTS_SHOWN = 4


def lobby_post(scene: Scene) -> Post:
    table = scene.table
    if table.status is not Status.LOBBY:
        return _after_the_start(scene)
    text = lines(
        f"### {frame.title(table)}",
        frame.caption(table),
        rules_text(table),
        _time_line(table.plan),
        _seat_lines(table),
        _invited_line(table),
        small(_stakes_line(table)),
        dm_notice(),
    )
    return Post(text, _rows(table, has_ping=scene.has_ping_role and not table.invited))


def fine_print(table: Table) -> list[str]:
    """Return what a lobby has no room for, which its “Rules” shows."""
    if table.status is not Status.LOBBY:
        return []
    has_lots = table.draws_seats and table.game.has_partners(table.plan.seats)
    notes = (
        _("Partners are drawn by lot.") if has_lots else None,
        length_caveat(table.plan),
        _("This lobby closes {when}.", when=relative(table.expires_at)),
    )
    return [pace_text(table.plan), rated_line(table), small(" ".join(filter(None, notes)))]


def terms_lines(table: Table) -> list[str]:
    plan = table.plan
    rules = _("Rules: {rules}", rules=rules_text(table))
    is_alone = table.is_solitary and table.started_at is not None
    pace = _("No hurry: you have a day for each move.") if is_alone else pace_text(plan)
    return [rules, *filter(None, [frame.variant_line(table)]), pace]


def rules_text(table: Table) -> str:
    return f"{plan_summary(table.plan)} · {frame.goal(table)}"


def pace_label(seconds: int) -> str:
    """Name a pace in a menu."""
    return _named_pace(seconds, _turn_time(seconds))


def pace_text(plan: Plan) -> str:
    if not plan.is_slow:
        return pace_label(plan.turn_seconds)
    text = _("{time} a turn, not counting your sleep hours", time=duration(plan.turn_seconds))
    return _named_pace(plan.turn_seconds, text)


def rated_line(table: Table) -> str:
    match table.unrated:
        case Unrated.CASUAL:
            return _("**Unrated:** a casual table.")
        case Unrated.COMPUTERS:
            return _("**Unrated:** computers are playing. It goes on your practice record.")
        case Unrated.RULES:
            return _("**Unrated:** this server does not rate these rules.")
    if table.free_seats and table.status is Status.LOBBY:
        return _("**Rated** if people fill every seat; unrated with computers.")
    if table.counts_for_less:
        return _("**Rated, but it counts for less:** you have played many games in one sitting.")
    return _("**Rated.**")


def dm_notice() -> str:
    return small(_("Hands come by DM; `/settings` stops that."))


def setup_post(table: Table) -> Post:
    """The opener's private controls."""
    plan = table.plan
    levels = tuple(
        Item(_("Computers: {level}", level=_(name)), level, None, level == plan.level)
        for level, name in LEVELS.items()
    )
    stakes = (
        Item(_("Rated, if it can be"), "rated", None, not plan.is_casual),
        Item(_("Casual: unrated, with hints"), "casual", None, plan.is_casual),
    )
    guests = tuple(table.invited)[:_MOST_GUESTS]
    rows: tuple[Row, ...] = (
        Menu(_("Computers' level"), action("level", table.id), levels),
        Menu(_("Rated or casual"), action("casual", table.id), stakes),
        MemberMenu(
            _("Invite only these members"), action("invite", table.id), _MOST_GUESTS, guests
        ),
        (Button(_("How to play"), action("rules", table.id)),),
    )
    note = small(
        _(
            "The lobby's **{rules}** changes the rules, the pace and the players.",
            rules=public_label("Rules"),
        )
    )
    title = _("**Set up {table}**", table=frame.title(table))
    return Post(lines(title, None if table.rematch_of else note), rows)


def joined_post(table: Table) -> Post:
    seated = _("You have a seat at {table}.", table=frame.linked_title(table))
    return Post(lines(seated, _start_line(table) if table.status is Status.LOBBY else None))


def like_lobby_post(table: Table, options: str) -> Post:
    """Offer a seat instead of a new lobby. `options` holds what was typed, for opening one."""
    text = lines(
        _("**{table} is waiting for players.**", table=frame.linked_title(table)),
        rules_text(table),
        _time_line(table.plan),
        _seat_lines(table),
        small(_stakes_line(table)),
        dm_notice(),
    )
    buttons = (
        Button(_("Join"), action("sit", table.id), Style.MAIN),
        Button(_("Open my own"), action("open own", table.plan.game, options)),
    )
    return Post(text, (buttons,))


def thread_name(table: Table) -> str:
    return clipped(f"{frame.title(table)}: {', '.join(seat_labels(table))}", 100)


def line_up(table: Table) -> str:
    names = seat_names(table)
    if not table.game.has_partners(table.plan.seats):
        return listed(names)
    return frame.pairs_text(table.game, names)


def _after_the_start(scene: Scene) -> Post:
    table = scene.table
    heading = f"**{frame.title(table)}**"
    if table.started_at is None:
        return Post(lines(heading, small(frame.outcome(scene))))
    if not table.is_open:
        return Post(lines(heading, _result_lines(scene)))
    note = _("The cards are dealt.")
    if table.rematch_of and table.thread_id:
        note += " " + _("This rematch is played in {thread}.", thread=f"<#{table.thread_id}>")
    buttons = (
        Button(_("My hand"), action("hand", table.id), Style.MAIN),
        Button(_("Rules"), action("rules", table.id)),
    )
    return Post(lines(heading, frame.caption(table), line_up(table), small(note)), (buttons,))


def _result_lines(scene: Scene) -> list[str]:
    """List the sides by their places, so that the winners are named only once."""
    table, names, verdict = scene.table, final_names(scene), Verdict.of(scene)
    if table.status is not Status.FINISHED:
        return [frame.outcome(scene), frame.score_line(scene, names)]
    ranked = sorted(table.game.sides(table.plan.seats), key=lambda side: scene.places[side[0]])
    winners: list[str] = []
    others: list[str] = []
    for side in ranked:
        total = f"{side_text(side, names)} **{scene.totals[side[0]]}**"
        (winners if scene.places[side[0]] == 1 else others).append(total)
    return [
        f"🏆 {' · '.join(winners)}",
        " · ".join(others),
        verdict.resignations(),
        verdict.forfeit(),
    ]


def _named_pace(seconds: int, text: str) -> str:
    return f"{_(_PACES[seconds])}: {text}" if seconds in _PACES else text


def _turn_time(seconds: int) -> str:
    time = duration(seconds)
    return _("{time} a turn", time=time) if seconds >= SLOW_FROM else _("{time} a move", time=time)


def _time_line(plan: Plan) -> str:
    pace = _turn_time(plan.turn_seconds)
    return " · ".join(filter(None, (pace, expected_length(plan))))


def _seat_lines(table: Table) -> list[str]:
    """Give a line to each side if partners are chosen, and else one to all the people."""
    game, seats = table.game, table.plan.seats
    if game.has_partners(seats) and not table.draws_seats:
        sides = game.sides(seats)
        return [" & ".join(_people(table, side) + _other_seats(table, side)) for side in sides]
    return [", ".join(_people(table, range(seats))), " · ".join(_other_seats(table, range(seats)))]


def _people(table: Table, seats: Sequence[Seat]) -> list[str]:
    return [f"**{player_name(table, player.id)}**" for player in map(table.holder, seats) if player]


def _other_seats(table: Table, seats: Sequence[Seat]) -> list[str]:
    said = []
    if count := len(table.computers.intersection(seats)):
        level = _(LEVELS[table.plan.level])
        said.append(
            ngettext("🤖 {n} computer ({level})", "🤖 {n} computers ({level})", count, level=level)
        )
    if count := len(set(table.free_seats).intersection(seats)):
        said.append(ngettext("{n} seat free", "{n} seats free", count))
    return said


def _invited_line(table: Table) -> str | None:
    awaited = [
        member_name(guest, table.guest_names) if guest in table.guest_names else named(guest, None)
        for guest in table.invited
        if not table.player(guest)
    ]
    if not awaited:
        return _("By invitation only.") if table.invited else None
    shown = ", ".join(awaited[:_GUESTS_SHOWN])
    more = len(awaited) - _GUESTS_SHOWN
    return _("By invitation: {names}", names=f"{shown} +{more}" if more > 0 else shown)


def _stakes_line(table: Table) -> str:
    if table.unrated:
        rated = _("Casual, unrated.") if table.unrated is Unrated.CASUAL else _("Unrated.")
    elif table.counts_for_less:
        rated = _("Rated, but it counts for less.")
    else:
        rated = _("Rated without computers.") if table.free_seats else _("Rated.")
    return " ".join(filter(None, (rated, _start_line(table))))


def _start_line(table: Table) -> str | None:
    return _("Starts when full.") if table.starts_when_full else None


def _rows(table: Table, *, has_ping: bool) -> tuple[Row, ...]:
    has_room = bool(table.free_seats)
    seats = (
        Button(_("Join"), action("join", table.id), Style.MAIN, has_room),
        Button(_("Leave"), action("stand", table.id)),
        Button(_("Add computer"), action("add", table.id), is_enabled=has_room),
    )
    start = _("Start with computers") if has_room else _("Start")
    # Three buttons fit across a phone, and the one that comes and goes moves no other.
    starting = (
        Button(start, action("start", table.id), Style.GOOD),
        Button(_("Set up"), action("setup", table.id)),
    )
    ping = Button(_("Ping"), action("ping", table.id), is_enabled=table.may_ping_role)
    controls = (
        Button(_("Rules"), action("rules form", table.id)),
        Button(_("Cancel"), action("cancel", table.id), Style.DANGER),
        *([ping] if has_ping else []),
        *([Button(_("Remove computer"), action("remove", table.id))] if table.computers else []),
    )
    if not table.game.has_partners(table.plan.seats) or len(table.players) < 2:
        return seats, starting, controls
    partners = (
        *(Item(_("Play with {name}", name=n), str(id)) for id, n in player_labels(table).items()),
        *([Item(_("Play with a computer"), COMPUTER)] if has_room or table.computers else []),
        Item(_("Draw for partners"), DRAW),
    )
    menu = Menu(_("Choose a partner"), action("partner", table.id), partners)
    return seats, starting, controls, menu
