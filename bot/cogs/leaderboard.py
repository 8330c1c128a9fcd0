"""`/leaderboard`, and the jobs that keep standings current."""

from collections.abc import Iterable
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.cogs.base import Cog, on_click
from bot.cogs.browsing import VARIANT_CHOICES, season_choices, show
from bot.delivery.reply import Reply
from bot.features.standings import boards, seasons
from bot.features.standings.jobs import standings_jobs
from bot.features.standings.messages.boards import board_post
from bot.features.standings.posting import draw_board, update_champion_role
from bot.features.standings.values.standings import (
    CHAMPION,
    EVERY_GAME,
    PINNED_BOARD,
    Board,
    Contest,
)
from bot.present.post import Post
from bot.present.reader import N_
from bot.work.worker import WIDE, JobHandler

_CONTESTS = [
    Choice(name=N_("Ratings"), value=Contest.RATINGS.value),
    Choice(name=N_("Challenges"), value=Contest.CHALLENGES.value),
    Choice(name=N_("Pairs"), value=Contest.PAIRS.value),
    Choice(name=N_("Practice against computers"), value=Contest.PRACTICE.value),
]


class Leaderboard(Cog):
    def job_handlers(self) -> Iterable[JobHandler]:
        services, database, sender = self.services, self.database, self.services.sender
        draw = partial(draw_board, database, sender, services.panels, services.renderer)
        return (
            *standings_jobs(database, self.clock),
            JobHandler(PINNED_BOARD, draw, width=WIDE, rest=services.tempo.table_rests),
            JobHandler(CHAMPION, partial(update_champion_role, database, sender), width=WIDE),
        )

    @app_commands.command(description=N_("Show who is ahead on this server, and your own place"))
    @app_commands.describe(
        game=N_("One game, instead of all together"),
        board=N_("Ratings, challenges, pairs, or the practice record"),
        season=N_("An earlier season, or all time"),
    )
    @app_commands.choices(game=VARIANT_CHOICES, board=_CONTESTS)
    @app_commands.guild_only()
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        game: str = EVERY_GAME,
        board: str | None = None,
        season: str | None = None,
    ) -> None:
        reply = Reply.to(interaction)
        number = await seasons.read(self.database, reply.server.id, season) if season else None
        post, is_hidden = await self._board(reply, Contest(board) if board else None, game, number)
        await (reply.private if is_hidden else reply.public)(post)

    @leaderboard.autocomplete("season")
    async def suggest_season(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        return season_choices(await seasons.labels(self.database, interaction.guild_id or 0), typed)

    @on_click("board")
    async def turn_board(
        self, reply: Reply, contest: str, game: str, season: int, page: int
    ) -> None:
        await show(reply, (await self._board(reply, Contest(contest), game, season, page))[0])

    @on_click("board place")
    async def find_place(self, reply: Reply, contest: str, game: str, season: int) -> None:
        await show(reply, (await self._board(reply, Contest(contest), game, season, None))[0])

    @on_click("board choice")
    async def choose_board(self, reply: Reply, season: int) -> None:
        await self.turn_board(reply, *Board.of(reply.values[0]), season, 1)

    @on_click("board season")
    async def choose_season(self, reply: Reply, contest: str, game: str) -> None:
        await self.turn_board(reply, contest, game, int(reply.values[0]), 1)

    async def _board(
        self,
        reply: Reply,
        contest: Contest | None,
        game: str,
        season: int | None,
        number: int | None = 1,
    ) -> tuple[Post, bool]:
        """Return a page of a board, and whether the member who asks hides from the boards."""
        server = await self.tables.server(reply.server.id)
        page = await boards.page_of(
            self.database,
            server,
            game=game,
            contest=contest,
            season=season,
            number=number,
            asker=reply.person.id,
        )
        labels = await seasons.labels(self.database, server.id)
        return board_post(page, labels), page.is_asker_hidden
