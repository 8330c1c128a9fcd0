"""Who qualifies for a season's podium, and giving the titles of closed seasons."""

from collections.abc import Callable

from bot.features.standings import lopsided_wins, seasons, skill_boards, sums
from bot.features.standings.sql import exclusions, ladders, results, standings, titles
from bot.features.standings.sql.boards import Listing
from bot.features.standings.values.contests import EVERY_GAME, Contest
from bot.features.standings.values.results import Entry, Kind, Result
from bot.features.standings.values.seasons import ALL_TIME, Minimums, Season
from bot.features.standings.values.standings import (
    BULLETINS,
    CHAMPION,
    Board,
    Line,
    Prospect,
    Title,
    figure_of,
)
from bot.store import jobs, restrictions
from bot.store.database import Database, Source, Transaction
from bot.values.jobs import Job
from bot.values.rating_change import RatingChange
from bot.values.variants import VARIANTS

PLACES = 3

_GAINS: dict[Contest, Callable[[Result, Entry, RatingChange], float]] = {
    Contest.RATINGS: lambda _result, _entry, change: change.after - change.before,
    # The skill board has set such runs aside itself.
    Contest.SKILL: lambda _result, _entry, _change: 0,
    Contest.POINTS: lambda result, entry, change: change.weight * sums.points_of(result, entry),
}
"""What one game added to a member's points, on each board that can decide titles."""


async def main_board(
    source: Source, guild_id: int, season: Season | None, contest: Contest
) -> Board:
    """Return a contest's board of all games or, if it has none, that of the game played most."""
    if EVERY_GAME in contest.games:
        return Board(contest)
    rated = [Board(Contest.RATINGS, game) for game in contest.games]
    number = season.number if season else ALL_TIME
    played = [round(n, 6) for n in await standings.games_counted(source, guild_id, number, rated)]
    if season and not any(played):
        return await main_board(source, guild_id, None, contest)
    return Board(contest, rated[played.index(max(played))].game)


async def prospect_of(
    source: Source, guild_id: int, season: Season, board: Board, line: Line, minimums: Minimums
) -> Prospect:
    """Return what keeps a member from the podium of a board, if anything does."""
    (user_id,), only = line.user_ids, None if board.game == EVERY_GAME else board.game
    met = await results.count_opponents(
        source, guild_id, user_id, season.number, only, most=minimums.opponents
    )
    return Prospect(
        lacking=Minimums(_games_lacking(line, minimums), minimums.opponents - met),
        is_barred=await exclusions.has(source, guild_id, season.number, user_id)
        if season.is_closed
        else await restrictions.is_barred(source, guild_id, user_id),
        lacks_a_win=not line.standing.wins,
        is_last=await Listing(source, guild_id, season, board).is_last(line),
    )


async def podium_of(
    source: Source, guild_id: int, season: Season, board: Board, minimums: Minimums
) -> list[Title]:
    """Return the first three who qualify, and any who are level with the third."""
    figures: dict[int, int] = {}
    async for line in Listing(source, guild_id, season, board).all_lines(with_hidden=True):
        (user_id,), points = line.user_ids, line.standing.points
        if sum(other > figure_of(board.contest, points) for other in figures.values()) >= PLACES:
            break
        if _games_lacking(line, minimums):
            continue
        if (await prospect_of(source, guild_id, season, board, line, minimums)).is_qualified:
            gains = await _gains(source, guild_id, season, board, user_id)
            points -= lopsided_wins.discounted_points(user_id, gains, minimums.games)
            figures[user_id] = figure_of(board.contest, points)
    return [
        Title(season.number, board.game, user_id, place, own)
        for user_id, own in figures.items()
        if (place := 1 + sum(other > own for other in figures.values())) <= PLACES
    ]


async def reopen(tx: Transaction, guild_id: int, from_season: int) -> None:
    """Have the titles from a season on given anew, after the recount of a locked ladder."""
    for season in (await ladders.seasons(tx, guild_id))[from_season - 1 :]:
        season.has_titles = False
        ladders.save_season(tx, guild_id, season)


async def award(database: Database, guild_id: int, now: float) -> float | None:
    """Give the titles that are due, or return when to try again."""
    before = await ladders.get(database, guild_id)
    if before.stale_from is not None:
        return now
    if later := await skill_boards.prepare_titles(database, guild_id, now):
        return later
    for season in await ladders.seasons(database, guild_id):
        if season.minimums is None or season.has_titles:
            continue
        won = await _titles_of(database, guild_id, season, season.minimums)
        async with database.transaction() as tx:
            if (await ladders.lock(tx, guild_id)).revision != before.revision:
                return now
            current = await seasons.numbered(tx, guild_id, season.number)
            current.has_titles = True
            ladders.save_season(tx, guild_id, current)
            titles.replace(tx, guild_id, season.number, won)
            jobs.schedule(tx, *(Job(kind, guild_id, due_at=now) for kind in (BULLETINS, CHAMPION)))
    return None


async def _titles_of(
    source: Source, guild_id: int, season: Season, minimums: Minimums
) -> list[Title]:
    games = dict.fromkeys([*season.contest.games, *VARIANTS])
    boards = [Board(season.contest.deciding(game), game) for game in games]
    won = [
        t for board in boards for t in await podium_of(source, guild_id, season, board, minimums)
    ]
    main = await main_board(source, guild_id, season, season.contest)
    if main.game != EVERY_GAME:
        won += [title._replace(game=EVERY_GAME) for title in won if title.game == main.game]
    return won


async def _gains(
    source: Source, guild_id: int, season: Season, board: Board, user_id: int
) -> list[tuple[Result, float]]:
    played = [
        result
        for result in await results.of_member_since(source, guild_id, user_id, season.began_at)
        if result.season == season.number
        and board.game in (EVERY_GAME, result.game)
        and result.kind is Kind.RATED
    ]
    changes = await standings.rating_changes(source, [result.table_id for result in played])
    return [
        (result, _GAINS[board.contest](result, entry, change))
        for result in played
        if (change := changes[result.table_id].get(user_id)) and (entry := result.entry(user_id))
    ]


def _games_lacking(line: Line, minimums: Minimums) -> int:
    return max(0, minimums.games - line.standing.full_games)
