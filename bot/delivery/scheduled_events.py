"""A server's scheduled events: whether the bot may make them, who would see one, and the calls."""

from datetime import UTC, datetime
from enum import IntEnum
from typing import Any, NamedTuple, Self

import discord

from bot.delivery.channel_review import is_own
from bot.delivery.internals import request
from bot.delivery.sender import Declined, requesting

MOST_EVENTS = 100
"""How many a server can have that are not over."""

_EVENTS = "/guilds/{guild_id}/scheduled-events"
_EVENT = _EVENTS + "/{guild_scheduled_event_id}"
# The other kinds need a voice channel, and end as soon as that is empty.
_EXTERNAL = 3
_GUILD_ONLY = 2


class EventStatus(IntEnum):
    SCHEDULED = 1
    ACTIVE = 2
    COMPLETED = 3
    CANCELLED = 4


class Details(NamedTuple):
    """Discord takes no time that has passed. Without `starts_at`, the start stays as it is."""

    name: str
    description: str
    location: str
    starts_at: float | None
    ends_at: float


class Event(NamedTuple):
    id: int
    is_own: bool
    status: EventStatus
    details: Details


class ServerEvents:
    """The methods raise `Declined` or `TryLater`."""

    def __init__(self, client: discord.Client, guild: discord.Guild) -> None:
        self._client = client
        self._guild = guild

    @classmethod
    async def if_permitted(cls, client: discord.Client, guild_id: int) -> Self | None:
        """Ask Discord only about a server of which the gateway has not told this process."""
        guild = client.get_guild(guild_id)
        if guild and not guild.unavailable:
            me = guild.me
        elif guild is None and is_own(client, guild_id) and client.is_ready():
            return None
        else:
            assert client.user is not None
            try:
                async with requesting(within=None):
                    guild = await client.fetch_guild(guild_id, with_counts=False)
                    me = await guild.fetch_member(client.user.id)
            except Declined:
                return None
        return cls(client, guild) if me.guild_permissions.create_events else None

    async def public_name(self, channel_id: int) -> str | None:
        """Return a channel's name if every member can see it, as they all can an event."""
        channel = await self._channel(channel_id)
        home = channel
        if isinstance(channel, discord.Thread) and not channel.is_private():
            home = await self._channel(channel.parent_id)
        if channel is None or not isinstance(home, discord.abc.GuildChannel):
            return None
        is_voice = isinstance(home, discord.VoiceChannel | discord.StageChannel)
        needed = discord.Permissions(view_channel=True, connect=is_voice)
        is_denied = any(overwrite.pair()[1] & needed for overwrite in home.overwrites.values())
        is_public = home.permissions_for(self._guild.default_role) >= needed and not is_denied
        return channel.name if is_public else None

    async def listed(self) -> list[Event]:
        """Return the events that are not over, oldest first."""
        found = sorted(map(self._read, await self._request(f"GET {_EVENTS}")))
        return [event for event in found if event.status < EventStatus.COMPLETED]

    async def create(self, details: Details) -> int:
        """discord.py repeats this after a server's error, so it can make more than one."""
        body = _body(details) | {"entity_type": _EXTERNAL, "privacy_level": _GUILD_ONLY}
        return int((await self._request(f"POST {_EVENTS}", body))["id"])

    async def edit(self, event: Event, details: Details) -> None:
        old = _body(event.details)
        if changes := {key: new for key, new in _body(details).items() if new != old[key]}:
            await self._request(f"PATCH {_EVENT}", changes, event)

    async def begin(self, event: Event) -> None:
        await self._request(f"PATCH {_EVENT}", {"status": EventStatus.ACTIVE.value}, event)

    async def end(self, event: Event) -> None:
        """Only an event that has begun can be completed, and only one that has not cancelled."""
        has_begun = event.status is EventStatus.ACTIVE
        status = EventStatus.COMPLETED if has_begun else EventStatus.CANCELLED
        await self._request(f"PATCH {_EVENT}", {"status": status.value}, event)

    async def delete(self, event: Event) -> None:
        await self._request(f"DELETE {_EVENT}", None, event)

    async def _channel(self, channel_id: int) -> discord.abc.GuildChannel | discord.Thread | None:
        if channel := self._guild.get_channel_or_thread(channel_id):
            return channel
        # It may be an archived thread. Fetched through its server, it knows that server's roles.
        try:
            async with requesting(within=None):
                return await self._guild.fetch_channel(channel_id)
        except Declined:
            return None

    async def _request(self, route: str, body: object = None, event: Event | None = None) -> Any:
        ids = {"guild_scheduled_event_id": event.id} if event else {}
        async with requesting(within=None):
            return await request(
                self._client, route, body=body, query=None, guild_id=self._guild.id, **ids
            )

    def _read(self, data: Any) -> Event:
        starts_at, ends_at = (
            datetime.fromisoformat(text).timestamp() if text else 0
            for text in (data["scheduled_start_time"], data.get("scheduled_end_time"))
        )
        location = (data.get("entity_metadata") or {}).get("location") or ""
        details = Details(data["name"], data.get("description") or "", location, starts_at, ends_at)
        assert self._client.user is not None
        is_own = data.get("creator_id") == str(self._client.user.id)
        return Event(int(data["id"]), is_own, EventStatus(data["status"]), details)


def _body(details: Details) -> dict[str, object]:
    times = {"scheduled_start_time": details.starts_at, "scheduled_end_time": details.ends_at}
    return {
        "name": details.name,
        "description": details.description,
        "entity_metadata": {"location": details.location},
        **{
            key: datetime.fromtimestamp(int(time), UTC).isoformat()
            for key, time in times.items()
            if time is not None
        },
    }
