"""Servers' names, languages and settings."""

import msgspec

from bot.store.database import Row, Source, Transaction
from bot.values.server import Server, ServerSettings

COLUMNS = "servers.id, servers.name, servers.language, servers.settings"
_SETTINGS = msgspec.json.Decoder(ServerSettings)
_SQL_TABLES = {
    "table": "tables",
    "league": "leagues",
    "day": "daily_days",
    "challenge": "challenges",
}


def from_row(row: Row) -> Server:
    return Server(row[0], row[1], row[2], _SETTINGS.decode(row[3]))


async def get(source: Source, guild_id: int) -> Server:
    row = await source.row(f"SELECT {COLUMNS} FROM servers WHERE id = ?", guild_id)
    return from_row(row) if row else Server(guild_id)


async def upsert(tx: Transaction, seen: Server) -> Server:
    """Note a server's name and Discord's language, and return it as stored, with its row locked."""
    row = await tx.row(
        f"""INSERT INTO servers (id, name, language) VALUES (?, ?, ?)
            ON CONFLICT (id) DO UPDATE SET language = excluded.language,
                name = CASE WHEN excluded.name = '' THEN servers.name ELSE excluded.name END
            RETURNING {COLUMNS}""",
        seen.id,
        seen.name,
        seen.discord_language,
    )
    assert row
    return from_row(row)


async def is_of_another_server(source: Source, kind: str, id: int, guild_id: int) -> bool:
    """Tell whether a table, league, day or challenge belongs to a server other than this one."""
    sql = f"SELECT 1 FROM {_SQL_TABLES[kind]} WHERE id = ? AND guild_id <> ?"
    return bool(await source.fetch(sql, id, guild_id))


def save_settings(tx: Transaction, server: Server) -> None:
    settings = msgspec.json.encode(server.settings).decode()
    tx.write("UPDATE servers SET settings = ? WHERE id = ?", settings, server.id)
