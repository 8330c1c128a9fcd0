"""`/leaderboard`, and the jobs that keep standings current."""

from collections.abc import Iterable
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.cogs.base import Cog, on_click
from bot.cogs.browsing import VARIANT_CHOICES, read_in_public, season_choices, show_for_server
from bot.cogs.own_server import kept_to_server, require_server, works_in_dms
from bot.delivery.reply import Reply
from bot.features.standings import boards, seasons
from bot.features.standings.jobs import standings_jobs
from bot.features.standings.messages.boards import CONTEST_NAMES, board_post
from bot.features.standings.posting import draw_board, update_champion_role
from bot.features.standings.privacy import is_hidden
from bot.features.standings.values.contests import EVERY_GAME, Contest
from bot.features.standings.values.standings import CHAMPION, PINNED_BOARD, Board
from bot.present.post import Post, action
from bot.present.reader import N_
from bot.work.worker import WIDE, JobHandler

_TYPED_SEASON_IN_AN_ID = 40
_CHOICE_NAMES = CONTEST_NAMES | {Contest.PRACTICE: N_("Practice against computers")}
_CONTESTS = [Choice(name=name, value=contest.value) for contest, name in _CHOICE_NAMES.items()]


class Leaderboard(Cog):
    def job_handlers(self) -> Iterable[JobHandler]:
        services, database, sender = self.services, self.database, self.services.sender
        draw = partial(draw_board, database, sender, services.panels, services.renderer)
        return (
            *standings_jobs(database, services.search_pool, self.clock),
            JobHandler(PINNED_BOARD, draw, width=WIDE, rest=services.tempo.table_rests),
            JobHandler(CHAMPION, partial(update_champion_role, database, sender), width=WIDE),
        )

    @app_commands.command(description=N_("Show who is ahead on this server, and your own place"))
    @app_commands.describe(
        game=N_("One game, instead of all together"),
        board=N_("Which board; by default the one that decides the title"),
        season=N_("An earlier season, or all time"),
    )
    @app_commands.choices(game=VARIANT_CHOICES, board=_CONTESTS)
    @works_in_dms
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        game: str = EVERY_GAME,
        board: str | None = None,
        season: str | None = None,
    ) -> None:
        await self.open_board(Reply.to(interaction), game, board or "", season or "")

    @on_click("leaderboard")
    async def open_board(
        self, reply: Reply, game: str = EVERY_GAME, contest: str = "", season: str = ""
    ) -> None:
        """Only the command answers in public."""
        then = action(
            "leaderboard", game, contest, season.replace(":", " ")[:_TYPED_SEASON_IN_AN_ID]
        )
        server = await require_server(self.services, reply, then)
        number = await seasons.read(self.database, server.id, season) if season else None
        board = partial(self._board, reply, Contest(contest) if contest else None, game, number)
        if reply.interaction.message or await is_hidden(self.database, reply.person.id):
            await reply.private(kept_to_server(reply, await board()))
        else:
            with read_in_public(reply):
                post = kept_to_server(reply, await board())
            await reply.public(post)

    @leaderboard.autocomplete("season")
    async def suggest_season(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        return season_choices(await seasons.labels(self.database, interaction.guild_id or 0), typed)

    @on_click("board")
    async def turn_board(
        self, reply: Reply, contest: str, game: str, season: int, page: int
    ) -> None:
        await show_for_server(reply, await self._board(reply, Contest(contest), game, season, page))

    @on_click("board place")
    async def find_place(self, reply: Reply, contest: str, game: str, season: int) -> None:
        await show_for_server(reply, await self._board(reply, Contest(contest), game, season, None))

    @on_click("board choice")
    async def choose_board(self, reply: Reply, season: int) -> None:
        await self.turn_board(reply, *Board.of(reply.values[0]), season, 1)

    @on_click("board game")
    async def choose_game(self, reply: Reply, contest: str, season: int) -> None:
        await self.turn_board(reply, contest, reply.values[0], season, 1)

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
    ) -> Post:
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
        return board_post(page, labels)
