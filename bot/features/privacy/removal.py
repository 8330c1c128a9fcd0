"""Deleting a server's data some time after it has removed the bot."""

import logging
from contextlib import suppress

import discord

from bot.delivery.channel_review import is_own
from bot.delivery.sender import OutOfReach, requesting
from bot.features.privacy.sql import removals
from bot.features.privacy.values import KEPT_AFTER_REMOVAL, PURGE
from bot.store import jobs
from bot.store.database import Database
from bot.values.errors import StoreError
from bot.values.jobs import Job

log = logging.getLogger(__name__)

_TABLES_AT_A_TIME = 200


async def update_purges(
    database: Database, client: discord.Client, now: float, guild_id: int | None
) -> None:
    """Schedule a server's purge if the bot has left it, and cancel it if the bot is back.

    `None` stands for every server on this process's shard.
    """
    try:
        stored = await removals.stored_servers(database)
        scheduled = await removals.servers_to_purge(database)
        own = {id for id in stored if guild_id in (None, id) and is_own(client, id)}
        # An unavailable server is still in the client's cache.
        gone = {id for id in own if client.get_guild(id) is None}
        left, returned = gone - scheduled, (own - gone) & scheduled
        if left or returned:
            async with database.transaction() as tx:
                removals.cancel_purges(tx, returned)
                jobs.schedule(tx, *(Job(PURGE, id, due_at=now + KEPT_AFTER_REMOVAL) for id in left))
    except StoreError as error:
        log.warning("Removals will be noted at the next login: %s", error)


async def purge(database: Database, client: discord.Client, job: Job) -> None:
    """Delete a server's data, unless Discord says that the bot is back: events can be missed."""
    with suppress(OutOfReach):
        async with requesting():
            await client.fetch_guild(job.subject, with_counts=False)
        return
    # In pieces, so that deleting a large server holds up nobody's move.
    has_tables = True
    while has_tables:
        async with database.transaction() as tx:
            has_tables = await removals.delete_tables(tx, job.subject, most=_TABLES_AT_A_TIME)
            if not has_tables:
                removals.delete_server(tx, job.subject)
    log.info("Deleted the data of a server that removed the bot.")
