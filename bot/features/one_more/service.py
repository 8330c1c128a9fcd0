"""Subscribing to invitations to lobbies that need one more player, and choosing whom to invite."""

from bot.features.one_more import sql
from bot.store import members, servers, tables
from bot.store.database import Database, Source
from bot.tables import admission, rest
from bot.values.clock import HOUR
from bot.values.member import Member, Person
from bot.values.server import Server
from bot.values.table import Status, Table

MOST_INVITED_A_LOBBY = 3
TIME_BETWEEN_INVITATIONS = 12 * HOUR


async def subscribe(database: Database, server: Server, person: Person, game: str | None) -> Member:
    """Subscribe a member to a server's lobbies of one game, or of all."""
    async with database.transaction() as tx:
        await servers.upsert(tx, server)
        member = await members.upsert(tx, person)
        sql.subscribe(tx, server.id, member.id, game)
    return member


async def unsubscribe(database: Database, guild_id: int, user_id: int) -> None:
    async with database.transaction() as tx:
        sql.unsubscribe(tx, guild_id, user_id)


async def may_invite(source: Source, table: Table) -> bool:
    """Tell whether a lobby is open to all, needs just one, and has invitations left."""
    if table.status is not Status.LOBBY or len(table.free_seats) != 1 or table.invited:
        return False
    return await sql.count_invited(source, table.guild_id, table.id) < MOST_INVITED_A_LOBBY


async def next_to_invite(source: Source, table: Table, now: float) -> int | None:
    """Return who has waited longest for an invitation and may have one now."""
    since = now - TIME_BETWEEN_INVITATIONS
    for user_id in await sql.subscribers(source, table.guild_id, table.plan.game, since, table.id):
        if table.player(user_id) or await admission.why_not_admitted(source, table, user_id):
            continue
        if await _is_free(source, user_id, now):
            return user_id
    return None


async def _is_free(source: Source, user_id: int, now: float) -> bool:
    """Tell whether a member is awake, not on holiday and not at a live table."""
    if rest.awake_at((await members.get(source, user_id)).preferences, now) > now:
        return False
    own = await tables.of_member(source, user_id)
    return all(table.plan.is_slow or table.is_lesson for table, _ in own)
