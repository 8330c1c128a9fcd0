"""All that a table posts in public, in order: its lobby, its thread, its news and its panel.

News costs no call of its own: the old panel is edited into it, and a new panel goes below.
"""

import logging
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

from msgspec import structs

from bot.delivery.announcements import Batch, batches, result_wording
from bot.delivery.channel_review import can_post
from bot.delivery.hand_poster import hand_key, table_key
from bot.delivery.panels import Panels, next_nonce
from bot.delivery.picture_renderer import PictureRenderer
from bot.delivery.renderer import Renderer
from bot.delivery.sender import Declined, OutOfReach, Sender
from bot.delivery.slots import Party, Slots, Urgency, party, urgency
from bot.present.lobby import lobby_post, thread_name
from bot.present.post import Post
from bot.present.table import table_post
from bot.present.ways import standing_offer_post
from bot.store import jobs, outbox, panels
from bot.store.database import Transaction
from bot.store.panels import PanelKey, PanelLocation
from bot.tables import pauses, rooms, scenes, turn_notices, ways
from bot.tables.service import Tables
from bot.values.clock import HOUR, MINUTE
from bot.values.jobs import HAND, Job
from bot.values.news import Mentioned, News, TableNotice, Topic, Unfilled
from bot.values.table import PauseCause, Status, Table
from bot.values.table_state import TableState

log = logging.getLogger(__name__)

_PANEL_BURIED_AFTER = 5 * MINUTE
"""The bot hears no chat, so it assumes that chat has pushed up an older panel, and reposts it."""
_TRY_LOST_CHANNEL_AFTER = HOUR
_TABLES_AT_ONCE = 16
"""The others wait before they read their state, or it would be old by the time it is shown."""
_WINDOWS_WITH_A_SLOT = 2
"""A table that takes longer is held up by its own channel, and no longer counts among them."""


def lobby_key(table_id: int) -> PanelKey:
    return PanelKey("lobby", table_id)


def _offer_key(table_id: int) -> PanelKey:
    return PanelKey("offer", table_id)


def _result_key(table_id: int) -> PanelKey:
    return PanelKey("result", table_id)


def _kept_as(table: Table, news: News) -> PanelKey | None:
    """Return the panel that some news becomes, if it will be edited later."""
    if news == TableNotice(Topic.CLOSED):
        return _result_key(table.id)
    return _offer_key(table.id) if table.is_live_lobby and isinstance(news, Unfilled) else None


def drawn_lobby(renderer: Renderer, state: TableState) -> Post:
    return renderer.for_server(state.server, partial(lobby_post, scenes.scene(state)))


def drawn_thread_name(renderer: Renderer, state: TableState) -> str:
    return renderer.for_server(state.server, lambda: Post(thread_name(state.table))).text


class TablePoster:
    def __init__(
        self,
        tables: Tables,
        sender: Sender,
        panels: Panels,
        renderer: Renderer,
        pictures: PictureRenderer,
    ) -> None:
        self._tables = tables
        self._database = tables.database
        self._sender = sender
        self._panels = panels
        self._renderer = renderer
        self._pictures = pictures
        self._at_once = Slots(lambda: _TABLES_AT_ONCE)

    async def __call__(self, job: Job) -> float | None:
        party.set(Party.of((await self._tables.get_for(job)).table))
        try:
            async with self._at_once.held(
                at_most=_WINDOWS_WITH_A_SLOT * self._tables.tempo.rate_window
            ):
                await self._panels.redraw(lobby_key(job.subject), partial(self._post, job))
        except Declined as error:
            if not isinstance(error, OutOfReach):
                log.error("Discord refused a post of table %d.", job.subject, exc_info=error)
            return await self._lose_room(job)
        return None

    async def _post(self, job: Job) -> None:
        # A table that is cut off schedules no posts, so another process may know it better.
        is_shared = self._database.is_shared
        state = await (self._tables.get(job.subject) if is_shared else self._tables.get_for(job))
        table = state.table
        news = await outbox.waiting(self._database, table.id, up_to=table.announcements)
        urgency.set(Urgency.PROMPT if _has_turn_notice(news) else Urgency.NEWS)
        if table.started_at is None or TableNotice(Topic.STARTED) in news.values():
            state = await self._draw_lobby(state)
            if table.offered_at:
                await self._edit_offer(state)
        elif TableNotice(Topic.CLOSED) in news.values():
            await self._edit_started_lobby(state)
        if news:
            await self._announce(state, news)
        elif table.started_at and not table.is_open:
            await self._edit_result(state)
        urgency.set(Urgency.NEWS)
        if table.status is Status.PLAYING:
            post = self._renderer.for_server(state.server, partial(table_post, scenes.scene(state)))
            key, room_id = table_key(table.id), state.table.room_id
            post = await self._pictures.with_picture(post, room_id)
            await self._draw(state.table, key, post, within=_PANEL_BURIED_AFTER)
            if news:
                await self._fetch_buried_hands(state)
        if _is_unproven(table):
            await self._tables.do(table.id, rooms.regain_room)
        if not table.is_open:
            self._panels.drop(lobby_key(table.id))
            self._panels.drop(table_key(table.id))

    async def _fetch_buried_hands(self, state: TableState) -> None:
        """A prompt is drawn before the news that led to it, which then pushes a private one up."""
        table, now = state.table, self._tables.clock.now()
        due = [
            Job(HAND, table.id, player.id, now, home=state.player_states[player.id].process)
            for player in table.present
            if player.turn and self._may_have_private_hand(state, player.id)
        ]
        if due:
            async with self._database.transaction() as tx:
                jobs.schedule(tx, *due)

    def _may_have_private_hand(self, state: TableState, user_id: int) -> bool:
        if self._panels.token(hand_key(state.table.id, user_id), is_private=True):
            return True
        # Another process may hold the token.
        return self._database.is_shared and not state.members[user_id].preferences.hands_by_dm

    async def _draw_lobby(self, state: TableState) -> TableState:
        """Draw the lobby and, if the game has begun, start its thread from it."""
        table, key = state.table, lobby_key(state.table.id)
        if table.started_at is not None and not table.wants_thread:
            if not (table.rematch_of and await self._show_rematch(state)):
                await self._edit_started_lobby(state)
            return state
        post = drawn_lobby(self._renderer, state)
        await self._panels.edit_by_token(key, post, is_private=True)
        location = await self._draw(table, key, post)
        if table.started_at is None:
            return state
        assert location.message_id is not None
        name = drawn_thread_name(self._renderer, state)
        thread_id = await self._sender.start_thread(table.channel_id, location.message_id, name)
        settled = await self._tables.do(table.id, rooms.set_thread, thread_id)
        # The news in hand belongs to the earlier state. The change has scheduled another round.
        return replace(state, table=structs.replace(table, thread_id=settled.table.thread_id))

    async def _show_rematch(self, state: TableState) -> bool:
        """Move a rematch's lobby out to the channel, and name the thread after the new table.

        Tell whether the lobby was drawn.
        """
        table, key = state.table, lobby_key(state.table.id)
        location = await self._panels.location(key)
        if table.thread_id is None or location.channel_id == table.channel_id:
            return False
        await self._sender.rename_thread(table.thread_id, drawn_thread_name(self._renderer, state))
        post = drawn_lobby(self._renderer, state)
        try:
            await self._panels.post_afresh(key, location, table.channel_id, post)
        except Declined:
            return False
        return True

    async def _draw(self, table: Table, key: PanelKey, post: Post, **age: float) -> PanelLocation:
        """Only a new message proves that the bot can post: an edit needs no permission."""
        room_id = table.room_id
        if _is_unproven(table):
            location = await self._panels.location(key)
            return await self._panels.post_afresh(key, location, room_id, post)
        return await self._panels.draw(key, room_id, post, **age)

    async def _edit_started_lobby(self, state: TableState) -> None:
        """Only ever edit the lobby's message once play has begun: the thread starts from it."""
        key = lobby_key(state.table.id)
        with suppress(Declined):
            post = drawn_lobby(self._renderer, state)
            await self._panels.edit_at_any_age(key, post)

    async def _edit_offer(self, state: TableState) -> None:
        """Keep a live lobby's offer of other ways true, and take its buttons away in the end."""
        table, key = state.table, _offer_key(state.table.id)
        draw = partial(standing_offer_post, table, ways.open_to(table))
        with suppress(Declined):
            await self._panels.edit_at_any_age(key, self._renderer.for_server(state.server, draw))
        if not table.is_live_lobby:
            async with self._database.transaction() as tx:
                panels.clear(tx, key)

    async def _edit_result(self, state: TableState) -> None:
        """A game's par is known only after its result has been posted."""
        if not (pars := await self._tables.hooks.pars(self._database, state.table.id)):
            return
        wording = await result_wording(self._tables, state, pars)
        post = self._renderer.for_server(state.server, wording)
        key = _result_key(state.table.id)
        with suppress(Declined):
            await self._panels.edit(key, await self._panels.location(key), post)
        self._panels.drop(key)

    async def _announce(self, state: TableState, news: Mapping[int, News]) -> None:
        table, key = state.table, table_key(state.table.id)
        panel = await self._panels.location(key)
        last_sent = 0
        due = await batches(self._tables, self._renderer, state, news)
        mentions_somebody = any(batch.post.mentions for batch in due)
        for batch in due:
            if not mentions_somebody:
                batch = batch._replace(
                    post=await self._pictures.with_picture(batch.post, table.room_id)
                )
            kept_as = _kept_as(table, news[batch.first])
            await self._post_news(table.id, table.room_id, batch, panel, kept_as)
            panel, last_sent = PanelLocation(sent=panel.sent + 1), batch.last
            async with self._database.transaction() as tx:
                await self._mark_sent(tx, table.id, news, up_to=last_sent)
                panels.place(tx, key, None, None)
        if last_sent < max(news):
            async with self._database.transaction() as tx:
                await self._mark_sent(tx, table.id, news, up_to=max(news))

    async def _mark_sent(
        self, tx: Transaction, table_id: int, news: Mapping[int, News], *, up_to: int
    ) -> None:
        if _has_turn_notice(news):
            async with self._tables.change(tx, table_id) as change:
                turn_notices.note_posted(change, up_to)
        outbox.mark_sent(tx, table_id, up_to=up_to)

    async def _post_news(
        self,
        table_id: int,
        room_id: int,
        batch: Batch,
        panel: PanelLocation,
        kept_as: PanelKey | None,
    ) -> None:
        """Post news in the panel's place. Every step can be repeated after a crash."""
        try:
            if panel.channel_id and panel.message_id:
                self._panels.forget(table_key(table_id))
                is_at_hand = (
                    panel.channel_id == room_id
                    and self._panels.age(panel.message_id) < _PANEL_BURIED_AFTER
                    and not batch.stands_alone
                )
                if is_at_hand and await self._sender.edit(room_id, panel.message_id, batch.post):
                    return
                await self._sender.delete(panel.channel_id, panel.message_id)
            # News and panels share one series of nonces. So whatever was sent last, if its answer
            # was lost, is edited into what comes next, and the order holds.
            nonce = next_nonce(table_key(table_id), panel, room_id)
            if kept_as:
                earlier = await self._panels.location(kept_as)
                await self._panels.post_afresh(kept_as, earlier, room_id, batch.post, nonce)
            else:
                await self._sender.send(room_id, batch.post, nonce)
        except OutOfReach:
            raise
        except Declined as error:
            if batch.is_turn_notice:
                raise
            # It would be refused again, and must not hold up all that comes after it.
            log.error("Discord refused an announcement of table %d.", table_id, exc_info=error)

    async def _lose_room(self, job: Job) -> float | None:
        before = (await self._tables.get(job.subject)).table
        log.info("Table %d cannot be shown in channel %d.", before.id, before.room_id)
        is_open = can_post(self._sender.client.get_guild(before.guild_id), before.channel_id)
        table = (await self._tables.do(before.id, rooms.lose_room, before.room_id, is_open)).table
        now = self._tables.clock.now()
        if table.room_id != before.room_id:
            return now
        is_given_up = table.closed_at and (
            table.started_at is None or now > table.closed_at + pauses.LONGEST[PauseCause.CUT_OFF]
        )
        if not is_given_up:
            return now + _TRY_LOST_CHANNEL_AFTER
        async with self._database.transaction() as tx:
            outbox.mark_sent(tx, table.id, up_to=table.announcements)
        return None


def _is_unproven(table: Table) -> bool:
    return table.is_room_in_doubt or table.is_paused_by(PauseCause.CUT_OFF)


def _has_turn_notice(news: Mapping[int, News]) -> bool:
    return any(isinstance(one, Mentioned) for one in news.values())
