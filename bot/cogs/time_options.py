"""Options that take a time, a day, an hour or a place: suggestions, and the question if unclear."""

import asyncio
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import discord
from cachetools import TTLCache
from discord.app_commands import Choice, Command

from bot.cogs.base import Cog, on_click
from bot.delivery.reply import Reply, Shown
from bot.present.post import clipped
from bot.present.reader import _, reader
from bot.present.readings import Setting, in_one_line, items_for, question_post
from bot.tables.service import Tables
from bot.values.dates import day_of
from bot.values.readings import Unclear
from bot.values.refusals import Refusal, TimeRefusal
from bot.values.server import ServerSettings
from bot.values.typed_starts import read_start
from bot.values.typed_times import LONGEST, read_hour, read_last_day, read_sleep
from bot.values.zones import read_place, zones_like

_OPEN_FOR = 15 * 60
_MOST_OPEN = 1000


class _Question(NamedTuple):
    command: Command[Any, ..., Any]
    options: dict[str, Any]
    option: str
    shown: Shown


class Questions(Cog):
    """Asks what an option means, and then runs its command again with the answer.

    Nothing has happened until then, so a question is only kept in memory.
    """

    async def cog_load(self) -> None:
        self._open: TTLCache[int, _Question] = TTLCache(_MOST_OPEN, _OPEN_FOR)

    async def ask(
        self,
        reply: Reply,
        command: Command[Any, ..., Any],
        options: dict[str, Any],
        unclear: Unclear,
    ) -> None:
        option = next(
            each.name
            for each in command.parameters
            if each.autocomplete and options.get(each.name) == unclear.typed
        )
        key, setting = reply.interaction.id, await _setting(self.tables, reply.interaction)
        shown = await reply.private(question_post(unclear, setting, key))
        self._open[key] = _Question(command, options, option, shown)

    @on_click("meant")
    async def answer(self, reply: Reply, key: int) -> None:
        if (question := self._open.pop(key, None)) is None:
            raise Refusal(TimeRefusal.QUESTION_IS_OVER)
        command, options = question.command, {**question.options, question.option: reply.values[0]}
        run: Callable[..., Any] = command.callback
        try:
            await run(command.binding, reply.interaction, **options)
        except Unclear as unclear:
            await self.ask(reply, command, options, unclear)
        await question.shown.delete()


async def suggest_start(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    def read(text: str, setting: Setting) -> object:
        return read_start(text, setting.own_zone, setting.now, reader().language)

    return await _suggest(interaction, typed, read, ("20:00", "tomorrow 20:00", "every Fri 20:00"))


async def suggest_last_day(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    def read(text: str, setting: Setting) -> object:
        return read_last_day(text, day_of(setting.now, setting.server_zone))

    return await _suggest(interaction, typed, read, ("Sunday", "Sunday next week"))


async def suggest_hour(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    return await _suggest(interaction, typed, lambda text, _at: read_hour(text), ("0:00", "7am"))


async def suggest_sleep(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    return await _suggest(interaction, typed, lambda text, _at: read_sleep(text), ("23-8", "none"))


async def suggest_zone(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    if places := await asyncio.to_thread(zones_like, typed):
        return _choices(places, await _setting(_tables(interaction), interaction))
    return await _suggest(interaction, typed, lambda text, _at: read_place(text), ())


async def _suggest(
    interaction: discord.Interaction,
    typed: str,
    read: Callable[[str, Setting], object],
    examples: Iterable[str],
) -> list[Choice[str]]:
    """Show each reading, or why there is none. Before anything is typed, show some examples."""
    setting = await _setting(_tables(interaction), interaction)
    texts = [typed] if typed.strip() else examples
    try:
        readings = [await asyncio.to_thread(read, text, setting) for text in texts]
    except Unclear as unclear:
        return _choices(unclear.readings, setting)
    except Refusal as refusal:
        why = _(refusal.reason.value, **{**refusal.facts, "typed": clipped(typed, 20)})
        return [Choice(name=clipped(why, LONGEST), value=clipped(typed, LONGEST))]
    return _choices(readings, setting)


def _choices(readings: Iterable[object], setting: Setting) -> list[Choice[str]]:
    return [Choice(name=in_one_line(i), value=i.value) for i in items_for(readings, setting)]


def _tables(interaction: discord.Interaction[Any]) -> Tables:
    tables: Tables = interaction.client.services.tables
    return tables


async def _setting(tables: Tables, interaction: discord.Interaction) -> Setting:
    guild_id = interaction.guild_id
    settings = (await tables.server(guild_id)).settings if guild_id else ServerSettings()
    own = (await tables.member(interaction.user.id)).preferences.zone
    return Setting(tables.clock.now(), own or settings.zone, settings.zone)
