"""What the club holds of a member, and forgetting a member or a server."""

from typing import Any

import msgspec

from bot.club.leagues import service
from bot.club.leagues.standings import ranked
from bot.store import daily, leagues, reserves
from bot.store.database import Source, Transaction
from bot.values.daily import Attempt
from bot.values.forgotten import fingerprint
from bot.values.league import League
from engine.record import write_record


async def data_of(source: Source, user_id: int) -> dict[str, Any]:
    """Return plain JSON values. The deals of a day are left out until it has been scored."""
    return {
        "daily": [await _day(source, each) for each in await daily.attempts_of(source, user_id)],
        "leagues": [_league(each, user_id) for each in await leagues.of_member(source, user_id)],
        "one_more": [
            {"server": str(guild_id), "game": game}
            for guild_id, game in await reserves.of_member(source, user_id)
        ],
    }


async def forget(tx: Transaction, user_id: int) -> None:
    """Call this before locking any table. Nobody else's result changes on a day that is scored."""
    for league in await leagues.of_member(tx, user_id, lock=True):
        if league.organiser == user_id:
            league.organiser = None
        if entrant := league.entrant(user_id):
            entrant.user_id, entrant.name, entrant.has_dropped_out = None, "", True
        service.save(tx, league)
    for attempt in await daily.attempts_of(tx, user_id):
        day = await daily.day(tx, attempt.day_id, lock=True)
        daily.drop_attempt(tx, attempt.day_id, user_id)
        if day and not day.is_scored:
            mark = fingerprint(day.guild_id, user_id)
            daily.save_attempt(tx, Attempt(day.id, mark, "", is_erased=True))
    reserves.forget(tx, user_id)


async def _day(source: Source, attempt: Attempt) -> dict[str, Any]:
    day = await daily.day(source, attempt.day_id)
    assert day is not None
    plays = await daily.plays(source, day.id, attempt.user_id) if day.is_scored else ()
    return {
        "server": str(day.guild_id),
        "day": day.number,
        "game": day.game_key,
        "name": attempt.name,
        "streak": attempt.streak,
        "percent": attempt.percent,
        "deals": [msgspec.json.decode(write_record(history)) for history in plays],
    }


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
        "points": own.merit.points if own else None,
    }
