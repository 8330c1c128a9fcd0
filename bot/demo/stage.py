"""The demo's server, with its members, and the bot logged in to it."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial
from random import Random
from tempfile import TemporaryDirectory

from bot.app import Bot, running
from bot.delivery.sync import applications
from bot.demo.lived_in import live_in
from bot.demo.resuming import resume
from bot.store.opening import open_database
from bot.store.shards import Shard
from bot.values.clock import NO_PAUSES, Clock, Tempo
from bot.values.member import Person
from bot.values.server import Server
from sandbox import Guild, Member, Permission, Sandbox, TextChannel, point_discord_py_at

NAMES = ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus")

# Fixed, so that a database that is kept fits the next run's server.
_GUILD_ID = 800_000_000_000_000_000
_WELCOME = (
    "**Welcome to the demo.** Type `/play euchre`, press Enter, and **Start with computers**. "
    "Your hand comes by DM. Switch between the members to play every seat, or type `/help`."
)
_WELCOME_BACK = (
    "**Welcome back.** The demo keeps its games and its time, but not its messages. Open tables "
    "and hands are posted again; `/history`, `/daily` and `/league` show the rest."
)


class DemoFailed(Exception):
    """The message says why, in one line."""


@dataclass(frozen=True, slots=True)
class Stage:
    sandbox: Sandbox
    guild: Guild
    channel: TextChannel
    members: list[Member]
    bot: Bot
    connection: asyncio.Task[None]
    seed: int


@asynccontextmanager
async def staged(
    database_url: str | None,
    *,
    port: int = 0,
    is_scripted: bool = False,
    has_art: bool | None = None,
    seed: int | None = None,
    is_lived_in: bool = False,
) -> AsyncIterator[Stage]:
    """A scripted stage has no pauses, no rate limits and by default no art."""
    clock = Clock()
    sandbox = Sandbox(
        now=clock.now,
        port=port,
        bot_name="leftbower",
        welcome=_WELCOME,
        keep_journal=False,
        rate_window_scale=0 if is_scripted else 1,
    )
    async with AsyncExitStack() as stack:
        if database_url is None:
            folder = stack.enter_context(TemporaryDirectory(prefix="leftbower-demo-"))
            database_url = f"sqlite:///{folder}/demo.db"
        database = await stack.enter_async_context(open_database(database_url, serving=Shard()))
        if await applications(database) - {sandbox.bot.id}:
            raise DemoFailed(
                "that database belongs to a real bot, and the demo would harm its games"
            )
        if await resume(database, clock, _GUILD_ID):
            sandbox.welcome = _WELCOME_BACK
        try:
            await stack.enter_async_context(sandbox)
        except OSError as error:
            raise DemoFailed(f"port {port} cannot be used: {error.strerror}") from None
        guild, channel, members = _create_server(sandbox)
        if is_lived_in:
            await live_in(
                database,
                Server(guild.id, guild.name),
                [Person(member.id, member.name) for member in members],
                clock.now(),
                play_channel_id=channel.id,
                news_channel_id=_GUILD_ID + 2,
                champion_role_id=_GUILD_ID + 3,
            )
        point_discord_py_at(sandbox.url)
        bot = Bot(
            database,
            clock=clock,
            tempo=NO_PAUSES if is_scripted else Tempo(),
            rng=None if seed is None else Random(seed),
            has_art=not is_scripted if has_art is None else has_art,
        )
        connection = await stack.enter_async_context(running(bot, sandbox.token))
        sandbox.skip_time = partial(_skip, bot)
        seed = secrets.randbits(32) if seed is None else seed
        yield Stage(sandbox, guild, channel, members, bot, connection, seed)


async def _skip(bot: Bot, seconds: float) -> None:
    """The heartbeat stores the new time, from which the next demo on this database goes on."""
    bot.services.clock.skip(seconds)
    await bot.services.heartbeat.beat()


def _create_server(sandbox: Sandbox) -> tuple[Guild, TextChannel, list[Member]]:
    guild = sandbox.add_guild("Card club", id=_GUILD_ID)
    channel = sandbox.add_channel(guild, "cards", id=_GUILD_ID + 1, topic="Pull up a chair")
    sandbox.add_channel(guild, "standings", id=_GUILD_ID + 2, topic="Who is on top")
    sandbox.add_role(guild, "Champion", id=_GUILD_ID + 3)
    sandbox.grant(guild, Permission.PIN_MESSAGES | Permission.MANAGE_ROLES)
    members = [
        sandbox.add_member(name, guild, id=_GUILD_ID + 100 + number, moderator=number == 0)
        for number, name in enumerate(NAMES)
    ]
    return guild, channel, members
