"""The buttons with which an organiser or a moderator runs a league. Each act is logged."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.cogs import rights
from bot.cogs.base import Cog, on_click
from bot.cogs.browsing import show
from bot.delivery.reply import Reply
from bot.features.leagues import entries, organising, service
from bot.features.leagues.messages import calling_time_post, cancelling_post, manage_post
from bot.features.leagues.refusals import LeagueRefusal
from bot.features.leagues.values import League
from bot.features.moderation.sql import audit
from bot.features.moderation.values import AuditAction, AuditEntry
from bot.store.database import Source, Transaction
from bot.values.refusals import Refusal


async def managed(source: Source, reply: Reply, league_id: int) -> League:
    """Return a league that the member may run, going by their rights at this very click."""
    league = await service.get(source, league_id)
    if league.guild_id != reply.interaction.guild_id:
        raise Refusal(LeagueRefusal.NO_SUCH_LEAGUE)
    is_organiser = reply.person.id == league.organiser
    if not is_organiser and not await rights.moderated_or_none(reply.interaction, source):
        raise Refusal(LeagueRefusal.ORGANISER_ONLY)
    return league


class LeagueManage(Cog):
    @on_click("league-manage")
    async def controls(self, reply: Reply, league: int) -> None:
        await show(reply, manage_post(await managed(self.database, reply, league)))

    @on_click("league-start")
    async def start(self, reply: Reply, league: int) -> None:
        async with self._acting(reply, league, AuditAction.STARTED_LEAGUE) as (_tx, found):
            organising.start(found)

    @on_click("league-extend")
    async def extend(self, reply: Reply, league: int, round: int) -> None:
        async with self._acting(reply, league, AuditAction.EXTENDED_ROUND) as (_tx, found):
            organising.extend_round(found, round)

    @on_click("league-close")
    async def call_time(self, reply: Reply, league: int, round: int, is_sure: bool = False) -> None:
        if not is_sure:
            await reply.update(calling_time_post(league, round))
            return
        async with self._acting(reply, league, AuditAction.CLOSED_ROUND) as (_tx, found):
            organising.close_round(found, round, self.clock.now())

    @on_click("league-remove")
    async def remove(self, reply: Reply, league: int) -> None:
        if not reply.values:
            await self.controls(reply, league)
            return
        user_id = int(reply.values[0])
        async with self._acting(reply, league, AuditAction.REMOVED_ENTRANT, user_id) as (tx, found):
            await entries.drop_out(tx, self.tables, found, user_id, is_removed=True)

    @on_click("league-move")
    async def move(self, reply: Reply, league: int) -> None:
        await rights.require_room(self.tables, reply)
        async with self._acting(reply, league, AuditAction.MOVED_LEAGUE) as (_tx, found):
            found.channel_id, found.parent_id = (
                reply.channel_id,
                rights.parent_id(reply.interaction),
            )
            found.wants_threads = rights.can_start_threads(reply.interaction)
            found.is_out_of_place = False

    @on_click("league-cancel")
    async def cancel(self, reply: Reply, league: int, is_sure: bool = False) -> None:
        if not is_sure:
            await reply.update(cancelling_post(league))
            return
        async with self._acting(reply, league, AuditAction.CANCELLED_LEAGUE) as (tx, found):
            await organising.call_off(tx, found)

    @asynccontextmanager
    async def _acting(
        self, reply: Reply, league_id: int, act: AuditAction, member_id: int | None = None
    ) -> AsyncIterator[tuple[Transaction, League]]:
        """Let the block change a league, then log that and redraw the controls."""
        await managed(self.database, reply, league_id)
        async with self.database.transaction() as tx:
            async with service.changing(tx, league_id) as league:
                yield tx, league
            now, actor = self.clock.now(), reply.person.id
            await audit.add(
                tx, AuditEntry(league.guild_id, now, act, actor, member_id, count=league.id)
            )
        await reply.update(manage_post(league))
