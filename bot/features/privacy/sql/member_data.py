"""All that is stored about one member outside results: finding it, and deleting it."""

from typing import NamedTuple

import msgspec

from bot.store.database import Source, Transaction
from bot.values import forgotten
from bot.values.news import Invited, News
from bot.values.remark import Remark

_OWN_ROWS = {
    "games_tried": ("game, games", "games_tried"),
    "names": ("guild_id, name", "names"),
    "tables": ("guild_id, table_id, is_playing", "seats JOIN tables ON id = table_id"),
    "standings": (
        "guild_id, season, board, points, skill, certainty, games, wins",
        """(SELECT standings.* FROM standings JOIN seasons ON seasons.number = season
            AND seasons.guild_id = standings.guild_id AND seasons.edition = standings.edition
            WHERE partner_id = 0) AS valid""",
    ),
    "titles": ("guild_id, season, game, place, rating", "titles"),
    "out_of_the_running": ("guild_id, season, was_hidden", "exclusions"),
    "avoiding": ("guild_id, avoided_id", "avoidances"),
    "barred_in": ("guild_id", "bars"),
}
_NEWS: msgspec.json.Decoder[News] = msgspec.json.Decoder(News)


class TableRow(NamedTuple):
    """A table's row as text, whether or not it can be read."""

    id: int
    guild_id: int
    is_open: bool
    state: str
    player_states: str
    has_their_seat: bool


async def rows_of(source: Source, user_id: int) -> dict[str, list[dict[str, object]]]:
    found = await source.fetch_each(
        *(
            (f"SELECT {columns} FROM {rows} WHERE user_id = ? ORDER BY {columns}", (user_id,))
            for columns, rows in _OWN_ROWS.values()
        )
    )
    return {
        name: [dict(zip(columns.split(", "), row, strict=True)) for row in rows]
        for (name, (columns, _)), rows in zip(_OWN_ROWS.items(), found, strict=True)
    }


async def tables_with_remarks(source: Source, user_id: int) -> list[str]:
    """Return the state of each table at which a member has sat and somebody has used “Say”."""
    sql = """SELECT state FROM seats JOIN tables ON id = table_id
             WHERE user_id = ? AND state LIKE ? ORDER BY table_id"""
    return [state for (state,) in await source.fetch(sql, user_id, '%"phrase"%')]


async def champion_roles(source: Source, user_id: int) -> list[tuple[int, int]]:
    """Return each server in which the bot has given a member a champion's role, with that role."""
    rows = await source.fetch("SELECT guild_id, role_id FROM champions WHERE user_id = ?", user_id)
    return [(guild_id, role_id) for guild_id, role_id in rows]


async def servers_barring(source: Source, user_id: int) -> list[int]:
    rows = await source.fetch("SELECT guild_id FROM bars WHERE user_id = ?", user_id)
    return [guild_id for (guild_id,) in rows]


async def lock_tables(tx: Transaction, user_id: int) -> list[TableRow]:
    """Lock and return the tables that name a member, or once did."""
    ids = await tx.fetch(
        """SELECT table_id FROM table_mentions WHERE user_id = ?
           UNION SELECT table_id FROM seats WHERE user_id = ? ORDER BY table_id""",
        user_id,
        user_id,
    )
    sql = """SELECT id, guild_id, is_open, state, desks,
                    EXISTS (SELECT 1 FROM seats WHERE table_id = tables.id AND user_id = ?)
             FROM tables WHERE id = ? FOR UPDATE"""
    found = await tx.fetch_each(*((sql, (user_id, table_id)) for (table_id,) in ids))
    return [TableRow(*row) for rows in found for row in rows]


def rewrite(tx: Transaction, row: TableRow, user_id: int, alias: int) -> None:
    """Save a table in which an alias has taken a member's place, and give it their seat."""
    sql = "UPDATE tables SET state = ?, desks = ?, version = version + 1 WHERE id = ?"
    tx.write(sql, row.state, row.player_states, row.id)
    sql = "UPDATE seats SET user_id = ?, is_playing = ? WHERE table_id = ? AND user_id = ?"
    tx.write(sql, alias, False, row.id, user_id)


async def rewrite_news(tx: Transaction, user_id: int, aliases: dict[int, int]) -> None:
    """Put each table's alias into its news. An invitation loses a guest, and a remark goes."""
    sql = """SELECT table_id, number, news FROM outbox
             WHERE table_id IN (SELECT table_id FROM table_mentions WHERE user_id = ?)"""
    this_one = "WHERE table_id = ? AND number = ?"
    for table_id, number, text in await tx.fetch(sql, user_id):
        if str(user_id) not in text:
            continue
        if isinstance(news := _NEWS.decode(text), Invited):
            guests = tuple(guest for guest in news.user_ids if guest != user_id)
            unpinged = tuple(guest for guest in news.unpinged if guest != user_id)
            text = guests and msgspec.json.encode(Invited(guests, unpinged)).decode()
        elif isinstance(news, Remark):
            text = ""
        if text and table_id in aliases:
            text = text.replace(str(user_id), str(aliases[table_id]))
        if text and str(user_id) not in text:
            tx.write(f"UPDATE outbox SET news = ? {this_one}", text, table_id, number)
        else:
            tx.write(f"DELETE FROM outbox {this_one}", table_id, number)


async def delete(tx: Transaction, user_id: int) -> None:
    """Delete what is the member's alone, and put a fingerprint where they must be known again."""
    for table, column in (("bars", "user_id"), ("avoidances", "avoided_id")):
        rows = await tx.fetch(f"SELECT DISTINCT guild_id FROM {table} WHERE {column} = ?", user_id)
        for (guild_id,) in rows:
            mark = forgotten.fingerprint(guild_id, user_id)
            columns = "guild_id, user_id" if table == "avoidances" else "guild_id"
            tx.write(
                f"""INSERT INTO {table} ({columns}, {column})
                    SELECT {columns}, CAST(? AS BIGINT) FROM {table}
                    WHERE guild_id = ? AND {column} = ? ON CONFLICT DO NOTHING""",
                mark,
                guild_id,
                user_id,
            )
        tx.write(f"DELETE FROM {table} WHERE {column} = ?", user_id)
    # Discord gives no two things the same id, so whatever has this one is about them.
    for table in ("jobs", "panels"):
        tx.write(f"DELETE FROM {table} WHERE subject = ? OR part = ?", user_id, user_id)
    for table in ("names", "champions", "table_mentions"):
        tx.write(f"DELETE FROM {table} WHERE user_id = ?", user_id)
    tx.write("DELETE FROM members WHERE id = ?", user_id)
