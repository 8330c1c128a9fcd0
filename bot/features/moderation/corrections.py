"""Telling players that a moderator has voided or restored their results."""

from bot.delivery.direct import DirectMessages
from bot.delivery.renderer import Renderer
from bot.delivery.sender import Sender, nonce_of
from bot.delivery.server_outbox import Announcement, Context
from bot.delivery.slots import Party, party
from bot.features.moderation.messages.corrections import mention_post, notice_post
from bot.features.moderation.posting import common_channels
from bot.features.moderation.sql import audit, oversight
from bot.features.moderation.values import AuditEntry, CorrectionUntold
from bot.features.standings.sql import results
from bot.features.standings.values.results import Result
from bot.store import server_outbox
from bot.store.database import Source
from bot.tables import rest
from bot.tables.service import Tables
from bot.values.jobs import Job


async def notify(
    tables: Tables, sender: Sender, direct: DirectMessages, renderer: Renderer, job: Job
) -> float | None:
    """Tell one player by DM, or else by a mention, unless the act has been undone meanwhile."""
    database, user_id = tables.database, job.part
    entry = await audit.get(database, job.subject)
    result = await _result_for(database, entry, user_id) if entry else None
    if not (entry and result and (own := result.entry(user_id))):
        return None
    member, server = await tables.member(user_id), await tables.server(entry.guild_id)
    if later := rest.held_until(member.preferences, tables.clock.now()):
        return later
    party.set(Party(server.id))
    if await sender.has_left(server.id, user_id):
        return None
    in_league = await results.has_void_league_game(database, server.id, user_id)
    post = renderer.for_member(
        member, lambda: notice_post(entry, result, server.name, has_league_game=in_league)
    )
    nonce = nonce_of(job.kind, job.subject, user_id)
    if not await direct.send_if_wanted(member, post, nonce):
        async with database.transaction() as tx:
            news = CorrectionUntold(job.subject, result.table_id, own.seat)
            await server_outbox.add(tx, server.id, news)
    return None


async def announce(context: Context, news: CorrectionUntold) -> Announcement | None:
    source, server = context.source, context.server
    entry = await audit.get(source, news.number)
    result = await results.get(source, server.id, news.table_id)
    if not (entry and result) or result.is_void != entry.act.is_voiding:
        return None
    user_id = next(each.user_id for each in result.starters if each.seat == news.seat)
    found = await oversight.find(source, server.id, news.table_id)
    table = found.table if found else None
    if user_id < 0 or (table and table.is_private):
        return None
    channels = [table.room_id, table.channel_id] if table else await common_channels(context)
    in_league = await results.has_void_league_game(source, server.id, user_id)
    post = mention_post(entry, result, user_id, has_league_game=in_league)
    return Announcement(channels, [post], can_wait=False)


async def _result_for(source: Source, entry: AuditEntry, user_id: int) -> Result | None:
    """Return a player's latest result of those meant, if it still stands as the act left it."""
    is_void, table_id = entry.act.is_voiding, entry.table_id
    if table_id is None:
        # The member whose results were meant may have been forgotten since.
        other = entry.member_id or user_id
        table_id = await oversight.last_shared(source, entry.guild_id, user_id, other, is_void)
    result = await results.get(source, entry.guild_id, table_id) if table_id else None
    return result if result and result.is_void == is_void else None
