"""`/leaderboard`, and the jobs that keep standings current."""

from collections.abc import Iterable

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.cogs.base import Cog, on_click
from bot.cogs.browsing import GAME_CHOICES, show
from bot.delivery.reply import Reply
from bot.features.standings import boards
from bot.features.standings.jobs import StandingsJobs
from bot.features.standings.messages.boards import board_post
from bot.features.standings.messages.seasons import season_label
from bot.features.standings.posting import StandingsPoster
from bot.features.standings.refusals import StandingsRefusal
from bot.features.standings.sql import ladders
from bot.features.standings.values.seasons import ALL_TIME
from bot.features.standings.values.standings import (
    BULLETINS,
    CHAMPION,
    EVERY_GAME,
    PINNED_BOARD,
    Board,
    Contest,
)
from bot.present.post import MOST_IN_A_MENU, Post
from bot.present.reader import N_
from bot.store import servers
from bot.values.refusals import Refusal
from bot.work.worker import WIDE, JobHandler

_CONTESTS = [
    Choice(name=N_("Ratings"), value=Contest.RATINGS.value),
    Choice(name=N_("Pairs"), value=Contest.PAIRS.value),
    Choice(name=N_("Practice against computers"), value=Contest.PRACTICE.value),
]


class Leaderboard(Cog):
    def job_handlers(self) -> Iterable[JobHandler]:
        services = self.services
        poster = StandingsPoster(
            self.database,
            self.clock,
            services.sender,
            services.panels,
            services.renderer,
            services.pictures,
        )
        return (
            *StandingsJobs(self.database, self.clock).job_handlers,
            JobHandler(BULLETINS, poster.post_bulletins, width=WIDE),
            JobHandler(
                PINNED_BOARD, poster.draw_board, width=WIDE, rest=services.tempo.table_rests
            ),
            JobHandler(CHAMPION, poster.crown, width=WIDE),
        )

    @app_commands.command(description=N_("Show who is ahead on this server, and your own place"))
    @app_commands.describe(
        game=N_("One game, instead of all together"),
        board=N_("Ratings, pairs, or the practice record"),
        season=N_("An earlier season, or all time"),
    )
    @app_commands.choices(game=GAME_CHOICES, board=_CONTESTS)
    @app_commands.guild_only()
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        game: str = EVERY_GAME,
        board: str | None = None,
        season: str | None = None,
    ) -> None:
        reply = Reply.to(interaction)
        number = await self._season_meant(reply.server.id, season) if season else None
        post, is_hidden = await self._board(reply, Contest(board) if board else None, game, number)
        await (reply.private if is_hidden else reply.public)(post)

    @leaderboard.autocomplete("season")
    async def suggest_season(
        self, interaction: discord.Interaction, typed: str
    ) -> list[Choice[str]]:
        labels = await self._season_labels(interaction.guild_id or 0)
        return [
            Choice(name=label, value=f"#{number}")
            for number, label in labels.items()
            if typed.strip().casefold() in f"{label} #{number}".casefold()
        ][:MOST_IN_A_MENU]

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
        server = await servers.get(self.database, reply.server.id)
        page = await boards.page_of(
            self.database,
            server,
            game=game,
            contest=contest,
            season=season,
            number=number,
            asker=reply.person.id,
        )
        seasons = await ladders.seasons(self.database, server.id)
        return board_post(page, seasons), page.is_asker_hidden

    async def _season_labels(self, guild_id: int) -> dict[int, str]:
        seasons = reversed(await ladders.seasons(self.database, guild_id))
        return {ALL_TIME: season_label(None)} | {s.number: season_label(s) for s in seasons}

    async def _season_meant(self, guild_id: int, typed: str) -> int:
        """Take a suggestion, or a season's name or number as typed."""
        labels, text = await self._season_labels(guild_id), " ".join(typed.casefold().split())
        meanings = {"all": ALL_TIME, "all time": ALL_TIME}
        meanings |= {form: n for n in labels for form in (str(n), f"season {n}")}
        meanings |= {label.casefold(): n for n, label in reversed(labels.items())}
        meanings |= {f"#{n}": n for n in labels}
        if text not in meanings:
            raise Refusal(StandingsRefusal.NO_SUCH_SEASON, typed=typed)
        return meanings[text]
