"""Where the parts are wired together, started and stopped."""

import asyncio
import importlib
import logging
import pkgutil
import secrets
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from random import Random

import discord
from discord import app_commands
from discord.ext import commands

from bot import cogs
from bot.cogs import rights
from bot.cogs.base import Cog
from bot.cogs.dispatch import Clicks, Tree
from bot.cogs.flood_guard import FloodGuard
from bot.delivery import checks, internals
from bot.delivery.direct import DirectMessages
from bot.delivery.pacing import Pacer
from bot.delivery.panels import Panels
from bot.delivery.picture_renderer import PictureRenderer
from bot.delivery.renderer import Renderer
from bot.delivery.sender import Sender
from bot.delivery.sync import keep_loading_ids, load_ids, sync_commands
from bot.features.hooks import HOOKS
from bot.logins import Logins
from bot.services import Services
from bot.store import restores, servers
from bot.store.database import Database
from bot.tables.places import Places
from bot.tables.search_pool import SearchPool
from bot.tables.service import Tables
from bot.values.clock import Clock, Tempo
from bot.values.errors import StoreError
from bot.work.heartbeat import Heartbeat
from bot.work.worker import Worker

log = logging.getLogger(__name__)

_LAST_ANSWERS_SECONDS = 5.0
_ROUTED_BY_ID = discord.InteractionType.component, discord.InteractionType.modal_submit


class GatewayDown(Exception):
    """The very first connection to the gateway failed."""


class Bot(commands.Bot):
    """One process of the bot, serving one shard."""

    tree: Tree

    def __init__(
        self,
        database: Database,
        *,
        clock: Clock | None = None,
        tempo: Tempo | None = None,
        rng: Random | None = None,
        workers: int = 1,
        shard_id: int = 0,
        shard_count: int = 1,
        logins: Logins | None = None,
        has_art: bool = False,
    ) -> None:
        clock, tempo = clock or Clock(), tempo or Tempo()
        heartbeat = Heartbeat(database, clock, shard_count)
        pacer = Pacer(tempo.rate_window, lambda: heartbeat.processes)
        heartbeat.is_cut_off = pacer.is_cut_off
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            # Installed for a user, its commands could be used in other people's DMs.
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            max_messages=None,
            http_trace=pacer.trace(),
            # Nothing waits for the servers' details, so the bot is ready without them.
            guild_ready_timeout=0.01,
            shard_id=shard_id,
            shard_count=shard_count,
        )
        self.tree.flood_guard = FloodGuard(tempo)
        internals.install_buckets(self, lambda: time.monotonic() + clock.skipped)
        sender = Sender(self, pacer, clock)
        self.services = Services(
            database=database,
            clock=clock,
            tempo=tempo,
            heartbeat=heartbeat,
            tables=Tables(
                database,
                clock,
                tempo,
                rng or secrets.SystemRandom(),
                heartbeat.process,
                HOOKS,
                Places(partial(checks.home_of, self)),
            ),
            search_pool=SearchPool(workers),
            sender=sender,
            panels=Panels(database, sender, clock, tempo.rate_window),
            direct=DirectMessages(database, sender, clock, tempo.rate_window),
            renderer=Renderer(),
            pictures=PictureRenderer(self, pacer.is_crowded, is_on=has_art),
        )
        self.worker = Worker(database, clock, heartbeat.process, tempo.worker_gathers)
        self.is_connected = False
        self.interactions = 0
        self._logins = logins
        self._clicks = Clicks(self.services, partial(servers.is_of_another_server, database))
        self._loops: list[asyncio.Task[None]] = []

    async def setup_hook(self) -> None:
        async with self.services.database.transaction() as tx:
            self.services.sender.restored_at = await restores.resume_if_backup(
                tx, self.services.clock.now()
            )
        for kind in _cog_classes():
            cog = kind(self.services)
            await self.add_cog(cog)
            self._clicks.add(cog)
            self.worker.add(*cog.job_handlers())
            for command in cog.built_commands():
                self.tree.add_command(command)
        if not self.shard_id:
            await sync_commands(self.tree, self.services.database)
        await load_ids(self, self.services.database)
        await self.services.heartbeat.beat()
        self._loops = [
            asyncio.create_task(self.services.heartbeat.run()),
            asyncio.create_task(self.worker.run()),
            asyncio.create_task(keep_loading_ids(self, self.services.database)),
        ]
        assert self.application_id is not None
        link = discord.utils.oauth_url(self.application_id, permissions=rights.NEEDED)
        log.info("Invite the bot to a server: %s", link)

    async def serve(self) -> None:
        """Stay connected. A loop that dies ends this too, or tables would silently stand still."""
        connection = asyncio.create_task(self.connect())
        try:
            ended, _ = await asyncio.wait(
                (connection, *self._loops), return_when=asyncio.FIRST_COMPLETED
            )
            for loop in ended - {connection}:
                if not loop.cancelled():
                    loop.result()
                if self._loops:
                    raise RuntimeError("A loop of the bot has ended.")
            await connection
        except AttributeError as error:
            # discord.py tries to resume after any failure, even with no socket to resume from.
            if self.ws is None and error.name == "sequence":
                raise GatewayDown from error
            raise
        finally:
            connection.cancel()
            await asyncio.gather(connection, return_exceptions=True)

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await super().before_identify_hook(shard_id, initial=initial)
        if self._logins:
            await self._logins.spend()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        self.interactions += 1
        if interaction.type in _ROUTED_BY_ID and await self.tree.interaction_check(interaction):
            await self._clicks(interaction)

    async def settle(self) -> None:
        """Wait until every interaction and event is dealt with, and no job is due or under way."""
        while self.tree.under_way:
            await asyncio.wait(self.tree.under_way)
        for cog in self.cogs.values():
            assert isinstance(cog, Cog)
            await cog.settle()
        await self.worker.settle()

    async def on_connect(self) -> None:
        self.is_connected = True
        self.services.heartbeat.connect(self.shard_id or 0)
        with suppress(StoreError):
            await self.services.heartbeat.beat()

    async def on_resumed(self) -> None:
        await self.on_connect()

    async def on_disconnect(self) -> None:
        self.is_connected = False
        self.services.heartbeat.disconnect(self.shard_id or 0)

    async def close(self) -> None:
        self.is_connected = False
        if self.tree.under_way:
            log.info("Stopping, once %d interactions are answered.", len(self.tree.under_way))
            await asyncio.wait(self.tree.under_way, timeout=_LAST_ANSWERS_SECONDS)
        for interaction in self.tree.under_way:
            interaction.cancel()
        loops, self._loops = self._loops, []
        for loop in loops:
            loop.cancel()
        await asyncio.gather(*loops, return_exceptions=True)
        try:
            if loops:
                with suppress(StoreError):
                    await self.services.heartbeat.stop()
        finally:
            self.services.search_pool.close()
            await super().close()


@asynccontextmanager
async def running(bot: Bot, token: str) -> AsyncIterator[asyncio.Task[None]]:
    """Log in and wait until the bot is ready. The task ends if the bot cannot go on."""
    async with bot:
        await bot.login(token)
        connection = asyncio.create_task(bot.serve())
        ready = asyncio.create_task(bot.wait_until_ready())
        try:
            await asyncio.wait((connection, ready), return_when=asyncio.FIRST_COMPLETED)
            if connection.done():
                connection.result()
            yield connection
        finally:
            ready.cancel()
            # The gateway is no longer read, so that only what is under way is left to answer.
            connection.cancel()
            await asyncio.gather(connection, ready, return_exceptions=True)


def _cog_classes() -> Iterator[type[Cog]]:
    for found in pkgutil.iter_modules(cogs.__path__):
        module = importlib.import_module(f"{cogs.__name__}.{found.name}")
        for kind in vars(module).values():
            is_cog = isinstance(kind, type) and issubclass(kind, Cog) and kind is not Cog
            if is_cog and kind.__module__ == module.__name__:
                yield kind
