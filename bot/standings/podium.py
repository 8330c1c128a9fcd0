"""Who qualifies for a season's podium, and giving the titles of closed seasons."""

from math import ceil

from bot.standings import seasons
from bot.store import conduct, jobs, ladders, results, titles
from bot.store.boards import Listing
from bot.store.database import Database, Source
from bot.values.jobs import Job
from bot.values.seasons import Minimums
from bot.values.standings import (
    BULLETINS,
    CHAMPION,
    EVERY_GAME,
    Board,
    Contest,
    Line,
    Title,
)
from engine.games import GAMES

PLACES = 3
_LINES_AT_A_TIME = 200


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
    source: Source, guild_id: int, season: int, game: str, minimums: Minimums
) -> list[Title]:
    """Return the first three who qualify, and any who are level with the third."""
    listing = Listing(source, guild_id, season, Board(Contest.RATINGS, game))
    barred = await conduct.barred(source, guild_id)
    podium: list[Title] = []
    points, skip = None, 0
    while lines := await listing.lines(skip=skip, most=_LINES_AT_A_TIME):
        skip += len(lines)
        for line in lines:
            (user_id,), is_level = line.user_ids, line.standing.points == points
            if len(podium) >= PLACES and not is_level:
                return podium
            if user_id in barred or _games_lacking(line, minimums):
                continue
            if not any(await lacking(source, guild_id, season, game, line, minimums)):
                place = podium[-1].place if is_level else len(podium) + 1
                podium.append(Title(season, game, user_id, place, line.standing.rating))
                points = line.standing.points
    return podium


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
            for game in (EVERY_GAME, *GAMES)
            for title in await podium_of(database, guild_id, season.number, game, season.minimums)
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


def _games_lacking(line: Line, minimums: Minimums) -> int:
    # Rounded, because three games at a third each must make a whole one.
    return max(0, ceil(round(minimums.games - line.standing.counted, 6)))
