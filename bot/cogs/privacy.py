"""`/privacy`: downloading one's data, hiding from the boards, and being forgotten."""

import discord
from discord import app_commands

from bot.cogs.base import Cog, on_click
from bot.delivery.reply import Reply
from bot.features.moderation.exports import zip_if_over
from bot.features.privacy import forgetting
from bot.features.privacy.export import member_export
from bot.features.privacy.messages import (
    download_post,
    forgetting_post,
    forgotten_post,
    privacy_post,
)
from bot.features.standings import privacy as boards
from bot.present.reader import N_


class Privacy(Cog):
    @app_commands.command(description=N_("See what I keep about you: download it, hide, or go"))
    async def privacy(self, interaction: discord.Interaction) -> None:
        reply = Reply.to(interaction)
        is_hidden = await boards.is_hidden(self.database, reply.person.id)
        await reply.private(privacy_post(is_hidden=is_hidden))

    @on_click("privacy-data")
    async def download(self, reply: Reply) -> None:
        await reply.think()
        file = await member_export(self.tables, reply.person.id)
        files = await zip_if_over((file,), reply.interaction.filesize_limit)
        await reply.private(download_post(files))

    @on_click("privacy-hide")
    async def hide_from_boards(self, reply: Reply, is_hidden: bool) -> None:
        await boards.set_hidden(
            self.database, reply.person.id, self.clock.now(), is_hidden=is_hidden
        )
        await reply.update(privacy_post(is_hidden=is_hidden))

    @on_click("privacy-forgetting")
    async def ask_to_be_forgotten(self, reply: Reply) -> None:
        await reply.update(forgetting_post())

    @on_click("privacy-forget")
    async def forget(self, reply: Reply) -> None:
        services = self.services
        await forgetting.forget(self.tables, services.panels, services.sender, reply.person)
        await reply.update(forgotten_post())
