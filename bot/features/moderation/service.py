"""What moderators do to tables, players and results. Each act is logged in its own transaction."""

from collections.abc import Callable
from contextlib import suppress

from bot.delivery.renderer import Renderer
from bot.delivery.sender import Declined, Sender, nonce_of
from bot.features.moderation.sql import audit, oversight
from bot.features.moderation.values import (
    CORRECTION_NOTICE,
    Actor,
    AuditAction,
    AuditEntry,
    ListedTable,
    ModerationRefusal,
)
from bot.features.standings import corrections
from bot.features.standings.sql import results
from bot.features.standings.values.results import Result
from bot.present.post import Post
from bot.store import jobs, restrictions, servers
from bot.store import tables as stored
from bot.store.database import Database, Source, Transaction
from bot.tables import endings, pauses, seats
from bot.tables.service import Tables
from bot.values.jobs import Job
from bot.values.news import Topic
from bot.values.refusals import Refusal, TableRefusal
from bot.values.table import NO_CHANNEL, PauseCause, Status, Table
from bot.work.worker import TryLater


async def find(source: Source, actor: Actor, table_id: int | None) -> ListedTable:
    """Return one of this server's tables: the one named, or else the one in the actor's channel."""
    guild_id, channel_id = actor.server.id, actor.channel_id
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


async def open_tables(source: Source, guild_id: int) -> list[ListedTable]:
    return await oversight.open_tables(source, guild_id)


async def finished_tables(source: Source, guild_id: int, *, is_void: bool) -> list[ListedTable]:
    return await oversight.with_results(source, guild_id, is_void=is_void, most=200)


async def pause(tables: Tables, actor: Actor, table_id: int | None, reason: str) -> int:
    """Pause a table, and return its id."""
    found = await find(tables.database, actor, table_id)
    async with tables.database.transaction() as tx:
        async with tables.change(tx, found.id) as change:
            if change.table.is_paused_by(PauseCause.MODERATOR):
                raise Refusal(TableRefusal.ALREADY_PAUSED)
            pauses.pause(change, PauseCause.MODERATOR)
        await audit.add(tx, actor.did(AuditAction.PAUSED, reason, table_id=found.id))
    return found.id


async def resume(tables: Tables, actor: Actor, table_id: int | None) -> int:
    """Resume a table, and return its id."""
    found = await find(tables.database, actor, table_id)
    async with tables.database.transaction() as tx:
        async with tables.change(tx, found.id) as change:
            pauses.resume(change)
        await audit.add(tx, actor.did(AuditAction.RESUMED, table_id=found.id))
    return found.id


async def end(tables: Tables, actor: Actor, table_id: int, reason: str) -> ListedTable | None:
    """End a table. Return it if it was damaged: it then leaves no result, and posts nothing."""
    found = await find(tables.database, actor, table_id)
    entry = actor.did(AuditAction.ENDED, reason, table_id=found.id)
    try:
        async with tables.database.transaction() as tx:
            async with tables.change(tx, found.id) as change:
                await endings.close_unasked(change, Status.ENDED)
            await audit.add(tx, entry)
    except Refusal as refusal:
        if refusal.reason is not TableRefusal.DAMAGED:
            raise
        await _end_damaged(tables, found, entry)
        return found
    return None


async def replace(
    tables: Tables,
    actor: Actor,
    table_id: int | None,
    player_id: int,
    substitute_id: int | None,
    reason: str,
) -> Table:
    """Take a player off a table. A substitute is only invited: they sit down by themselves."""
    table_id = (await find(tables.database, actor, table_id)).id
    async with tables.database.transaction() as tx:
        async with tables.change(tx, table_id) as change:
            table, player = change.table, change.table.player(player_id)
            if not table.is_open:
                raise Refusal(TableRefusal.CLOSED)
            if player is None or (player.is_away and not (substitute_id and table.free_seats)):
                raise Refusal(ModerationRefusal.NOT_AT_TABLE, table=table_id)
            if substitute_id:
                await _invite(tx, table, substitute_id)
                if why := await tables.hooks.why_no_substitute(tx, table, substitute_id):
                    raise Refusal(why)
                # Those who are left must not end the game before the substitute can answer.
                table.would_abandon = set()
            if was_seated := not player.is_away:
                await seats.vacate(change, player_id, Topic.REMOVED)
        if was_seated:
            entry = actor.did(AuditAction.REMOVED, reason, member_id=player_id, table_id=table_id)
            await audit.add(tx, entry)
        if substitute_id and table.is_open:
            entry = actor.did(AuditAction.OFFERED_SEAT, member_id=substitute_id, table_id=table_id)
            await audit.add(tx, entry)
    return table


async def post_at_table(
    sender: Sender, renderer: Renderer, actor: Actor, room_id: int, draw: Callable[[], Post]
) -> bool:
    """Try once to post in a table's channel, and tell whether that worked."""
    if room_id == NO_CHANNEL:
        return False
    post = renderer.for_server(actor.server, draw)
    try:
        await sender.send(room_id, post, nonce_of(room_id, actor.now, post.text))
    except (Declined, TryLater):
        return False
    return True


async def bar(tables: Tables, actor: Actor, user_id: int, reason: str) -> int:
    """Bar a member and take them off the server's tables. Return how many tables they left."""
    left, guild_id = 0, actor.server.id
    # In a transaction of its own: tables are locked before their server, never after.
    async with tables.database.transaction() as tx:
        await servers.upsert(tx, actor.server)
    async with tables.database.transaction() as tx:
        if not await restrictions.set_barred(tx, guild_id, user_id, True):
            raise Refusal(ModerationRefusal.ALREADY_BARRED)
        for table, _ in await stored.of_member(tx, user_id):
            if table.guild_id == guild_id:
                # A damaged table must not stand in the way of the bar.
                with suppress(Refusal):
                    async with tables.change(tx, table.id) as change:
                        await seats.vacate(change, user_id, Topic.REMOVED)
                    left += 1
        for hook in tables.hooks.member_barred:
            await hook(tx, guild_id, user_id)
        await audit.add(tx, actor.did(AuditAction.BARRED, reason, member_id=user_id))
    return left


async def unbar(database: Database, actor: Actor, user_id: int) -> None:
    async with database.transaction() as tx:
        if not await restrictions.set_barred(tx, actor.server.id, user_id, False):
            raise Refusal(ModerationRefusal.NOT_BARRED)
        audit.drop_fingerprint(tx, actor.server.id, user_id)
        await audit.add(tx, actor.did(AuditAction.UNBARRED, member_id=user_id))


async def barred(source: Source, guild_id: int) -> tuple[list[int], dict[int, str]]:
    """Return who is barred from a server's tables, and those of their names that are known."""
    user_ids = await restrictions.barred(source, guild_id)
    return user_ids, await results.names(source, guild_id, user_ids)


async def correct_result(
    database: Database,
    actor: Actor,
    table_id: int,
    reason: str,
    *,
    is_void: bool,
    in_closed_seasons: bool,
) -> Result:
    act = AuditAction.VOIDED if is_void else AuditAction.RESTORED
    async with database.transaction() as tx:
        server = await servers.upsert(tx, actor.server)
        await corrections.correct_result(
            tx, server, table_id, actor.now, is_void=is_void, in_closed_seasons=in_closed_seasons
        )
        result = await results.get(tx, server.id, table_id)
        assert result is not None
        players = {entry.user_id for entry in result.starters}
        await _log_and_tell(tx, actor.did(act, reason, table_id=table_id), players)
    return result


async def correct_member(
    database: Database,
    actor: Actor,
    user_id: int,
    reason: str,
    *,
    is_void: bool,
    in_closed_seasons: bool,
) -> corrections.Corrected:
    act = AuditAction.VOIDED_MEMBER if is_void else AuditAction.RESTORED_MEMBER
    async with database.transaction() as tx:
        server = await servers.upsert(tx, actor.server)
        before = await oversight.starters(tx, server.id, user_id, is_void=is_void)
        done = await corrections.correct_member(
            tx, server, user_id, actor.now, is_void=is_void, in_closed_seasons=in_closed_seasons
        )
        if done.changed:
            after = await oversight.starters(tx, server.id, user_id, is_void=is_void)
            entry = actor.did(act, reason, member_id=user_id, count=done.changed)
            await _log_and_tell(tx, entry, {player for _, player in after - before})
    return done


async def read_log(
    source: Source, guild_id: int, member_id: int, *, skip: int, most: int
) -> tuple[list[AuditEntry], dict[int, str]]:
    """Return entries of the audit log, newest first, and the names of the members in them."""
    entries = await audit.latest(source, guild_id, member_id=member_id, skip=skip, most=most)
    user_ids = {id for entry in entries for id in (entry.actor_id, entry.member_id) if id}
    return entries, await results.names(source, guild_id, user_ids)


async def _log_and_tell(tx: Transaction, entry: AuditEntry, players: set[int]) -> None:
    number = await audit.add(tx, entry)
    told = (id for id in players if id > 0 and id != entry.actor_id)
    jobs.schedule(tx, *(Job(CORRECTION_NOTICE, number, id, entry.done_at) for id in told))


async def _invite(tx: Transaction, table: Table, user_id: int) -> None:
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
