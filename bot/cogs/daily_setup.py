"""`/daily-setup`, and the job that posts for the daily deal and for leagues."""

from collections.abc import Iterable

import discord
from discord import ChannelType, app_commands
from discord.app_commands import AppCommandChannel, Choice, Range

from bot.cogs import rights
from bot.cogs.base import Cog
from bot.cogs.channel_option import TEXT, OfKinds
from bot.delivery import checks
from bot.delivery.reply import Reply
from bot.features.daily import days
from bot.features.daily import sql as daily
from bot.features.daily.messages import setup_post
from bot.features.daily.refusals import DailyRefusal
from bot.features.moderation.sql import audit
from bot.features.moderation.values import AuditAction, AuditEntry
from bot.features.news import Crier
from bot.present.reader import N_, _
from bot.values.club import CLUB_POSTS
from bot.values.refusals import Refusal
from bot.values.typed_times import read_hour
from bot.work.worker import WIDE, JobHandler
from engine.games import GAMES

_FOR_RESULTS = OfKinds(*TEXT, ChannelType.voice, ChannelType.public_thread)


class DailySetup(Cog):
    def job_handlers(self) -> Iterable[JobHandler]:
        services = self.services
        crier = Crier(
            self.database,
            self.clock,
            services.sender,
            services.panels,
            services.renderer,
            services.pictures,
        )
        return (JobHandler(CLUB_POSTS, crier, width=WIDE, rest=services.tempo.table_rests),)

    @app_commands.command(
        name="daily-setup",
        description=N_("Moderators: turn the daily deal on or off, and set it up"),
    )
    @app_commands.describe(
        on=N_("Whether there is a daily deal"),
        games=N_("The games, which take turns: euchre, squint, or all; at first Euchre"),
        channel=N_("Where results are posted; at first this channel"),
        hour=N_("When a new day begins in the server's zone, such as 7 or 7pm; at first midnight"),
    )
    @app_commands.guild_only()
    async def daily_setup(
        self,
        interaction: discord.Interaction,
        on: bool | None = None,
        games: Range[str, 1, 100] | None = None,
        channel: app_commands.Transform[AppCommandChannel, _FOR_RESULTS] | None = None,
        hour: Range[str, 1, 20] | None = None,
    ) -> None:
        reply, now = Reply.to(interaction), self.clock.now()
        server = await rights.moderated(reply, self.database)
        setup = await daily.setup(self.database, server.id)
        if on and not self.services.search_pool.workers:
            raise Refusal(DailyRefusal.NEEDS_WORKERS)
        channel_id = channel.id if channel else setup.channel_id or reply.channel_id
        is_chosen = on or channel or (not setup.channel_id and (games or hour))
        if is_chosen and channel_id == reply.channel_id:
            await rights.require_admission(interaction)
        if (on, games, channel, hour) != (None,) * 4:
            async with self.database.transaction() as tx:
                async with days.setting_up(tx, reply.server, now, self.tables.rng) as setup:
                    setup.is_on = setup.is_on if on is None else on
                    setup.channel_id = channel_id
                    setup.games = days.read_games(games) if games else setup.games
                    setup.turns_at = read_hour(hour) if hour else setup.turns_at
                act = AuditAction.STOPPED_DAILY if on is False else AuditAction.SET_UP_DAILY
                await audit.add(tx, AuditEntry(server.id, now, act, reply.person.id))
        today = await days.open_day(self.database, server.id, now)
        missing = await _missing_to_post(interaction, channel_id) if setup.is_on else []
        await reply.private(setup_post(setup, server.settings.zone, today, missing))

    @daily_setup.autocomplete("games")
    async def suggest_games(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        *chosen, last = (part.strip() for part in typed[:60].split(","))
        titles = (g.title for g in GAMES.values() if g.title.lower().startswith(last.lower()))
        lists = [", ".join([*chosen, title]) for title in titles if title not in chosen]
        every = [] if chosen else [Choice(name=_("All games"), value="all")]
        return [*(Choice(name=each, value=each) for each in lists), *every]


async def _missing_to_post(interaction: discord.Interaction, channel_id: int) -> list[str] | None:
    """Return `None` for a thread that the bot cannot reach, and for a channel that is gone."""
    channel: object = interaction.client.get_channel(channel_id)
    if not isinstance(channel, discord.abc.GuildChannel):
        channel = await checks.fetched(interaction.client, channel_id)
    home = channel.parent if isinstance(channel, discord.Thread) else channel
    if not isinstance(home, discord.abc.GuildChannel):
        return None
    return list(checks.lacking_to_post(channel, home.permissions_for(home.guild.me)))
