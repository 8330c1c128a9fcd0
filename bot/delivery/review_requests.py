"""Scheduling channel reviews for the servers and threads that the gateway has reported on."""

import logging

import discord

from bot.delivery.channel_review import ALL_ROOMS, is_own
from bot.store import jobs, tables
from bot.store.database import Database
from bot.values.errors import StoreError
from bot.values.jobs import CHANNEL_REVIEW, Job

log = logging.getLogger(__name__)


async def request_reviews(
    database: Database, client: discord.Client, process: str, rooms: set[tuple[int | None, int]]
) -> None:
    """`rooms` holds pairs of server and room. The server `None` means all on this shard."""
    try:
        if (None, ALL_ROOMS) in rooms:
            rooms = {(id, ALL_ROOMS) for id in await tables.servers_with_open_tables(database)}
        if own := [(id, room) for id, room in rooms if id and is_own(client, id)]:
            async with database.transaction() as tx:
                jobs.schedule(tx, *(Job(CHANNEL_REVIEW, *room, home=process) for room in own))
    except StoreError as error:
        log.warning("A change to a channel will be noticed at the next post: %s", error)
