"""Naming the league and round of each game, for exports."""

from bot.features.leagues import sql
from bot.store.database import Source
from bot.values.league_round import LeagueRound

_AT_A_TIME = 20


async def rounds_by_table(source: Source, guild_id: int) -> dict[int, LeagueRound]:
    found, last_id = dict[int, LeagueRound](), 0
    while page := await sql.after(source, guild_id, last_id, most=_AT_A_TIME):
        last_id = page[-1].id
        for league in page:
            name = league.name or f"{'Cup' if league.is_cup else 'League'} {league.id}"
            for number, round in enumerate(league.rounds, 1):
                named = LeagueRound(name, number, league.id)
                found |= {fixture.table_id: named for fixture in round.fixtures}
    return found
