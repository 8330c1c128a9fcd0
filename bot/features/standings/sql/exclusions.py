"""Who could win no title when a season closed. What members do later does not change it."""

from bot.store.database import Source, Transaction

_IS_HIDDEN = "user_id < 0 OR user_id IN (SELECT user_id FROM hidden_members)"


def settle(tx: Transaction, guild_id: int, season: int, began_at: float) -> None:
    """Note those of a closing season's players who hide, were forgotten or are barred."""
    tx.write(
        f"""INSERT INTO exclusions (guild_id, season, user_id, was_hidden)
            SELECT DISTINCT r.guild_id, r.season, user_id, {_IS_HIDDEN}
            FROM results AS r JOIN entries ON entries.table_id = r.table_id
            WHERE r.guild_id = ? AND r.season = ? AND r.ended_at >= ?
                AND ({_IS_HIDDEN} OR user_id IN (SELECT user_id FROM bars WHERE guild_id = ?))""",
        guild_id,
        season,
        began_at,
        guild_id,
    )


async def has(source: Source, guild_id: int, season: int, user_id: int) -> bool:
    sql = "SELECT 1 FROM exclusions WHERE guild_id = ? AND season = ? AND user_id = ?"
    return bool(await source.fetch(sql, guild_id, season, user_id))


def anonymise(tx: Transaction, guild_id: int, user_id: int, alias: int) -> None:
    sql = "UPDATE exclusions SET user_id = ? WHERE guild_id = ? AND user_id = ?"
    tx.write(sql, alias, guild_id, user_id)
