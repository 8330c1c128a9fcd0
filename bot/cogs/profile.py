"""`/profile`."""

import discord
from discord import app_commands

from bot.cogs.base import Cog, on_click
from bot.cogs.browsing import VARIANT_CHOICES, show
from bot.delivery.reply import Reply
from bot.features.standings import profiles
from bot.features.standings.messages.profiles import profile_post
from bot.present.reader import N_


class Profiles(Cog):
    @app_commands.command(description=N_("Show a member's ratings, form, partners and titles"))
    @app_commands.describe(member=N_("Somebody else"), game=N_("The game to show in detail"))
    @app_commands.choices(game=VARIANT_CHOICES)
    @app_commands.guild_only()
    async def profile(
        self,
        interaction: discord.Interaction,
        member: discord.User | None = None,
        game: str | None = None,
    ) -> None:
        reply, whose = Reply.to(interaction), member or interaction.user
        found = await profiles.profile_of(
            self.database,
            reply.server.id,
            whose.id,
            whose.display_name,
            asker=reply.person.id,
            game=game,
        )
        post = profile_post(found)
        shown = await (reply.private if found.is_hidden else reply.public)(post)
        await self.services.pictures.add_to(shown, post)

    @on_click("profile")
    async def choose_game(self, reply: Reply, user_id: int) -> None:
        found = await profiles.profile_of(
            self.database, reply.server.id, user_id, asker=reply.person.id, game=reply.values[0]
        )
        post = profile_post(found)
        await self.services.pictures.add_to(await show(reply, post), post)
