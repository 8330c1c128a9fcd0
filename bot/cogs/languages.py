"""The slash commands in each language. Their names stay English, since the texts refer to them."""

import asyncio
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location
from discord.ext import commands

from bot.cogs.base import Cog
from bot.present.reader import Reader, _, load_catalogues, read_by
from bot.values.language import language_of

NAMES = {Location.command_name, Location.group_name, Location.parameter_name}


class Translator(app_commands.Translator):
    """A text with placeholders comes with the extras `message` and `values`."""

    async def load(self) -> None:
        await asyncio.to_thread(load_catalogues)

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContext[Any, Any],
    ) -> str | None:
        language = language_of(locale.value)
        if language == "en" or context.location in NAMES:
            return None
        with read_by(Reader(language)):
            text = _(message_of(string), **string.extras.get("values", {}))
        return None if text == string.message else text


def message_of(string: app_commands.locale_str) -> str:
    return str(string.extras.get("message", string.message))


class Languages(Cog):
    async def cog_load(self) -> None:
        bot = self.services.sender.client
        assert isinstance(bot, commands.Bot)
        await bot.tree.set_translator(Translator())
