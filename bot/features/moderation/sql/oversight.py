"""Finding and closing a server's tables for its moderators, damaged tables included."""

import msgspec

from bot.features.moderation.values import ListedTable
from bot.store.database import Row, Source, Transaction
from bot.values import jobs
from bot.values.table import Status, Table

TABLE_JOBS = (
    jobs.DEADLINE,
    jobs.COMPUTERS,
    jobs.RESTORED,
    jobs.TABLE_POSTS,
    jobs.HAND,
    jobs.ALERT,
    jobs.REMATCH_INVITATION,
    jobs.LOBBY_NOTICE,
    jobs.MEMBERSHIP_CHECK,
    jobs.ONE_MORE,
    jobs.THREAD_TITLE,
)
"""The kinds of job whose subject is a table."""

_COLUMNS = "id, room_id, state"
_SHARED_GAMES = """FROM entries AS own JOIN results ON results.table_id = own.table_id
    JOIN entries AS other ON other.table_id = own.table_id AND other.role <> 'substitute'
    WHERE own.user_id = ? AND own.guild_id = ? AND is_void = ?"""
_TABLE = msgspec.json.Decoder(Table)


async def open_tables(source: Source, guild_id: int) -> list[ListedTable]:
    """Return a server's open tables, newest first."""
    sql = f"SELECT {_COLUMNS} FROM tables WHERE guild_id = ? AND is_open = ? ORDER BY id DESC"
    return _listed(await source.fetch(sql, guild_id, True))


async def played_at(source: Source, guild_id: int, user_id: int, *, most: int) -> list[ListedTable]:
    """Return the latest tables of a server at which a member sat, open or not."""
    sql = f"""SELECT {_COLUMNS} FROM seats JOIN tables ON id = table_id
              WHERE user_id = ? AND guild_id = ? ORDER BY id DESC LIMIT ?"""
    return _listed(await source.fetch(sql, user_id, guild_id, most))


async def last_in_thread(source: Source, guild_id: int, thread_id: int) -> list[ListedTable]:
    """Return the latest table that had this thread for its own, if one did."""
    sql = f"""SELECT {_COLUMNS} FROM tables WHERE guild_id = ? AND room_id = ?
              AND room_id <> channel_id ORDER BY id DESC LIMIT 1"""
    return _listed(await source.fetch(sql, guild_id, thread_id))


async def with_results(
    source: Source, guild_id: int, *, is_void: bool, most: int
) -> list[ListedTable]:
    """Return the latest tables of a server whose results are void, or whose results count."""
    sql = f"""SELECT {_COLUMNS} FROM results JOIN tables ON id = table_id
              WHERE results.guild_id = ? AND is_void = ? ORDER BY number DESC LIMIT ?"""
    return _listed(await source.fetch(sql, guild_id, is_void, most))


async def find(source: Source, guild_id: int, table_id: int) -> ListedTable | None:
    sql = f"SELECT {_COLUMNS} FROM tables WHERE guild_id = ? AND id = ?"
    return next(iter(_listed(await source.fetch(sql, guild_id, table_id))), None)


async def starters(
    source: Source, guild_id: int, user_id: int, *, is_void: bool
) -> set[tuple[int, int]]:
    """Return who was dealt in, as pairs of table and member, in a member's void or valid games."""
    sql = f"SELECT other.table_id, other.user_id {_SHARED_GAMES}"
    return {(row[0], row[1]) for row in await source.fetch(sql, user_id, guild_id, is_void)}


async def last_shared(
    source: Source, guild_id: int, starter: int, user_id: int, is_void: bool
) -> int | None:
    """Return the latest of a member's void or valid games in which another was dealt in."""
    sql = f"SELECT MAX(own.table_id) {_SHARED_GAMES} AND other.user_id = ?"
    table_id: int | None = await source.value(sql, user_id, guild_id, is_void, starter)
    return table_id


async def close_damaged(tx: Transaction, found: ListedTable, now: float) -> bool:
    """Close a table that cannot be loaded, and tell whether it was open. Its deals are kept."""
    closed = await tx.fetch(
        """UPDATE tables SET is_open = ?, has_free_seat = ?, version = version + 1
           WHERE id = ? AND is_open RETURNING id""",
        False,
        False,
        found.id,
    )
    if table := found.table:
        ended = msgspec.structs.replace(table, status=Status.ENDED, closed_at=now, pause=None)
        state = msgspec.json.encode(ended).decode()
        tx.write("UPDATE tables SET state = ? WHERE id = ?", state, found.id)
    tx.write("UPDATE seats SET is_playing = ? WHERE table_id = ?", False, found.id)
    silence(tx, found.id)
    return bool(closed)


def silence(tx: Transaction, table_id: int) -> None:
    """Delete a table's unsent posts and its pending jobs."""
    tx.write("DELETE FROM outbox WHERE table_id = ?", table_id)
    sql = "DELETE FROM jobs WHERE kind = ? AND subject = ?"
    tx.write_many(sql, ((kind, table_id) for kind in sorted(TABLE_JOBS)))


def readable(state: str) -> Table | None:
    try:
        return _TABLE.decode(state)
    except msgspec.DecodeError:
        return None


def _listed(rows: list[Row]) -> list[ListedTable]:
    """Decode tables and leave out lessons, which are private."""
    found = (ListedTable(id, room_id, readable(state)) for id, room_id, state in rows)
    return [one for one in found if not (one.table and one.table.is_lesson)]
