"""The lobby's message. Once the game has begun it shows the line-up, and then the result."""

from collections.abc import Sequence

from bot.present import frame
from bot.present.length import expected_length
from bot.present.names import (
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
    paragraphs,
)
from bot.present.reader import N_, _, ngettext
from bot.present.rulebook import rules_summary
from bot.present.times import duration, relative
from bot.present.words import listed, small
from bot.values.scene import Scene
from bot.values.table import DAILY, LIVE, RELAXED, Plan, Status, Table, Unrated

LEVELS = {"basic": N_("basic"), "good": N_("good"), "expert": N_("expert")}
DRAW = "draw"
COMPUTER = "computer"

_PACES = {LIVE: N_("Live"), RELAXED: N_("Relaxed"), DAILY: N_("Daily")}
_MOST_GUESTS = 10


def lobby_post(scene: Scene) -> Post:
    table = scene.table
    if table.status is not Status.LOBBY:
        return _after_the_start(scene)
    closes = relative(table.expires_at)
    text = paragraphs(
        lines(
            f"### {frame.title(table)}",
            frame.caption(table),
            terms_lines(table),
            expected_length(table.plan),
        ),
        lines(_seat_lines(table), _invited_line(table)),
        lines(
            rated_line(table),
            _start_line(table),
            dm_notice(),
            small(_("This lobby closes {when}.", when=closes)),
        ),
    )
    return Post(text, _rows(table))


def terms_lines(table: Table) -> list[str]:
    plan = table.plan
    rules = _("Rules: {rules}", rules=rules_summary(table.game, plan.terms.rules))
    is_alone = table.is_solitary and table.started_at is not None
    pace = _("No hurry: you have a day for each move.") if is_alone else pace_text(plan)
    return [f"{rules} · {frame.goal(table)}", *filter(None, [frame.variant_line(table)]), pace]


def pace_text(plan: Plan) -> str:
    time = duration(plan.turn_seconds)
    if plan.is_slow:
        text = _("{time} a turn, not counting your sleep hours", time=time)
    else:
        text = _("{time} a move", time=time)
    return f"{_(_PACES[plan.turn_seconds])}: {text}" if plan.turn_seconds in _PACES else text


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
    return _("**Rated.**")


def dm_notice() -> str:
    return small(_("Joining brings your hands by DM; `/settings` turns that off."))


def setup_post(table: Table, seat_counts: Sequence[int]) -> Post:
    """The opener's private controls."""
    plan = table.plan
    counts = tuple(
        Item(ngettext("{n} player", "{n} players", count), str(count), None, count == plan.seats)
        for count in seat_counts
    )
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
        *([Menu(_("Players"), action("seats", table.id), counts)] if len(counts) > 1 else []),
        Menu(_("Computers' level"), action("level", table.id), levels),
        Menu(_("Rated or casual"), action("casual", table.id), stakes),
        MemberMenu(
            _("Invite only these members"), action("invite", table.id), _MOST_GUESTS, guests
        ),
    )
    note = small(_("Rules and pace are options of `/play`."))
    return Post(lines(_("**Set up {table}**", table=frame.title(table)), note), rows)


def joined_post(table: Table) -> Post:
    seated = _("You have a seat at {table}.", table=frame.linked_title(table))
    return Post(lines(seated, _start_line(table) if table.status is Status.LOBBY else None))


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
        return Post(lines(heading, small(frame.outcome(scene, ()))))
    if not table.is_open:
        names = seat_names(table)
        return Post(lines(heading, frame.outcome(scene, names), frame.score_line(scene, names)))
    note = _("The cards are dealt. Hands come by DM, and **My hand** shows yours here.")
    buttons = (
        Button(_("My hand"), action("hand", table.id), Style.MAIN),
        Button(_("Rules"), action("rules", table.id)),
    )
    return Post(lines(heading, frame.caption(table), line_up(table), small(note)), (buttons,))


def _seat_lines(table: Table) -> list[str]:
    def who(seat: int) -> str:
        if player := table.holder(seat):
            return f"**{player_name(table, player.id)}**"
        if seat in table.computers:
            return _("🤖 computer ({level})", level=_(LEVELS[table.plan.level]))
        return _("*open seat*")

    game, seats = table.game, table.plan.seats
    if game.has_partners(seats) and not table.draws_seats:
        return [f"- {' & '.join(map(who, side))}" for side in game.sides(seats)]
    drawn = [small(_("Partners are drawn by lot."))] if game.has_partners(seats) else []
    return [*(f"- {who(seat)}" for seat in range(seats)), *drawn]


def _invited_line(table: Table) -> str | None:
    awaited = [
        named(guest, table.guest_names.get(guest))
        for guest in table.invited
        if not table.player(guest)
    ]
    if awaited:
        return _("By invitation: {names}", names=", ".join(awaited))
    return _("By invitation only.") if table.invited else None


def _start_line(table: Table) -> str | None:
    return _("The game starts as soon as the table is full.") if table.starts_when_full else None


def _rows(table: Table) -> tuple[Row, ...]:
    has_room = bool(table.free_seats)
    seats = (
        Button(_("Join"), action("join", table.id), Style.MAIN, has_room),
        Button(_("Leave"), action("stand", table.id)),
        Button(_("Add computer"), action("add", table.id), is_enabled=has_room),
    )
    start = _("Start with computers") if has_room else _("Start")
    starting = (
        Button(start, action("start", table.id), Style.GOOD),
        *([Button(_("Remove computer"), action("remove", table.id))] if table.computers else []),
    )
    controls = (
        Button(_("Set up"), action("setup", table.id)),
        Button(_("Rules"), action("rules", table.id)),
        Button(_("Cancel"), action("cancel", table.id), Style.DANGER),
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
