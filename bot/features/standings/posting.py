"""What the standings send unasked: bulletins, the pinned board and the champion's role.

What Discord refuses is not tried again until there is something new to send, and the server is
told of it once.
"""

import logging
from collections.abc import Callable
from functools import partial
from math import inf

from bot.delivery.panels import Panels
from bot.delivery.picture_renderer import PictureRenderer
from bot.delivery.renderer import Renderer
from bot.delivery.sender import Declined, Sender, nonce_of, requesting
from bot.features.standings import boards, bulletins
from bot.features.standings.messages import bulletins as wording
from bot.features.standings.messages.boards import pinned_post
from bot.features.standings.sql import ladders, titles
from bot.features.standings.values.bulletins import Bulletin, Digest, Podium
from bot.present.post import Post
from bot.store import panels, servers
from bot.store.database import Database
from bot.store.panels import PanelKey
from bot.values.clock import Clock
from bot.values.jobs import Job
from bot.values.server import Server

log = logging.getLogger(__name__)

# Unknown member, unknown user.
_MEMBER_IS_GONE = {10007, 10013}
_ROLE_IS_GONE = 10011


class StandingsPoster:
    def __init__(
        self,
        database: Database,
        clock: Clock,
        sender: Sender,
        panels: Panels,
        renderer: Renderer,
        pictures: PictureRenderer,
    ) -> None:
        self._database = database
        self._clock = clock
        self._sender = sender
        self._panels = panels
        self._renderer = renderer
        self._pictures = pictures

    async def post_bulletins(self, job: Job) -> float | None:
        database, now = self._database, self._clock.now()
        server = await servers.get(database, job.subject)
        for bulletin in await bulletins.due(database, server, now):
            if await bulletins.is_worth_telling(database, server.id, bulletin):
                post = self._renderer.for_server(server, partial(wording.bulletin_post, bulletin))
                channel_id = await self._announce(server, post, _nonce(server, bulletin))
                if chosen := server.settings.announcement_channel_id:
                    trouble = None if channel_id == chosen else partial(wording.cannot_post, chosen)
                    await self._report(server, "bulletins", trouble)
            async with database.transaction() as tx:
                await bulletins.mark_sent(tx, server.id, bulletin)
        return await bulletins.next_due(database, server, now)

    async def draw_board(self, job: Job) -> None:
        server, key = await servers.get(self._database, job.subject), PanelKey("board", job.subject)
        channel_id, before = server.settings.board_channel_id, await self._panels.location(key)
        if channel_id is None:
            if before.channel_id and before.message_id:
                await self._sender.delete(before.channel_id, before.message_id)
                async with self._database.transaction() as tx:
                    panels.clear(tx, key)
            return
        page = await boards.page_of(self._database, server)
        post = self._renderer.for_server(server, partial(pinned_post, page))
        # Another process may have drawn it since, or a moderator deleted it.
        self._panels.forget(key)
        try:
            location = await self._panels.draw(key, channel_id, post, within=inf)
        except Declined:
            await self._report(server, "board", partial(wording.cannot_post, channel_id))
            return
        await self._report(server, "board", None)
        if location.message_id and (location != before or job.attempts):
            await self._pin(server, channel_id, location.message_id)

    async def crown(self, job: Job) -> None:
        server = await servers.get(self._database, job.subject)
        role_id, held = (
            server.settings.champion_role_id,
            await titles.crowned(self._database, server.id),
        )
        champions = await titles.champions(self._database, server.id)
        due = {(user_id, role_id) for user_id in champions} if role_id else set()
        trouble = None
        for user_id, role in sorted(held ^ due):
            if not await self._set_role(server.id, user_id, role, has=(user_id, role) in due):
                trouble = partial(wording.cannot_crown, role)
        await self._report(server, "champion", trouble)

    async def _set_role(self, guild_id: int, user_id: int, role_id: int, *, has: bool) -> bool:
        http = self._sender.client.http
        try:
            async with requesting():
                await (http.add_role if has else http.remove_role)(guild_id, user_id, role_id)
        except Declined as error:
            if error.code not in _MEMBER_IS_GONE and (has or error.code != _ROLE_IS_GONE):
                return False
            has = False
        async with self._database.transaction() as tx:
            titles.set_crowned(tx, guild_id, user_id, role_id, has)
        return True

    async def _pin(self, server: Server, channel_id: int, message_id: int) -> None:
        trouble = None
        try:
            async with requesting():
                await self._sender.client.http.pin_message(channel_id, message_id)
        except Declined:
            trouble = partial(wording.cannot_pin, channel_id)
        await self._report(server, "pin", trouble)

    async def _announce(self, server: Server, post: Post, nonce: str) -> int | None:
        """Post in the first channel that will have it, and return that channel."""
        settings, ladder = server.settings, await ladders.get(self._database, server.id)
        channel_ids = settings.announcement_channel_id, ladder.channel_id, settings.board_channel_id
        for channel_id in dict.fromkeys(filter(None, channel_ids)):
            try:
                with_picture = await self._pictures.with_picture(post, channel_id)
                await self._sender.send(channel_id, with_picture, nonce)
            except Declined as error:
                log.info("Nothing can be announced in channel %d (%s).", channel_id, error)
            else:
                return channel_id
        return None

    async def _report(self, server: Server, what: str, trouble: Callable[[], Post] | None) -> None:
        """Tell of a trouble unless that was done already, or note that it is over."""
        key = PanelKey(f"{what} trouble", server.id)
        told = await self._panels.location(key)
        if (trouble is None) == (told.channel_id is None):
            return
        channel_id = None
        if trouble:
            log.warning("Server %d lacks a channel or permission for its %s.", server.id, what)
            post = self._renderer.for_server(server, trouble)
            channel_id = await self._announce(server, post, nonce_of(key, told.sent))
        async with self._database.transaction() as tx:
            if not await servers.lock(tx, server.id):
                return  # Its data has been deleted meanwhile.
            if trouble:
                # Only that it was told matters: the message is never touched again.
                panels.place(tx, key, channel_id or 0, 0)
            else:
                panels.clear(tx, key)


def _nonce(server: Server, bulletin: Bulletin) -> str:
    if isinstance(bulletin, Digest):
        return nonce_of("digest", server.id, bulletin.until)
    if isinstance(bulletin, Podium):
        return nonce_of("podium", server.id, bulletin.season.number)
    return nonce_of("last call", server.id, bulletin.season.number, bulletin.season.ends_at)
