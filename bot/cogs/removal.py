"""Listening for servers that remove the bot, or invite it back."""

from collections.abc import Iterable
from functools import partial

import discord

from bot.cogs.base import Cog
from bot.features.privacy.removal import purge, update_purges
from bot.features.privacy.values import PURGE
from bot.work.worker import JobHandler


class Removal(Cog):
    def job_handlers(self) -> Iterable[JobHandler]:
        handler = partial(purge, self.database, self.services.sender.client)
        return (JobHandler(PURGE, handler, width=1),)

    @Cog.listener("on_ready")
    @Cog.listener("on_guild_join")
    @Cog.listener("on_guild_remove")
    async def on_servers_changed(self, guild: discord.Guild | None = None) -> None:
        """`on_ready` gives no server, and catches up with what happened while the bot was down."""
        client, guild_id = self.services.sender.client, guild.id if guild else None
        async with self.listening:
            await update_purges(self.database, client, self.clock.now(), guild_id)
