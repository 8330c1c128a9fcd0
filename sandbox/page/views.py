"""What a member's tab is told. Ids are strings, because JavaScript's numbers cannot hold them."""

import itertools

from sandbox import payloads
from sandbox.commands import Command
from sandbox.errors import Json
from sandbox.locales import LOCALES, localised
from sandbox.member import Member
from sandbox.messages import SILENT, SUPPRESS_EMBEDS, Message
from sandbox.places import Channel, DirectChannel, Guild, Thread, TopChannel, User, guild_of
from sandbox.world import World


class ReadMarks:
    """How far each member has read in each channel, in whichever tab."""

    def __init__(self) -> None:
        self._last_read: dict[tuple[int, int], int] = {}

    def read(self, member: Member, channel: Channel) -> bool:
        """Mark a channel as read; return whether that is news."""
        key, latest = (member.id, channel.id), next(reversed(channel.by_id), 0)
        if latest <= self._last_read.get(key, 0):
            return False
        self._last_read[key] = latest
        return True

    def unread(self, member: Member, channel: Channel) -> list[Message]:
        last = self._last_read.get((member.id, channel.id), 0)
        newer = itertools.takewhile(lambda m: m.id > last, reversed(channel.by_id.values()))
        return [m for m in newer if not m.ephemeral and m.author is not member]

    def badge(self, member: Member, channel: Channel) -> int:
        """Count the unread messages that are addressed to a member."""
        direct = isinstance(channel, DirectChannel)
        return sum(direct or member in m.mentioned for m in self.unread(member, channel))


def members(world: World) -> list[Member]:
    return [user for user in world.users.values() if isinstance(user, Member)]


def channels_of(world: World, member: Member) -> list[Channel]:
    found: list[Channel] = [member.dm]
    for guild in world.guilds.values():
        found += [*guild.channels.values(), *guild.threads.values()]
    return [channel for channel in found if channel.shows_to(member)]


def overview(world: World, marks: ReadMarks, me: Member, opened: Channel) -> Json:
    """Return everything but the messages."""
    return {
        "me": str(me.id),
        "open": str(opened.id),
        "now": int(world.now()),
        "online": world.gateway.online,
        "bot": {"id": str(world.bot.id), "name": world.bot.name},
        "welcome": world.welcome,
        "canSkip": world.skip_time is not None,
        "locales": sorted(LOCALES),
        "members": [_member(world, marks, member) for member in members(world)],
        "guilds": [_guild(guild) for guild in world.guilds.values() if me in guild.members],
        "channels": [_channel(world, marks, me, channel) for channel in channels_of(world, me)],
        "commands": [_command(command, me.locale) for command in me.commands(opened)],
    }


def known(world: World, me: Member, messages: list[Message]) -> list[str]:
    """Return the users whose mentions a client can show by name, having loaded these messages."""
    users = {me, world.bot}
    for sent in messages:
        users |= {sent.author, *sent.mentioned}
        if sent.interaction:
            users.add(sent.interaction.user)
    return sorted(str(user.id) for user in users)


def _member(world: World, marks: ReadMarks, member: Member) -> Json:
    return {
        "id": str(member.id),
        "name": member.name,
        "dmsOpen": member.dms_open,
        "locale": member.locale,
        "badge": sum(marks.badge(member, channel) for channel in channels_of(world, member)),
    }


def _guild(guild: Guild) -> Json:
    return {
        "id": str(guild.id),
        "name": guild.name,
        "members": [str(user.id) for user in guild.members],
        "roles": [{"id": str(role.id), "name": role.name} for role in guild.roles.values()],
    }


def _channel(world: World, marks: ReadMarks, me: Member, channel: Channel) -> Json:
    guild = guild_of(channel)
    view = {
        "id": str(channel.id),
        "type": payloads.channel_type(channel),
        "name": channel.name if guild else world.bot.name,
        "guild": str(guild.id) if guild else None,
        "unread": bool(marks.unread(me, channel)),
        "badge": marks.badge(me, channel),
        "writable": channel.lets_speak(me),
    }
    if isinstance(channel, TopChannel):
        view["topic"] = channel.topic
    if isinstance(channel, Thread):
        view["parent"] = str(channel.parent.id)
        view["archived"] = channel.archived
        view["writable"] = view["writable"] and not channel.locks_out(me)
    return view


def _command(command: Command, locale: str) -> Json:
    return {
        "key": command.name,
        "name": " ".join(localised(node, "name", locale) for node in command.path),
        "description": localised(command.path[-1], "description", locale),
        "options": [_option(option, locale) for option in command.options],
    }


def _option(option: Json, locale: str) -> Json:
    return {
        "key": option["name"],
        "name": localised(option, "name", locale),
        "description": localised(option, "description", locale),
        "type": option["type"],
        "required": bool(option.get("required")),
        "autocomplete": bool(option.get("autocomplete")),
        "channelTypes": option.get("channel_types"),
        "choices": [
            {"name": localised(choice, "name", locale), "value": str(choice["value"])}
            for choice in option.get("choices") or ()
        ],
    }


def message(sent: Message, me: Member) -> Json:
    view = {
        "id": str(sent.id),
        "edits": sent.edits,
        "author": _author(sent.author),
        "at": sent.created_at,
        "edited": sent.edited_at is not None,
        "content": sent.content,
        "embeds": () if sent.flags & SUPPRESS_EMBEDS else sent.embeds,
        "rows": [row["components"] for row in sent.rows],
        "files": [payloads.attachment(file) for file in sent.attachments],
        "ephemeral": sent.ephemeral,
        "loading": sent.loading,
        "silent": bool(sent.flags & SILENT),
        "mentionsMe": me in sent.mentioned,
    }
    if (cause := sent.interaction) and cause.is_command:
        view["used"] = {"by": _author(cause.user), "command": cause.label}
    if sent.reply_to and (target := sent.channel.by_id.get(sent.reply_to)):
        line = target.content.partition("\n")[0]
        view["replyTo"] = {"id": str(target.id), "by": _author(target.author), "line": line}
    if thread := sent.thread:
        view["thread"] = {"id": str(thread.id), "name": thread.name, "count": len(thread.messages)}
    return view


def _author(user: User) -> Json:
    return {"id": str(user.id), "name": user.name, "bot": user.is_bot}
