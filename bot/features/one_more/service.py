"""Choosing whom to tell that a lobby needs one more."""

from bot.features.one_more import sql
from bot.store import members, tables
from bot.store.database import Source
from bot.tables import admission, rest
from bot.values.clock import HOUR
from bot.values.table import Status, Table

MOST_CALLED_A_LOBBY = 3
REST_BETWEEN_CALLS = 12 * HOUR


async def may_call(source: Source, table: Table) -> bool:
    """Tell whether a lobby is open to all, needs just one, and has calls left."""
    if table.status is not Status.LOBBY or len(table.free_seats) != 1 or table.invited:
        return False
    return await sql.called_to(source, table.guild_id, table.id) < MOST_CALLED_A_LOBBY


async def next_to_call(source: Source, table: Table, now: float) -> int | None:
    """Return who has waited longest for a call and may have one now."""
    since = now - REST_BETWEEN_CALLS
    for user_id in await sql.rested(source, table.guild_id, table.plan.game, since, table.id):
        if await _may_sit(source, table, user_id) and await _is_free(source, user_id, now):
            return user_id
    return None


async def _may_sit(source: Source, table: Table, user_id: int) -> bool:
    return not table.player(user_id) and not await admission.why_not_admitted(
        source, table, user_id
    )


async def _is_free(source: Source, user_id: int, now: float) -> bool:
    """Somebody who is asleep, on holiday or at a live table is not disturbed."""
    if rest.awake_at((await members.get(source, user_id)).preferences, now) > now:
        return False
    own = await tables.of_member(source, user_id)
    return all(table.plan.is_slow or table.is_lesson for table, _ in own)
