"""`/hand`, and the buttons that play from a hand."""

from contextlib import suppress
from functools import partial

import discord
from discord import app_commands

from bot.cogs.base import Cog, on_click
from bot.cogs.duplicate_hands import DuplicateHands
from bot.cogs.showing import show_hand
from bot.delivery.reply import Reply
from bot.features.challenges import overview as challenges
from bot.features.challenges.attempts import ChallengeAttempts
from bot.present.controls import WITHDRAW
from bot.present.reader import N_
from bot.tables import overview, play, scenes
from bot.values.errors import StoreError
from bot.values.player_state import Choice, QueuedMove
from bot.values.refusals import Refusal, TableRefusal
from bot.values.scene import Extra
from bot.values.table import Status
from bot.values.table_state import TableState
from bot.values.taps import DoubleTap


class Hand(Cog):
    @app_commands.command(description=N_("Show your hand, to you alone"))
    async def hand(self, interaction: discord.Interaction) -> None:
        reply = Reply.to(interaction)
        own = await overview.games_of(self.database, reply.person.id)
        playing = [table for table in own if table.status is Status.PLAYING]
        if not playing and (id := await challenges.next_waiting(self.database, reply.person.id)):
            attempts = ChallengeAttempts(self.tables, self.services.search_pool)
            await DuplicateHands(self, attempts).show(reply, id, attempts.begin(id, reply.person))
            return
        if not playing:
            raise Refusal(TableRefusal.NOT_STARTED if own else TableRefusal.NO_HAND)
        here = (table for table in playing if table.room_id == reply.channel_id)
        await show_hand(self.services, reply, next(here, playing[0]).id)

    @on_click("hand")
    async def my_hand(self, reply: Reply, table: int) -> None:
        await show_hand(self.services, reply, table)

    @on_click("look")
    async def look(self, reply: Reply, table: int, deal: int) -> None:
        act = partial(self.tables.do, table, play.look, reply.person.id, deal)
        await show_hand(self.services, reply, table, act, in_place=True)

    @on_click("details")
    async def details(self, reply: Reply, table: int, deal: int, is_open: bool) -> None:
        prompt = scenes.prompt(await self.tables.get(table), reply.person.id, deal)
        act = partial(self.tables.do, table, play.look, reply.person.id, deal)
        extra = Extra(deal, prompt, has_details=is_open)
        await show_hand(self.services, reply, table, act, in_place=True, extra=extra)

    @on_click("move")
    async def move(self, reply: Reply, table: int, deal: int, prompt: int, move: str) -> None:
        async def act() -> TableState:
            if reply.is_double_tap:
                raise DoubleTap
            return await self.tables.do(table, play.move, reply.person, Choice(deal, prompt, move))

        state = await show_hand(self.services, reply, table, act, in_place=True)
        # The move stands and is shown, so nothing that fails now may say that it does not.
        with suppress(StoreError, Refusal):
            await self._bring_next_hand(reply, state)

    @on_click("ponder")
    async def ask_to_confirm(
        self, reply: Reply, table: int, deal: int, prompt: int, move: str
    ) -> None:
        choice = Choice(deal, prompt, move)
        act = partial(self.tables.do, table, play.ask_to_confirm, reply.person.id, choice)
        await show_hand(self.services, reply, table, act, in_place=True)

    @on_click("wish")
    async def queue_move(self, reply: Reply, table: int, deal: int, redeals: int = 0) -> None:
        stage, _, move = reply.values[0].partition(":")
        if stage == WITHDRAW:
            act = partial(self.tables.do, table, play.withdraw_queued_moves, reply.person.id, deal)
        else:
            queued = QueuedMove(deal, stage, move)
            act = partial(self.tables.do, table, play.queue_move, reply.person.id, queued, redeals)
        await show_hand(self.services, reply, table, act, in_place=True)

    async def _bring_next_hand(self, reply: Reply, state: TableState) -> None:
        """Once one slow table is dealt with, show the next that waits."""
        player = state.table.player(reply.person.id)
        if state.table.plan.is_slow and player and not player.turn:
            table = await overview.next_waiting(self.database, reply.person.id)
            if table and table.id != state.table.id:
                await show_hand(self.services, reply, table.id)
