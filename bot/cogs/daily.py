"""`/daily`: playing the day's deals, and the boards, cards and reviews that follow."""

from collections.abc import Awaitable, Iterable
from functools import partial

import discord
from discord import app_commands

from bot.cogs.base import Cog, on_click
from bot.cogs.browsing import show
from bot.cogs.coach import show_review
from bot.cogs.showing import is_from_before_a_restore
from bot.delivery.reply import Reply
from bot.features.coach import service as coaching
from bot.features.daily import attempts, boards, days
from bot.features.daily import messages as words
from bot.features.daily import sql as daily
from bot.features.daily.hand_message import daily_hand_post
from bot.features.daily.jobs import DailyJobs, waiting_for_a_worker
from bot.features.daily.refusals import DailyRefusal
from bot.features.daily.replies import Replies
from bot.features.daily.values import DAILY_REPLIES, SEAT, Day
from bot.present.reader import N_
from bot.services import Services
from bot.store import jobs, members
from bot.store.panels import PanelKey
from bot.tables.play import Stale
from bot.tables.search_pool import Unavailable
from bot.values.jobs import Job
from bot.values.player_state import Choice
from bot.values.refusals import Refusal
from bot.work.worker import JobHandler
from engine.errors import BadInput, IllegalMove
from engine.moves import Move


class Daily(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        replies = Replies(self.database, services.search_pool, self.tables.rng)
        self._attempts = attempts.Attempts(self.database, self.clock, replies)

    def job_handlers(self) -> Iterable[JobHandler]:
        upkeep = DailyJobs(self.database, self.clock, self.tables.rng, self._attempts)
        return (*upkeep.job_handlers, JobHandler(DAILY_REPLIES, self._answer_late))

    @app_commands.command(
        name="daily", description=N_("Play today's deals, the same for everybody")
    )
    @app_commands.guild_only()
    async def daily_command(self, interaction: discord.Interaction) -> None:
        await self.play(Reply.to(interaction))

    @on_click("daily")
    async def play(self, reply: Reply) -> None:
        async with self.database.transaction() as tx:
            day = await days.turn(tx, reply.server.id, self.clock.now(), self.tables.rng)
        if day is None:
            raise Refusal(DailyRefusal.DAILY_IS_OFF)
        attempt = await daily.attempt(self.database, day.id, reply.person.id)
        if attempt and attempt.streak:
            await self.board(reply, day.id)
        else:
            await self.pick_up(reply, day.id, 1)

    @on_click("daily-deal")
    async def pick_up(self, reply: Reply, day: int, deal: int) -> None:
        await self._day(reply, day)
        await self._show_hand(reply, day, self._attempts.begin(day, reply.person, deal))

    @on_click("daily-move")
    async def move(self, reply: Reply, day: int, deal: int, prompt: int, move: str) -> None:
        async def act() -> None:
            if is_from_before_a_restore(self.services, reply):
                raise Stale
            await self._attempts.move(day, reply.person.id, Choice(deal, prompt, move))

        await self._show_hand(reply, day, act())

    @on_click("daily-ponder")
    async def ask_to_confirm(
        self, reply: Reply, day: int, deal: int, prompt: int, move: str
    ) -> None:
        hand = await attempts.hand(self.database, day, reply.person.id)
        if self.clock.now() >= hand.day.closes_at:
            raise Refusal(DailyRefusal.DAY_IS_OVER)
        if (hand.view.place.number, hand.prompt) == (deal, prompt):
            draw = partial(daily_hand_post, hand, unconfirmed=Move.parse(move))
        else:
            draw = partial(daily_hand_post, hand, Stale())
        await show(reply, await self.drawn_for(reply, draw))

    @on_click("daily-board")
    async def board(self, reply: Reply, day: int, page: int = 0) -> None:
        await self._day(reply, day)
        board = await boards.day_board(self.database, day, reply.person.id)
        await show(reply, words.board_post(board, page))

    @on_click("daily-season")
    async def season(self, reply: Reply, day: int, page: int = 0) -> None:
        await self._day(reply, day)
        table = await boards.season_table(self.database, day)
        await show(reply, words.season_post(table, page, reply.person.id))

    @on_click("daily-share")
    async def share(self, reply: Reply, day: int) -> None:
        async with self.database.transaction() as tx:
            await attempts.note_shared(tx, day, reply.person.id)
        board = await boards.day_board(self.database, day, reply.person.id)
        today = await days.open_day(self.database, board.day.guild_id, self.clock.now())
        draw = partial(words.share_post, board, today)
        await reply.public(self.services.renderer.for_server(reply.server, draw))

    @on_click("daily-cards")
    async def cards(self, reply: Reply, day: int, deal: int, page: int = 0) -> None:
        await self._day(reply, day)
        disclosure = await boards.disclosure(self.database, day, deal)
        await show(reply, await self.drawn_for(reply, partial(words.cards_post, disclosure, page)))

    @on_click("daily-review")
    async def review(self, reply: Reply, day: int) -> None:
        await reply.think()
        closed, histories = await boards.to_review(self.database, day, reply.person.id)
        title, names = words.day_title(closed), words.seat_names(reply.person.name, closed.seats)
        await show_review(self, reply, title, names, coaching.decisions(histories, SEAT))

    async def _day(self, reply: Reply, day_id: int) -> Day:
        day = await attempts.day_numbered(self.database, day_id)
        if day.guild_id != reply.interaction.guild_id:
            raise Refusal(DailyRefusal.NO_SUCH_DAY)
        return day

    async def _show_hand(self, reply: Reply, day_id: int, act: Awaitable[None]) -> None:
        """Do something, let the computers answer if they can, and show the hand as it is then."""
        user_id = reply.person.id
        async with self.services.panels.answering(_hand_key(day_id, user_id)) as cache:
            objection: Exception | None = None
            try:
                await act
            except (Stale, IllegalMove, BadInput) as error:
                objection = error
            try:
                await self._attempts.catch_up(day_id, user_id)
            except Unavailable:
                async with self.database.transaction() as tx:
                    await members.upsert(tx, reply.person)
                    job = Job(DAILY_REPLIES, day_id, user_id, home=self.services.heartbeat.process)
                    jobs.schedule(tx, job)
            hand = await attempts.hand(self.database, day_id, user_id)
            post = await self.drawn_for(reply, partial(daily_hand_post, hand, objection))
            is_old = is_from_before_a_restore(self.services, reply)
            answer = reply.update if reply.is_on_private_message and not is_old else reply.private
            cache.note(await answer(post), post)

    async def _answer_late(self, job: Job) -> None:
        """Make the replies that a member was told to wait for, and redraw their hand."""
        day_id, user_id, panels = job.subject, job.part, self.services.panels
        key = _hand_key(day_id, user_id)
        day = await daily.day(self.database, day_id)
        if day is None or day.is_scored:
            return
        with waiting_for_a_worker():
            await self._attempts.catch_up(day_id, user_id)

        async def draw() -> None:
            if await daily.plays(self.database, day_id, user_id):
                hand = await attempts.hand(self.database, day_id, user_id)
                member = await members.get(self.database, user_id)
                post = self.services.renderer.for_member(member, partial(daily_hand_post, hand))
                await panels.edit_by_token(key, post, is_private=True)

        await panels.keep(key, draw)


def _hand_key(day_id: int, user_id: int) -> PanelKey:
    return PanelKey("daily hand", day_id, user_id)
