"""What players can do about each other: report a game, and avoid somebody."""

from bot.features.moderation.sql import audit
from bot.features.moderation.values import REPORT, AuditAction, AuditEntry, ModerationRefusal
from bot.store import jobs, restrictions, servers
from bot.store import tables as stored
from bot.store.database import Database
from bot.tables import admission, lobby
from bot.tables.service import Tables
from bot.values.clock import DAY
from bot.values.forgotten import NOBODY
from bot.values.jobs import Job
from bot.values.refusals import Refusal
from bot.values.server import Server
from bot.values.table import Status

MOST_REPORTS_A_DAY = 5


async def report(database: Database, seen: Server, entry: AuditEntry) -> Server:
    """Log a report, and have it posted if the server has a channel for them."""
    if not entry.detail.strip():
        raise Refusal(ModerationRefusal.EMPTY_REPORT)
    async with database.transaction() as tx:
        server = await servers.upsert(tx, seen)
        earlier = await audit.reports_by(tx, server.id, entry.actor_id)
        if any(old.table_id == entry.table_id for old in earlier):
            raise Refusal(ModerationRefusal.ALREADY_REPORTED)
        if sum(old.done_at > entry.done_at - DAY for old in earlier) >= MOST_REPORTS_A_DAY:
            raise Refusal(ModerationRefusal.TOO_MANY_REPORTS, most=MOST_REPORTS_A_DAY)
        number = await audit.add(tx, entry)
        if server.settings.report_channel_id:
            jobs.schedule(tx, Job(REPORT, server.id, number, entry.done_at))
    return server


async def avoid(
    tables: Tables, seen: Server, user_id: int, other: int, now: float, *, avoids: bool
) -> int:
    """Keep two members apart in a server, or no longer, and count the lobbies that this leaves.

    Only a real change is logged.
    """
    async with tables.database.transaction() as tx:
        await servers.upsert(tx, seen)
        before = await restrictions.avoided_by(tx, seen.id, user_id)
        await admission.avoid(tx, seen.id, user_id, other, avoids=avoids)
        if await restrictions.avoided_by(tx, seen.id, user_id) != before:
            act = AuditAction.AVOIDED if avoids else AuditAction.STOPPED_AVOIDING
            await audit.add(tx, AuditEntry(seen.id, now, act, user_id, max(other, NOBODY)))
    # In transactions of their own: tables are locked before their server, never after.
    left = 0
    for table, _ in await stored.of_member(tables.database, user_id):
        if avoids and table.guild_id == seen.id and table.player(other):
            async with tables.database.transaction() as tx, tables.change(tx, table.id) as change:
                left += change.table.status is Status.LOBBY and await lobby.part_company(change)
    return left
