"""Everything that exists in the sandbox, and the changes an administrator can make to it."""

from __future__ import annotations

import asyncio
import itertools
import time
from collections import OrderedDict, defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from sandbox import payloads
from sandbox.application import Portal
from sandbox.commands import Command
from sandbox.emoji import Emoji
from sandbox.errors import Json, SandboxFault
from sandbox.gateway import Gateway
from sandbox.journal import Counts, Journal
from sandbox.messages import Message
from sandbox.permissions import ALL, EVERYONE, NONE, Permission
from sandbox.places import (
    Channel,
    Forum,
    Guild,
    Overwrite,
    Role,
    TextChannel,
    Thread,
    TopChannel,
    User,
    VoiceChannel,
)
from sandbox.ratelimits import RateLimits, Tally

if TYPE_CHECKING:
    from sandbox.interactions import Interaction

T = TypeVar("T")
Top = TypeVar("Top", bound=TopChannel)

HOUR = 3600

_BOT_ID = 900_000_000_000_000_001
_OWNER_ID = 900_000_000_000_000_002
_BOT_ROLE_POSITION = 100


@dataclass(eq=False, repr=False, kw_only=True)
class World:
    """The fields are the settings, which docs/sandbox.md explains."""

    now: Callable[[], float] = time.time
    token: str = "sandbox-token"
    bot_name: str = "Bot"
    rate_window_scale: float = 1.0
    answer_timeout: float = 3.0
    old_edit_cap: int = 3
    closed_dm_code: int = 50007
    thread_cap: int = 1000
    login_cap: int = 1000
    invalid_request_cap: int = 10_000
    shard_count: int = 1
    latency: float = 0.0
    keep_journal: bool = True
    keep_messages: int | None = None
    skip_time: Callable[[float], Awaitable[None] | None] | None = None
    welcome: str = ""

    def __post_init__(self) -> None:
        self.url = ""
        self.bot = User(_BOT_ID, self.bot_name, is_bot=True)
        self.owner = User(_OWNER_ID, "Owner")
        self.users = {user.id: user for user in (self.bot, self.owner)}
        self.guilds: dict[int, Guild] = {}
        self.channels: dict[int, Channel] = {}
        self.commands: dict[str, Command] = {}
        self.command_syncs = 0
        self.portal = Portal()
        self.interactions: OrderedDict[int, Interaction] = OrderedDict()
        self.nonces: OrderedDict[str, Message] = OrderedDict()
        self.old_edits: dict[int, Tally] = defaultdict(lambda: Tally(HOUR))
        self.command_creations = Tally(24 * HOUR)
        self.emojis: dict[int, Emoji] = {}
        self.on_message: list[Callable[[Message], object]] = []
        self.rate_limits = RateLimits(self.rate_window_scale)
        self.counts = Counts()
        self.journal = Journal(self.keep_journal)
        self.faults: list[str] = []
        self.gateway = Gateway(self)
        self._serial = itertools.count()
        self._waiters: set[asyncio.Future[None]] = set()

    def snowflake(self) -> int:
        milliseconds = max(0, int(self.now() * 1000) - payloads.DISCORD_EPOCH_MS)
        return milliseconds << 22 | next(self._serial) % (1 << 22)

    def changed(self) -> None:
        """Wake whoever waits in `until`."""
        for waiter in self._waiters:
            if not waiter.done():
                waiter.set_result(None)

    async def next_change(self) -> None:
        waiter = asyncio.get_running_loop().create_future()
        self._waiters.add(waiter)
        try:
            await waiter
        finally:
            self._waiters.discard(waiter)

    async def until(self, predicate: Callable[[], T | None], *, within: float = 5.0) -> T:
        """Return the predicate's first true value, asking again after each change."""
        try:
            async with asyncio.timeout(within):
                while not (value := predicate()):
                    self.raise_faults()
                    await self.next_change()
        except TimeoutError:
            code = getattr(predicate, "__code__", None)
            where = f"{code.co_filename}:{code.co_firstlineno}" if code else repr(predicate)
            raise TimeoutError(f"Not true within {within} s: {where}\n{self.recap()}") from None
        return value

    def recap(self) -> str:
        """Describe the latest events, for a failure's message."""
        lines = [f"The bot is {'online' if self.gateway.online else 'offline'}. Latest requests:"]
        lines += [f"  {r.route}: {r.status} {r.code or ''}" for r in self.journal.requests[-8:]]
        lines += ["Latest messages:", *(f"  {v.message}" for v in self.journal.versions[-5:])]
        return "\n".join(lines)

    def raise_faults(self) -> None:
        """Raise, once, whatever faults there have been."""
        faults, self.faults = self.faults, []
        if faults:
            raise SandboxFault("\n".join(faults))

    def add_guild(
        self, name: str, *, id: int | None = None, locale: str = "en-US", has_bot: bool = True
    ) -> Guild:
        """Make a guild with the bot's commands. The bot has no more permissions than any member.

        It counts as a member since long ago. For a new one, `join` a guild made without it.
        """
        guild = Guild(id or self.snowflake(), name, locale)
        guild.roles[guild.id] = Role(guild.id, "@everyone", guild, EVERYONE, position=0)
        own = Role(self.snowflake(), self.bot.name, guild, NONE, _BOT_ROLE_POSITION)
        guild.roles[own.id] = own
        self.guilds[guild.id] = guild
        if has_bot:
            self._admit(guild, self.bot)
        return guild

    def set_locale(self, guild: Guild, locale: str) -> None:
        guild.locale = locale
        self.announce("GUILD_UPDATE", payloads.guild(guild, self.owner), guild)

    def add_channel(
        self, guild: Guild, name: str, *, id: int | None = None, topic: str = ""
    ) -> TextChannel:
        return self._open(
            TextChannel(id=id or self.snowflake(), name=name, guild=guild, topic=topic)
        )

    def add_voice_channel(self, guild: Guild, name: str) -> VoiceChannel:
        return self._open(VoiceChannel(id=self.snowflake(), name=name, guild=guild))

    def add_forum(self, guild: Guild, name: str) -> Forum:
        return self._open(Forum(id=self.snowflake(), name=name, guild=guild))

    def _open(self, channel: Top) -> Top:
        self.channels[channel.id] = channel.guild.channels[channel.id] = channel
        self.announce("CHANNEL_CREATE", payloads.channel(channel), channel.guild)
        return channel

    def delete_channel(self, channel: TopChannel | Thread) -> None:
        """Delete a thread, or a channel with its threads."""
        if isinstance(channel, Thread):
            del channel.guild.threads[channel.id]
            if starter := channel.parent.by_id.get(channel.id):
                starter.thread = None
        else:
            for thread in channel.threads:
                self.delete_channel(thread)
            del channel.guild.channels[channel.id]
        del self.channels[channel.id]
        channel.deleted = True
        event = "THREAD_DELETE" if isinstance(channel, Thread) else "CHANNEL_DELETE"
        self.announce(event, payloads.channel(channel), channel.guild)

    def add_role(
        self,
        guild: Guild,
        name: str,
        permissions: Permission = NONE,
        *,
        id: int | None = None,
        mentionable: bool = False,
        above_bot: bool = False,
    ) -> Role:
        position = _BOT_ROLE_POSITION + 1 if above_bot else 1
        role = Role(id or self.snowflake(), name, guild, permissions, position, mentionable)
        guild.roles[role.id] = role
        self._announce_role("GUILD_ROLE_CREATE", role)
        return role

    def set_mentionable(self, role: Role, mentionable: bool) -> None:
        role.mentionable = mentionable
        self._announce_role("GUILD_ROLE_UPDATE", role)

    def delete_role(self, role: Role) -> None:
        guild = role.guild
        del guild.roles[role.id]
        for held in guild.members.values():
            held.discard(role)
        for channel in guild.channels.values():
            channel.overwrites.pop(role, None)
        payload = {"guild_id": str(guild.id), "role_id": str(role.id)}
        self.announce("GUILD_ROLE_DELETE", payload, guild)

    def set_role(self, user: User, role: Role, *, held: bool = True) -> None:
        guild = role.guild
        (guild.members[user].add if held else guild.members[user].discard)(role)
        if user is self.bot:
            payload = payloads.member(guild, user) | {"guild_id": str(guild.id)}
            self.announce("GUILD_MEMBER_UPDATE", payload, guild)
        self.changed()

    def join(self, guild: Guild, user: User) -> None:
        """Bring a member, or the bot, into a guild."""
        guild.joined_at[user] = self.now()
        self._admit(guild, user)

    def _admit(self, guild: Guild, user: User) -> None:
        guild.members[user] = set()
        user.guilds.add(guild)
        if user is self.bot:
            own = {role for role in guild.roles.values() if role.position == _BOT_ROLE_POSITION}
            guild.members[user] = own
            self.announce("GUILD_CREATE", payloads.guild_create(guild, self.owner, user), guild)
        self.changed()

    def leave(self, guild: Guild, user: User) -> None:
        """Take a member, or the bot, out of a guild. The bot hears only of its own leaving."""
        if user is self.bot:
            self.announce("GUILD_DELETE", {"id": str(guild.id)}, guild)
        del guild.members[user]
        user.guilds.remove(guild)
        for thread in guild.threads.values():
            thread.members.discard(user)
        self.changed()

    def grant(
        self, where: Guild | TopChannel, permissions: Permission, who: User | Role | None = None
    ) -> None:
        """Give permissions to the bot, or to `who`, in one channel or throughout a guild."""
        self._permit(where, who or self.bot, allow=permissions, deny=NONE)

    def revoke(
        self, where: Guild | TopChannel, permissions: Permission, who: User | Role | None = None
    ) -> None:
        """Take permissions from the bot, or from `who`, in one channel or throughout a guild."""
        self._permit(where, who or self.bot, allow=NONE, deny=permissions)

    def _permit(
        self, where: Guild | TopChannel, who: User | Role, allow: Permission, deny: Permission
    ) -> None:
        if isinstance(where, TopChannel):
            old = where.overwrites.get(who, Overwrite())
            where.overwrites[who] = Overwrite(
                old.allow & (ALL ^ deny) | allow, old.deny & (ALL ^ allow) | deny
            )
            self.announce("CHANNEL_UPDATE", payloads.channel(where), where.guild)
        elif isinstance(who, Role):
            who.permissions = who.permissions & (ALL ^ deny) | allow
            self._announce_role("GUILD_ROLE_UPDATE", who)
        elif allow:
            self.set_role(who, self.add_role(where, f"{who.name}'s permissions", allow))
            for channel in where.channels.values():
                if who in channel.overwrites:
                    self._permit(channel, who, allow, deny)
        else:
            # Roles only add up, so what @everyone has is taken away channel by channel.
            for role in where.members[who]:
                self._permit(where, role, allow, deny)
            for channel in where.channels.values():
                self._permit(channel, who, allow, deny)

    def announce(self, event: str, payload: Json, guild: Guild) -> None:
        self.gateway.dispatch(event, payload, guild)
        self.changed()

    def _announce_role(self, event: str, role: Role) -> None:
        payload = {"guild_id": str(role.guild.id), "role": payloads.role(role)}
        self.announce(event, payload, role.guild)
