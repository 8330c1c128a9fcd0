"""Exporting and forgetting a member's daily attempts."""

from typing import Any

import msgspec

from bot.features.daily import sql
from bot.features.daily.values import Attempt
from bot.store.database import Source, Transaction
from bot.values.forgotten import fingerprint
from engine.record import write_record


async def export(source: Source, user_id: int) -> dict[str, Any]:
    """The deals of a day are left out until it has been scored."""
    return {"daily": [await _day(source, each) for each in await sql.attempts_of(source, user_id)]}


async def forget(tx: Transaction, user_id: int) -> None:
    """Nobody else's result changes on a day that is scored."""
    for attempt in await sql.attempts_of(tx, user_id):
        day = await sql.day(tx, attempt.day_id, lock=True)
        sql.drop_attempt(tx, attempt.day_id, user_id)
        if day and not day.is_scored:
            mark = fingerprint(day.guild_id, user_id)
            sql.save_attempt(tx, Attempt(day.id, mark, "", is_erased=True))


async def _day(source: Source, attempt: Attempt) -> dict[str, Any]:
    day = await sql.day(source, attempt.day_id)
    assert day is not None
    plays = await sql.plays(source, day.id, attempt.user_id) if day.is_scored else ()
    return {
        "server": str(day.guild_id),
        "day": day.number,
        "game": day.game_key,
        "name": attempt.name,
        "streak": attempt.streak,
        "percent": attempt.percent,
        "deals": [msgspec.json.decode(write_record(history)) for history in plays],
    }
