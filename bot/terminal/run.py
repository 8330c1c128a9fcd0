"""`leftbower run`: the bot on Discord."""

import logging

import aiohttp
import click
import discord

from bot.app import Bot, running
from bot.logs import start_logging
from bot.settings import load_settings
from bot.store.opening import open_database
from bot.terminal.session import run_until_stopped

log = logging.getLogger(__name__)

_WRONG_TOKEN = (
    "Discord does not accept DISCORD_TOKEN; reset the token on the Bot page of the Developer "
    "Portal, and copy it into .env"
)
_AUTHENTICATION_FAILED = 4004


@click.command()
def run() -> None:
    """Host games on Discord. Needs DISCORD_TOKEN, from the environment or .env."""
    run_until_stopped(_host())


async def _host() -> None:
    settings = load_settings()
    start_logging(settings.log_level, settings.token)
    async with open_database(settings.database_url.get_secret_value()) as database:
        bot = Bot(
            database,
            workers=settings.workers,
            shard_id=settings.shard_id,
            shard_count=settings.shard_count,
        )
        try:
            async with running(bot, settings.token) as connection:
                log.info("Ready to play, as %s.", bot.user)
                await connection
        except discord.LoginFailure:
            raise click.ClickException(_WRONG_TOKEN) from None
        except discord.ConnectionClosed as error:
            closed = f"Discord closed the connection for good, with code {error.code}"
            is_token = error.code == _AUTHENTICATION_FAILED
            raise click.ClickException(_WRONG_TOKEN if is_token else closed) from None
        except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
            raise click.ClickException(f"Discord cannot be reached: {error}") from None
