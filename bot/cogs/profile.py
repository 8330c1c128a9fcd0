"""`/profile`."""

from contextlib import nullcontext

import discord
from discord import app_commands

from bot.cogs.base import Cog, on_click
from bot.cogs.browsing import VARIANT_CHOICES, read_in_public, show
from bot.cogs.own_server import kept_to_server, require_server, works_in_dms
from bot.delivery.reply import Reply
from bot.features.standings import profiles
from bot.features.standings.messages.profiles import profile_post
from bot.present.post import action
from bot.present.reader import N_


class Profiles(Cog):
    @app_commands.command(description=N_("Show a member's ratings, form, partners and titles"))
    @app_commands.describe(member=N_("Somebody else"), game=N_("The game to show in detail"))
    @app_commands.choices(game=VARIANT_CHOICES)
    @works_in_dms
    async def profile(
        self,
        interaction: discord.Interaction,
        member: discord.User | None = None,
        game: str | None = None,
    ) -> None:
        reply, whose = Reply.to(interaction), member or interaction.user
        await require_server(self.services, reply, action("profile of", whose.id, game or ""))
        name = reply.person.name if whose == interaction.user else whose.display_name
        found = await profiles.profile_of(
            self.database, reply.server.id, whose.id, name, asker=reply.person.id, game=game
        )
        with nullcontext() if found.is_hidden else read_in_public(reply):
            post = kept_to_server(reply, profile_post(found))
        shown = await (reply.private if found.is_hidden else reply.public)(post)
        await self.services.pictures.add_to(shown, post)

    @on_click("profile")
    async def choose_game(self, reply: Reply, user_id: int) -> None:
        await self.show_profile(reply, user_id, reply.values[0])

    @on_click("profile of")
    async def show_profile(self, reply: Reply, user_id: int, game: str) -> None:
        person = reply.person
        name = person.name if user_id == person.id else ""
        found = await profiles.profile_of(
            self.database, reply.server.id, user_id, name, asker=person.id, game=game
        )
        post = kept_to_server(reply, profile_post(found))
        await self.services.pictures.add_to(await show(reply, post), post)
