"""Panels: messages that are drawn from the latest state, so that a backlog is a single edit.

A panel can be drawn by a job and by the answer to a click at the same moment, and Discord may
take the two in either order. So a job waits for answers under way, and draws again if one began
while it was drawing.
"""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from math import inf

from cachetools import TTLCache
from discord.utils import snowflake_time

from bot.delivery.followups import Followups
from bot.delivery.reply import Shown
from bot.delivery.sender import Declined, LongRateLimit, Sender, nonce_of
from bot.delivery.slots import Urgency, urgency
from bot.present.post import Post
from bot.store import panels
from bot.store.database import Database
from bot.store.panels import PanelKey, PanelLocation
from bot.values.clock import MINUTE, Clock
from bot.values.scene import Extra

_EDITABLE_FOR = 55 * MINUTE
"""Discord caps the edits of messages that are over an hour old, so those are posted afresh."""

_TOKEN_LASTS = 14.5 * MINUTE


def next_nonce(key: PanelKey, location: PanelLocation, channel_id: int) -> str:
    return nonce_of(key, location.sent, channel_id)


@dataclass(slots=True)
class PanelCache:
    """What this process knows of a panel. Tokens are kept here, and nowhere else."""

    tokens: dict[bool, Shown] = field(default_factory=dict)
    """The latest private message and the latest other one, keyed by being private."""
    showing: dict[int, Post] = field(default_factory=dict)
    extra: Extra | None = None
    """What the owner of a hand has asked to see in it."""
    drawn_at: float = -inf
    last_location: PanelLocation | None = None
    answers: int = 0
    has_overlap: bool = False
    drawing: asyncio.Lock = field(default_factory=asyncio.Lock)
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    def note(self, shown: Shown, post: Post) -> None:
        """Remember a message that an interaction has just drawn."""
        if before := self.tokens.get(shown.is_private):
            self.showing.pop(before.message_id, None)
        self.tokens[shown.is_private] = shown
        self.showing[shown.message_id] = post
        self.drawn_at = time.monotonic()


class Panels:
    def __init__(
        self, database: Database, sender: Sender, clock: Clock, rate_window: float
    ) -> None:
        self.followups = Followups(rate_window)
        self._database = database
        self._sender = sender
        self._clock = clock
        self._caches: TTLCache[PanelKey, PanelCache] = TTLCache(20_000, _TOKEN_LASTS, clock.now)

    @asynccontextmanager
    async def answering(self, key: PanelKey) -> AsyncIterator[PanelCache]:
        """Hold jobs off while a click is dealt with, from reading the state to the answer."""
        cache = self._renewed(key)
        cache.has_overlap |= cache.answers > 0 or cache.drawing.locked()
        cache.answers += 1
        try:
            yield cache
        finally:
            cache.answers -= 1
            cache.answered.set()

    def drawing(self, key: PanelKey) -> asyncio.Lock:
        """Return the lock under which one job at a time draws a panel."""
        return self._renewed(key).drawing

    async def redraw(self, key: PanelKey, draw: Callable[[], Awaitable[None]]) -> None:
        """Run `draw`, which reads the state and draws a panel, again if a click overlapped it."""
        cache = self._renewed(key)
        async with cache.drawing:
            while True:
                while cache.answers:
                    cache.answered.clear()
                    await cache.answered.wait()
                if cache.has_overlap:
                    cache.showing.clear()
                    cache.has_overlap = False
                await draw()
                if not cache.has_overlap:
                    return

    async def location(self, key: PanelKey) -> PanelLocation:
        location = self._cache(key).last_location = await panels.location(self._database, key)
        return location

    def extra(self, key: PanelKey) -> Extra | None:
        return self._cache(key).extra

    def was_drawn_within(self, key: PanelKey, seconds: float) -> bool:
        """Tell whether a token drew a panel so recently."""
        return time.monotonic() - self._cache(key).drawn_at < seconds

    async def edit_for_free(self, key: PanelKey, post: Post) -> bool:
        """Draw a panel through a token, if that is known to reach the panel's own message.

        This asks nothing of the database: a message that has been replaced has also been deleted.
        """
        drawn, location = (
            await self.edit_by_token(key, post, is_private=False),
            self._cache(key).last_location,
        )
        return location is not None and drawn is not None and drawn == location.message_id

    def age(self, message_id: int) -> float:
        return self._clock.now() - snowflake_time(message_id).timestamp()

    def token(self, key: PanelKey, *, is_private: bool) -> Shown | None:
        """Return the message that a token can still edit, if there is one."""
        shown = self._cache(key).tokens.get(is_private)
        return shown if shown and self.age(shown.interaction.id) < _TOKEN_LASTS else None

    async def edit_by_token(self, key: PanelKey, post: Post, *, is_private: bool) -> int | None:
        """Draw through a token, which costs nothing, and return the message that shows the post."""
        cache, shown = self._cache(key), self.token(key, is_private=is_private)
        if shown is None:
            return None
        if cache.showing.get(shown.message_id) != post:
            cache.showing.pop(shown.message_id, None)
            try:
                await shown.edit(post)
            except Declined:
                if cache.tokens.get(is_private) is shown:
                    del cache.tokens[is_private]
                return None
            cache.showing[shown.message_id] = post
            cache.drawn_at = time.monotonic()
        return shown.message_id

    async def edit(
        self, key: PanelKey, location: PanelLocation, post: Post, within: float = _EDITABLE_FOR
    ) -> bool:
        """Draw a panel where it stands, or return `False` if it is missing or too old for that."""
        by_token = await self.edit_by_token(key, post, is_private=False)
        if location.channel_id is None or location.message_id is None:
            return False
        showing = self._cache(key).showing
        if by_token == location.message_id or showing.get(location.message_id) == post:
            return True
        showing.pop(location.message_id, None)
        if self.age(location.message_id) > within:
            return False
        if is_edited := await self._sender.edit(location.channel_id, location.message_id, post):
            showing[location.message_id] = post
        return is_edited

    async def edit_at_any_age(self, key: PanelKey, post: Post) -> bool:
        """Try to edit a panel that is costly to replace, such as a pinned one.

        If it is old and Discord's cap on such edits is reached, this returns `False` at once.
        """
        return await self.edit(key, await self.location(key), post, inf)

    async def post_afresh(
        self,
        key: PanelKey,
        location: PanelLocation,
        channel_id: int,
        post: Post,
        nonce: str | None = None,
    ) -> PanelLocation:
        message_id = await self._sender.send(
            channel_id, post, nonce or next_nonce(key, location, channel_id)
        )
        placed = await self.place(key, location, channel_id, message_id)
        self._cache(key).showing[message_id] = post
        return placed

    async def place(
        self, key: PanelKey, location: PanelLocation, channel_id: int, message_id: int
    ) -> PanelLocation:
        """Make a message the panel, and take the one before it away."""
        if location.message_id != message_id:
            await self._delete(key, location)
        async with self._database.transaction() as tx:
            panels.place(tx, key, channel_id, message_id)
        placed = self._cache(key).last_location = PanelLocation(
            channel_id, message_id, location.sent + 1
        )
        return placed

    async def draw(
        self, key: PanelKey, channel_id: int, post: Post, *, within: float = _EDITABLE_FOR
    ) -> PanelLocation:
        """Make a channel show a panel, by an edit or else by a new message."""
        location = await self.location(key)
        if location.channel_id == channel_id and await self.edit(key, location, post, within):
            return location
        return await self.post_afresh(key, location, channel_id, post)

    async def bring_down(self, key: PanelKey, shown: Shown, post: Post) -> bool:
        """Move a private message to the bottom of its channel, and tell whether that could be."""
        if not self.followups.spend(shown.interaction.guild_id or 0):
            return False
        before = urgency.set(Urgency.COSMETIC)
        with suppress(Declined, LongRateLimit):
            self._cache(key).note(await shown.send_below(post), post)
            await shown.delete()
        urgency.reset(before)
        return self._cache(key).tokens.get(True) is not shown

    def drop(self, key: PanelKey) -> None:
        """Free the memory of a panel that has been drawn for the last time."""
        cache = self._cache(key)
        cache.tokens.clear()
        cache.showing.clear()

    def forget(self, key: PanelKey) -> None:
        """Stop trusting that a panel shows what it was last given."""
        self._cache(key).showing.clear()

    async def _delete(self, key: PanelKey, location: PanelLocation) -> None:
        if location.channel_id and location.message_id:
            cache = self._cache(key)
            cache.showing.pop(location.message_id, None)
            if (shown := cache.tokens.get(False)) and shown.message_id == location.message_id:
                del cache.tokens[False]
            await self._sender.delete(location.channel_id, location.message_id)

    def _cache(self, key: PanelKey) -> PanelCache:
        try:
            return self._caches[key]
        except KeyError:
            cache = self._caches[key] = PanelCache()
            return cache

    def _renewed(self, key: PanelKey) -> PanelCache:
        """Return a panel's cache, and keep it for as long again as a token lasts."""
        cache = self._caches[key] = self._cache(key)
        return cache
