"""The way in for every interaction, and the one place where errors become answers."""

import asyncio
import inspect
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum
from typing import Any

import discord
from discord import app_commands
from msgspec import DecodeError

from bot.cogs import rights
from bot.cogs.base import Cog
from bot.cogs.flood_guard import FloodGuard
from bot.cogs.own_server import WhichServer, require_this_server
from bot.cogs.time_options import Questions
from bot.delivery.reply import Reply
from bot.delivery.sender import Declined
from bot.features.challenges.refusals import ChallengeRefusal
from bot.features.daily.refusals import DailyRefusal
from bot.features.leagues.refusals import LeagueRefusal
from bot.present import refusals
from bot.present.own_server import which_server_post
from bot.present.post import read_action, read_server
from bot.present.reader import Reader, set_reader
from bot.services import Services
from bot.tables.renaming import Renamer
from bot.tables.service import Tables
from bot.values.clock import Tempo
from bot.values.errors import StoreError
from bot.values.language import N_, language_of
from bot.values.readings import Unclear
from bot.values.refusals import Refusal, TableRefusal
from bot.work.worker import TryLater

log = logging.getLogger(__name__)

_LARGEST_NUMBER = 2**63 - 1
_NO_SUCH = {
    "table": TableRefusal.NO_SUCH_TABLE,
    "league": LeagueRefusal.NO_SUCH_LEAGUE,
    "challenge": ChallengeRefusal.NO_SUCH_CHALLENGE,
    "day": DailyRefusal.NO_SUCH_DAY,
}
"""By the name of a click's argument."""


class _FloodRefusal(Enum):
    TOO_FAST = N_("That is too much at once, so nothing has changed. Try again in ten seconds.")


class Tree(app_commands.CommandTree[Any]):
    def __init__(self, client: discord.Client, **settings: Any) -> None:
        super().__init__(client, **settings)
        self.flood_guard = FloodGuard(Tempo())
        self._renamer = Renamer()
        self.under_way: set[asyncio.Task[Any]] = set()

    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        """Receive a command or a click, in the task that will answer it."""
        if self.flood_guard.is_repeat(interaction):
            return False
        if task := asyncio.current_task():
            self.under_way.add(task)
            task.add_done_callback(self.under_way.discard)
        set_reader(Reader(language_of(interaction.locale.value)))
        if interaction.type is discord.InteractionType.autocomplete:
            return True
        reply = Reply.to(interaction)
        reply.is_double_tap = self.flood_guard.is_double_tap(interaction)
        if self.flood_guard.is_flood(interaction):
            await _answer_error(reply, Refusal(_FloodRefusal.TOO_FAST))
        elif rights.is_without_bot(interaction) and _needs_server(reply):
            await _answer_error(reply, rights.WithoutBot())
        else:
            tables = self.client.services.tables
            await self._renamer.update(tables, interaction.guild_id, reply.person)
            await _load_settings(tables, reply)
            return True
        return False

    async def on_error(
        self, interaction: discord.Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        cause = error.original if isinstance(error, app_commands.CommandInvokeError) else error
        reply, command = Reply.to(interaction), interaction.command
        if isinstance(cause, Unclear) and isinstance(command, app_commands.Command):
            questions: Questions = self.client.get_cog(Questions.__name__)
            try:
                return await questions.ask(reply, command, dict(iter(interaction.namespace)), cause)
            except Exception as failure:
                cause = failure
        return await _answer_error(reply, cause)


class Clicks:
    """Routes by a button's id alone, so that a button works after any number of restarts."""

    def __init__(
        self, services: Services, is_of_another_server: Callable[[str, int, int], Awaitable[bool]]
    ) -> None:
        self._services = services
        self._is_of_another_server = is_of_another_server
        self._routes: dict[str, tuple[Callable[..., Awaitable[None]], inspect.Signature]] = {}

    def add(self, cog: Cog) -> None:
        for _, method in inspect.getmembers(cog, inspect.ismethod):
            if verb := getattr(method, "verb", None):
                if verb in self._routes:
                    raise ValueError(f"Two methods answer the verb {verb!r}.")
                self._routes[verb] = method, inspect.signature(method, eval_str=True)

    async def __call__(self, interaction: discord.Interaction) -> None:
        reply = Reply.to(interaction)
        try:
            call = await self._call_for(reply, _id_of(interaction))
            await (call or reply.private(refusals.unknown_button()))
        except Exception as error:
            await _answer_error(reply, error)
        # The interaction is kept for its token, and the clicked message is most of its weight.
        interaction.message = interaction.data = None
        interaction.extras.clear()

    async def _call_for(self, reply: Reply, custom_id: str) -> Awaitable[None] | None:
        custom_id, guild_id = read_server(custom_id) if reply.is_in_dm else (custom_id, None)
        verb, texts = read_action(custom_id) or ("", [])
        if verb not in self._routes:
            return None
        method, signature = self._routes[verb]
        kinds = [parameter.annotation for parameter in signature.parameters.values()][1:]
        try:
            signature.bind(reply, *texts)
            args = list(map(_read, kinds, texts))
        except (TypeError, ValueError):
            return None
        if not reply.is_on_private_message:
            await self._require_own(reply, signature.bind(reply, *args).arguments)
        if guild_id:
            await require_this_server(self._services, reply, guild_id)
        return method(reply, *args)

    async def _require_own(self, reply: Reply, arguments: dict[str, Any]) -> None:
        """A public message is only ever about its own server. A private hand can be anywhere."""
        guild_id = reply.interaction.guild_id or 0
        for kind in arguments.keys() & _NO_SUCH.keys():
            if await self._is_of_another_server(kind, arguments[kind], guild_id):
                raise Refusal(_NO_SUCH[kind])


async def _load_settings(tables: Tables, reply: Reply) -> None:
    """Let an answer know the server's language. What needs no database must work without one."""
    if reply.has_server:
        with suppress(StoreError, DecodeError):
            reply.server.settings = (await tables.server(reply.server.id)).settings
        set_reader(Reader(reply.person.language, server_language=reply.server.language))


def _needs_server(reply: Reply) -> bool:
    if isinstance(command := reply.interaction.command, app_commands.Command):
        return (command.root_parent or command).guild_only
    return not reply.is_on_private_message


def _read(kind: object, text: str) -> object:
    if kind is str:
        return text
    if abs(number := int(text)) > _LARGEST_NUMBER:
        raise ValueError(text)
    return bool(number) if kind is bool else number


async def _answer_error(reply: Reply, error: Exception) -> None:
    match error:
        case Refusal():
            post = refusals.refused(error)
        case WhichServer():
            post = which_server_post(error.servers, error.then)
        case rights.WithoutBot():
            post = refusals.not_installed(rights.invite_link(reply.interaction))
        case StoreError():
            log.warning("The database cannot be used just now: %s", error)
            post = refusals.not_saved()
        case Declined() | TryLater():
            # What was saved stands, and the jobs that it scheduled will show it.
            log.warning("An answer to an interaction did not get through (%s).", error)
            post = refusals.not_shown()
        case _:
            log.error("The answer to %s failed.", _name_of(reply.interaction), exc_info=error)
            post = refusals.failed()
    with suppress(Declined, TryLater):
        await reply.private(post)


def _name_of(interaction: discord.Interaction) -> str:
    """Name a command, or a button by its verb and its table. The rest of an id may be a card."""
    if interaction.command:
        return f"/{interaction.command.qualified_name}"
    verb, args = read_action(_id_of(interaction)) or ("?", [])
    return " ".join([f"“{verb}”", *filter(str.isdecimal, args[:1])])


def _id_of(interaction: discord.Interaction) -> str:
    return str(dict(interaction.data or {}).get("custom_id"))
