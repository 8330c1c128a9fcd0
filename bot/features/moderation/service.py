"""What moderators do to tables and players. Each act is logged in its own transaction."""

import dataclasses
from contextlib import suppress

from bot.features.moderation.sql import audit, oversight
from bot.features.moderation.values import AuditAction, AuditEntry, ListedTable, ModerationRefusal
from bot.store import jobs, restrictions
from bot.store import tables as stored
from bot.store.database import Source, Transaction
from bot.tables import endings, pauses, seats
from bot.tables.service import Tables
from bot.values.jobs import Job
from bot.values.news import Topic
from bot.values.refusals import Refusal, TableRefusal
from bot.values.table import PauseCause, Status, Table


async def find(source: Source, guild_id: int, table_id: int | None, channel_id: int) -> ListedTable:
    """Return one of this server's tables: the one named, or the one that a channel stands for."""
    if table_id is not None:
        if found := await oversight.find(source, guild_id, table_id):
            return found
        raise Refusal(ModerationRefusal.NO_SUCH_TABLE, table=table_id)
    here = [
        found
        for found in await oversight.open_tables(source, guild_id)
        if channel_id in (found.room_id, found.table and found.table.channel_id)
    ] or await oversight.last_in_thread(source, guild_id, channel_id)
    if len(here) != 1:
        raise Refusal(ModerationRefusal.WHICH_TABLE)
    return here[0]


async def pause(tables: Tables, table_id: int, entry: AuditEntry) -> None:
    async with tables.database.transaction() as tx:
        async with tables.change(tx, table_id) as change:
            if change.table.is_paused_by(PauseCause.MODERATOR):
                raise Refusal(TableRefusal.ALREADY_PAUSED)
            pauses.pause(change, PauseCause.MODERATOR)
        await audit.add(tx, entry)


async def resume(tables: Tables, table_id: int, entry: AuditEntry) -> None:
    async with tables.database.transaction() as tx:
        async with tables.change(tx, table_id) as change:
            pauses.resume(change)
        await audit.add(tx, entry)


async def end(tables: Tables, found: ListedTable, entry: AuditEntry) -> bool:
    """End a table, and tell whether it was whole. A damaged one leaves no result."""
    try:
        async with tables.database.transaction() as tx:
            async with tables.change(tx, found.id) as change:
                await endings.close(change, Status.ENDED)
            await audit.add(tx, entry)
    except Refusal as refusal:
        if refusal.reason is not TableRefusal.DAMAGED:
            raise
        await _end_damaged(tables, found, entry)
        return False
    return True


async def replace(
    tables: Tables, table_id: int, player_id: int, substitute_id: int | None, entry: AuditEntry
) -> Table:
    """Take a player off a table. A substitute is only let in: they sit down by themselves."""
    entries = []
    async with tables.database.transaction() as tx:
        async with tables.change(tx, table_id) as change:
            table, player = change.table, change.table.player(player_id)
            if not table.is_open:
                raise Refusal(TableRefusal.CLOSED)
            if player is None or (player.is_away and not (substitute_id and table.free_seats)):
                raise Refusal(ModerationRefusal.NOT_AT_TABLE, table=table_id)
            if substitute_id:
                await _let_in(tx, table, substitute_id)
                # Those who are left must not end the game before the substitute can answer.
                table.would_abandon = set()
            if not player.is_away:
                await seats.vacate(change, player_id, Topic.REMOVED)
                entries.append(entry)
        if substitute_id and table.is_open:
            entries.append(
                dataclasses.replace(
                    entry, act=AuditAction.OFFERED_SEAT, member_id=substitute_id, detail=""
                )
            )
        for done in entries:
            await audit.add(tx, done)
    return table


async def bar(tables: Tables, user_id: int, entry: AuditEntry) -> int:
    """Bar a member of a stored server, take them off its tables, and count those."""
    left = 0
    async with tables.database.transaction() as tx:
        if not await restrictions.set_barred(tx, entry.guild_id, user_id, True):
            raise Refusal(ModerationRefusal.ALREADY_BARRED)
        for table, _ in await stored.of_member(tx, user_id):
            if table.guild_id == entry.guild_id:
                # A damaged table must not stand in the way of the bar.
                with suppress(Refusal):
                    async with tables.change(tx, table.id) as change:
                        await seats.vacate(change, user_id, Topic.REMOVED)
                    left += 1
        await audit.add(tx, entry)
    return left


async def unbar(tables: Tables, user_id: int, entry: AuditEntry) -> None:
    async with tables.database.transaction() as tx:
        if not await restrictions.set_barred(tx, entry.guild_id, user_id, False):
            raise Refusal(ModerationRefusal.NOT_BARRED)
        await audit.add(tx, entry)


async def _let_in(tx: Transaction, table: Table, user_id: int) -> None:
    if table.player(user_id) or table.has_forgotten(user_id):
        raise Refusal(ModerationRefusal.BAD_SUBSTITUTE)
    if await restrictions.is_barred(tx, table.guild_id, user_id):
        raise Refusal(ModerationRefusal.BARRED_SUBSTITUTE)
    if table.invited:
        table.invited.setdefault(user_id, None)


async def _end_damaged(tables: Tables, found: ListedTable, entry: AuditEntry) -> None:
    async with tables.database.transaction() as tx:
        if not await oversight.close_damaged(tx, found, entry.done_at):
            raise Refusal(TableRefusal.CLOSED)
        if found.table and (origin := found.table.origin):
            jobs.schedule(tx, Job(origin.job, origin.subject, due_at=entry.done_at))
        await audit.add(tx, entry)
