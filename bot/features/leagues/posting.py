"""What a league posts unasked: its sign-up sheet and its news."""

import logging
from functools import partial

from bot.delivery.panels import Panels
from bot.delivery.renderer import Renderer
from bot.delivery.sender import Declined
from bot.delivery.server_outbox import Announcement, Context
from bot.delivery.slots import Party, party
from bot.features.leagues import events, sql
from bot.features.leagues.messages.news import league_news_posts
from bot.features.leagues.messages.series import series_ended_post
from bot.features.leagues.messages.sheet import sheet_post
from bot.features.leagues.standings import standings
from bot.features.leagues.values import LeagueNews, SeriesEnded
from bot.store import servers
from bot.store.database import Database
from bot.store.panels import PanelKey
from bot.values.jobs import Job

log = logging.getLogger(__name__)


def sheet_key(guild_id: int, league_id: int) -> PanelKey:
    return PanelKey("league", guild_id, league_id)


async def announce(context: Context, news: LeagueNews) -> Announcement | None:
    if (league := await sql.get(context.source, context.league_id)) is None:
        return None
    table = await standings(context.source, league, news.round)
    return Announcement([league.channel_id], league_news_posts(league, news, table))


async def announce_end(context: Context, news: SeriesEnded) -> Announcement | None:
    if (league := await sql.get(context.source, context.league_id)) is None:
        return None
    return Announcement([league.channel_id], [series_ended_post(league, news.why)])


async def draw_sheet(source: Database, panels: Panels, renderer: Renderer, job: Job) -> None:
    """Draw a league's sheet. Once play has begun, it is no longer worth a new message."""
    key = sheet_key(job.subject, job.part)

    async def draw() -> None:
        if league := await sql.get(source, job.part):
            if league.is_club_night:
                await events.look_again(source, league.guild_id)
            server = await servers.get(source, league.guild_id)
            post = renderer.for_server(server, partial(sheet_post, league))
            if league.is_open and not league.rounds:
                await panels.draw(key, league.channel_id, post)
            else:
                await panels.edit_at_any_age(key, post)

    party.set(Party(job.subject, job.part))
    try:
        await panels.redraw(key, draw)
    except Declined as error:
        log.info("The sheet of league %d cannot be drawn (%s).", job.part, error)
