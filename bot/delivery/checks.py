"""What Discord lets the bot do in a channel."""

import discord

from bot.delivery.sender import OutOfReach, requesting
from bot.values.refusals import Permissions, Refusal, TableRefusal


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


def can_ping(role: discord.Role, held: discord.Permissions) -> bool:
    """Tell whether a mention of a role notifies, from somebody who holds these permissions."""
    return role.mentionable or held.mention_everyone


def require_pingable(interaction: discord.Interaction, role_id: int) -> None:
    """Refuse a role that the bot cannot ping in an interaction's channel, or should not."""
    channel, guild = interaction.channel, interaction.guild
    if (role := guild.get_role(role_id) if guild else None) is None:
        raise Refusal(TableRefusal.PING_ROLE_IS_GONE)
    if not can_ping(role, interaction.app_permissions):
        raise Refusal(TableRefusal.PING_ROLE_IS_MUTE)
    if isinstance(channel, discord.Thread) and channel.is_private():
        raise Refusal(TableRefusal.PING_IN_PRIVATE)
    if lacking := lacking_to_post(channel, interaction.app_permissions):
        raise Refusal(TableRefusal.LACKING, permissions=Permissions(lacking))


async def fetched(client: discord.Client, channel_id: int) -> discord.abc.Snowflake | None:
    """Ask Discord for a channel, and return `None` if it is gone or closed to the bot.

    The client's own list lacks archived threads, and keeps a private one that the bot has left.
    """
    try:
        async with requesting():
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
