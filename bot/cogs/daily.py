"""`/daily`: playing the day's deals, and the boards, cards and reviews that follow."""

from collections.abc import Iterable
from functools import partial

import discord
from discord import app_commands

from bot.cogs.base import Cog, on_click
from bot.cogs.browsing import show_for_server
from bot.cogs.coach import show_review
from bot.cogs.duplicate_hands import DuplicateHands
from bot.cogs.own_server import require_server, require_this_server, works_in_dms
from bot.delivery.reply import Reply
from bot.features.coach import service as coaching
from bot.features.daily import attempts, boards, days
from bot.features.daily import messages as words
from bot.features.daily.jobs import daily_jobs
from bot.features.daily.refusals import DailyRefusal
from bot.features.duplicate.values import SEAT, Asked
from bot.present.post import action
from bot.present.reader import N_
from bot.services import Services
from bot.values.player_state import Choice
from bot.values.refusals import Refusal
from bot.work.worker import JobHandler


class Daily(Cog):
    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self._attempts = attempts.DailyAttempts(self.tables, services.search_pool)
        self._hands = DuplicateHands(self, self._attempts)

    def job_handlers(self) -> Iterable[JobHandler]:
        return *daily_jobs(self.tables, self._attempts), self._hands.job_handler()

    @app_commands.command(
        name="daily", description=N_("Play today's deals, the same for everybody")
    )
    @works_in_dms
    async def daily_command(self, interaction: discord.Interaction) -> None:
        await self.play(Reply.to(interaction))

    @on_click("daily")
    async def play(self, reply: Reply) -> None:
        server = await require_server(self.services, reply, action("daily"))
        day, is_finished = await days.today(
            self.tables,
            server,
            reply.person.id,
            has_workers=bool(self.services.search_pool.workers),
        )
        if is_finished:
            await self.board(reply, day.id)
        else:
            await self.pick_up(reply, day.id, 1)

    @on_click("daily-deal")
    async def pick_up(self, reply: Reply, day: int, deal: int, has_details: bool = False) -> None:
        await self._require_own_server(reply, day)
        begin = self._attempts.begin(day, reply.person, deal)
        await self._hands.show(reply, day, begin, Asked(has_details=has_details))

    @on_click("daily-move")
    async def move(self, reply: Reply, day: int, deal: int, prompt: int, move: str) -> None:
        await self._hands.move(reply, day, Choice(deal, prompt, move))

    @on_click("daily-ponder")
    async def ask_to_confirm(
        self, reply: Reply, day: int, deal: int, prompt: int, move: str
    ) -> None:
        await self._hands.ask_to_confirm(reply, day, Choice(deal, prompt, move))

    @on_click("daily-board")
    async def board(self, reply: Reply, day: int, page: int = 0) -> None:
        await self._require_own_server(reply, day)
        board = await boards.day_board(self.database, day, reply.person.id)
        await show_for_server(reply, words.board_post(board, page, can_share=not reply.is_in_dm))

    @on_click("daily-season")
    async def season(self, reply: Reply, day: int, page: int = 0) -> None:
        await self._require_own_server(reply, day)
        table = await boards.season_table(self.database, day)
        await show_for_server(reply, words.season_post(table, page, reply.person.id))

    @on_click("daily-share")
    async def share(self, reply: Reply, day: int) -> None:
        await attempts.mark_shared(self.database, day, reply.person.id)
        board = await boards.day_board(self.database, day, reply.person.id)
        today = await days.open_day(self.database, board.day.guild_id, self.clock.now())
        draw = partial(words.share_post, board, today)
        await reply.public(self.services.renderer.for_server(reply.server, draw))

    @on_click("daily-cards")
    async def cards(self, reply: Reply, day: int, deal: int, page: int = 0) -> None:
        await self._require_own_server(reply, day)
        revealed = await boards.revealed_deal(self.database, day, deal)
        await show_for_server(
            reply, await self.drawn_for(reply, partial(words.cards_post, revealed, page))
        )

    @on_click("daily-review")
    async def review(self, reply: Reply, day: int) -> None:
        await reply.think()
        closed, histories = await boards.finished_deals(self.database, day, reply.person.id)
        title, names = words.day_title(closed), words.seat_names(reply.person.name, closed.seats)
        await show_review(self, reply, title, names, coaching.decisions(histories, SEAT))

    async def _require_own_server(self, reply: Reply, day_id: int) -> None:
        guild_id = (await days.get(self.database, day_id)).guild_id
        await require_this_server(self.services, reply, guild_id)
        if guild_id != reply.server.id:
            raise Refusal(DailyRefusal.NO_SUCH_DAY)
