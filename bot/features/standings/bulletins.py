"""When a server's bulletins are due, and what they hold."""

from collections import Counter

from bot.features.standings import boards, podium, seasons
from bot.features.standings.messages.bulletins import digest_post, podium_post, season_ending_post
from bot.features.standings.sql import ladders, results, standings, titles
from bot.features.standings.sql.boards import Listing
from bot.features.standings.values.bulletins import SeasonEnded, SeasonEnding, WeekEnded
from bot.features.standings.values.contests import Contest
from bot.features.standings.values.results import Kind
from bot.features.standings.values.seasons import Season
from bot.features.standings.values.standings import Board
from bot.present.post import Post
from bot.store import restrictions, server_outbox, servers
from bot.store.database import Source, Transaction
from bot.values import dates
from bot.values.clock import DAY, HOUR
from bot.values.server import Server

WARNING_AHEAD = 3 * DAY
_PODIUM_IS_NEWS_FOR = 14 * DAY
_DIGEST_AFTER_MIDNIGHT = 9 * HOUR
_NAMED_IN_A_DIGEST = 3
_RESULTS_AT_A_TIME = 200


async def queue_due(tx: Transaction, guild_id: int, now: float) -> float | None:
    """Put the bulletins that are due into the server's outbox, and return when the next is."""
    if await ladders.open_season(tx, guild_id) is None:
        return None
    server, ladder = await servers.get(tx, guild_id), await ladders.lock(tx, guild_id)
    times = []
    for season in await ladders.seasons(tx, guild_id):
        if season.has_titles and not season.was_announced:
            season.was_announced = True
            ladders.save_season(tx, guild_id, season)
            await server_outbox.add(tx, guild_id, SeasonEnded(season.number, now))
        if season.ends_at and (warning_at := _warning_at(server, season)):
            times.append(warning_at)
            if warning_at <= now < season.ends_at:
                season.warned_of = season.ends_at
                ladders.save_season(tx, guild_id, season)
                await server_outbox.add(tx, guild_id, SeasonEnding(season.number, season.ends_at))
    if ladder.digest_until and _digest_at(server, ladder.digest_until) <= now:
        ladder.digest_until = dates.week_start(now, server.settings.zone)
        ladders.save(tx, ladder)
        await server_outbox.add(tx, guild_id, WeekEnded(ladder.digest_until))
    if ladder.digest_until:
        times.append(_digest_at(server, ladder.digest_until))
    return min((time for time in times if time > now), default=None)


async def post_of(
    source: Source, server: Server, news: SeasonEnded | SeasonEnding | WeekEnded, now: float
) -> Post | None:
    """Return the bulletin, or `None` if it is out of date or nobody has played."""
    if isinstance(news, WeekEnded):
        if not server.settings.has_digest or now >= _digest_at(server, news.until):
            return None
        return await _digest(source, server, news.until)
    season = await seasons.numbered(source, server.id, news.season)
    if await Listing(source, server.id, season, Board(Contest.RATINGS)).is_empty():
        return None
    if isinstance(news, SeasonEnded):
        if now > news.due_at + _PODIUM_IS_NEWS_FOR:
            return None
        won = await titles.of_season(source, server.id, season.number)
        names = await results.names(source, server.id, {title.user_id for title in won})
        main = await podium.main_board(source, server.id, season, season.contest)
        return podium_post(season, main, won, names)
    if season.is_closed or season.ends_at != news.ends_at or not server.settings.has_season_warning:
        return None
    board = await boards.page_of(source, server, season=season.number)
    return season_ending_post(season, board)


def _warning_at(server: Server, season: Season) -> float | None:
    if season.ends_at is None or season.is_closed or season.warned_of == season.ends_at:
        return None
    return season.ends_at - WARNING_AHEAD if server.settings.has_season_warning else None


def _digest_at(server: Server, until: float) -> float:
    """Return when the digest after the one up to `until` is due."""
    # From midweek, which is in the same week even if the server's zone has changed.
    week_end = dates.week_start(until + 3 * DAY, server.settings.zone, weeks_on=1)
    return week_end + _DIGEST_AFTER_MIDNIGHT


async def _digest(source: Source, server: Server, until: float) -> Post | None:
    since = dates.week_start(until - 3 * DAY, server.settings.zone)
    games, played, gained = Counter[str](), Counter[int](), Counter[int]()
    number = await results.last_before(source, server.id, since)
    while page := await results.after(source, server.id, number, most=_RESULTS_AT_A_TIME):
        number = page[-1].number
        week = [r for r in page if r.ended_at < until and not r.is_void]
        games.update(result.game for result in week if result.is_finished)
        played.update(e.user_id for result in week if result.is_finished for e in result.counting)
        rated = [result.table_id for result in week if result.kind is Kind.RATED]
        changes = await standings.rating_changes(source, rated)
        for its in changes.values():
            gained.update({id: change.after - change.before for id, change in its.items()})
    if not games:
        return None
    busiest = await _top_names(source, server.id, played)
    climbers = await _top_names(source, server.id, +gained)
    return digest_post(games, busiest, climbers, await boards.current_page(source, server))


async def _top_names(source: Source, guild_id: int, counts: Counter[int]) -> list[tuple[str, int]]:
    candidates = dict(counts.most_common(10 * _NAMED_IN_A_DIGEST))
    hidden = await restrictions.hidden_among(source, candidates)
    names = await results.names(source, guild_id, candidates.keys() - hidden)
    return [(names[id], n) for id, n in candidates.items() if id in names][:_NAMED_IN_A_DIGEST]
