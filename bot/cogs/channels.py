"""Acting on what the gateway says of channels, threads and the bot's permissions."""

import logging
from collections.abc import Iterable

import discord

from bot.cogs.base import Cog
from bot.delivery.channel_review import ALL_ROOMS, ChannelReview, is_own
from bot.services import Services
from bot.store import jobs, tables
from bot.values.errors import StoreError
from bot.values.jobs import CHANNEL_REVIEW, Job
from bot.work.worker import JobHandler

log = logging.getLogger(__name__)


class Channels(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._heard_of: set[tuple[int | None, int]] = set()

    def job_handlers(self) -> Iterable[JobHandler]:
        review = ChannelReview(self.services.sender.client, self.tables)
        return (JobHandler(CHANNEL_REVIEW, review, width=2),)

    @Cog.listener()
    async def on_ready(self) -> None:
        """Catch up with what happened while the bot was not listening."""
        await self._review(None)

    @Cog.listener("on_guild_join")
    @Cog.listener("on_guild_remove")
    @Cog.listener("on_guild_available")
    async def on_guild(self, guild: discord.Guild) -> None:
        if self.services.sender.client.is_ready():
            await self._review(guild.id)

    @Cog.listener("on_guild_channel_delete")
    @Cog.listener("on_guild_role_delete")
    async def on_deletion(self, gone: discord.abc.GuildChannel | discord.Role) -> None:
        await self._review(gone.guild.id)

    @Cog.listener()
    async def on_guild_channel_update(
        self, before: discord.abc.GuildChannel, after: discord.abc.GuildChannel
    ) -> None:
        if before.permissions_for(before.guild.me) != after.permissions_for(after.guild.me):
            await self._review(after.guild.id)

    @Cog.listener()
    async def on_guild_role_update(self, before: discord.Role, after: discord.Role) -> None:
        if before.permissions != after.permissions:
            await self._review(after.guild.id)

    @Cog.listener()
    async def on_member_update(self, before: discord.Member, after: discord.Member) -> None:
        """Without the members intent, this is only ever about the bot itself."""
        await self._review(after.guild.id)

    @Cog.listener()
    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        """Archiving a thread is no news: the next post reopens it."""
        state = event.data["thread_metadata"]
        if state.get("locked") or not state["archived"]:
            await self._review(event.guild_id, event.thread_id)

    @Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._review(event.guild_id, event.thread_id)

    @Cog.listener("on_thread_join")
    @Cog.listener("on_thread_remove")
    async def on_admission(self, thread: discord.Thread) -> None:
        if thread.is_private():
            await self._review(thread.guild.id, thread.id)

    async def _review(self, guild_id: int | None, room_id: int = ALL_ROOMS) -> None:
        """Have a server's tables reviewed or, with `None`, those of all servers on this shard.

        Servers that come in a burst, as after a login, share one transaction.
        """
        client, process = self.services.sender.client, self.services.heartbeat.process
        self._heard_of.add((guild_id, room_id))
        async with self.listening:
            heard_of, self._heard_of = self._heard_of, set()
            try:
                if (None, ALL_ROOMS) in heard_of:
                    every = await tables.servers_with_open_tables(self.database)
                    heard_of = {(id, ALL_ROOMS) for id in every}
                if own := [(id, room) for id, room in heard_of if id and is_own(client, id)]:
                    async with self.database.transaction() as tx:
                        jobs.schedule(tx, *(Job(CHANNEL_REVIEW, *of, home=process) for of in own))
            except StoreError as error:
                log.warning("A change to a channel will be noticed at the next post: %s", error)
