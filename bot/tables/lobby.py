"""What can be done in a lobby, up to the dealing of the cards."""

from collections.abc import Iterable, Mapping

from bot.store import members, restrictions, tables
from bot.store.database import Source
from bot.tables import admission, endings, last_rules, partners, rest
from bot.tables.change import Change
from bot.values.jobs import REMATCH_INVITATION, Job
from bot.values.member import Person
from bot.values.news import Invited, TableNotice, Topic
from bot.values.player_state import PlayerState
from bot.values.refusals import Refusal, TableRefusal
from bot.values.table import Player, Status, Table
from engine.match import Match
from engine.moves import Seat

MOST_TABLES_A_MEMBER = 25


async def join(change: Change, person: Person) -> None:
    table = change.table
    if table.is_open and table.player(person.id):
        raise Refusal(TableRefusal.ALREADY_SEATED)
    if table.status is Status.LOBBY and not table.free_seats:
        table.computers -= {table.computer_seat_for(person.id)}
    if table.is_open and not table.free_seats:
        raise Refusal(TableRefusal.FULL)
    change.require(Status.LOBBY)
    await admit(change.tx, table, person.id)
    kept = table.invited.get(person.id)
    await seat(change, person, kept if kept in table.free_seats else table.free_seats[0])
    table.last_joined_at = change.now
    await _start_if_full(change)


async def admit(source: Source, table: Table, user_id: int) -> None:
    """Refuse somebody who may not sit down at this table."""
    if table.invited and user_id not in table.invited and user_id != table.opener:
        raise Refusal(TableRefusal.NOT_INVITED)
    if table.has_forgotten(user_id):
        raise Refusal(TableRefusal.WAS_FORGOTTEN)
    if await tables.count_of_member(source, user_id) >= MOST_TABLES_A_MEMBER:
        raise Refusal(TableRefusal.TOO_MANY_TABLES, most=MOST_TABLES_A_MEMBER)
    await admission.admit(source, table, user_id)


async def seat(change: Change, person: Person, where: Seat) -> Player:
    """Put somebody in a seat, without asking whether they may."""
    change.state.members[person.id] = await members.upsert(change.tx, person)
    player = Player(id=person.id, name=person.name, seat=where)
    change.table.players.append(player)
    return player


async def leave(change: Change, user_id: int) -> None:
    change.require(Status.LOBBY)
    table = change.table
    table.players.remove(player := change.seated(user_id))
    if user_id in table.pair:
        table.pair = []
    if not table.players:
        await endings.close(change, Status.CANCELLED)
    elif user_id == table.opener:
        table.opener = table.players[0].id
        if table.invited:
            table.invited.setdefault(user_id, None)
            table.guest_names[user_id] = player.name


async def add_computer(change: Change, user_id: int) -> None:
    change.require(Status.LOBBY)
    change.seated(user_id)
    if not change.table.free_seats:
        raise Refusal(TableRefusal.FULL)
    change.table.computers.add(change.table.free_seats[-1])
    await _start_if_full(change)


def remove_computer(change: Change, user_id: int) -> None:
    change.require(Status.LOBBY)
    change.seated(user_id)
    table = change.table
    with partners.keeping_pair(table, user_id):
        table.computers.discard(min(partners.spare_computers(table) or table.computers, default=0))


async def partner_a_computer(change: Change, user_id: int) -> None:
    partners.choose_computer(change, user_id)
    await _start_if_full(change)


def set_level(change: Change, user_id: int, level: str) -> None:
    require_opener(change, user_id)
    change.table.plan.level = level


def set_casual(change: Change, user_id: int, is_casual: bool) -> None:
    require_opener(change, user_id)
    change.table.plan.is_casual = is_casual


async def invite(change: Change, user_id: int, guests: Mapping[int, str]) -> None:
    """Keep the table for these members, by id and name, or, with none, open it to all."""
    require_opener(change, user_id)
    table = change.table
    if set(guests) == {user_id}:
        raise Refusal(TableRefusal.INVITES_SELF)
    invited = {guest: table.invited.get(guest) for guest in guests}
    new = [guest for guest in invited if guest not in table.invited]
    avoidances = await restrictions.avoidances_among(change.tx, table.guild_id, {user_id, *new})
    if any(avoider == user_id for avoider, _ in avoidances):
        raise Refusal(TableRefusal.AVOIDS_GUEST)
    table.invited, table.takes_any_substitute = invited, False
    table.guest_names = dict(guests)
    await tell_guests(change, new)


async def tell_guests(change: Change, guests: Iterable[int]) -> None:
    """Mention those who have yet to sit down. At a slow table, sleepers are left until morning.

    A guest who may not sit down is named like the others, so that nothing shows, but not pinged.
    Nor is one who is asked to a rematch by DM, where they played.
    """
    table, awake, by_dm = change.table, [], []
    for guest in guests:
        table.to_be_invited.pop(guest, None)
        if guest not in table.invited or table.player(guest):
            continue
        preferences = (await members.get(change.tx, guest)).preferences
        if table.plan.is_slow and (at := rest.awake_at(preferences, change.now)) > change.now:
            table.to_be_invited[guest] = at
        else:
            awake.append(guest)
            if table.rematch_of and preferences.hands_by_dm:
                by_dm.append(guest)
    if awake:
        kept_out = [g for g in awake if await admission.why_not_admitted(change.tx, table, g)]
        change.announce(Invited(tuple(awake), tuple(sorted({*kept_out, *by_dm}))))
        change.jobs += (
            Job(REMATCH_INVITATION, table.id, g, change.now) for g in by_dm if g not in kept_out
        )


def ping_guest(change: Change, user_id: int) -> None:
    """Mention a guest whom a DM did not reach."""
    change.announce(Invited((user_id,)))


async def cancel(change: Change, user_id: int, *, is_moderator: bool = False) -> None:
    change.require(Status.LOBBY)
    if not is_moderator:
        require_opener(change, user_id)
    close = endings.close if user_id == change.table.opener else endings.close_unasked
    await close(change, Status.CANCELLED)


async def start(change: Change, user_id: int) -> None:
    """The opener can start at any time, and the others once it is full or slow to fill."""
    change.require(Status.LOBBY)
    change.seated(user_id)
    if change.table.free_seats and not change.table.offered_at:
        require_opener(change, user_id, TableRefusal.NOT_FULL)
    await begin(change)


async def deal(change: Change) -> None:
    """Give the empty seats to computers, draw for seats unless they were chosen, and deal."""
    table = change.table
    table.computers |= set(table.free_seats)
    table.guest_names, table.pair = {}, []
    table.late_guests = {id: kept for id, kept in table.invited.items() if not table.player(id)}
    if table.takes_any_substitute:
        table.invited = {}
    if table.draws_seats:
        seats = range(table.plan.seats)
        partners.reseat(table, dict(zip(seats, change.rng.sample(seats, len(seats)), strict=True)))
    await admission.set_stakes(change)
    table.status, table.started_at = Status.PLAYING, change.now
    for player in table.players:
        await add_player_state(change, player)
    change.announce(TableNotice(Topic.STARTED))
    outcome = Match.begin(table.plan.terms, change.rng)
    table.first_dealer = outcome.match.first_dealer
    change.take(outcome)


async def add_player_state(change: Change, player: Player) -> None:
    is_new = await members.count_game(change.tx, player.id, change.table.plan.game)
    seen = len(change.table.finished_deals)
    change.state.player_states[player.id] = PlayerState(is_new_to_game=is_new, deals_seen=seen)


async def _start_if_full(change: Change) -> None:
    if change.table.starts_when_full and not change.table.free_seats:
        await begin(change)


async def begin(change: Change) -> None:
    """Deal, unless a Join and an `/avoid` crossed, so that somebody has to make room first."""
    if not await part_company(change):
        last_rules.lapse(change)
        await deal(change)


async def part_company(change: Change) -> bool:
    """Take out of a lobby whoever avoids somebody in it, and tell whether anybody went.

    It is the avoider who goes: the other must notice nothing, and nobody may push others out.
    """
    table = change.table
    seated = [player.id for player in table.players]
    avoidances = await restrictions.avoidances_among(change.tx, table.guild_id, seated)
    for avoider, avoided in sorted(avoidances):
        if table.player(avoider) and table.player(avoided):
            await leave(change, avoider)
    return bool(avoidances)


def require_opener(
    change: Change, user_id: int, otherwise: TableRefusal = TableRefusal.OPENER_ONLY
) -> None:
    change.require(Status.LOBBY)
    if user_id != change.table.opener:
        raise Refusal(otherwise, opener=change.seated(change.table.opener).name)
