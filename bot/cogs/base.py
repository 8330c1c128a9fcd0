"""What every cog is given, and how it declares its buttons and jobs."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import replace
from typing import Any, TypeVar

from discord import app_commands
from discord.ext import commands

from bot.delivery.reply import Reply
from bot.present.post import Post
from bot.services import Services
from bot.work.worker import JobHandler

Click = TypeVar("Click", bound=Callable[..., Awaitable[None]])


def on_click(verb: str) -> Callable[[Click], Click]:
    """Route the buttons, menus and forms of `action(verb, …)` to a method of a cog.

    The method takes a `Reply` and then the action's arguments, each annotated `int`, `bool` or
    `str`. An argument that is added in a later release needs a default. One that is named `table`,
    `league`, `challenge` or `day` is refused on a public message of any other server than its own.
    """

    def mark(method: Click) -> Click:
        method.__dict__["verb"] = verb
        return method

    return mark


class Cog(commands.Cog):
    def __init__(self, services: Services) -> None:
        self.services = services
        self.database = services.database
        self.clock = services.clock
        self.tables = services.tables
        self.listening = asyncio.Lock()
        """Held by a listener while it uses the database, which must not be closed meanwhile."""

    def job_handlers(self) -> Iterable[JobHandler]:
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
        member = await self.tables.member(reply.person.id)
        return self.services.renderer.for_member(
            replace(member, language=reply.person.language), draw
        )
