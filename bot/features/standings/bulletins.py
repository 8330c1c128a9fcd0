"""Which bulletins a server is due, and noting that one has gone out."""

from collections import Counter

from bot.features.standings import boards, seasons
from bot.features.standings.sql import ladders, results, standings, titles
from bot.features.standings.sql.boards import Listing
from bot.features.standings.values.bulletins import Bulletin, Digest, LastCall, Podium
from bot.features.standings.values.seasons import Season
from bot.features.standings.values.standings import Board, Contest
from bot.store import restrictions
from bot.store.database import Source, Transaction
from bot.values import dates
from bot.values.clock import DAY, HOUR
from bot.values.server import Server

WARNING_AHEAD = 3 * DAY
_DIGEST_AFTER_MIDNIGHT = 9 * HOUR
_NAMED_IN_A_DIGEST = 3
_RESULTS_AT_A_TIME = 200


async def due(source: Source, server: Server, now: float) -> list[Bulletin]:
    """Return what is to be told, in order. Ask `is_worth_telling` of each."""
    found: list[Bulletin] = []
    for season in await ladders.seasons(source, server.id):
        if season.has_titles and not season.was_announced:
            won = await titles.of_season(source, server.id, season.number)
            names = await results.names(source, server.id, {title.user_id for title in won})
            found.append(Podium(season, won, names))
        warning_at = _warning_at(server, season)
        if warning_at is not None and warning_at <= now < warning_at + WARNING_AHEAD:
            board = await boards.page_of(source, server, season=season.number)
            found.append(LastCall(season, seasons.minimums_of(season, server), board))
    digest_at = await _digest_at(source, server)
    if digest_at is not None and digest_at <= now:
        found.append(await _digest(source, server, now))
    return found


async def is_worth_telling(source: Source, guild_id: int, bulletin: Bulletin) -> bool:
    """A server in which nobody plays is left in peace."""
    if isinstance(bulletin, Digest):
        return bool(bulletin.games)
    listing = Listing(source, guild_id, bulletin.season.number, Board(Contest.RATINGS))
    return bool(await listing.lines(most=1))


async def mark_sent(tx: Transaction, guild_id: int, bulletin: Bulletin) -> None:
    ladder = await ladders.lock(tx, guild_id)
    if isinstance(bulletin, Digest):
        ladder.digest_until = ladder.digest_until and bulletin.until
        ladders.save(tx, ladder)
        return
    season = await seasons.numbered(tx, guild_id, bulletin.season.number)
    if isinstance(bulletin, Podium):
        season.was_announced = True
    else:
        season.warned_of = bulletin.season.ends_at
    ladders.save_season(tx, guild_id, season)


async def next_due(source: Source, server: Server, now: float) -> float | None:
    season = await ladders.open_season(source, server.id)
    times = (_warning_at(server, season) if season else None, await _digest_at(source, server))
    return min((time for time in times if time is not None and time > now), default=None)


def _warning_at(server: Server, season: Season) -> float | None:
    if season.ends_at is None or season.is_closed or season.warned_of == season.ends_at:
        return None
    return season.ends_at - WARNING_AHEAD if server.settings.has_season_warning else None


async def _digest_at(source: Source, server: Server) -> float | None:
    if (until := (await ladders.get(source, server.id)).digest_until) is None:
        return None
    # From midweek, which is in the same week even if the server's zone has changed.
    week_end = dates.week_start(until + 3 * DAY, server.settings.zone, weeks_on=1)
    return week_end + _DIGEST_AFTER_MIDNIGHT


async def _digest(source: Source, server: Server, now: float) -> Digest:
    since, until = (dates.week_start(now, server.settings.zone, weeks_on=n) for n in (-1, 0))
    games, played, gained = Counter[str](), Counter[int](), Counter[int]()
    number = await results.last_before(source, server.id, since)
    while page := await results.after(source, server.id, number, most=_RESULTS_AT_A_TIME):
        number = page[-1].number
        week = [r for r in page if r.ended_at < until and not r.is_void]
        games.update(result.game for result in week if result.is_finished)
        played.update(e.user_id for result in week if result.is_finished for e in result.counting)
        changes = await standings.rating_changes(source, [result.table_id for result in week])
        for its in changes.values():
            gained.update({id: change.after - change.before for id, change in its.items()})
    return Digest(
        until=until,
        games=games,
        busiest=await _foremost(source, server.id, played),
        climbers=await _foremost(source, server.id, +gained),
        board=await boards.page_of(source, server),
    )


async def _foremost(source: Source, guild_id: int, counts: Counter[int]) -> list[tuple[str, int]]:
    candidates = dict(counts.most_common(10 * _NAMED_IN_A_DIGEST))
    hidden = await restrictions.hidden_among(source, candidates)
    names = await results.names(source, guild_id, candidates.keys() - hidden)
    return [(names[id], n) for id, n in candidates.items() if id in names][:_NAMED_IN_A_DIGEST]
