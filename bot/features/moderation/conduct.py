"""What players can do about each other: report a game, and avoid somebody."""

from bot.features.moderation import service
from bot.features.moderation.sql import audit, oversight
from bot.features.moderation.values import (
    REPORT,
    Actor,
    AuditAction,
    ListedTable,
    ModerationRefusal,
)
from bot.features.standings import seasons
from bot.features.standings.refusals import StandingsRefusal
from bot.features.standings.sql import results
from bot.store import jobs, restrictions, servers
from bot.store import tables as stored
from bot.store.database import Database, Source
from bot.tables import admission, lobby
from bot.tables.service import Tables
from bot.values.clock import DAY
from bot.values.forgotten import NOBODY
from bot.values.jobs import Job
from bot.values.member import Person
from bot.values.refusals import Refusal
from bot.values.table import Status

MOST_REPORTS_A_DAY = 5


async def report(
    database: Database, actor: Actor, table_id: int | None, reason: str
) -> tuple[int, int | None]:
    """Log a report. Return the table's id, and the channel for reports that is to get it too."""
    found = await service.find(database, actor, table_id)
    if not reason.strip():
        raise Refusal(ModerationRefusal.EMPTY_REPORT)
    async with database.transaction() as tx:
        server = await servers.upsert(tx, actor.server)
        earlier = await audit.reports_by(tx, server.id, actor.id)
        if any(old.table_id == found.id for old in earlier):
            raise Refusal(ModerationRefusal.ALREADY_REPORTED)
        if sum(old.done_at > actor.now - DAY for old in earlier) >= MOST_REPORTS_A_DAY:
            raise Refusal(ModerationRefusal.TOO_MANY_REPORTS, most=MOST_REPORTS_A_DAY)
        number = await audit.add(tx, actor.did(AuditAction.REPORTED, reason, table_id=found.id))
        if channel_id := server.settings.report_channel_id:
            jobs.schedule(tx, Job(REPORT, server.id, number))
    return found.id, channel_id


async def reportable_tables(source: Source, guild_id: int, user_id: int) -> list[ListedTable]:
    return await oversight.played_at(source, guild_id, user_id, most=100)


async def would_change_closed_season(source: Source, actor: Actor, table_id: int) -> bool:
    """Tell whether voiding a table's result would. Refuse if there is none to void."""
    table = (await service.find(source, actor, table_id)).table
    if table and table.is_open:
        raise Refusal(ModerationRefusal.NOT_OVER, table=table_id)
    if (result := await results.get(source, actor.server.id, table_id)) is None:
        raise Refusal(StandingsRefusal.NO_SUCH_RESULT, table=table_id)
    if result.is_void:
        raise Refusal(StandingsRefusal.ALREADY_VOID, table=table_id)
    return (await seasons.numbered(source, actor.server.id, result.season)).is_closed


async def unbarred_players(source: Source, actor: Actor, table_id: int) -> list[Person]:
    """Return those who have sat at a table and could be barred."""
    table = (await service.find(source, actor, table_id)).table
    return [
        Person(player.id, player.name)
        for player in (table.players if table else ())
        if player.id > 0 and not await restrictions.is_barred(source, actor.server.id, player.id)
    ]


async def avoid(tables: Tables, actor: Actor, other: int, *, avoids: bool) -> int:
    """Keep two members apart in a server, or stop doing so. Return how many lobbies were left.

    Only a real change is logged.
    """
    guild_id = actor.server.id
    async with tables.database.transaction() as tx:
        await servers.upsert(tx, actor.server)
        before = await restrictions.avoided_by(tx, guild_id, actor.id)
        await admission.avoid(tx, guild_id, actor.id, other, avoids=avoids)
        if await restrictions.avoided_by(tx, guild_id, actor.id) != before:
            act = AuditAction.AVOIDED if avoids else AuditAction.STOPPED_AVOIDING
            await audit.add(tx, actor.did(act, member_id=max(other, NOBODY)))
    # In transactions of their own: tables are locked before their server, never after.
    left = 0
    for table, _ in await stored.of_member(tables.database, actor.id):
        if avoids and table.guild_id == guild_id and table.player(other):
            async with tables.database.transaction() as tx, tables.change(tx, table.id) as change:
                left += change.table.status is Status.LOBBY and await lobby.part_company(change)
    return left


async def avoided(source: Source, actor: Actor) -> tuple[list[int], dict[int, str]]:
    """Return whom a member avoids in this server, and those of their names that are known."""
    user_ids = await restrictions.avoided_by(source, actor.server.id, actor.id)
    return user_ids, await results.names(source, actor.server.id, user_ids)
