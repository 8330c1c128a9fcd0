"""Posting a server's news: the daily deal, leagues, seasons, reports and what the bot cannot do.

News goes to the first of its channels that takes it. If none is within reach, it waits until there
is more news, or a change to the setup or to the bot's permissions. News that Discord refuses for
its content is dropped.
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
from bot.work.worker import TryLater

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
    """Whether it would still be true once one of its channels is within reach again."""
    on_posted: Callable[[Transaction, int], Awaitable[None]] | None = None
    """Is given the channel that took it."""
    on_refused: Callable[[Transaction], Awaitable[None]] | None = None
    """Is run whenever none did, unless for a passing fault."""


Announcer = Callable[[Context, Any], Awaitable[Announcement | None]]
"""Returns the announcement for one type of news, or `None` if it is out of date."""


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
        server, faults = await servers.get(self._database, job.subject), dict[int, Exception]()
        party.set(Party(server.id, job.part))
        set_reader(Reader(server.language))
        for id, text in (await server_outbox.waiting(self._database, server.id, job.part)).items():
            news = self._decoder.decode(text)
            context = Context(self._database, server, job.part, self._clock.now())
            due = await self._announcers[type(news)](context, news)
            channel_id, must_wait = await self._post(id, due, faults) if due else (None, False)
            if due and due.on_refused and not channel_id and not _is_delayed(due, faults):
                async with self._database.transaction() as tx:
                    await due.on_refused(tx)
            if not must_wait:
                async with self._database.transaction() as tx:
                    if due and due.on_posted and channel_id:
                        await due.on_posted(tx, channel_id)
                    server_outbox.mark_sent(tx, id)
        if passing := [fault for fault in faults.values() if isinstance(fault, TryLater)]:
            raise passing[0]

    async def _post(
        self, id: int, due: Announcement, faults: dict[int, Exception]
    ) -> tuple[int | None, bool]:
        """Return the channel that took the news, and whether the news must wait for one.

        A channel that fails is noted in `faults`, and holds up only the news that is meant for it.
        """
        must_wait = due.can_wait
        for channel_id in filter(None, due.channel_ids):
            try:
                if channel_id not in faults:
                    if await self._send(channel_id, id, due.posts):
                        return channel_id, False
                    must_wait = False
            except (OutOfReach, TryLater) as error:
                log.warning("News cannot be posted in channel %d (%s).", channel_id, error)
                faults[channel_id] = error
            if isinstance(faults.get(channel_id), TryLater):
                return None, True
        return None, must_wait

    async def _send(self, channel_id: int, id: int, posts: Sequence[Post]) -> bool:
        """Send what Discord will take of some posts, and tell whether it took all."""
        is_whole = True
        for part, post in enumerate(posts):
            urgency.set(Urgency.PROMPT if post.is_loud else Urgency.NEWS)
            post = await self._pictures.with_picture(post, channel_id)
            try:
                await self._sender.send(channel_id, post, nonce_of("club news", id, part))
            except OutOfReach:
                raise
            except Declined as error:
                log.error("Discord refused news for channel %d.", channel_id, exc_info=error)
                is_whole = False
        return is_whole


def _is_delayed(due: Announcement, faults: Mapping[int, Exception]) -> bool:
    return any(isinstance(faults.get(id), TryLater) for id in filter(None, due.channel_ids))
