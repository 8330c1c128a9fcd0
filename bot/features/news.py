"""Posting for the daily deal and for leagues.

News that cannot be posted for want of a channel or a permission stays in its outbox. It is tried
again when there is more, or when somebody changes the setup or looks at the league.
"""

import logging
from collections.abc import Callable
from functools import partial
from math import inf

from bot.delivery.panels import Panels
from bot.delivery.picture_renderer import PictureRenderer
from bot.delivery.renderer import Renderer
from bot.delivery.sender import Declined, OutOfReach, Sender, nonce_of
from bot.delivery.slots import Party, Urgency, party, urgency
from bot.features.daily import boards, days
from bot.features.daily import messages as daily_words
from bot.features.daily import sql as daily
from bot.features.leagues import sql as leagues
from bot.features.leagues.messages import sheet_post
from bot.features.leagues.news_messages import league_news_posts
from bot.features.leagues.standings import standings
from bot.features.leagues.values import League
from bot.present.post import Post
from bot.present.reader import Reader, read_by
from bot.store import club_outbox, servers
from bot.store.database import Database
from bot.store.panels import PanelKey
from bot.values.clock import DAY, Clock
from bot.values.club import NO_LEAGUE, ClubNews, DayOpened, DayScored, LeagueNews
from bot.values.jobs import Job
from bot.values.server import Server

log = logging.getLogger(__name__)

_RESULTS_ARE_NEWS_FOR = 7 * DAY


def sheet_key(guild_id: int, league_id: int) -> PanelKey:
    return PanelKey("league", guild_id, league_id)


class Crier:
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

    async def __call__(self, job: Job) -> None:
        server = await servers.get(self._database, job.subject)
        party.set(Party(server.id, job.part))
        try:
            if job.part != NO_LEAGUE:
                draw = partial(self._draw_sheet, server, job.part)
                await self._panels.redraw(sheet_key(server.id, job.part), draw)
            for id, news in (await club_outbox.waiting(self._database, *job[1:3])).items():
                await self._post(server, job.part, id, news)
                async with self._database.transaction() as tx:
                    club_outbox.mark_sent(tx, id)
        except OutOfReach as error:
            log.warning("Server %d has club news that cannot be posted (%s).", server.id, error)

    async def _draw_sheet(self, server: Server, league_id: int) -> None:
        if (league := await leagues.get(self._database, league_id)) is None:
            return
        key = sheet_key(server.id, league.id)
        post = self._renderer.for_server(server, partial(sheet_post, league))
        try:
            if league.is_open and not league.rounds:
                await self._panels.draw(key, league.channel_id, post)
            else:
                await self._panels.edit(key, await self._panels.location(key), post, within=inf)
        except Declined as error:
            log.info("The sheet of league %d cannot be drawn (%s).", league.id, error)

    async def _post(self, server: Server, league_id: int, id: int, news: ClubNews) -> None:
        if isinstance(news, LeagueNews):
            league = await leagues.get(self._database, league_id)
            channel_id = league.channel_id if league else 0
            posts = await self._league_posts(server, league, news) if league else []
        else:
            setup = await daily.setup(self._database, server.id)
            draw = await self._daily_wording(server, news) if setup.is_on else None
            channel_id = setup.channel_id
            posts = [self._renderer.for_server(server, draw)] if draw else []
        for part, post in enumerate(posts):
            urgency.set(Urgency.PROMPT if post.is_loud else Urgency.NEWS)
            with_picture = await self._pictures.with_picture(post, channel_id)
            try:
                await self._sender.send(channel_id, with_picture, nonce_of("club news", id, part))
            except OutOfReach:
                raise
            except Declined as error:
                # It would be refused again, and must not hold up all that comes after it.
                log.error("Discord refused club news of server %d.", server.id, exc_info=error)

    async def _league_posts(self, server: Server, league: League, news: LeagueNews) -> list[Post]:
        table = await standings(self._database, league, news.round)
        with read_by(Reader(server.language)):
            return league_news_posts(league, news, table)

    async def _daily_wording(
        self, server: Server, news: DayOpened | DayScored
    ) -> Callable[[], Post] | None:
        now = self._clock.now()
        today = await days.open_day(self._database, server.id, now)
        if isinstance(news, DayOpened):
            is_current = today and today.id == news.day_id
            return partial(daily_words.opening_post, today) if today and is_current else None
        board = await boards.day_board(self._database, news.day_id)
        is_latest = today is None or today.number <= board.day.number + 1
        if is_latest or now < board.day.closes_at + _RESULTS_ARE_NEWS_FOR:
            return partial(daily_words.results_post, board, today if is_latest else None)
        return None
