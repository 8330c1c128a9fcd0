"""`/help`, the buttons of its card, and the greeting of a new server."""

import discord
from discord import app_commands

from bot.cogs.base import Cog, on_click
from bot.delivery.reply import Reply
from bot.features.welcome import greeting
from bot.features.welcome.messages import card_post, games_post, lessons_post
from bot.present.reader import N_


class Welcome(Cog):
    async def cog_load(self) -> None:
        self._greets_since = await greeting.greets_since(self.database)

    @Cog.listener("on_guild_join")
    @Cog.listener("on_guild_available")
    async def on_guild(self, guild: discord.Guild) -> None:
        if joined_at := greeting.recent_join(guild, self._greets_since, self.clock.now()):
            async with self.listening:
                await greeting.greet(self.database, guild, joined_at)

    @app_commands.command(description=N_("What this bot does, and how to start"))
    async def help(self, interaction: discord.Interaction) -> None:
        await Reply.to(interaction).private(card_post())

    @on_click("choose game")
    async def choose_game(self, reply: Reply) -> None:
        await reply.private(games_post(is_in_server=not reply.is_in_dm))

    @on_click("choose lesson")
    async def choose_lesson(self, reply: Reply) -> None:
        await reply.private(lessons_post())
