"""Telling those who asked for it that a lobby needs one more."""

from functools import partial

from bot.delivery.direct import DirectMessages
from bot.delivery.renderer import Renderer
from bot.delivery.sender import Sender, nonce_of
from bot.features.one_more import sql
from bot.features.one_more.messages import invitation_post
from bot.features.one_more.service import may_invite, next_to_invite
from bot.store import members
from bot.tables.service import Tables
from bot.values.clock import HOUR, MINUTE
from bot.values.jobs import Job


async def invite_one(
    tables: Tables, sender: Sender, direct: DirectMessages, renderer: Renderer, job: Job
) -> float | None:
    """Invite one member, and give them time to come before the next is invited."""
    database, now = tables.database, tables.clock.now()
    state = await tables.get(job.subject)
    table = state.table
    if not await may_invite(database, table):
        return None
    if (user_id := await next_to_invite(database, table, now)) is None:
        # A slow lobby is still there when sleepers wake.
        return now + HOUR if table.plan.is_slow else None
    if await sender.has_left(table.guild_id, user_id):
        async with database.transaction() as tx:
            sql.unsubscribe(tx, table.guild_id, user_id)
        return now
    member = await members.get(database, user_id)
    post = renderer.for_member(member, partial(invitation_post, table, state.server))
    nonce = nonce_of(job.kind, table.id, user_id)
    await direct.send(user_id, post, nonce)
    async with database.transaction() as tx:
        sql.mark_invited(tx, table.guild_id, user_id, table.id, now)
    return now + (HOUR if table.plan.is_slow else 2 * MINUTE)
