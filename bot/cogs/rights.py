"""What the bot may do in a channel, and who counts as a moderator."""

import discord

from bot.delivery.reply import Reply
from bot.store import servers
from bot.store.database import Source
from bot.values.moderation import Why
from bot.values.refusals import Refusal
from bot.values.server import Server

NEEDED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    attach_files=True,
    pin_messages=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)
"""What the invite link asks for."""


def missing_to_host(interaction: discord.Interaction) -> list[str]:
    """Name the permissions without which no table can be shown in this channel."""
    is_thread = isinstance(interaction.channel, discord.Thread)
    needed = "view_channel", "send_messages_in_threads" if is_thread else "send_messages"
    return [name for name in needed if not getattr(interaction.app_permissions, name)]


def can_start_threads(interaction: discord.Interaction) -> bool:
    allowed = interaction.app_permissions
    is_text = isinstance(interaction.channel, discord.TextChannel)
    return is_text and allowed.create_public_threads and allowed.send_messages_in_threads


def play_channel_ids(interaction: discord.Interaction, server: Server) -> list[int]:
    """Return the channels kept for tables. Deleted ones must not shut play out for good."""
    guild, chosen = interaction.guild, server.settings.play_channel_ids
    if guild is None or guild.unavailable:
        return chosen
    return [channel_id for channel_id in chosen if guild.get_channel(channel_id)]


def may_open_tables(interaction: discord.Interaction, server: Server) -> bool:
    """Tell whether the moderators allow tables here. A thread goes by its channel."""
    allowed, channel = play_channel_ids(interaction, server), interaction.channel
    here = channel.parent_id if isinstance(channel, discord.Thread) else interaction.channel_id
    return not allowed or here in allowed


def is_moderator(interaction: discord.Interaction, server: Server) -> bool:
    """Judge by the rights that the member has at this very click."""
    member, role_id = interaction.user, server.settings.moderator_role_id
    if interaction.guild_id != server.id or not isinstance(member, discord.Member):
        return False
    return interaction.permissions.manage_guild or bool(role_id and member.get_role(role_id))


def could_hand_out(interaction: discord.Interaction, role: discord.Role) -> bool:
    """Else a moderator could make a mighty role the champion's, and then win it."""
    member = interaction.user
    if not isinstance(member, discord.Member):
        return False
    held = member.guild_permissions
    is_in_reach = member.id == member.guild.owner_id or role.position <= member.top_role.position
    return held.manage_roles and is_in_reach and role.permissions <= held


async def moderated_or_none(interaction: discord.Interaction, source: Source) -> Server | None:
    """Return the server of an interaction, with its settings, if the member moderates it."""
    if interaction.guild_id is None:
        return None
    server = await servers.get(source, interaction.guild_id)
    return server if is_moderator(interaction, server) else None


async def moderated(reply: Reply, source: Source) -> Server:
    """Return the server that the member moderates, or refuse."""
    if server := await moderated_or_none(reply.interaction, source):
        return server
    raise Refusal(Why.MODERATORS_ONLY)
