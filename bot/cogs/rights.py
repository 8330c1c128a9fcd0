"""What the bot may do in a channel, and who counts as a moderator."""

import discord

from bot.delivery import checks
from bot.delivery.channel_review import can_post
from bot.delivery.reply import Reply
from bot.features.moderation.values import ModerationRefusal
from bot.tables.service import Tables
from bot.values import refusals
from bot.values.refusals import Refusal, TableRefusal
from bot.values.server import Server
from bot.values.table import Table

NEEDED = discord.Permissions(
    view_channel=True,
    send_messages=True,
    attach_files=True,
    pin_messages=True,
    create_public_threads=True,
    send_messages_in_threads=True,
    create_events=True,
)
"""What the invite link asks for."""


class WithoutBot(Exception):
    """What was asked for needs the bot to be in the server. The answer is the invite link."""


def invite_link(interaction: discord.Interaction) -> str:
    assert interaction.guild is not None
    return discord.utils.oauth_url(
        interaction.application_id, permissions=NEEDED, guild=interaction.guild
    )


def is_without_bot(interaction: discord.Interaction) -> bool:
    """Tell whether this comes from a server that has the commands but not the bot.

    `interaction.guild` cannot tell: discord.py makes one up.
    """
    guild_id = interaction.guild_id
    return guild_id is not None and interaction.client.get_guild(guild_id) is None


async def require_posting(interaction: discord.Interaction) -> None:
    """Refuse unless the bot can post in this channel unasked."""
    if is_without_bot(interaction):
        raise WithoutBot
    if lacking := checks.lacking_to_post(interaction.channel, interaction.app_permissions):
        raise Refusal(TableRefusal.LACKING, permissions=refusals.Permissions(lacking))
    await require_admission(interaction)


async def require_channel_of(interaction: discord.Interaction, table: Table) -> None:
    await require_channel(interaction, table.guild_id, table.channel_id, table.parent_id)


async def require_channel(
    interaction: discord.Interaction, guild_id: int, channel_id: int, parent_id: int | None
) -> None:
    """Refuse if the bot is known to be unable to post in a channel. This may be asked in a DM."""
    if interaction.channel_id == channel_id:
        await require_posting(interaction)
    elif guild := interaction.client.get_guild(guild_id):
        is_open = can_post(guild, channel_id)
        # A thread that the gateway does not list may only be archived.
        if is_open is False or (is_open is None and parent_id is None):
            raise Refusal(TableRefusal.CHANNEL_IS_LOST)


async def require_admission(interaction: discord.Interaction) -> None:
    """A command in a private thread does not bring the bot into it."""
    channel = interaction.channel
    if (
        isinstance(channel, discord.Thread)
        and channel.is_private()
        and not await checks.fetched(interaction.client, channel.id)
    ):
        raise Refusal(TableRefusal.NOT_IN_THE_THREAD)


async def require_room(tables: Tables, reply: Reply) -> Server:
    """Refuse unless tables can be here, and return the server with its settings.

    The moderators' rule comes first, so that nobody is sent to get permissions in vain.
    """
    server = await tables.server(reply.server.id)
    tables.places.require(server, reply.channel_id, parent_id(reply.interaction))
    await require_posting(reply.interaction)
    return server


async def has_room(tables: Tables, reply: Reply) -> bool:
    """Tell whether tables can be here."""
    try:
        await require_room(tables, reply)
    except Refusal:
        return False
    return True


def parent_id(interaction: discord.Interaction) -> int | None:
    channel = interaction.channel
    return channel.parent_id if isinstance(channel, discord.Thread) else None


def can_start_threads(interaction: discord.Interaction) -> bool:
    allowed = interaction.app_permissions
    is_text = isinstance(interaction.channel, discord.TextChannel)
    return is_text and allowed.create_public_threads and allowed.send_messages_in_threads


def is_moderator(interaction: discord.Interaction, server: Server) -> bool:
    """Judge by the rights that the member has at this very click."""
    member, role_id = interaction.user, server.settings.moderator_role_id
    if interaction.guild_id != server.id or not isinstance(member, discord.Member):
        return False
    return interaction.permissions.manage_guild or bool(role_id and member.get_role(role_id))


def could_hand_out(interaction: discord.Interaction, role: discord.Role) -> bool:
    """Tell whether a member could give a role themselves, so that winning it gains no rights."""
    member = interaction.user
    if not isinstance(member, discord.Member):
        return False
    held = member.guild_permissions
    is_in_reach = member.id == member.guild.owner_id or role.position <= member.top_role.position
    return held.manage_roles and is_in_reach and role.permissions <= held


async def moderated_or_none(interaction: discord.Interaction, tables: Tables) -> Server | None:
    """Return the server of an interaction, with its settings, if the member moderates it."""
    if interaction.guild_id is None:
        return None
    server = await tables.server(interaction.guild_id)
    return server if is_moderator(interaction, server) else None


async def moderated(reply: Reply, tables: Tables) -> Server:
    """Return the server that the member moderates, or refuse."""
    if server := await moderated_or_none(reply.interaction, tables):
        return server
    raise Refusal(ModerationRefusal.MODERATORS_ONLY)
