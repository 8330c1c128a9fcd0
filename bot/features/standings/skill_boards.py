"""Keeping a server's skill boards up to date with the pars that are stored.

Par comes later than a result, and in any order, so these boards are no part of the ledger.
"""

import asyncio
from collections import defaultdict

from bot.features.standings import seasons, skill
from bot.features.standings.skill import Outing
from bot.features.standings.sql import ladders, pars, results, skills, standings
from bot.features.standings.sql.boards import Listing
from bot.features.standings.values.contests import Contest
from bot.features.standings.values.results import Kind
from bot.features.standings.values.seasons import ALL_TIME, Season
from bot.features.standings.values.standings import PINNED_BOARD, Board, Standing, StandingKey
from bot.store import jobs, servers
from bot.store.database import Database, Source
from bot.values.clock import DAY, MINUTE
from bot.values.jobs import Job

_TITLES_WAIT = DAY
"""For the par of a season's last games. After that the rating decides them."""
_RESULTS_A_STEP = 200


async def renew(database: Database, guild_id: int, number: int, now: float) -> float | None:
    """Renew a season's boards, or return when to try again.

    Those that decide a closed season's titles change only as these are given.
    """
    for season in await ladders.seasons(database, guild_id):
        if season.number == number and season.contest is not Contest.SKILL:
            return None if await _rank(database, guild_id, season, now) else now + MINUTE
    return None


async def prepare_titles(database: Database, guild_id: int, now: float) -> float | None:
    """Complete the boards that are about to decide titles, or return when to try again."""
    for season in await ladders.seasons(database, guild_id):
        if season.contest is not Contest.SKILL or season.has_titles or season.ends_at is None:
            continue
        if not await pars.is_any_waiting(database, guild_id, season.number):
            if not await _rank(database, guild_id, season, now):
                return now
            if await _is_unranked(database, guild_id, season):
                await _let_the_rating_decide(database, guild_id, season.number)
        elif now < season.ends_at + _TITLES_WAIT:
            return now + MINUTE
        else:
            await _let_the_rating_decide(database, guild_id, season.number)
    return None


async def _rank(database: Database, guild_id: int, season: Season, now: float) -> bool:
    """Work a season's boards out afresh. Return false if the past is changing meanwhile."""
    before, number = await ladders.get(database, guild_id), season.number
    if before.stale_from is not None:
        return False
    terms = seasons.terms_of(season, await servers.get(database, guild_id))
    rows: dict[StandingKey, Standing] = {}
    for game, outings in (await _outings(database, guild_id, season)).items():
        found = await asyncio.to_thread(skill.standings_of, outings, terms.minimums.games)
        board = Board(Contest.SKILL, game).key
        rows |= {StandingKey(number, board, user_id): own for user_id, own in found.items()}
    async with database.transaction() as tx:
        if (await ladders.lock(tx, guild_id)).revision != before.revision:
            return False
        editions = await ladders.editions(tx, guild_id)
        skills.replace(tx, guild_id, editions[number], number, rows)
        skills.add_up(tx, guild_id, editions[ALL_TIME], skill.DEALS_AT_PAR)
        if terms.contest is Contest.SKILL:
            jobs.schedule(tx, Job(PINNED_BOARD, guild_id, due_at=now))
    return True


async def _is_unranked(source: Source, guild_id: int, season: Season) -> bool:
    boards = (Board(Contest.SKILL, game) for game in Contest.SKILL.games)
    return all([await Listing(source, guild_id, season, board).is_empty() for board in boards])


async def _let_the_rating_decide(database: Database, guild_id: int, number: int) -> None:
    async with database.transaction() as tx:
        await ladders.lock(tx, guild_id)
        season = await seasons.numbered(tx, guild_id, number)
        season.contest = Contest.RATINGS
        ladders.save_season(tx, guild_id, season)


async def _outings(source: Source, guild_id: int, season: Season) -> dict[str, list[Outing]]:
    """Return a season's rated games whose par is known, by game."""
    found, games = defaultdict[str, list[Outing]](list), Contest.SKILL.games
    number = await results.last_before(source, guild_id, season.began_at)
    while page := await results.after(source, guild_id, number, most=_RESULTS_A_STEP):
        number = page[-1].number
        rated = {
            result.table_id: result
            for result in page
            if (result.season, result.kind, result.is_void) == (season.number, Kind.RATED, False)
            and result.game in games
        }
        known = await pars.of_tables(source, rated)
        changes = await standings.rating_changes(source, known)
        for table_id, result in rated.items():
            if deals := known.get(table_id):
                weights = {id: change.weight for id, change in changes[table_id].items()}
                found[result.game].append(Outing(result, deals, weights))
        if page[-1].season > season.number:
            break
    return found
