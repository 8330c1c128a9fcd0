"""Who is asking: whether they moderate the server, and which tables they may see."""

import discord

from bot.cogs import rights
from bot.delivery.reply import Reply
from bot.features.challenges import overview as challenges
from bot.features.challenges.values import Challenge, Shown
from bot.features.moderation.values import Actor
from bot.features.standings.values.results import Place
from bot.services import Services
from bot.values.refusals import Refusal, TableRefusal
from bot.values.table import Table
from bot.values.table_state import TableState


def actor_of(services: Services, reply: Reply) -> Actor:
    return Actor(reply.person.id, reply.server, reply.channel_id, services.clock.now())


async def require_moderator(services: Services, reply: Reply) -> Actor:
    await rights.moderated(reply, services.tables)
    return actor_of(services, reply)


def can_see(interaction: discord.Interaction, table: Table | Place) -> bool:
    return interaction.channel_id == table.room_id or can_see_channel(interaction, table.channel_id)


def can_see_channel(interaction: discord.Interaction, channel_id: int) -> bool:
    """Tell whether a channel is open to the member who is asking."""
    if interaction.channel_id == channel_id:
        return True
    guild, member = interaction.guild, interaction.user
    channel = guild.get_channel_or_thread(channel_id) if guild else None
    if channel is None or not isinstance(member, discord.Member):
        return False
    if isinstance(channel, discord.Thread) and channel.is_private():
        return False
    held = channel.permissions_for(member)
    is_voice = isinstance(channel, discord.VoiceChannel | discord.StageChannel)
    return held.view_channel and (held.connect or not is_voice)


def may_look_back(interaction: discord.Interaction, state: TableState) -> bool:
    """A game's past is for its players, the moderators, and whoever could have watched it."""
    return (
        state.table.player(interaction.user.id) is not None
        or rights.is_moderator(interaction, state.server)
        or can_see(interaction, state.table)
    )


async def may_see_challenge(services: Services, reply: Reply, challenge: Challenge) -> bool:
    """It is for the two in it, the moderators, and whoever can see its channel."""
    interaction = reply.interaction
    return (
        any(side.user_id == reply.person.id for side in challenge.sides)
        or can_see_channel(interaction, challenge.place.channel_id)
        or rights.is_moderator(interaction, await services.tables.server(challenge.guild_id))
    )


async def challenges_open_to(services: Services, reply: Reply) -> list[Shown]:
    interaction, user_id = reply.interaction, reply.person.id
    return [
        each
        for each in await challenges.open_to(services.database, interaction.guild_id, user_id)
        if each.challenge.guest or can_see_channel(interaction, each.challenge.place.channel_id)
    ]


async def require_member(services: Services, reply: Reply, table_id: int) -> Table:
    table = (await services.tables.get(table_id)).table
    await require_in_server(services, reply, table.guild_id)
    return table


async def require_in_server(services: Services, reply: Reply, guild_id: int) -> None:
    """A button on a private hand outlives its owner's time in the server, even after a ban."""
    if reply.interaction.guild_id != guild_id:
        if await services.sender.has_left(guild_id, reply.person.id):
            raise Refusal(TableRefusal.NOT_IN_THE_SERVER)
    elif rights.is_without_bot(reply.interaction):
        raise rights.WithoutBot
