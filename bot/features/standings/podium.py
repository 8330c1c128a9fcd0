"""Who qualifies for a season's podium, and giving the titles of closed seasons."""

from math import ceil

from bot.features.standings import lopsided_wins, seasons
from bot.features.standings.sql import ladders, results, standings, titles
from bot.features.standings.sql.boards import Listing
from bot.features.standings.values.results import Kind, Result
from bot.features.standings.values.seasons import Minimums, Season
from bot.features.standings.values.standings import (
    BULLETINS,
    CHAMPION,
    EVERY_GAME,
    Board,
    Contest,
    Line,
    Standing,
    Title,
)
from bot.store import jobs, restrictions
from bot.store.database import Database, Source
from bot.values.jobs import Job
from bot.values.variants import VARIANTS

PLACES = 3


async def lacking(
    source: Source, guild_id: int, season: int, game: str, line: Line, minimums: Minimums
) -> Minimums:
    """Return how many more games and different opponents a member needs to qualify."""
    only = None if game == EVERY_GAME else game
    met = await results.count_opponents(
        source, guild_id, line.user_ids[0], season, only, most=minimums.opponents
    )
    return Minimums(_games_lacking(line, minimums), minimums.opponents - met)


async def podium_of(
    source: Source, guild_id: int, season: Season, game: str, minimums: Minimums
) -> list[Title]:
    """Return the first three who qualify, and any who are level with the third."""
    barred = await restrictions.barred(source, guild_id)
    points: dict[int, float] = {}
    async for line in Listing(source, guild_id, season.number, Board(Contest.RATINGS, game)):
        (user_id,), on_the_board = line.user_ids, line.standing.points
        if sum(other > on_the_board for other in points.values()) >= PLACES:
            break
        if user_id in barred or _games_lacking(line, minimums):
            continue
        if not any(await lacking(source, guild_id, season.number, game, line, minimums)):
            gains = await _gains(source, guild_id, season, game, user_id)
            points[user_id] = on_the_board - lopsided_wins.discounted_points(
                user_id, gains, minimums.games
            )
    return [
        Title(season.number, game, user_id, place, Standing(own).rating)
        for user_id, own in points.items()
        if (place := 1 + sum(other > own for other in points.values())) <= PLACES
    ]


async def award(database: Database, guild_id: int, now: float) -> bool:
    """Give the titles that are due. Return false if the past has changed meanwhile."""
    before = await ladders.get(database, guild_id)
    if before.stale_from is not None:
        return False
    for season in await ladders.seasons(database, guild_id):
        if season.minimums is None or season.has_titles:
            continue
        won = [
            title
            for game in (EVERY_GAME, *VARIANTS)
            for title in await podium_of(database, guild_id, season, game, season.minimums)
        ]
        async with database.transaction() as tx:
            if (await ladders.lock(tx, guild_id)).revision != before.revision:
                return False
            current = await seasons.numbered(tx, guild_id, season.number)
            current.has_titles = True
            ladders.save_season(tx, guild_id, current)
            titles.replace(tx, guild_id, season.number, won)
            jobs.schedule(tx, *(Job(kind, guild_id, due_at=now) for kind in (BULLETINS, CHAMPION)))
    return True


async def _gains(
    source: Source, guild_id: int, season: Season, game: str, user_id: int
) -> list[tuple[Result, int]]:
    played = [
        result
        for result in await results.of_member_since(source, guild_id, user_id, season.began_at)
        if result.season == season.number
        and game in (EVERY_GAME, result.game)
        and result.kind is Kind.RATED
    ]
    changes = await standings.rating_changes(source, [result.table_id for result in played])
    return [
        (result, change.after - change.before)
        for result in played
        if (change := changes[result.table_id].get(user_id))
    ]


def _games_lacking(line: Line, minimums: Minimums) -> int:
    # Rounded, because three games at a third each must make a whole one.
    return max(0, ceil(round(minimums.games - line.standing.counted, 6)))
