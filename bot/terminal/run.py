"""`leftbower run`: the bot on Discord."""

import asyncio
import gc
import logging
import sys
from contextlib import AsyncExitStack

import aiohttp
import click
import discord

from bot.app import Bot, GatewayDown, running
from bot.health import Health
from bot.logins import Logins, OutOfLogins
from bot.logs import start_logging
from bot.settings import WRONG_TOKEN, BadSettings, Settings, load_settings
from bot.store.addresses import File
from bot.store.daily_backups import DailyBackups
from bot.store.database import Database
from bot.store.opening import open_database
from bot.terminal.session import run_until_stopped
from bot.values.clock import Clock
from bot.values.errors import StoreError

log = logging.getLogger(__name__)

_FIRST_RETRY_SECONDS = 2.0
_LAST_RETRY_SECONDS = 60.0
_CLOSED_FOR_GOOD = {
    4004: WRONG_TOKEN,
    4010: "Discord does not accept SHARD_ID and SHARD_COUNT",
    4011: "the bot is in too many servers for its shards; raise SHARD_COUNT",
}
_UNREACHABLE = (
    discord.DiscordServerError,
    discord.RateLimited,
    aiohttp.ClientError,
    OSError,
    GatewayDown,
)


@click.command()
def run() -> None:
    """Host games on Discord. Needs DISCORD_TOKEN, from the environment or .env."""
    run_until_stopped(_host())


async def _host() -> None:
    settings = load_settings()
    start_logging(settings.log_level, settings.token, *settings.passwords)
    health = Health()
    try:
        async with AsyncExitStack() as stack:
            url = settings.database_url.get_secret_value()
            database = await stack.enter_async_context(open_database(url, serving=settings.shard))
            log.info("Database: %s", database.description)
            if isinstance(address := settings.database, File):
                backups = DailyBackups(address, settings.backups_kept, Clock())
                stack.callback(asyncio.create_task(backups.run()).cancel)
            if port := settings.health_port:
                await stack.enter_async_context(health.served(settings.health_host, port))
                log.info("/health and /metrics are on port %d of %s.", port, settings.health_host)
            await _stay_connected(settings, database, health)
    except asyncio.CancelledError:
        log.info("Stopped.")
        raise
    except (BadSettings, StoreError, click.ClickException):
        raise
    except Exception:
        # Through the log, which masks secrets, and not as Python's own traceback.
        log.critical("The bot cannot go on.", exc_info=True)
        raise click.ClickException("the bot has stopped on a bug; see the log above") from None


async def _stay_connected(settings: Settings, database: Database, health: Health) -> None:
    """discord.py reconnects by itself, but gives up if the first connection fails."""
    logins = Logins(database, Clock(), settings.shard)
    pause = _FIRST_RETRY_SECONDS
    while True:
        await logins.wait()
        health.bot = bot = Bot(
            database,
            workers=settings.workers,
            shard_id=settings.shard_id,
            shard_count=settings.shard_count,
            logins=logins,
            has_art=True,
        )
        try:
            async with running(bot, settings.token) as connection:
                _collect_garbage_seldom()
                _let_the_database_go_first()
                log.info("Ready to play, as %s.", bot.user)
                pause = _FIRST_RETRY_SECONDS
                return await connection
        except OutOfLogins:
            continue
        except discord.LoginFailure:
            raise click.ClickException(WRONG_TOKEN) from None
        except discord.ConnectionClosed as error:
            unknown = f"Discord closed the connection for good, with code {error.code}"
            raise click.ClickException(_CLOSED_FOR_GOOD.get(error.code, unknown)) from None
        except _UNREACHABLE as error:
            reason = type(error).__name__
        except discord.HTTPException as error:
            reason = f"status {error.status}"
            if error.status != 429:
                refusal = " ".join(str(error).split())[:300]
                raise click.ClickException(f"Discord refuses the bot: {refusal}") from None
        finally:
            # The next bot's worker takes the place of this one's.
            database.on_jobs.clear()
        log.warning("Discord cannot be reached (%s); trying again in %d s.", reason, pause)
        await asyncio.sleep(pause)
        pause = min(2 * pause, _LAST_RETRY_SECONDS)


def _collect_garbage_seldom() -> None:
    """By default a busy bot stops every few seconds to search all its memory for cycles.

    It must still do so every minute or two, since each of discord.py's interactions is a cycle.
    """
    gc.freeze()
    gc.set_threshold(30_000, 2, 5)


def _let_the_database_go_first() -> None:
    """SQLite's thread needs the GIL after each statement, and by default waits 5 ms for it."""
    sys.setswitchinterval(0.0005)
