"""Giving Discord the slash commands, and telling every process their ids.

They are sent only when they have changed, because Discord rations new ones.
"""

import asyncio
import hashlib
import json
import logging
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import aiohttp
import discord
from discord.app_commands import CommandTree

from bot.delivery import command_mentions
from bot.delivery.internals import request
from bot.store import notes
from bot.store.database import Database, Source
from bot.values.clock import MINUTE
from bot.values.errors import StoreError

log = logging.getLogger(__name__)

Command = dict[str, Any]

_ROUTE = "/applications/{id}/commands"
_NOTE = "commands of "
_IDS_NOTE = "command ids of "
_RELOAD_SECONDS = MINUTE
_SLASH, _ENTRY_POINT = 1, 4
_SUBCOMMAND, _SUBGROUP = 1, 2
_IN_SERVERS, _IN_DMS = 0, 1
_UNREACHABLE = (discord.DiscordServerError, aiohttp.ClientError, OSError)


async def applications(source: Source) -> set[int]:
    """Return the id of each bot that has run on a database."""
    names = await notes.names(source)
    return {int(name.removeprefix(_NOTE)) for name in names if name.startswith(_NOTE)}


async def registered(client: discord.Client) -> list[Command]:
    """Return the commands that Discord has, with their translations."""
    commands: list[Command] = await request(
        client, f"GET {_ROUTE}", query={"with_localizations": "true"}, id=client.application_id
    )
    return commands


def slash_names(commands: list[Command]) -> set[str]:
    return {command["name"] for command in commands if command["type"] == _SLASH}


async def sync_commands(tree: CommandTree[Any], database: Database) -> None:
    """Try once. If that fails, games go on with their buttons and the commands of before."""
    client, commands = tree.client, await _wanted(tree)
    digest = hashlib.sha256(json.dumps(commands, sort_keys=True).encode()).hexdigest()
    note = f"{_NOTE}{client.application_id}"
    last_digest = await notes.get(database, note)
    try:
        known = await registered(client)
        await _store_ids(client, database, known)
        # Discord may have lost them all the same, or another program replaced them.
        if last_digest == digest and slash_names(known) == slash_names(commands):
            return
        # Discord adds one to an application with Activities, and refuses a list without it.
        entry_points = [command for command in known if command["type"] == _ENTRY_POINT]
        known = await request(
            client, f"PUT {_ROUTE}", body=commands + entry_points, id=client.application_id
        )
    except (discord.HTTPException, discord.RateLimited, *_UNREACHABLE) as error:
        if last_digest is None and isinstance(error, _UNREACHABLE):
            # A bot that never had commands has no games either, so its start can wait for Discord.
            raise
        log.error(
            "The slash commands could not be brought up to date. Games go on, and the next start "
            "tries again. The cause: %s",
            " ".join(str(error).split())[:300] or type(error).__name__,
        )
        return
    await _store_ids(client, database, known)
    async with database.transaction() as tx:
        notes.put(tx, note, digest)
    log.info("Gave Discord %d slash commands.", len(commands))


async def load_ids(client: discord.Client, source: Source) -> None:
    """Take up the commands' ids, as the last sync stored them."""
    stored = await notes.get(source, f"{_IDS_NOTE}{client.application_id}")
    command_mentions.use_ids(client, json.loads(stored or "{}"))


async def keep_loading_ids(client: discord.Client, source: Source) -> None:
    """Only the first shard syncs, and it may start after this one."""
    while True:
        await asyncio.sleep(_RELOAD_SECONDS)
        with suppress(StoreError):
            await load_ids(client, source)


async def _store_ids(client: discord.Client, database: Database, commands: list[Command]) -> None:
    slash = (command for command in commands if command["type"] == _SLASH)
    ids = {name: int(command["id"]) for command in slash for name in _full_names(command)}
    async with database.transaction() as tx:
        notes.put(tx, f"{_IDS_NOTE}{client.application_id}", json.dumps(ids))


def _full_names(command: Command) -> Iterator[str]:
    """Yield what a member can run: the command, or else each of its subcommands."""
    children = [o for o in command.get("options") or () if o["type"] in (_SUBCOMMAND, _SUBGROUP)]
    if not children:
        yield command["name"]
    for child in children:
        yield from (f"{command['name']} {name}" for name in _full_names(child))


async def _wanted(tree: CommandTree[Any]) -> list[Command]:
    wanted = []
    for command in tree.get_commands():
        payload = (
            await command.get_translated_payload(tree, tree.translator)
            if tree.translator
            else command.to_dict(tree)
        )
        # For a group's `guild_only`, discord.py sends only the deprecated `dm_permission`.
        contexts = [_IN_SERVERS] if command.guild_only else [_IN_SERVERS, _IN_DMS]
        wanted.append(payload | {"contexts": contexts})
    return wanted
