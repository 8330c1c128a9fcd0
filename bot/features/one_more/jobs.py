"""Telling those who asked for it that a lobby needs one more."""

from functools import partial

from bot.delivery.courier import Courier, nonce_of
from bot.delivery.direct import DirectMessages
from bot.delivery.readers import Readers
from bot.features.one_more import sql
from bot.features.one_more.messages import call_post
from bot.features.one_more.service import may_call, next_to_call
from bot.store import members
from bot.tables.service import Tables
from bot.values.clock import HOUR, MINUTE
from bot.values.jobs import Job


class ReserveCalls:
    def __init__(
        self, tables: Tables, courier: Courier, direct: DirectMessages, readers: Readers
    ) -> None:
        self._tables = tables
        self._courier = courier
        self._direct = direct
        self._readers = readers

    async def __call__(self, job: Job) -> float | None:
        """Call one member, and give them time to come before the next is called."""
        database, now = self._tables.database, self._tables.clock.now()
        sitting = await self._tables.get(job.subject)
        table = sitting.table
        if not await may_call(database, table):
            return None
        if (user_id := await next_to_call(database, table, now)) is None:
            # A slow lobby is still there when sleepers wake.
            return now + HOUR if table.plan.is_slow else None
        if await self._courier.has_left(table.guild_id, user_id):
            async with database.transaction() as tx:
                sql.discharge(tx, table.guild_id, user_id)
            return now
        member = await members.get(database, user_id)
        post = self._readers.for_member(member, partial(call_post, table, sitting.server))
        nonce = nonce_of(job.kind, table.id, user_id)
        await self._direct.reach(user_id, lambda dm: self._courier.send(dm, post, nonce))
        async with database.transaction() as tx:
            sql.note_call(tx, table.guild_id, user_id, table.id, now)
        return now + (HOUR if table.plan.is_slow else 2 * MINUTE)
