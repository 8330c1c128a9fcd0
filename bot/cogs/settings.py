"""`/settings` and `/holiday`."""

import asyncio

import discord
from discord import app_commands

from bot.cogs.base import Cog, on_click
from bot.cogs.time_options import suggest_sleep, suggest_zone
from bot.delivery.reply import Reply
from bot.present.post import Post
from bot.present.reader import N_
from bot.present.settings import TIPS, holiday_post, settings_post
from bot.tables import overview, preferences
from bot.values.member import Member
from bot.values.typed_times import read_sleep
from bot.values.zones import zone_named

_SWITCHES = {
    "dm": "hands_by_dm",
    "forced": "plays_forced_moves",
    "words": "cards_in_words",
    "colours": "four_colours",
    "confirm": "confirms_moves",
}


class Settings(Cog):
    @app_commands.command(description=N_("Your time zone, sleep hours, DMs and cards"))
    @app_commands.describe(
        zone=N_("A city near you, or an offset such as UTC+2"),
        sleep=N_("When not to disturb you, such as 23-7, or none"),
    )
    @app_commands.autocomplete(zone=suggest_zone, sleep=suggest_sleep)
    async def settings(
        self, interaction: discord.Interaction, zone: str | None = None, sleep: str | None = None
    ) -> None:
        reply = Reply.to(interaction)
        choices: dict[str, object] = {}
        if zone:
            choices["zone"] = await asyncio.to_thread(zone_named, zone)
        if sleep:
            choices["sleep"] = read_sleep(sleep)
        member = await preferences.choose(self.tables, reply.person, **choices)
        await reply.private(self._settings(member))

    @on_click("zone")
    async def choose_zone(self, reply: Reply) -> None:
        zone = zone_named(reply.values[0])
        member = await preferences.choose(self.tables, reply.person, zone=zone)
        await reply.update(self._settings(member))

    @on_click("prefer")
    async def switch(self, reply: Reply, name: str, is_on: bool) -> None:
        member = await preferences.choose(self.tables, reply.person, **{_SWITCHES[name]: is_on})
        await reply.update(self._settings(member))

    @on_click("tips")
    async def choose_tips(self, reply: Reply) -> None:
        member = await preferences.choose(self.tables, reply.person, tips=TIPS[reply.values[0]][0])
        await reply.update(self._settings(member))

    @app_commands.command(description=N_("Stop your clocks at slow tables for some days"))
    @app_commands.describe(days=N_("How many days from now; 0 ends your holiday"))
    async def holiday(
        self,
        interaction: discord.Interaction,
        days: app_commands.Range[int, 0, preferences.HOLIDAY_DAYS_A_YEAR],
    ) -> None:
        reply = Reply.to(interaction)
        if days:
            member = await preferences.begin_holiday(self.tables, reply.person, days)
        else:
            member = await preferences.end_holiday(self.tables, reply.person)
        now = self.clock.now()
        left = preferences.holiday_left(member.preferences, now)
        deadline = await overview.next_deadline_of(self.database, member.id)
        await reply.private(holiday_post(member.preferences, now, left, deadline))

    def _settings(self, member: Member) -> Post:
        now = self.clock.now()
        left = preferences.holiday_left(member.preferences, now)
        return settings_post(member.preferences, now, left)
