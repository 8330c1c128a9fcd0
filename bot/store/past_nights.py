"""The step of a migration that finds which stored results were played at a club night."""

import re

from bot.store.database import Transaction
from bot.values.table import SLOW_FROM

_PACE = re.compile(r'"turn_seconds":([0-9]+)')


async def mark(tx: Transaction) -> None:
    """Tables are searched as text, so that a damaged one cannot stop the upgrade."""
    sql = """SELECT id, state FROM tables JOIN results ON table_id = id
             WHERE is_arranged AND id > ? ORDER BY id LIMIT 500"""
    last = 0
    while rows := await tx.fetch(sql, last):
        last = rows[-1][0]
        tx.write_many(
            "UPDATE results SET is_club_night = TRUE WHERE table_id = ?",
            ((id,) for id, state in rows if (p := _PACE.search(state)) and int(p[1]) < SLOW_FROM),
        )
