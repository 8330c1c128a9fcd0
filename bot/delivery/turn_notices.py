"""Notifying messages: it is your turn, time is running out, a game, lobby or holiday is over."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import inf

from msgspec import structs

from bot.delivery.direct import DirectMessages
from bot.delivery.hand_poster import drawn_hand, hand_key
from bot.delivery.panels import Panels
from bot.delivery.renderer import Renderer
from bot.delivery.sender import Sender, nonce_of
from bot.delivery.slots import Party, Urgency, party, urgency
from bot.present.notices import rematch_post, request_post
from bot.present.settings import holiday_post
from bot.present.ways import ways_post
from bot.store import members, restrictions
from bot.tables import lobby, overview, preferences, rest, seats, turn_notices, ways
from bot.tables.service import Tables
from bot.values.jobs import Job
from bot.values.member import Member
from bot.values.news import Topic
from bot.values.player_state import Alert, PlayerState
from bot.values.refusals import Refusal
from bot.values.table import PauseCause, Status, Table
from bot.work.worker import TryLater

_LIVE_DM_WAITS = 5.0
"""Half of what is left of the shortest turn when its reminder is due."""
_SLOW_DM_TRIES = 3


class TurnNotices:
    def __init__(
        self,
        tables: Tables,
        sender: Sender,
        panels: Panels,
        direct: DirectMessages,
        renderer: Renderer,
    ) -> None:
        self._tables = tables
        self._sender = sender
        self._panels = panels
        self._direct = direct
        self._renderer = renderer

    async def notify(self, job: Job) -> float | None:
        """Send the notices that are due to a member: those of all slow tables in one message."""
        urgency.set(Urgency.PROMPT)
        member = await members.get(self._tables.database, job.subject)
        own = await overview.tables_of(self._tables.database, member.id)
        look_again_at = await self._check_mentions(member.id, own)
        due = [(table, player_state) for table, player_state in own if player_state.notice]
        for one in due:
            if not one[0].plan.is_slow:
                await self._notify_of(member, [one], is_last_try=True)
        slow = [(table, player_state) for table, player_state in due if table.plan.is_slow]
        now = self._tables.clock.now()
        if watched := [one[1].watches_until for one in slow if one[1].watches_until > now]:
            # Their hand shows the turn. They are notified only if they turn out to have gone.
            look_again_at = min(*watched, look_again_at or inf)
            slow = [one for one in slow if one[1].watches_until <= now]
        if slow and (awake_at := rest.awake_at(member.preferences, now)) > now:
            return min(awake_at, look_again_at or inf)
        if slow:
            # A mention for all of them must go to a table that can be posted at.
            slow.sort(key=lambda one: one[0].is_paused_by(PauseCause.CUT_OFF))
            await self._notify_of(member, slow, is_last_try=job.attempts + 1 >= _SLOW_DM_TRIES)
        return look_again_at

    async def _check_mentions(
        self, user_id: int, own: list[tuple[Table, PlayerState]]
    ) -> float | None:
        """Have tables send their own notices if a mention that covered them is not yet posted.

        Return when to look again.
        """
        times = []
        for table, player_state in own:
            if player_state.pending_mention and player_state.also_waiting:
                if (
                    due_at := player_state.pending_mention.since + turn_notices.MENTION_WAITS
                ) > self._tables.clock.now():
                    times.append(due_at)
                    continue
                for other, _ in own:
                    if other.id in player_state.also_waiting:
                        await self._tables.do(other.id, turn_notices.notify_again, user_id)
                await self._tables.do(table.id, turn_notices.stop_covering_others, user_id)
        return min(times, default=None)

    async def alert(self, job: Job) -> float | None:
        """Tell a player who plays by DM that a game is over, their seat is lost or a vote is on."""
        state, user_id = await self._tables.get(job.subject), job.part
        player_state = state.player_states.get(user_id)
        if player_state is None or not player_state.alerts:
            return None
        table, member, now = state.table, state.members[user_id], self._tables.clock.now()
        if later := rest.held_until(member.preferences, now):
            return later
        party.set(Party.of(table))
        for alert in player_state.alerts:
            if member.preferences.hands_by_dm:
                send = partial(self._send_alert, table.id, member, alert)
                await self._direct.reach(user_id, send)
            await self._tables.do(table.id, turn_notices.mark_alerted, user_id, alert)
        return None

    async def invite_to_rematch(self, job: Job) -> None:
        """Ask by DM, or else at the table."""
        table, user_id = (await self._tables.get(job.subject)).table, job.part
        if table.status is not Status.LOBBY or table.player(user_id):
            return
        party.set(Party.of(table))
        member = await self._tables.member(user_id)
        post = self._renderer.for_member(member, lambda: rematch_post(table))
        nonce = nonce_of(job.kind, table.id, user_id)
        if not await self._direct.send(user_id, post, nonce):
            await self._tables.do(table.id, lobby.ping_guest, user_id)

    async def offer_ways(self, job: Job) -> float | None:
        """Tell a member that their lobby is slow to fill or has closed: by DM, or else there."""
        state, user_id = await self._tables.get(job.subject), job.part
        table, now = state.table, self._tables.clock.now()
        if not ways.is_owed_notice(table, user_id):
            return None
        member = state.members[user_id]
        if later := rest.held_until(member.preferences, now):
            return later
        party.set(Party.of(table))
        is_barred = await restrictions.is_barred(self._tables.database, table.guild_id, user_id)
        if is_barred or await self._sender.has_left(table.guild_id, user_id):
            return None
        post = self._renderer.for_member(member, lambda: ways_post(table, ways.open_to(table)))
        nonce = nonce_of(job.kind, table.id, user_id, table.offered_at, table.status)
        if not await self._direct.send_if_wanted(member, post, nonce):
            await self._tables.do(table.id, ways.mention, user_id)
        return None

    async def check_membership(self, job: Job) -> None:
        """Give a silent player's seat to a computer at once if they have left the server."""
        table = (await self._tables.get(job.subject)).table
        if table.is_open and await self._sender.has_left(table.guild_id, job.part):
            with suppress(Refusal):
                await self._tables.do(table.id, seats.vacate, job.part, Topic.LEFT_SERVER)

    async def end_holiday(self, job: Job) -> float | None:
        """Tell a member that their latest holiday has run out."""
        database, now = self._tables.database, self._tables.clock.now()
        member = await members.get(database, job.subject)
        if not (holiday := preferences.uncut_holiday(member.preferences)):
            return None
        if (awake_at := rest.awake_at(member.preferences, now)) > now:
            return member.preferences.holiday_until(now) or awake_at
        left = preferences.holiday_left(member.preferences, now)
        deadline = await overview.next_deadline_of(database, member.id)
        post = self._renderer.for_member(
            member, lambda: holiday_post(member.preferences, now, left, deadline)
        )
        nonce = nonce_of(job.kind, job.subject, int(holiday[0]))
        await self._direct.send(member.id, post, nonce)
        return None

    async def _notify_of(
        self, member: Member, due: list[tuple[Table, PlayerState]], *, is_last_try: bool
    ) -> None:
        (first, _), *others = due
        also = [table.id for table, _ in others]
        party.set(Party.of(first))
        by_dm = is_late = False
        if member.preferences.hands_by_dm:
            try:
                async with asyncio.timeout(None if first.plan.is_slow else _LIVE_DM_WAITS):
                    by_dm = await self._send_hand(member.id, first.id, also)
            except (TryLater, TimeoutError):
                if not is_last_try:
                    raise
                is_late = not first.plan.is_slow
        if not by_dm:
            await self._tables.do(
                first.id, turn_notices.mention_at_table, member.id, also, is_late=is_late
            )
        for table, player_state in due if by_dm else others:
            player = table.player(member.id)
            if player and player.turn and player_state.notice:
                made = turn_notices.Sent(
                    player_state.notice, player.turn.began, also if table is first else []
                )
                await self._tables.do(table.id, turn_notices.mark_sent, member.id, made)

    async def _send_hand(self, user_id: int, table_id: int, also: list[int]) -> bool:
        key = hand_key(table_id, user_id)

        async def send(channel_id: int) -> None:
            async with self._panels.drawing(key):
                state = await self._tables.get(table_id)
                player_state = state.player_states[user_id]
                if player_state.notice is None:
                    return
                state.player_states[user_id] = structs.replace(player_state, also_waiting=also)
                post = replace(drawn_hand(self._renderer, state, user_id), is_loud=True)
                # The count alone would repeat in the next turn, if the bot dies before storing it.
                turn = player.turn if (player := state.table.player(user_id)) else None
                nonce = nonce_of(
                    key, turn and turn.began, player_state.notice, player_state.notices_sent
                )
                location = await self._panels.location(key)
                await self._panels.post_afresh(key, location, channel_id, post, nonce)

        return await self._direct.reach(user_id, send)

    async def _send_alert(self, table_id: int, member: Member, alert: Alert, dm: int) -> None:
        key = hand_key(table_id, member.id)
        async with self._panels.drawing(key):
            state = await self._tables.get(table_id)
            if member.id not in state.player_states:
                return
            nonce = nonce_of(key, alert, state.table.announcements)
            if alert.is_final:
                hand = replace(drawn_hand(self._renderer, state, member.id), is_loud=True)
                await self._panels.post_afresh(
                    key, await self._panels.location(key), dm, hand, nonce
                )
            elif request := self._renderer.for_member(
                member, lambda: request_post(state.table, alert, member.id)
            ):
                await self._sender.send(dm, request, nonce)
