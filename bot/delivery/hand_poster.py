"""Keeping each player's hand current: in their DMs, and privately in the channel."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from cachetools import LRUCache

from bot.delivery.direct import DirectMessages
from bot.delivery.panels import Panels
from bot.delivery.renderer import Renderer
from bot.delivery.sender import Declined
from bot.delivery.slots import Party, Urgency, party, urgency
from bot.present.hand import hand_post
from bot.present.post import Post
from bot.store.panels import PanelKey, PanelLocation
from bot.tables import scenes, turn_notices
from bot.tables.service import Tables
from bot.values.jobs import Job
from bot.values.scene import Extra
from bot.values.table import Player, Table
from bot.values.table_state import TableState

_WAIT_WHEN_CROWDED = 4.0


class _CanWait(Exception):
    """A hand that has no new question gives way to more urgent work."""


def hand_key(table_id: int, user_id: int) -> PanelKey:
    return PanelKey("hand", table_id, user_id)


def table_key(table_id: int) -> PanelKey:
    return PanelKey("table", table_id)


def drawn_hand(
    renderer: Renderer, state: TableState, user_id: int, extra: Extra | None = None
) -> Post:
    hand = scenes.hand(state, user_id, extra)
    return renderer.for_member(state.members[user_id], lambda: hand_post(hand))


class HandPoster:
    def __init__(
        self,
        tables: Tables,
        panels: Panels,
        direct: DirectMessages,
        renderer: Renderer,
        is_crowded: Callable[[], bool],
    ) -> None:
        self._is_crowded = is_crowded
        self._prompted: LRUCache[PanelKey, float] = LRUCache(maxsize=2000)
        """When the turn began that each hand last showed."""
        self._tables = tables
        self._panels = panels
        self._direct = direct
        self._renderer = renderer

    async def __call__(self, job: Job) -> float | None:
        try:
            await self._panels.redraw(hand_key(job.subject, job.part), partial(self._draw, job))
        except _CanWait:
            return self._tables.clock.now() + _WAIT_WHEN_CROWDED
        return None

    async def _draw(self, job: Job) -> None:
        state, user_id = await self._tables.get_for(job), job.part
        table, player = state.table, state.table.player(user_id)
        if player is None:
            return
        if self._can_wait(table, player):
            raise _CanWait
        party.set(Party.of(table))
        urgency.set(Urgency.PROMPT if player.turn else Urgency.NEWS)
        extra = self._panels.extra(hand_key(table.id, user_id))
        post = drawn_hand(self._renderer, state, user_id, extra)
        is_shown = await self._draw_in_channel(state, user_id, post)
        if not table.is_lesson and state.members[user_id].preferences.hands_by_dm:
            is_shown |= await self._draw_in_dm(state, user_id, post)
        if is_shown and player.turn:
            self._prompted[hand_key(table.id, user_id)] = player.turn.began
        is_waited_for = player.turn and not table.plan.is_slow and not table.is_private
        if is_waited_for and not is_shown and not state.player_states[user_id].was_mentioned:
            await self._tables.do(table.id, turn_notices.mention_at_table, user_id)
        if not table.is_open:
            self._panels.drop(hand_key(table.id, user_id))

    def _can_wait(self, table: Table, player: Player) -> bool:
        """In a crowd, a hand that has no new question is redrawn only every few seconds."""
        key = hand_key(table.id, player.id)
        is_fresh = self._panels.was_drawn_within(key, _WAIT_WHEN_CROWDED)
        is_prompt = player.turn and player.turn.began != self._prompted.get(key)
        return is_fresh and table.is_open and not is_prompt and self._is_crowded()

    async def _draw_in_channel(self, state: TableState, user_id: int, post: Post) -> bool:
        """Draw the private hand. When its turn comes, bring it down below the latest tricks.

        Tell whether it is within reach. If not, a mention brings a button that fetches it.
        """
        table, key = state.table, hand_key(state.table.id, user_id)
        if not await self._panels.edit_by_token(key, post, is_private=True):
            return False
        shown, player = self._panels.token(key, is_private=True), table.player(user_id)
        if shown and player and player.turn and shown.interaction.channel_id == table.room_id:
            panel = await self._panels.location(table_key(table.id))
            if panel.message_id and panel.message_id > shown.message_id:
                return await self._panels.bring_down(key, shown, post)
        return True

    async def _draw_in_dm(self, state: TableState, user_id: int, post: Post) -> bool:
        table, key = state.table, hand_key(state.table.id, user_id)
        if await self._panels.edit_for_free(key, post):
            return True
        location, player = await self._panels.location(key), table.player(user_id)
        assert player is not None
        is_last_word = player.is_away or not table.is_open
        # Queued behind other calls, a mere touch-up would hold up this hand's next prompt.
        is_paid = location.message_id and not self._panels.token(key, is_private=False)
        if is_paid and not player.turn and not is_last_word and self._is_crowded():
            raise _CanWait
        with suppress(Declined):
            if await self._panels.edit(key, location, post):
                return True
        # A turn notice brings a fresh hand, and at a slow table an old one can wait for that.
        # Not so if the turn followed their own move, and the answer to that was lost.
        player_state = state.player_states[user_id]
        has_answer = self._panels.token(key, is_private=True)
        is_untold = player.turn and not player_state.was_notified and not has_answer
        # Nor if they would move, which ends a remark, from a hand that is older than the remark.
        heard = player_state.heard
        has_unseen_remark = player.turn and heard and self._is_older(location, heard.said_at)
        is_urgent = is_last_word or is_untold or has_unseen_remark
        can_wait = table.plan.is_slow and location.message_id and not is_urgent
        if player_state.notice or can_wait:
            return True
        post = replace(post, is_loud=not table.plan.is_slow and not location.sent)
        return await self._direct.reach(
            user_id, lambda channel_id: self._panels.post_afresh(key, location, channel_id, post)
        )

    def _is_older(self, location: PanelLocation, time: float) -> bool:
        age = self._panels.age(location.message_id) if location.message_id else 0
        return self._tables.clock.now() - age < time
