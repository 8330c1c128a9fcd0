"""Exporting, renaming and forgetting a member's part in leagues."""

from typing import Any

from bot.features.leagues import service, sql
from bot.features.leagues.standings import ranked
from bot.features.leagues.values import League
from bot.store.database import Source, Transaction
from bot.values.member import Person


async def export(source: Source, user_id: int) -> dict[str, Any]:
    return {"leagues": [_league(each, user_id) for each in await sql.of_member(source, user_id)]}


async def rename(tx: Transaction, guild_id: int, person: Person) -> None:
    for seen in await sql.of_member(tx, person.id):
        entrant = seen.entrant(person.id)
        if seen.guild_id == guild_id and entrant and entrant.name != person.name:
            league = await service.get(tx, seen.id, lock=True)
            if entrant := league.entrant(person.id):
                entrant.name = person.name
                service.save(tx, league)


async def forget(tx: Transaction, user_id: int) -> None:
    for league in await sql.of_member(tx, user_id, lock=True):
        if league.organiser == user_id:
            league.organiser = None
        if entrant := league.entrant(user_id):
            entrant.user_id, entrant.name, entrant.has_dropped_out = None, "", True
        service.save(tx, league)


def _league(league: League, user_id: int) -> dict[str, Any]:
    entrant = league.entrant(user_id)
    own = next((line for line in ranked(league, None) if user_id in line.user_ids), None)
    return {
        "server": str(league.guild_id),
        "league": league.name,
        "game": league.plan.game,
        "is_organiser": league.organiser == user_id,
        "name": entrant.name if entrant else None,
        "place": own.place if own else None,
        "points": own.score.points if own else None,
    }
