"""Posting a server's news: the daily deal, leagues, seasons, reports and what the bot cannot do.

News goes to the first of its channels that takes it. If none is within reach, it waits until there
is more news or somebody changes the setup. News that Discord refuses for its content is dropped.
"""

import logging
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

import msgspec

from bot.delivery.picture_renderer import PictureRenderer
from bot.delivery.sender import Declined, OutOfReach, Sender, nonce_of
from bot.delivery.slots import Party, Urgency, party, urgency
from bot.present.post import Post
from bot.present.reader import Reader, set_reader
from bot.store import server_outbox, servers
from bot.store.database import Database, Source, Transaction
from bot.values.clock import Clock
from bot.values.jobs import Job
from bot.values.server import Server

log = logging.getLogger(__name__)


class Context(NamedTuple):
    source: Source
    server: Server
    league_id: int
    now: float


class Announcement(NamedTuple):
    channel_ids: Sequence[int | None]
    """In order of preference."""
    posts: Sequence[Post]
    can_wait: bool = True
    """Whether it would still be true after the channels have been mended."""
    on_posted: Callable[[Transaction, int], Awaitable[None]] | None = None
    """Is given the channel that took it."""


Announcer = Callable[[Context, Any], Awaitable[Announcement | None]]
"""Words one type of news for its server, or returns `None` if it is out of date."""


class ServerOutbox:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        sender: Sender,
        pictures: PictureRenderer,
        announcers: Mapping[type, Announcer],
    ) -> None:
        self._database = database
        self._sender = sender
        self._clock = clock
        self._pictures = pictures
        self._announcers = announcers
        self._decoder: msgspec.json.Decoder[object] = msgspec.json.Decoder(reduce(or_, announcers))

    async def __call__(self, job: Job) -> None:
        server, closed = await servers.get(self._database, job.subject), set[int]()
        party.set(Party(server.id, job.part))
        set_reader(Reader(server.language))
        for id, text in (await server_outbox.waiting(self._database, server.id, job.part)).items():
            news = self._decoder.decode(text)
            context = Context(self._database, server, job.part, self._clock.now())
            due = await self._announcers[type(news)](context, news)
            channel_id = await self._post(id, due, closed) if due else None
            if due and due.can_wait and not channel_id:
                continue
            async with self._database.transaction() as tx:
                if due and due.on_posted and channel_id:
                    await due.on_posted(tx, channel_id)
                server_outbox.mark_sent(tx, id)

    async def _post(self, id: int, due: Announcement, closed: set[int]) -> int | None:
        """Return the channel that took the news. Those out of reach are added to `closed`."""
        for channel_id in filter(None, due.channel_ids):
            if channel_id in closed:
                continue
            try:
                for part, post in enumerate(due.posts):
                    await self._send(channel_id, post, nonce_of("club news", id, part))
            except OutOfReach as error:
                log.warning("News cannot be posted in channel %d (%s).", channel_id, error)
                closed.add(channel_id)
            else:
                return channel_id
        return None

    async def _send(self, channel_id: int, post: Post, nonce: str) -> None:
        urgency.set(Urgency.PROMPT if post.is_loud else Urgency.NEWS)
        post = await self._pictures.with_picture(post, channel_id)
        try:
            await self._sender.send(channel_id, post, nonce)
        except OutOfReach:
            raise
        except Declined as error:
            log.error("Discord refused news for channel %d.", channel_id, exc_info=error)
