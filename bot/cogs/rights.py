"""What the bot may do in a channel, and who counts as a moderator."""

import discord

from bot.values.server import Server

NEEDED = discord.Permissions(
    view_channel=True,
    send_messages=True,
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


def is_moderator(interaction: discord.Interaction, server: Server) -> bool:
    """Judge by the rights that the member has at this very click."""
    return interaction.guild_id == server.id and interaction.permissions.manage_guild
