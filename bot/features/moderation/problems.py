"""Whether the bot has every permission that a server's settings need."""

from collections.abc import Iterator

import discord

from bot.delivery.checks import can_ping, lacking_to_post
from bot.features.moderation.values import Problem, ProblemKind, Purpose
from bot.values.server import ServerSettings

_THREADS = ("create_public_threads", "send_messages_in_threads")


def problems(guild: discord.Guild, settings: ServerSettings, here: int) -> list[Problem]:
    """Return what is wrong. If tables may be opened anywhere, the channel `here` is checked."""
    anywhere = [here] if guild.get_channel(here) else []
    channels = [
        *((Purpose.TABLES, channel_id) for channel_id in settings.play_channel_ids or anywhere),
        (Purpose.ANNOUNCEMENTS, settings.announcement_channel_id),
        (Purpose.BOARD, settings.board_channel_id),
        (Purpose.REPORTS, settings.report_channel_id),
    ]
    found = [one for purpose, id in channels if id for one in _of_channel(guild, purpose, id)]
    if (role_id := settings.moderator_role_id) and not guild.get_role(role_id):
        found.append(Problem(Purpose.MODERATORS, role_id, ProblemKind.GONE))
    if settings.champion_role_id:
        found += _of_champion(guild, settings.champion_role_id)
    if settings.ping_role_id:
        found += _of_ping(guild, settings.ping_role_id, settings.play_channel_ids or anywhere)
    return found


def _of_channel(guild: discord.Guild, purpose: Purpose, channel_id: int) -> Iterator[Problem]:
    channel = guild.get_channel(channel_id)
    if channel is None:
        yield Problem(purpose, channel_id, ProblemKind.GONE)
        return
    held = channel.permissions_for(guild.me)
    lacking = lacking_to_post(channel, held)
    if purpose is Purpose.BOARD and not held.pin_messages:
        lacking += ("pin_messages",)
    if lacking:
        yield Problem(purpose, channel_id, ProblemKind.LACKING, lacking)
    lacking = tuple(name for name in _THREADS if not getattr(held, name))
    if purpose is Purpose.TABLES and isinstance(channel, discord.TextChannel) and lacking:
        yield Problem(purpose, channel_id, ProblemKind.NO_THREADS, lacking)
    if purpose is Purpose.REPORTS and channel.permissions_for(guild.default_role).view_channel:
        yield Problem(purpose, channel_id, ProblemKind.PUBLIC)


def _of_champion(guild: discord.Guild, role_id: int) -> Iterator[Problem]:
    role = guild.get_role(role_id)
    if role is None:
        yield Problem(Purpose.CHAMPION, role_id, ProblemKind.GONE)
        return
    if not guild.me.guild_permissions.manage_roles:
        yield Problem(Purpose.CHAMPION, role_id, ProblemKind.LACKING, ("manage_roles",))
    if role >= guild.me.top_role:
        yield Problem(Purpose.CHAMPION, role_id, ProblemKind.TOO_HIGH)


def _of_ping(guild: discord.Guild, role_id: int, channel_ids: list[int]) -> Iterator[Problem]:
    channels = filter(None, map(guild.get_channel, channel_ids))
    if (role := guild.get_role(role_id)) is None:
        yield Problem(Purpose.PING, role_id, ProblemKind.GONE)
    elif not all(can_ping(role, channel.permissions_for(guild.me)) for channel in channels):
        yield Problem(Purpose.PING, role_id, ProblemKind.MUTE)
