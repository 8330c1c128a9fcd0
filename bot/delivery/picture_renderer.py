"""Drawing the pictures of posts, off the event loop and only while there is time to spare."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace

import discord
from cachetools import LRUCache, TTLCache

from bot.delivery.reply import Shown
from bot.delivery.sender import Declined
from bot.present.post import Drawing, Post
from bot.values.clock import HOUR
from bot.work.worker import TryLater

log = logging.getLogger(__name__)

_CACHED_BYTES = 4 * 2**20
_MOST_UNDER_WAY = 3
_BURST_SECONDS = 1.0
"""How much drawing can be saved up while none is wanted."""

# One thread for the process: fonts are shared, and FreeType's are not safe in two at once.
drawing_thread = ThreadPoolExecutor(1, "drawing")


@dataclass(frozen=True, slots=True)
class Limits:
    """When a picture is given up. Times are in seconds."""

    wait: float = 0.4
    """The longest that a post waits for its picture."""
    lag: float = 0.01
    """One turn of the event loop that takes longer is a sign of load."""
    rest: float = 5.0
    """How long nothing is drawn after a sign of load."""
    share: float = 0.1
    """The most of one core that drawing may take."""


class PictureRenderer:
    """`is_crowded` tells whether calls are queueing for Discord's global limit."""

    def __init__(
        self, client: discord.Client, is_crowded: Callable[[], bool], *, is_on: bool
    ) -> None:
        self.is_on = is_on
        self.limits = Limits()
        self._client = client
        self._is_crowded = is_crowded
        self._drawn: LRUCache[Drawing, bytes] = LRUCache(_CACHED_BYTES, len)
        self._refusing: TTLCache[int, bool] = TTLCache(10_000, HOUR)
        self._under_way = 0
        self._rests_until = 0.0
        self._paid_off_at = 0.0

    async def with_picture(self, post: Post, channel_id: int) -> Post:
        """Return a post for a channel, with its picture drawn if it can have it."""
        if self.is_on and post.picture and self._may_attach(channel_id):
            return await self._with_picture(post)
        return post

    async def add_to(self, shown: Shown, post: Post) -> None:
        """Add its picture to an answer that has gone ahead. The edit is free, through a token."""
        if self.is_on and post.picture and shown.interaction.app_permissions.attach_files:
            with_picture = await self._with_picture(post)
            if with_picture is not post:
                with suppress(Declined, TryLater):
                    await shown.edit(with_picture)

    def pause_in(self, channel_id: int) -> None:
        """Send no pictures for a while to a channel that has refused one."""
        self._refusing[channel_id] = True

    def _may_attach(self, channel_id: int) -> bool:
        """Go by what the gateway has told this process, since asking would cost a call."""
        channel = self._client.get_channel(channel_id)
        if isinstance(channel, discord.Thread):
            channel = channel.parent
        if not isinstance(channel, discord.abc.GuildChannel) or channel_id in self._refusing:
            return False
        me: discord.Member | None = channel.guild.me
        return me is not None and channel.permissions_for(me).attach_files

    async def _with_picture(self, post: Post) -> Post:
        assert post.picture is not None
        drawing = post.picture.drawing
        if await self._is_under_load():
            return post
        png = self._drawn.get(drawing)
        if png is None and self._has_time():
            self._under_way += 1
            task = asyncio.create_task(self._draw(drawing))
            # One that comes too late is still finished, and kept for the next time.
            await asyncio.wait([task], timeout=self.limits.wait)
            png = task.result() if task.done() else None
        return replace(post, picture=post.picture._replace(png=png)) if png else post

    async def _is_under_load(self) -> bool:
        began = time.monotonic()
        if not self._is_crowded():
            if began < self._rests_until:
                return True
            await asyncio.sleep(0)
            if time.monotonic() - began <= self.limits.lag:
                return False
        self._rests_until = began + self.limits.rest
        return True

    def _has_time(self) -> bool:
        debt = (self._paid_off_at - time.monotonic()) * self.limits.share
        return self._under_way < _MOST_UNDER_WAY and debt < _BURST_SECONDS

    async def _draw(self, drawing: Drawing) -> bytes | None:
        try:
            png, seconds = await asyncio.wrap_future(drawing_thread.submit(_timed, drawing))
        except Exception:
            log.exception("A picture could not be drawn, so its text goes alone.")
            return None
        finally:
            self._under_way -= 1
        self._paid_off_at = max(self._paid_off_at, time.monotonic()) + seconds / self.limits.share
        self._drawn[drawing] = png
        return png


def _timed(drawing: Drawing) -> tuple[bytes, float]:
    began = time.thread_time()
    return drawing.png(), time.thread_time() - began
