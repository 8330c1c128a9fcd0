"""Checking a server's open tables against what the gateway says of its channels and threads.

That only raises a doubt. The table is then posted afresh, and Discord's answer decides. News that
waits for a channel is tried again too.
"""

import logging
from contextlib import suppress

import discord

from bot.delivery.checks import fetched, lacking_to_post
from bot.store import jobs, server_outbox
from bot.store import tables as stored
from bot.store.database import Database
from bot.tables import rooms
from bot.tables.service import Tables
from bot.values.errors import StoreError
from bot.values.jobs import CHANNEL_REVIEW, Job
from bot.values.refusals import Refusal

log = logging.getLogger(__name__)

ALL_ROOMS = 0
"""The part of a review that is not about one thread."""


def is_own(client: discord.Client, guild_id: int) -> bool:
    """Tell whether a server's events come to this process."""
    return (guild_id >> 22) % (client.shard_count or 1) == client.shard_id


def can_post(guild: discord.Guild | None, channel_id: int) -> bool | None:
    """Return `None` for what the gateway does not list: it is gone, or an archived thread."""
    channel = guild.get_channel_or_thread(channel_id) if guild else None
    if guild is None or channel is None:
        return None
    if not isinstance(channel, discord.Thread):
        return not lacking_to_post(channel, channel.permissions_for(guild.me))
    if channel.parent is None:
        return None
    held = channel.permissions_for(guild.me)
    return held.send_messages_in_threads and (held.manage_threads or not channel.locked)


async def request_reviews(
    database: Database, client: discord.Client, process: str, places: set[tuple[int | None, int]]
) -> None:
    """`places` holds pairs of server and room. The server `None` means all on this shard."""
    try:
        if (None, ALL_ROOMS) in places:
            playing = await stored.servers_with_open_tables(database)
            waiting = await server_outbox.servers_with_news(database)
            places = {(id, ALL_ROOMS) for id in (*playing, *waiting)}
        if own := [(id, room) for id, room in places if id and is_own(client, id)]:
            async with database.transaction() as tx:
                jobs.schedule(tx, *(Job(CHANNEL_REVIEW, *room, home=process) for room in own))
    except StoreError as error:
        log.warning("A change to a channel will be noticed at the next post: %s", error)


async def review(client: discord.Client, tables: Tables, job: Job) -> None:
    guild = client.get_guild(job.subject)
    if not is_own(client, job.subject) or not client.is_ready() or (guild and guild.unavailable):
        # Whichever process next hears of the server reviews it then.
        return
    if guild and job.part == ALL_ROOMS:
        for league_id in await server_outbox.queues_with_news(tables.database, guild.id):
            async with tables.database.transaction() as tx:
                server_outbox.wake(tx, guild.id, league_id)
    for found in await stored.rooms_of_server(tables.database, job.subject):
        if job.part not in (ALL_ROOMS, found.room_id):
            continue
        verdict = can_post(guild, found.room_id)
        if verdict is None and can_post(guild, found.channel_id) is False:
            verdict = False
        thread = guild.get_thread(job.part) if guild else None
        if verdict and thread and thread.is_private():
            verdict = bool(await fetched(client, thread.id))
        if not verdict or found.has_posts_waiting:
            # A damaged table must not stand in the way of the others.
            with suppress(Refusal):
                await tables.do(found.table_id, rooms.recheck, found.room_id, verdict)
