"""What every cog is given, and how it declares its buttons and jobs."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from discord import app_commands
from discord.ext import commands

from bot.delivery.courier import Courier
from bot.delivery.direct import DirectMessages
from bot.delivery.painter import Painter
from bot.delivery.panels import Panels
from bot.delivery.readers import Readers
from bot.delivery.reply import Reply
from bot.present.post import Post
from bot.store import members
from bot.store.database import Database
from bot.tables.service import Tables
from bot.tables.thinkers import Thinkers
from bot.values.clock import Clock, Tempo
from bot.work.pulse import Pulse
from bot.work.worker import Lane

Click = TypeVar("Click", bound=Callable[..., Awaitable[None]])


@dataclass(frozen=True, slots=True)
class Parts:
    database: Database
    clock: Clock
    tempo: Tempo
    pulse: Pulse
    tables: Tables
    thinkers: Thinkers
    courier: Courier
    panels: Panels
    direct: DirectMessages
    readers: Readers
    painter: Painter


def on_click(verb: str) -> Callable[[Click], Click]:
    """Route the buttons and menus of `action(verb, …)` to a method of a cog.

    The method takes a `Reply` and then the action's arguments, each annotated `int`, `bool` or
    `str`. An argument that is added in a later release needs a default. One that is named `table`,
    `league` or `day` is refused on a public message of any other server than its own.
    """

    def mark(method: Click) -> Click:
        method.__dict__["verb"] = verb
        return method

    return mark


class Cog(commands.Cog):
    def __init__(self, parts: Parts) -> None:
        self.parts = parts
        self.database = parts.database
        self.clock = parts.clock
        self.tables = parts.tables
        self.listening = asyncio.Lock()
        """Held by a listener while it uses the database, which must not be closed meanwhile."""

    def lanes(self) -> Iterable[Lane]:
        """Return the kinds of job that this cog's feature needs run."""
        return ()

    def built_commands(self) -> Iterable[app_commands.Group | app_commands.Command[Any, ..., Any]]:
        """Return slash commands that are put together at start-up rather than declared."""
        return ()

    async def settle(self) -> None:
        """Wait until the gateway's events so far have been dealt with, or stored as jobs."""
        async with self.listening:
            pass

    async def cog_unload(self) -> None:
        await self.settle()

    async def drawn_for(self, reply: Reply, draw: Callable[[], Post]) -> Post:
        """Draw a private answer with cards in it, the way this member likes them shown."""
        member = await members.get(self.database, reply.person.id)
        return self.parts.readers.for_member(replace(member, language=reply.person.language), draw)
