"""`/daily-setup`."""

import discord
from discord import ChannelType, app_commands
from discord.app_commands import AppCommandChannel, Choice, Range

from bot.cogs import rights
from bot.cogs.base import Cog
from bot.cogs.channel_option import TEXT, OfKinds
from bot.cogs.time_options import suggest_hour
from bot.delivery.reply import Reply
from bot.features.daily import setup
from bot.features.daily.messages import setup_post
from bot.present.reader import N_, _
from engine.games import GAMES

_FOR_RESULTS = OfKinds(*TEXT, ChannelType.voice, ChannelType.public_thread)


class DailySetup(Cog):
    @app_commands.command(
        name="daily-setup",
        description=N_("Moderators: turn the daily deal on or off, and set it up"),
    )
    @app_commands.describe(
        on=N_("True posts each day's results; False stops the daily deal altogether"),
        games=N_("The games, which take turns: euchre, squint, or all; at first Euchre"),
        channel=N_("Where results are posted; at first this channel"),
        hour=N_("When a new day begins in the server's zone, such as 7am; at first midnight"),
    )
    @app_commands.autocomplete(hour=suggest_hour)
    @app_commands.guild_only()
    async def daily_setup(
        self,
        interaction: discord.Interaction,
        on: bool | None = None,
        games: Range[str, 1, 100] | None = None,
        channel: app_commands.Transform[AppCommandChannel, _FOR_RESULTS] | None = None,
        hour: Range[str, 1, 100] | None = None,
    ) -> None:
        reply, now = Reply.to(interaction), self.clock.now()
        server = await rights.moderated(reply, self.tables)
        before, _today = await setup.status(self.database, server.id, now)
        channel_id = channel.id if channel else before.channel_id or reply.channel_id
        is_chosen = on or channel or (not before.channel_id and (games or hour))
        if is_chosen and channel_id == reply.channel_id:
            await rights.require_admission(interaction)
        if (on, games, channel, hour) != (None,) * 4:
            await setup.change(
                self.tables,
                reply.server,
                reply.person.id,
                is_on=on,
                channel_id=channel_id,
                games=games,
                hour=hour,
                has_workers=bool(self.services.search_pool.workers),
            )
        after, today = await setup.status(self.database, server.id, now)
        client = interaction.client
        missing = await setup.missing_permissions(client, channel_id) if after.is_on else []
        await reply.private(setup_post(after, server.settings.zone, today, missing))

    @daily_setup.autocomplete("games")
    async def suggest_games(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        *chosen, last = (part.strip() for part in typed[:60].split(","))
        titles = (g.title for g in GAMES.values() if g.title.lower().startswith(last.lower()))
        lists = [", ".join([*chosen, title]) for title in titles if title not in chosen]
        every = [] if chosen else [Choice(name=_("All games"), value="all")]
        return [*(Choice(name=each, value=each) for each in lists), *every]
