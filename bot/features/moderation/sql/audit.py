"""Each server's audit log."""

import re
from collections.abc import Collection

from bot.features.moderation.values import AuditAction, AuditEntry
from bot.store import counters, mentions
from bot.store.database import Row, Source, Transaction
from bot.values.forgotten import NOBODY

_COLUMNS = "guild_id, done_at, act, actor_id, member_id, table_id, count, detail"


async def add(tx: Transaction, entry: AuditEntry) -> int:
    """Log an act and return its number. This locks a counter, so it comes last."""
    number = await counters.next_id(tx, "audit")
    # PostgreSQL's text cannot hold a NUL.
    detail = entry.detail.replace("\0", "").strip()
    about = entry.actor_id, entry.member_id, entry.table_id, entry.count
    sql = f"INSERT INTO audit (number, {_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
    tx.write(sql, number, entry.guild_id, entry.done_at, entry.act.value, *about, detail)
    mentions.add_audit_entry(tx, number, detail)
    return number


async def get(source: Source, number: int) -> AuditEntry | None:
    row = await source.row(f"SELECT {_COLUMNS} FROM audit WHERE number = ?", number)
    return _entry(row) if row else None


async def latest(
    source: Source, guild_id: int, *, member_id: int | None = None, skip: int = 0, most: int
) -> list[AuditEntry]:
    """Return a server's entries, or those by or about one member, newest first."""
    sql, args = f"SELECT {_COLUMNS} FROM audit WHERE guild_id = ?", [guild_id]
    if member_id:
        sql += " AND (actor_id = ? OR member_id = ?)"
        args += [member_id, member_id]
    rows = await source.fetch(f"{sql} ORDER BY number DESC LIMIT ? OFFSET ?", *args, most, skip)
    return list(map(_entry, rows))


async def reports_by(source: Source, guild_id: int, user_id: int) -> list[AuditEntry]:
    sql = f"SELECT {_COLUMNS} FROM audit WHERE actor_id = ? AND guild_id = ? AND act = ?"
    return list(map(_entry, await source.fetch(sql, user_id, guild_id, AuditAction.REPORTED.value)))


async def concerning(source: Source, user_id: int) -> list[AuditEntry]:
    """Return the entries by or about a member in every server, oldest first."""
    sql = f"SELECT {_COLUMNS} FROM audit WHERE actor_id = ? OR member_id = ? ORDER BY number"
    return list(map(_entry, await source.fetch(sql, user_id, user_id)))


async def forget(
    tx: Transaction, user_id: int, names: Collection[str], guild_ids: Collection[int]
) -> None:
    """Take out what was typed by or about a member, their id, and in these servers their names."""
    typed = "act <> ? AND detail <> ''"
    tx.write(
        f"UPDATE audit SET detail = '' WHERE {typed} AND (actor_id = ? OR member_id = ?)",
        AuditAction.SET_UP.value,
        user_id,
        user_id,
    )
    for column in ("actor_id", "member_id"):
        tx.write(f"UPDATE audit SET {column} = ? WHERE {column} = ?", NOBODY, user_id)
    select = f"SELECT number, detail FROM audit WHERE {typed}"
    mentioned = "number IN (SELECT number FROM audit_mentions WHERE user_id = ?)"
    found = await tx.fetch_each(
        (f"{select} AND {mentioned}", (AuditAction.SET_UP.value, user_id)),
        *((f"{select} AND guild_id = ?", (AuditAction.SET_UP.value, id)) for id in guild_ids),
    )
    words = (rf"(?<!\w){re.escape(name)}(?!\w)" for name in sorted(names, key=len, reverse=True))
    trace = re.compile("|".join([f"<@!?{user_id}>", str(user_id), *words]), re.IGNORECASE)
    tx.write_many(
        "UPDATE audit SET detail = ? WHERE number = ?",
        ((trace.sub("…", text), n) for rows in found for n, text in rows if trace.search(text)),
    )
    tx.write("DELETE FROM audit_mentions WHERE user_id = ?", user_id)


def _entry(row: Row) -> AuditEntry:
    return AuditEntry(row[0], row[1], AuditAction(row[2]), *row[3:])
