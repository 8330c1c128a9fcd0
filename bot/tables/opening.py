"""The ways in which a member opens a table: a lobby, a private game or a rematch."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.tables import last_rules, lobby, seats
from bot.tables.service import Tables
from bot.values.member import Person
from bot.values.refusals import Refusal, TableRefusal
from bot.values.server import Server
from bot.values.table import NO_CHANNEL, Plan
from bot.values.table_state import TableState


async def open_lobby(
    tables: Tables,
    person: Person,
    server: Server,
    channel_id: int,
    plan: Plan,
    *,
    guests: Mapping[int, str] = {},
    parent_id: int | None = None,
    wants_thread: bool = False,
) -> TableState:
    async with (
        tables.database.transaction() as tx,
        tables.create(tx, server, channel_id, plan, person.id) as change,
    ):
        change.table.parent_id, change.table.wants_thread = parent_id, wants_thread
        await lobby.join(change, person)
        await lobby.invite(change, person.id, guests)
        last_rules.note(change)
    return change.state


async def start_privately(tables: Tables, person: Person, server: Server, plan: Plan) -> TableState:
    """Deal a game against computers, which counts for a server but is in none of its channels."""
    async with (
        tables.database.transaction() as tx,
        tables.create(tx, server, NO_CHANNEL, plan, person.id) as change,
    ):
        await lobby.join(change, person)
        last_rules.note(change)
        await lobby.start(change, person.id)
    return change.state


async def rematch(tables: Tables, person: Person, table_id: int) -> TableState:
    """Ask for the same game in the same seats. It starts once all who played have asked."""
    async with tables.database.transaction() as tx, tables.change(tx, table_id) as played:
        old = played.table
        if old.is_open:
            raise Refusal(TableRefusal.ALREADY_STARTED)
        all_seats = range(old.plan.seats)
        # A negative id stands for somebody who has asked to be forgotten.
        owners = {
            p.id: p.seat for p in map(old.owner, all_seats) if p and p.id > 0 and not p.was_removed
        }
        if person.id not in owners:
            raise Refusal(TableRefusal.PLAYERS_ONLY)
        if old.rematch_id is not None:
            async with tables.change(tx, old.rematch_id) as change:
                if change.table.is_open:
                    if not change.table.player(person.id):
                        await seats.take_seat(change, person)
                    return change.state
        server, plan = played.state.server, replace(old.plan)
        async with tables.create(tx, server, old.channel_id, plan, person.id) as change:
            new = change.table
            new.thread_id, new.invited = old.thread_id, dict(owners)
            new.parent_id = old.parent_id
            new.guest_names = {p.id: p.name for p in old.players if p.id in owners}
            new.computers = set(all_seats) - set(owners.values())
            new.draws_seats, new.starts_when_full = False, True
            new.takes_any_substitute = not old.invited
            old.rematch_id, new.rematch_of = new.id, old.id
            await lobby.join(change, person)
            await lobby.tell_guests(change, owners)
    return change.state
