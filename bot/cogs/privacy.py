"""`/privacy`: what is kept about a member, and their say in it."""

from contextlib import AsyncExitStack, suppress

import discord
from discord import app_commands

from bot.cogs.base import Cog, on_click
from bot.delivery.hand_poster import hand_key
from bot.delivery.reply import Reply
from bot.delivery.sender import Declined, requesting
from bot.features.moderation.exports import fitted
from bot.features.privacy import forgetting
from bot.features.privacy.export import member_export
from bot.features.privacy.messages import (
    download_post,
    forgetting_post,
    forgotten_post,
    privacy_post,
)
from bot.features.privacy.sql import member_data
from bot.features.standings.privacy import hide
from bot.present.reader import N_
from bot.store import restrictions, tables
from bot.work.worker import TryLater


class Privacy(Cog):
    @app_commands.command(description=N_("See what I keep about you: download it, hide, or go"))
    async def privacy(self, interaction: discord.Interaction) -> None:
        reply = Reply.to(interaction)
        is_hidden = await restrictions.is_hidden(self.database, reply.person.id)
        await reply.private(privacy_post(is_hidden=is_hidden))

    @on_click("privacy-data")
    async def download(self, reply: Reply) -> None:
        await reply.think()
        file = await member_export(self.tables, reply.person.id)
        await reply.private(download_post(await fitted((file,), reply.interaction.filesize_limit)))

    @on_click("privacy-hide")
    async def hide_from_boards(self, reply: Reply, is_hidden: bool) -> None:
        async with self.database.transaction() as tx:
            await hide(tx, reply.person.id, self.clock.now(), is_hidden=is_hidden)
        await reply.update(privacy_post(is_hidden=is_hidden))

    @on_click("privacy-forgetting")
    async def ask_to_be_forgotten(self, reply: Reply) -> None:
        await reply.update(forgetting_post())

    @on_click("privacy-forget")
    async def forget(self, reply: Reply) -> None:
        person, panels = reply.person, self.services.panels
        named_at = await member_data.tables_naming(self.database, person.id)
        crowns = await member_data.crowns(self.database, person.id)
        async with AsyncExitStack() as stack:
            # A hand that is being drawn would note its message under their id afterwards.
            for table, _ in await tables.of_member(self.database, person.id):
                await stack.enter_async_context(panels.drawing(hand_key(table.id, person.id)))
            async with self.database.transaction() as tx:
                await forgetting.forget(tx, self.tables, person, named_at)
        # No job can do this later, for it would have to hold their id.
        for guild_id, role_id in crowns:
            with suppress(Declined, TryLater):
                async with requesting():
                    await self.services.sender.client.http.remove_role(guild_id, person.id, role_id)
        await reply.update(forgotten_post())
