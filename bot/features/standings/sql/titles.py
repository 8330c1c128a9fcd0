"""The podiums of closed seasons, and who has been given the champion's role."""

from collections.abc import Iterable

from bot.features.standings.values.contests import EVERY_GAME
from bot.features.standings.values.standings import Title
from bot.store.database import Source, Transaction

_SHOWN = """SELECT season, game, user_id, place, rating FROM titles WHERE guild_id = ?
    AND user_id > 0 AND user_id NOT IN (SELECT user_id FROM hidden_members)"""


def replace(tx: Transaction, guild_id: int, season: int, titles: Iterable[Title]) -> None:
    tx.write("DELETE FROM titles WHERE guild_id = ? AND season = ?", guild_id, season)
    tx.write_many(
        """INSERT INTO titles (guild_id, season, game, user_id, place, rating)
           VALUES (?, ?, ?, ?, ?, ?)""",
        ((guild_id, *title) for title in titles),
    )


async def of_season(source: Source, guild_id: int, season: int) -> list[Title]:
    sql = f"{_SHOWN} AND season = ? ORDER BY game, place, user_id"
    return [Title(*row) for row in await source.fetch(sql, guild_id, season)]


async def of_member(source: Source, guild_id: int, user_id: int) -> list[Title]:
    sql = """SELECT season, game, user_id, place, rating FROM titles
             WHERE guild_id = ? AND user_id = ? ORDER BY season DESC, place, game"""
    return [Title(*row) for row in await source.fetch(sql, guild_id, user_id)]


async def champions(source: Source, guild_id: int) -> list[int]:
    """Return who came first overall, in the last season in which anybody did."""
    rows = await source.fetch(
        f"""{_SHOWN} AND game = ? AND place = 1
            AND season = (SELECT MAX(season) FROM titles WHERE guild_id = ? AND game = ?)""",
        *(guild_id, EVERY_GAME) * 2,
    )
    return [Title(*row).user_id for row in rows]


async def role_holders(source: Source, guild_id: int) -> set[tuple[int, int]]:
    """Return each member to whom the bot has given a champion's role, with that role."""
    rows = await source.fetch("SELECT user_id, role_id FROM champions WHERE guild_id = ?", guild_id)
    return {(user_id, role_id) for user_id, role_id in rows}


def set_role_holder(tx: Transaction, guild_id: int, user_id: int, role_id: int, has: bool) -> None:
    add = """INSERT INTO champions (guild_id, user_id, role_id) VALUES (?, ?, ?)
             ON CONFLICT DO NOTHING"""
    drop = "DELETE FROM champions WHERE guild_id = ? AND user_id = ? AND role_id = ?"
    tx.write(add if has else drop, guild_id, user_id, role_id)


def anonymise(tx: Transaction, guild_id: int, user_id: int, alias: int) -> None:
    sql = "UPDATE titles SET user_id = ? WHERE guild_id = ? AND user_id = ?"
    tx.write(sql, alias, guild_id, user_id)
