"""Greeting a server once for each time that it invites the bot.

The gateway's event proves nothing. discord.py may report an old server as joined after a reconnect,
and one that was joined during an outage only as available. So the bot's own `joined_at` decides.
"""

import logging

import discord
from msgspec import Struct

from bot.delivery.checks import lacking_to_post
from bot.delivery.server_outbox import Announcement, Context
from bot.features.welcome.messages import card_post
from bot.store import notes, outages, server_outbox, servers
from bot.store.database import Database
from bot.values.clock import DAY, MINUTE
from bot.values.errors import StoreError
from bot.values.language import language_of
from bot.values.server import Server

log = logging.getLogger(__name__)

_NEW_FOR = DAY
_SAME_JOIN_WITHIN = MINUTE
"""Discord has been seen to repeat a join with a slightly later time."""
_CHANNELS_TRIED = 3
_GREETS_SINCE = "greets since"


class Joined(Struct, frozen=True, tag="joined"):
    """News for the server's outbox."""

    at: float
    channel_ids: tuple[int, ...]


async def greets_since(database: Database) -> float:
    """Return when a release that greets nobody last ran. Call it before the first heartbeat."""
    if (since := await notes.get(database, _GREETS_SINCE)) is None:
        async with database.transaction() as tx:
            since = repr(await outages.last_seen(tx) or 0)
            notes.put(tx, _GREETS_SINCE, since)
    return float(since)


def recent_join(guild: discord.Guild, since: float, now: float) -> float | None:
    """Return when the bot joined a server, if that is recent enough for a greeting."""
    joined = guild.me and guild.me.joined_at
    at = joined.timestamp() if joined else 0
    return at if at > max(since, now - _NEW_FOR) else None


async def greet(database: Database, guild: discord.Guild, joined_at: float) -> None:
    seen = Server(guild.id, guild.name, language_of(guild.preferred_locale.value))
    try:
        async with database.transaction() as tx:
            server = await servers.upsert(tx, seen)
            if joined_at > server.settings.joined_at + _SAME_JOIN_WITHIN:
                server.settings.joined_at = joined_at
                servers.save_settings(tx, server)
                await server_outbox.add(tx, guild.id, Joined(joined_at, _channels(guild)))
    except StoreError as error:
        log.warning("A new server will be greeted at the next login: %s", error)


async def announce(context: Context, news: Joined) -> Announcement | None:
    if context.now > news.at + _NEW_FOR:
        return None
    return Announcement(news.channel_ids, [card_post()], can_wait=False)


def _channels(guild: discord.Guild) -> tuple[int, ...]:
    """Return where all members would see a greeting: the system channel, then those for chat."""
    everyone = guild.default_role
    fit = [
        channel
        for channel in guild.text_channels
        if channel.permissions_for(everyone).view_channel
        and not (channel.nsfw or lacking_to_post(channel, channel.permissions_for(guild.me)))
    ]
    fit.sort(
        key=lambda c: (c != guild.system_channel, not c.permissions_for(everyone).send_messages)
    )
    return tuple(channel.id for channel in fit[:_CHANNELS_TRIED])
