"""Servers that have removed the bot. Each has a job that will delete all its data."""

from collections.abc import Iterable

from bot.features.moderation.sql.oversight import TABLE_JOBS
from bot.features.privacy.values import PURGE
from bot.store.database import Source, Transaction

_TABLE_PANELS = ("lobby", "offer", "result", "table", "hand")
_THEIRS = "kind = ? AND subject IN (SELECT id FROM tables WHERE guild_id = ? ORDER BY id LIMIT ?)"


async def stored_servers(source: Source) -> set[int]:
    return {guild_id for (guild_id,) in await source.fetch("SELECT id FROM servers")}


async def servers_to_purge(source: Source) -> set[int]:
    rows = await source.fetch("SELECT subject FROM jobs WHERE kind = ?", PURGE)
    return {guild_id for (guild_id,) in rows}


def cancel_purges(tx: Transaction, guild_ids: Iterable[int]) -> None:
    sql = "DELETE FROM jobs WHERE kind = ? AND subject = ?"
    tx.write_many(sql, ((PURGE, guild_id) for guild_id in sorted(guild_ids)))


async def delete_tables(tx: Transaction, guild_id: int, *, most: int) -> bool:
    """Delete some of a server's tables with their jobs, panels and results. Tell if it had any."""
    for table, kinds in (("jobs", sorted(TABLE_JOBS)), ("panels", _TABLE_PANELS)):
        sql = f"DELETE FROM {table} WHERE {_THEIRS}"
        tx.write_many(sql, ((kind, guild_id, most) for kind in kinds))
    deleted = await tx.fetch(
        """DELETE FROM tables WHERE id IN (
               SELECT id FROM tables WHERE guild_id = ? ORDER BY id LIMIT ?) RETURNING id""",
        guild_id,
        most,
    )
    tx.write_many("DELETE FROM results WHERE table_id = ?", deleted)
    return bool(deleted)


def delete_server(tx: Transaction, guild_id: int) -> None:
    """All else that belongs to a server goes with its row.

    Jobs go last, so that those which other work on the server schedules meanwhile go too.
    """
    tx.write("DELETE FROM servers WHERE id = ?", guild_id)
    for table in ("panels", "jobs"):
        tx.write(f"DELETE FROM {table} WHERE subject = ? OR part = ?", guild_id, guild_id)
