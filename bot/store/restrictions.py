"""Who is barred, who avoids whom, and who hides from the boards."""

from collections.abc import Collection

from bot.store.database import Source, Transaction
from bot.values.forgotten import fingerprint


async def set_barred(tx: Transaction, guild_id: int, user_id: int, is_barred: bool) -> bool:
    """Bar a member or lift the bar, and tell whether that changed anything."""
    sql = "DELETE FROM bars WHERE guild_id = ? AND user_id IN (?, ?) RETURNING user_id"
    was_barred = bool(await tx.fetch(sql, guild_id, *_known_as(guild_id, user_id)))
    if is_barred:
        sql = "INSERT INTO bars (guild_id, user_id) VALUES (?, ?) ON CONFLICT DO NOTHING"
        tx.write(sql, guild_id, user_id)
    return was_barred != is_barred


async def is_barred(source: Source, guild_id: int, user_id: int) -> bool:
    sql = "SELECT 1 FROM bars WHERE guild_id = ? AND user_id IN (?, ?)"
    return bool(await source.fetch(sql, guild_id, *_known_as(guild_id, user_id)))


async def barred(source: Source, guild_id: int) -> list[int]:
    sql = "SELECT user_id FROM bars WHERE guild_id = ? ORDER BY user_id"
    return [user_id for (user_id,) in await source.fetch(sql, guild_id)]


def set_avoided(tx: Transaction, guild_id: int, user_id: int, other: int, avoids: bool) -> None:
    sql = "DELETE FROM avoidances WHERE guild_id = ? AND user_id = ? AND avoided_id IN (?, ?)"
    tx.write(sql, guild_id, user_id, *_known_as(guild_id, other))
    if avoids:
        sql = """INSERT INTO avoidances (guild_id, user_id, avoided_id) VALUES (?, ?, ?)
                 ON CONFLICT DO NOTHING"""
        tx.write(sql, guild_id, user_id, other)


async def avoided_by(source: Source, guild_id: int, user_id: int) -> list[int]:
    sql = "SELECT avoided_id FROM avoidances WHERE guild_id = ? AND user_id = ? ORDER BY avoided_id"
    return [other for (other,) in await source.fetch(sql, guild_id, user_id)]


async def avoidances_among(
    source: Source, guild_id: int, user_ids: Collection[int]
) -> set[tuple[int, int]]:
    """Return each of these members who avoids another of them, with that other."""
    if not user_ids:
        return set()
    rows = await source.fetch(
        f"""SELECT user_id, avoided_id FROM avoidances
            WHERE guild_id = ? AND user_id IN ({", ".join("?" * len(user_ids))})""",
        guild_id,
        *user_ids,
    )
    among = {mark: user_id for user_id in user_ids for mark in _known_as(guild_id, user_id)}
    return {(user_id, among[other]) for user_id, other in rows if other in among}


def set_hidden(tx: Transaction, user_id: int, is_hidden: bool) -> None:
    add = "INSERT INTO hidden_members (user_id) VALUES (?) ON CONFLICT DO NOTHING"
    tx.write(add if is_hidden else "DELETE FROM hidden_members WHERE user_id = ?", user_id)


async def is_hidden(source: Source, user_id: int) -> bool:
    return bool(await source.fetch("SELECT 1 FROM hidden_members WHERE user_id = ?", user_id))


async def hidden_among(source: Source, user_ids: Collection[int]) -> set[int]:
    if not user_ids:
        return set()
    sql = f"SELECT user_id FROM hidden_members WHERE user_id IN ({', '.join('?' * len(user_ids))})"
    return {user_id for (user_id,) in await source.fetch(sql, *user_ids)}


def forget(tx: Transaction, user_id: int) -> None:
    """Drop a member's own choices. A bar, and others' wish to avoid them, are not theirs."""
    tx.write("DELETE FROM avoidances WHERE user_id = ?", user_id)
    set_hidden(tx, user_id, False)


def _known_as(guild_id: int, user_id: int) -> tuple[int, int]:
    """Return a member's id, and the fingerprint that replaces it if they are forgotten."""
    return user_id, fingerprint(guild_id, user_id)
