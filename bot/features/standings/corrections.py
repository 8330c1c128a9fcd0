"""Voiding and restoring results. A recount follows by itself, usually within seconds."""

from typing import NamedTuple

from bot.features.standings import podium, recount, seasons
from bot.features.standings.refusals import StandingsRefusal
from bot.features.standings.sql import results
from bot.features.standings.sql.ladders import Ladder
from bot.store.database import Transaction
from bot.values.refusals import Refusal
from bot.values.server import Server


class Corrected(NamedTuple):
    """How many results changed, and how many were left alone because their season is closed."""

    changed: int
    left_alone: int
    has_void_league_game: bool


async def correct_result(
    tx: Transaction,
    server: Server,
    table_id: int,
    now: float,
    *,
    is_void: bool,
    in_closed_seasons: bool = False,
) -> None:
    """Void one of this server's results, or restore it, or refuse."""
    ladder, season = await seasons.lock(tx, server, now)
    result = await results.get(tx, server.id, table_id)
    if result is None:
        raise Refusal(StandingsRefusal.NO_SUCH_RESULT, table=table_id)
    if result.is_void == is_void:
        raise Refusal(
            StandingsRefusal.ALREADY_VOID if is_void else StandingsRefusal.NOT_VOID, table=table_id
        )
    if result.season != season.number and not in_closed_seasons:
        raise Refusal(StandingsRefusal.SEASON_IS_CLOSED, table=table_id)
    results.set_void(tx, table_id, is_void)
    await _follow_up(tx, ladder, result.season, now)


async def correct_member(
    tx: Transaction,
    server: Server,
    user_id: int,
    now: float,
    *,
    is_void: bool,
    in_closed_seasons: bool = False,
) -> Corrected:
    """Void or restore every result in this server of a game at which a member sat."""
    ladder, season = await seasons.lock(tx, server, now)
    first = 1 if in_closed_seasons else season.number
    changed = await results.set_void_of_member(tx, server.id, user_id, is_void, from_season=first)
    if changed:
        await _follow_up(tx, ladder, min(changed), now)
    return Corrected(
        len(changed),
        await results.count_of_member(tx, server.id, user_id, is_void=not is_void),
        await results.has_void_league_game(tx, server.id, user_id),
    )


async def _follow_up(tx: Transaction, ladder: Ladder, from_season: int, now: float) -> None:
    await podium.reopen(tx, ladder.guild_id, from_season)
    recount.request(tx, ladder, from_season, now)
