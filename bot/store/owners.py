"""Which server a table, a league or a day belongs to."""

from bot.store.database import Source

_ROWS = {"table": "tables", "league": "leagues", "day": "daily_days"}


async def is_of_another_server(source: Source, kind: str, id: int, guild_id: int) -> bool:
    sql = f"SELECT 1 FROM {_ROWS[kind]} WHERE id = ? AND guild_id <> ?"
    return bool(await source.fetch(sql, id, guild_id))
