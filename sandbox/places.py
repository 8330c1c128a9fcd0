"""Users, roles, guilds and channels, and who may do what in each."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from sandbox.permissions import ALL, IN_DMS, NONE, Permission

if TYPE_CHECKING:
    from sandbox.events import ScheduledEvent
    from sandbox.messages import Message


@dataclass(eq=False)
class User:
    id: int
    name: str
    is_bot: bool = False
    dms_open: bool = True
    locale: str = "en-US"
    guilds: set[Guild] = field(default_factory=set)

    @property
    def mention(self) -> str:
        return f"<@{self.id}>"

    def __repr__(self) -> str:
        return self.name


@dataclass(eq=False)
class Role:
    id: int
    name: str
    guild: Guild = field(repr=False)
    permissions: Permission
    position: int
    mentionable: bool = False


@dataclass(eq=False)
class Guild:
    id: int
    name: str
    locale: str = "en-US"
    roles: dict[int, Role] = field(default_factory=dict, repr=False)
    members: dict[User, set[Role]] = field(default_factory=dict, repr=False)
    channels: dict[int, TopChannel] = field(default_factory=dict, repr=False)
    threads: dict[int, Thread] = field(default_factory=dict, repr=False)
    events: dict[int, ScheduledEvent] = field(default_factory=dict, repr=False)
    system_channel: TextChannel | None = field(default=None, repr=False)
    joined_at: dict[User, float] = field(default_factory=dict, repr=False)
    """Whoever is not in here has been a member since long ago."""
    nicknames: dict[User, str] = field(default_factory=dict, repr=False)

    @property
    def everyone(self) -> Role:
        return self.roles[self.id]

    def permissions_of(self, user: User) -> Permission:
        if user not in self.members:
            return NONE
        held = self.everyone.permissions
        for role in self.members[user]:
            held |= role.permissions
        return ALL if Permission.ADMINISTRATOR in held else held


@dataclass(eq=False, repr=False, kw_only=True)
class Channel:
    """Anywhere that holds messages."""

    id: int
    name: str
    deleted: bool = False
    by_id: dict[int, Message] = field(default_factory=dict)

    @property
    def messages(self) -> list[Message]:
        """The messages that are not ephemeral, oldest first."""
        return [message for message in self.by_id.values() if not message.ephemeral]

    def permissions_of(self, user: User) -> Permission:
        raise NotImplementedError

    def shows_to(self, user: User) -> bool:
        return not self.deleted and Permission.VIEW_CHANNEL in self.permissions_of(user)

    def lets_speak(self, user: User) -> bool:
        return self.shows_to(user) and Permission.SEND_MESSAGES in self.permissions_of(user)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name}>"


@dataclass(eq=False, repr=False, kw_only=True)
class DirectChannel(Channel):
    """The conversation between one user and the bot."""

    recipient: User

    def permissions_of(self, user: User) -> Permission:
        return IN_DMS if user is self.recipient or user.is_bot else NONE


@dataclass(eq=False, repr=False, kw_only=True)
class GuildChannel(Channel):
    guild: Guild


@dataclass(frozen=True)
class Overwrite:
    allow: Permission = NONE
    deny: Permission = NONE


@dataclass(eq=False, repr=False, kw_only=True)
class TopChannel(GuildChannel):
    """A guild's channel that is not a thread, and so has permissions of its own."""

    topic: str = ""
    overwrites: dict[User | Role, Overwrite] = field(default_factory=dict)

    @property
    def threads(self) -> list[Thread]:
        return [thread for thread in self.guild.threads.values() if thread.parent is self]

    def permissions_of(self, user: User) -> Permission:
        held = self.guild.permissions_of(user)
        if (
            not self.overwrites
            or user not in self.guild.members
            or Permission.ADMINISTRATOR in held
        ):
            return held
        for layer in ([self.guild.everyone], self.guild.members[user], [user]):
            overwrites = [self.overwrites[target] for target in layer if target in self.overwrites]
            # Within a layer an allowance beats a denial, whatever the order of the roles.
            for overwrite in overwrites:
                held &= ALL ^ overwrite.deny
            for overwrite in overwrites:
                held |= overwrite.allow
        return held


@dataclass(eq=False, repr=False, kw_only=True)
class TextChannel(TopChannel):
    pass


@dataclass(eq=False, repr=False, kw_only=True)
class VoiceChannel(TopChannel):
    """Only its text chat is modelled, which is closed to whoever may not connect."""

    def shows_to(self, user: User) -> bool:
        return super().shows_to(user) and Permission.CONNECT in self.permissions_of(user)


@dataclass(eq=False, repr=False, kw_only=True)
class Forum(TopChannel):
    """It holds no messages, only posts, which are public threads."""

    def lets_speak(self, user: User) -> bool:
        return False


@dataclass(eq=False, repr=False, kw_only=True)
class Thread(GuildChannel):
    parent: TopChannel
    owner: User
    private: bool
    now: Callable[[], float]
    active_at: float
    archive_minutes: int
    invitable: bool = True
    locked: bool = False
    known_archived: bool = False
    members: set[User] = field(default_factory=set)

    @property
    def archived(self) -> bool:
        return self.known_archived or self.now() - self.active_at >= self.archive_minutes * 60

    def permissions_of(self, user: User) -> Permission:
        return self.parent.permissions_of(user)

    def is_moderated_by(self, user: User) -> bool:
        return Permission.MANAGE_THREADS in self.permissions_of(user)

    def shows_to(self, user: User) -> bool:
        admitted = not self.private or user in self.members or self.is_moderated_by(user)
        return admitted and super().shows_to(user)

    def lets_speak(self, user: User) -> bool:
        held = self.permissions_of(user)
        return self.shows_to(user) and Permission.SEND_MESSAGES_IN_THREADS in held

    def locks_out(self, user: User) -> bool:
        return self.locked and not self.is_moderated_by(user)


def guild_of(channel: Channel) -> Guild | None:
    return channel.guild if isinstance(channel, GuildChannel) else None


def audience(channel: Channel) -> frozenset[User]:
    """Return the people who can see a channel now."""
    if isinstance(channel, DirectChannel):
        return frozenset({channel.recipient})
    assert isinstance(channel, GuildChannel)
    return frozenset(u for u in channel.guild.members if not u.is_bot and channel.shows_to(u))
