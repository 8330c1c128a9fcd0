"""`leftbower doctor`: whether the bot could run, found out without changing anything."""

import asyncio
import os
import time
from pathlib import Path

import aiohttp
import click
import discord
from discord.http import Route

from bot.cogs import rights
from bot.logs import start_logging
from bot.settings import WRONG_TOKEN, BadSettings, Settings, load_settings
from bot.store import migrations, schema, vitals
from bot.store.addresses import File
from bot.store.database import StoreError
from bot.store.snapshots import snapshot
from bot.terminal.session import run_to_the_end

_PATIENCE = 15.0


@click.command()
def doctor() -> None:
    """Check the settings, the database and the token. Changes nothing."""
    run_to_the_end(_examine(), failure="the check failed")


async def _examine() -> None:
    settings = load_settings()
    start_logging("ERROR")
    click.echo(f"ok      settings: shard {settings.shard_id} of {settings.shard_count}")
    faults = []
    for name, check in (("database", _database), ("Discord", _discord)):
        try:
            click.echo(f"ok      {name}: {await check(settings)}")
        except (BadSettings, StoreError) as error:
            click.echo(f"FAILED  {name}: {error}")
            faults.append(str(error))
    if faults:
        raise click.ClickException(faults[0])


async def _database(settings: Settings) -> str:
    address = settings.database
    if isinstance(address, File):
        _check_writable(address.path)
    async with snapshot(address) as rows:
        applied = await schema.checked(rows, address)
        if not applied:
            return f"{address} is empty; the first start sets it up"
        if applied != migrations.released().keys():
            return f"{address} is from an earlier release; the next start upgrades it"
        found = await vitals.of(rows, time.time())
    return (
        f"{address} is sound (open tables: {found.open_tables:,}, failing jobs: "
        f"{found.jobs_failing:,}, bot processes running: {found.processes:,})"
    )


def _check_writable(path: Path) -> None:
    folder = next(parent for parent in path.parents if os.path.lexists(parent))
    if not folder.is_dir() or not os.access(folder, os.W_OK | os.X_OK):
        raise StoreError(f"{folder} is not a folder that this user can write to")
    if path.exists() and not os.access(path, os.R_OK | os.W_OK):
        raise StoreError(f"{path} is not a file that this user can write to")


async def _discord(settings: Settings) -> str:
    """Only over HTTP: a login to the gateway would use up one of the day's."""
    try:
        async with (
            discord.Client(intents=discord.Intents.none()) as client,
            asyncio.timeout(_PATIENCE),
        ):
            await client.login(settings.token)
            gateway = await client.http.request(Route("GET", "/gateway/bot"))
    except discord.LoginFailure:
        raise BadSettings(WRONG_TOKEN) from None
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        raise BadSettings(f"Discord cannot be reached ({type(error).__name__})") from None
    assert client.application
    if client.application.interactions_endpoint_url:
        raise BadSettings(
            "commands would not reach the bot; clear the Interactions Endpoint URL in the "
            "Developer Portal"
        )
    return (
        f"the token is that of {client.user} (logins left today: "
        f"{gateway['session_start_limit']['remaining']:,}, shards advised: {gateway['shards']})\n"
        f"Invite the bot to a server: "
        f"{discord.utils.oauth_url(client.application.id, permissions=rights.NEEDED)}"
    )
