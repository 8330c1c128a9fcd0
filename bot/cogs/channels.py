"""Acting on what the gateway says of channels, threads and the bot's permissions."""

from collections.abc import Iterable

import discord

from bot.cogs.base import Cog
from bot.delivery.channel_review import ALL_ROOMS, request_reviews, review
from bot.features.leagues import events
from bot.services import Services
from bot.values.jobs import CHANNEL_REVIEW, Job
from bot.work.worker import JobHandler


class Channels(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._pending: set[tuple[int | None, int]] = set()

    def job_handlers(self) -> Iterable[JobHandler]:
        return (JobHandler(CHANNEL_REVIEW, self._run_review, width=2),)

    async def _run_review(self, job: Job) -> None:
        await review(self.services.sender.client, self.tables, job)
        if job.part == ALL_ROOMS:
            await events.look_again(self.database, job.subject)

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
        if before.overwrites != after.overwrites:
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
        """Archiving a thread changes nothing: the next post reopens it."""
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
        self._pending.add((guild_id, room_id))
        async with self.listening:
            rooms, self._pending = self._pending, set()
            await request_reviews(self.database, client, process, rooms)
