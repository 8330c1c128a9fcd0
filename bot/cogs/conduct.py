"""`/report` and `/avoid`."""

from collections.abc import Iterable
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.cogs.access import actor_of
from bot.cogs.base import Cog, on_click
from bot.cogs.moderate import Reason, person_id, table_choices
from bot.delivery.channel_review import can_post
from bot.delivery.reply import Reply
from bot.features.moderation import conduct
from bot.features.moderation.messages.conduct import avoided_post, reported_post
from bot.features.moderation.posting import queue_report
from bot.features.moderation.values import REPORT
from bot.present.reader import N_
from bot.work.worker import JobHandler


class Conduct(Cog):
    def job_handlers(self) -> Iterable[JobHandler]:
        return (JobHandler(REPORT, partial(queue_report, self.database)),)

    @app_commands.command(description=N_("Tell this server's moderators about a game"))
    @app_commands.describe(
        reason=N_("What happened"), table=N_("Which table; by default the one in this channel")
    )
    @app_commands.guild_only()
    async def report(
        self, interaction: discord.Interaction, reason: Reason, table: int | None = None
    ) -> None:
        reply = Reply.to(interaction)
        actor = actor_of(self.services, reply)
        table_id, channel_id = await conduct.report(self.database, actor, table, reason)
        is_posted = bool(can_post(interaction.guild, channel_id)) if channel_id else None
        await reply.private(reported_post(table_id, is_posted=is_posted))

    @report.autocomplete("table")
    async def suggest_table(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[int]]:
        guild_id, user_id = interaction.guild_id or 0, interaction.user.id
        own = await conduct.reportable_tables(self.database, guild_id, user_id)
        return table_choices(own, typed, interaction.channel_id)

    @app_commands.command(description=N_("Never be seated with somebody, or list whom you avoid"))
    @app_commands.describe(member=N_("Whom to avoid; they are not told"))
    @app_commands.guild_only()
    async def avoid(
        self, interaction: discord.Interaction, member: discord.User | None = None
    ) -> None:
        reply, given, lobbies_left = Reply.to(interaction), {}, 0
        actor = actor_of(self.services, reply)
        if member:
            lobbies_left = await conduct.avoid(self.tables, actor, person_id(member), avoids=True)
            given[member.id] = member.display_name
        user_ids, names = await conduct.avoided(self.database, actor)
        await reply.private(avoided_post(user_ids, names | given, lobbies_left))

    @on_click("unavoid")
    async def stop_avoiding(self, reply: Reply) -> None:
        actor = actor_of(self.services, reply)
        await conduct.avoid(self.tables, actor, int(reply.values[0]), avoids=False)
        await reply.update(avoided_post(*await conduct.avoided(self.database, actor)))
