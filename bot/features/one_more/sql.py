"""The subscribers of `/one-more`, which are stored in the table `reserves`."""

from bot.store.database import Source, Transaction


def subscribe(tx: Transaction, guild_id: int, user_id: int, game: str | None) -> None:
    tx.write(
        """INSERT INTO reserves (guild_id, user_id, game, called_at, called_to)
           VALUES (?, ?, ?, 0, 0)
           ON CONFLICT (guild_id, user_id) DO UPDATE SET game = excluded.game""",
        guild_id,
        user_id,
        game,
    )


def unsubscribe(tx: Transaction, guild_id: int, user_id: int) -> None:
    tx.write("DELETE FROM reserves WHERE guild_id = ? AND user_id = ?", guild_id, user_id)


async def subscribers(
    source: Source, guild_id: int, game: str, since: float, table_id: int
) -> list[int]:
    """Return those who want a game and have not been invited since a time, longest ago first."""
    rows = await source.fetch(
        """SELECT user_id FROM reserves
           WHERE guild_id = ? AND (game IS NULL OR game = ?) AND called_at <= ? AND called_to <> ?
           ORDER BY called_at, user_id""",
        guild_id,
        game,
        since,
        table_id,
    )
    return [user_id for (user_id,) in rows]


async def count_invited(source: Source, guild_id: int, table_id: int) -> int:
    sql = "SELECT COUNT(*) FROM reserves WHERE guild_id = ? AND called_to = ?"
    count: int = await source.value(sql, guild_id, table_id)
    return count


def mark_invited(tx: Transaction, guild_id: int, user_id: int, table_id: int, now: float) -> None:
    sql = "UPDATE reserves SET called_at = ?, called_to = ? WHERE guild_id = ? AND user_id = ?"
    tx.write(sql, now, table_id, guild_id, user_id)


async def export(source: Source, user_id: int) -> dict[str, object]:
    sql = "SELECT guild_id, game FROM reserves WHERE user_id = ? ORDER BY guild_id"
    rows = await source.fetch(sql, user_id)
    return {"one_more": [{"server": str(guild_id), "game": game} for guild_id, game in rows]}


async def forget(tx: Transaction, user_id: int) -> None:
    tx.write("DELETE FROM reserves WHERE user_id = ?", user_id)


async def servers_of(source: Source, user_id: int) -> list[int]:
    sql = "SELECT guild_id FROM reserves WHERE user_id = ?"
    return [guild_id for (guild_id,) in await source.fetch(sql, user_id)]
