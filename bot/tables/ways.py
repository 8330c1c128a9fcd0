"""The ways to a game from a lobby that does not fill: offering them, and taking one."""

from msgspec.structs import replace

from bot.tables import lobby, overview, plans, replanning, server_rules
from bot.tables.change import Change
from bot.tables.service import Tables
from bot.values.jobs import LOBBY_NOTICE, Job
from bot.values.member import Person
from bot.values.news import Unfilled
from bot.values.table import Status, Table, Way
from bot.values.table_state import TableState
from bot.values.taps import Stale


def open_to(table: Table) -> list[Way]:
    """Return what would work for the people of a lobby, be it open or closed unfilled."""
    if table.status is Status.EXPIRED:
        return [Way.START, Way.SLOW]
    if table.status is not Status.LOBBY:
        return []
    ways, plan = [Way.START], table.plan
    # A rematch keeps its rules, and a full table lacks only a start.
    if table.rematch_of or not table.free_seats:
        return ways
    if len(table.players) in plans.seat_counts(table.game, plan.terms.rules):
        ways.append(Way.SMALLER)
    return ways if plan.is_slow else [*ways, Way.SLOW]


def offer(change: Change) -> None:
    """Tell a live lobby's people in its channel, and a slow one's by DM once they are awake."""
    table = change.table
    table.offered_at = change.now
    if table.plan.is_slow:
        change.jobs += (Job(LOBBY_NOTICE, table.id, p.id, change.now) for p in table.players)
    else:
        change.announce(Unfilled(tuple(player.id for player in table.players)))


def is_owed_notice(table: Table, user_id: int) -> bool:
    if table.was_closed_unasked:
        return user_id == table.opener
    return table.status is Status.LOBBY and table.plan.is_slow and bool(table.player(user_id))


def mention(change: Change, user_id: int) -> None:
    """Tell somebody whom a DM did not reach."""
    change.announce(Unfilled((user_id,)))


async def take(tables: Tables, person: Person, table_id: int, way: Way, people: int) -> TableState:
    """Go one way for all in a lobby. If it has closed, open a new table for this member alone.

    `people` is how many sat there when the way was offered. Raises `Stale` if it no longer works.
    """
    async with tables.database.transaction() as tx, tables.change(tx, table_id) as change:
        table = change.table
        if table.status is not Status.EXPIRED:
            change.require(Status.LOBBY)
        change.seated(person.id)
        seated = len(table.players)
        is_meant = {Way.START: seated >= people, Way.SMALLER: seated == people}.get(way, True)
        if way not in open_to(table) or not is_meant:
            raise Stale
        if table.status is Status.EXPIRED:
            return await _reopen(tables, change, person, way)
        await _go(change, person.id, way)
    return change.state


async def _go(change: Change, user_id: int, way: Way) -> None:
    table = change.table
    if way is Way.SLOW:
        slow = plans.slowed(table.plan, change.state.server.settings)
        await replanning.adopt(change, user_id, slow)
        return
    if way is Way.SMALLER:
        # The others sat down for another game and are not asked, so no rating is at stake.
        smaller = replace(plans.resized(table.plan, len(table.players)), is_casual=True)
        await replanning.adopt(change, user_id, smaller)
    await lobby.begin(change)


async def _reopen(tables: Tables, closed: Change, person: Person, way: Way) -> TableState:
    """Open the same table again, for the same guests. A second tap leads to that table."""
    old, tx, server = closed.table, closed.tx, closed.state.server
    for table, _ in await overview.tables_of(tx, person.id):
        if table.reopens == old.id:
            async with tables.change(tx, table.id) as change:
                if way in open_to(change.table):
                    await _go(change, person.id, way)
            return change.state
    plan = replace(old.plan)
    if way is Way.SLOW and not plan.is_slow:
        plan = server_rules.named(plans.slowed(plan, server.settings), server.settings)
    async with tables.create(tx, server, old.channel_id, plan, person.id) as change:
        new = change.table
        new.reopens, new.parent_id = old.id, old.parent_id
        new.wants_thread = old.wants_thread or old.thread_id is not None
        await lobby.join(change, person)
        if old.invited:
            # A negative id stands for somebody who has asked to be forgotten.
            names = old.guest_names | {p.id: p.name for p in old.players if p.id > 0}
            new.invited = dict.fromkeys([*(id for id in old.invited if id > 0), *names])
            new.guest_names, new.takes_any_substitute = names, old.takes_any_substitute
        if way is Way.START:
            await lobby.begin(change)
        else:
            await lobby.tell_guests(change, list(new.invited))
    return change.state
