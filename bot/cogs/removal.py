"""Deleting a server's data some time after it has removed the bot."""

import logging
from collections.abc import Collection, Iterable

import discord
from discord.ext import commands

from bot.cogs.base import Cog
from bot.delivery.channel_review import is_own
from bot.delivery.sender import OutOfReach, requesting
from bot.features.privacy.sql import removals
from bot.features.privacy.values import KEPT_AFTER_REMOVAL, PURGE
from bot.services import Services
from bot.store import jobs
from bot.values.errors import StoreError
from bot.values.jobs import Job
from bot.work.worker import JobHandler

log = logging.getLogger(__name__)

_TABLES_AT_A_TIME = 200


class Removal(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._client = services.sender.client

    def job_handlers(self) -> Iterable[JobHandler]:
        return (JobHandler(PURGE, self._purge, width=1),)

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def on_coming_or_going(self, guild: discord.Guild) -> None:
        """A server that is merely unavailable gives neither event."""
        await self._review([guild.id])

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Catch up with what happened while the bot was down, on this process's shard alone."""
        await self._review(None)

    async def _review(self, guild_ids: Collection[int] | None) -> None:
        async with self.listening:
            try:
                stored = await removals.stored_servers(self.database)
                doomed = await removals.doomed_servers(self.database)
                await self._note(stored.intersection(guild_ids or stored), doomed)
            except StoreError as error:
                log.warning("Removals will be noted at the next login: %s", error)

    async def _note(self, guild_ids: set[int], doomed: set[int]) -> None:
        client = self._client
        own = {id for id in guild_ids if is_own(client, id)}
        # An unavailable server is still among the client's own.
        gone = {id for id in own if client.get_guild(id) is None}
        leaving, returning = gone - doomed, (own - gone) & doomed
        if leaving or returning:
            due_at = self.clock.now() + KEPT_AFTER_REMOVAL
            async with self.database.transaction() as tx:
                removals.reprieve(tx, returning)
                jobs.schedule(tx, *(Job(PURGE, id, due_at=due_at) for id in leaving))

    async def _purge(self, job: Job) -> None:
        if await self._is_back(job.subject):
            return
        # In pieces, so that a large server's end holds up nobody's move.
        has_tables = True
        while has_tables:
            async with self.database.transaction() as tx:
                has_tables = await removals.delete_tables(tx, job.subject, most=_TABLES_AT_A_TIME)
                if not has_tables:
                    removals.delete_server(tx, job.subject)
        log.info("Deleted the data of a server that removed the bot.")

    async def _is_back(self, guild_id: int) -> bool:
        """Discord has the last word: an event may have been missed, or gone to another shard."""
        try:
            async with requesting():
                await self._client.http.get_guild(guild_id, with_counts=False)
        except OutOfReach:
            return False
        return True
