"""A command's option for a channel of certain kinds."""

import discord
from discord import app_commands
from discord.app_commands import AppCommandChannel

TEXT = discord.ChannelType.text, discord.ChannelType.news


class OfKinds(app_commands.Transformer):
    """Gives the channel as Discord sent it.

    discord.py's own options take only channels in its cache, and its forums include media
    channels, which Discord's OpenAPI file refuses.
    """

    def __init__(self, *kinds: discord.ChannelType) -> None:
        self._kinds = list(kinds)

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return self._kinds

    async def transform(
        self, interaction: discord.Interaction, value: AppCommandChannel, /
    ) -> AppCommandChannel:
        return value
