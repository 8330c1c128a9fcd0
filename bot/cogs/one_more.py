"""`/one-more`: being told when a lobby needs one more player."""

from collections.abc import Iterable

import discord
from discord import app_commands

from bot.cogs.base import Cog, on_click
from bot.cogs.browsing import GAME_CHOICES
from bot.delivery.reply import Reply
from bot.features.one_more import sql as reserves
from bot.features.one_more.jobs import OneMoreJob
from bot.features.one_more.messages import discharged_post, enlisted_post
from bot.features.one_more.service import REST_BETWEEN_CALLS
from bot.present.reader import N_
from bot.present.settings import zone_question
from bot.store import members, servers
from bot.values.jobs import ONE_MORE
from bot.values.zones import zones_like
from bot.work.worker import JobHandler


class OneMore(Cog):
    def job_handlers(self) -> Iterable[JobHandler]:
        services = self.services
        # One at a time, so that two lobbies cannot both call the same member.
        calls = OneMoreJob(self.tables, services.sender, services.direct, services.renderer)
        return (JobHandler(ONE_MORE, calls, width=1),)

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
            await self.stop_calls(reply, reply.server.id)
            return
        async with self.database.transaction() as tx:
            await servers.upsert(tx, reply.server)
            member = await members.upsert(tx, reply.person)
            reserves.enlist(tx, reply.server.id, member.id, game)
        await reply.private(enlisted_post(reply.server.id, game, REST_BETWEEN_CALLS))
        if not member.preferences.zone:
            await reply.private(zone_question(zones_like(""), self.clock.now()))

    @on_click("no-more")
    async def stop_calls(self, reply: Reply, server: int) -> None:
        async with self.database.transaction() as tx:
            reserves.discharge(tx, server, reply.person.id)
        await reply.private(discharged_post())
