"""What Discord lets the bot do in a channel, and whether that is all that the settings need."""

from collections.abc import Iterator

import discord

from bot.delivery.courier import OutOfReach, calling
from bot.values.moderation import Finding, Purpose, Trouble
from bot.values.server import ServerSettings

_THREADS = ("create_public_threads", "send_messages_in_threads")


def lacking_to_post(channel: object, held: discord.Permissions) -> tuple[str, ...]:
    """Name the permissions that are missing for a message in a channel, or in a forum's posts."""
    match channel:
        case discord.Thread() | discord.ForumChannel():
            needed = ["view_channel", "send_messages_in_threads"]
        case discord.VoiceChannel() | discord.StageChannel():
            needed = ["view_channel", "connect", "send_messages"]
        case _:
            needed = ["view_channel", "send_messages"]
    return tuple(name for name in needed if not getattr(held, name))


async def fetched(client: discord.Client, channel_id: int) -> discord.abc.Snowflake | None:
    """Ask Discord for a channel, and return `None` if it is gone or closed to the bot.

    The client's own list lacks archived threads, and keeps a private one that the bot has left.
    """
    try:
        async with calling():
            return await client.fetch_channel(channel_id)
    except OutOfReach:
        return None


def home_of(client: discord.Client, guild_id: int, channel_id: int) -> int | None:
    """See `Places`. In a server of which this process knows nothing, every channel may exist."""
    guild = client.get_guild(guild_id)
    if guild is None or guild.unavailable:
        return channel_id
    channel = guild.get_channel_or_thread(channel_id)
    if channel is None:
        return None
    return channel.parent_id if isinstance(channel, discord.Thread) else channel.id


def findings(guild: discord.Guild, settings: ServerSettings, here: int) -> list[Finding]:
    """With no channel kept for tables, the one in which the moderator asks stands for all."""
    anywhere = [here] if guild.get_channel(here) else []
    channels = [
        *((Purpose.TABLES, channel_id) for channel_id in settings.play_channel_ids or anywhere),
        (Purpose.ANNOUNCEMENTS, settings.announcement_channel_id),
        (Purpose.BOARD, settings.board_channel_id),
        (Purpose.REPORTS, settings.report_channel_id),
    ]
    found = [one for purpose, id in channels if id for one in _of_channel(guild, purpose, id)]
    if (role_id := settings.moderator_role_id) and not guild.get_role(role_id):
        found.append(Finding(Purpose.MODERATORS, role_id, Trouble.GONE))
    if settings.champion_role_id:
        found += _of_champion(guild, settings.champion_role_id)
    return found


def _of_channel(guild: discord.Guild, purpose: Purpose, channel_id: int) -> Iterator[Finding]:
    channel = guild.get_channel(channel_id)
    if channel is None:
        yield Finding(purpose, channel_id, Trouble.GONE)
        return
    held = channel.permissions_for(guild.me)
    lacking = lacking_to_post(channel, held)
    if purpose is Purpose.BOARD and not held.pin_messages:
        lacking += ("pin_messages",)
    if lacking:
        yield Finding(purpose, channel_id, Trouble.LACKING, lacking)
    lacking = tuple(name for name in _THREADS if not getattr(held, name))
    if purpose is Purpose.TABLES and isinstance(channel, discord.TextChannel) and lacking:
        yield Finding(purpose, channel_id, Trouble.NO_THREADS, lacking)
    if purpose is Purpose.REPORTS and channel.permissions_for(guild.default_role).view_channel:
        yield Finding(purpose, channel_id, Trouble.PUBLIC)


def _of_champion(guild: discord.Guild, role_id: int) -> Iterator[Finding]:
    role = guild.get_role(role_id)
    if role is None:
        yield Finding(Purpose.CHAMPION, role_id, Trouble.GONE)
        return
    if not guild.me.guild_permissions.manage_roles:
        yield Finding(Purpose.CHAMPION, role_id, Trouble.LACKING, ("manage_roles",))
    if role >= guild.me.top_role:
        yield Finding(Purpose.CHAMPION, role_id, Trouble.TOO_HIGH)
