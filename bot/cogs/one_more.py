"""`/one-more`: being told when a lobby needs one more player."""

from collections.abc import Iterable
from functools import partial

import discord
from discord import app_commands

from bot.cogs.base import Cog, on_click
from bot.cogs.browsing import GAME_CHOICES
from bot.delivery.reply import Reply
from bot.features.one_more import service
from bot.features.one_more.jobs import invite_one
from bot.features.one_more.messages import subscribed_post, unsubscribed_post
from bot.present.reader import N_
from bot.present.settings import zone_question
from bot.values.jobs import ONE_MORE
from bot.values.zones import COMMON_ZONES
from bot.work.worker import JobHandler


class OneMore(Cog):
    def job_handlers(self) -> Iterable[JobHandler]:
        services = self.services
        # One at a time, so that two lobbies cannot both invite the same member.
        job = partial(invite_one, self.tables, services.sender, services.direct, services.renderer)
        return (JobHandler(ONE_MORE, job, width=1),)

    @app_commands.command(
        name="one-more", description=N_("Get a DM when a lobby needs one more player")
    )
    @app_commands.describe(game=N_("Only for this game"), stop=N_("Stop these DMs"))
    @app_commands.choices(game=GAME_CHOICES)
    @app_commands.guild_only()
    async def one_more(
        self, interaction: discord.Interaction, game: str | None = None, stop: bool = False
    ) -> None:
        reply = Reply.to(interaction)
        if stop:
            await self.unsubscribe(reply, reply.server.id)
            return
        member = await service.subscribe(self.database, reply.server, reply.person, game)
        await reply.private(
            subscribed_post(reply.server.id, game, service.TIME_BETWEEN_INVITATIONS)
        )
        if not member.preferences.zone:
            await reply.private(zone_question(COMMON_ZONES, self.clock.now()))

    @on_click("no-more")
    async def unsubscribe(self, reply: Reply, server: int) -> None:
        await service.unsubscribe(self.database, server, reply.person.id)
        await reply.private(unsubscribed_post())
