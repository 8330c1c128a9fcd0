"""`/season`: naming, extending and ending a season."""

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.cogs.access import require_moderator
from bot.cogs.base import Cog, on_click
from bot.cogs.browsing import season_choices
from bot.cogs.time_options import suggest_last_day
from bot.delivery.reply import Reply
from bot.features.moderation import setup
from bot.features.moderation.messages import moderation as words
from bot.features.standings import seasons
from bot.present.reader import N_


class Seasons(Cog):
    group = app_commands.Group(
        name="season", description=N_("For moderators: the season under way"), guild_only=True
    )

    @group.command(name="name", description=N_("Moderators: give a season a name"))
    @app_commands.describe(
        name=N_("Leave it out, and the season goes by its number again"),
        season=N_("By default, the one under way"),
    )
    async def rename(
        self, interaction: discord.Interaction, name: str = "", season: str | None = None
    ) -> None:
        reply = Reply.to(interaction)
        actor = await require_moderator(self.services, reply)
        named = await setup.rename_season(self.database, actor, name, season)
        await reply.private(words.season_post(named))

    @rename.autocomplete("season")
    async def suggest_season(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        labels = await seasons.labels(self.database, interaction.guild_id or 0, or_all_time=False)
        return season_choices(labels, typed)

    @group.command(description=N_("Moderators: set the season's last day, later or sooner"))
    @app_commands.describe(until=N_("Its last day, such as 31 March or 2027-03-31"))
    @app_commands.autocomplete(until=suggest_last_day)
    async def extend(self, interaction: discord.Interaction, until: str) -> None:
        reply = Reply.to(interaction)
        actor = await require_moderator(self.services, reply)
        season = await setup.extend_season(self.database, actor, until)
        await reply.private(words.season_post(season))

    @group.command(description=N_("Moderators: end the season now, and begin the next"))
    async def end(self, interaction: discord.Interaction) -> None:
        reply = Reply.to(interaction)
        actor = await require_moderator(self.services, reply)
        season = await setup.current_season(self.database, actor)
        await reply.private(words.season_ending_post(season))

    @on_click("season-end")
    async def confirm_end(self, reply: Reply, number: int) -> None:
        actor = await require_moderator(self.services, reply)
        season = await setup.end_season(self.database, actor, number)
        await reply.update(words.season_ended_post(season))

    @on_click("never-mind")
    async def never_mind(self, reply: Reply) -> None:
        await reply.update(words.unchanged_post())
