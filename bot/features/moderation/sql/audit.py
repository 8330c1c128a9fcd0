"""Each server's audit log."""

import re
from collections.abc import Collection

from bot.features.moderation.values import AuditAction, AuditEntry
from bot.store import counters, mentions
from bot.store.database import Row, Source, Transaction
from bot.values.forgotten import NOBODY, fingerprint

_COLUMNS = "guild_id, done_at, act, actor_id, member_id, table_id, count, detail"
_MENTIONS = "number IN (SELECT number FROM audit_mentions WHERE user_id = ?)"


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
    """Return a server's entries, newest first, or those by or about one member or their games."""
    sql, args = f"SELECT {_COLUMNS} FROM audit WHERE guild_id = ?", [guild_id]
    if member_id:
        sql += f""" AND (member_id IN (?, ?) OR actor_id = ? OR {_MENTIONS}
            OR member_id IS NULL AND table_id IN (
                SELECT table_id FROM seats WHERE user_id = ?
                UNION SELECT table_id FROM entries WHERE user_id = ?))"""
        args += [fingerprint(guild_id, member_id), *[member_id] * 5]
    rows = await source.fetch(f"{sql} ORDER BY number DESC LIMIT ? OFFSET ?", *args, most, skip)
    return list(map(_entry, rows))


async def reports_by(source: Source, guild_id: int, user_id: int) -> list[AuditEntry]:
    sql = f"SELECT {_COLUMNS} FROM audit WHERE actor_id = ? AND guild_id = ? AND act = ?"
    return list(map(_entry, await source.fetch(sql, user_id, guild_id, AuditAction.REPORTED.value)))


async def concerning(source: Source, user_id: int) -> list[AuditEntry]:
    """Return the entries by or about a member in every server, oldest first."""
    sql = f"SELECT {_COLUMNS} FROM audit WHERE actor_id = ? OR member_id = ? ORDER BY number"
    return list(map(_entry, await source.fetch(sql, user_id, user_id)))


async def forget(tx: Transaction, user_id: int, barred_in: Collection[int]) -> None:
    """Take out a member's id and what they typed. Others' words stay: a name may be any word.

    A bar that stays in force goes by their fingerprint, so that its reason can still be found.
    """
    tx.write(
        "UPDATE audit SET detail = '' WHERE actor_id = ? AND act <> ?",
        user_id,
        AuditAction.SET_UP.value,
    )
    tx.write_many(
        "UPDATE audit SET member_id = ? WHERE member_id = ? AND guild_id = ? AND act = ?",
        ((fingerprint(id, user_id), user_id, id, AuditAction.BARRED.value) for id in barred_in),
    )
    for column in ("actor_id", "member_id"):
        tx.write(f"UPDATE audit SET {column} = ? WHERE {column} = ?", NOBODY, user_id)
    sql = f"SELECT number, detail FROM audit WHERE act <> ? AND {_MENTIONS}"
    found = await tx.fetch(sql, AuditAction.SET_UP.value, user_id)
    tx.write_many(
        "UPDATE audit SET detail = ? WHERE number = ?",
        ((re.sub(f"<@!?{user_id}>|{user_id}", "…", text), number) for number, text in found),
    )
    tx.write("DELETE FROM audit_mentions WHERE user_id = ?", user_id)


def drop_fingerprint(tx: Transaction, guild_id: int, user_id: int) -> None:
    sql = "UPDATE audit SET member_id = ? WHERE member_id = ?"
    tx.write(sql, NOBODY, fingerprint(guild_id, user_id))


def _entry(row: Row) -> AuditEntry:
    return AuditEntry(row[0], row[1], AuditAction(row[2]), *row[3:])
