"""Results with their entries, and the names of the members in them."""

from collections.abc import Collection, Mapping, Sequence
from enum import Enum
from itertools import groupby
from operator import itemgetter

import msgspec

from bot.features.standings.values.results import Entry, Kind, Place, Result, Role
from bot.store.database import Row, Source, Transaction
from bot.values.scoring import Totals

_RESULT = """table_id, guild_id, number, season, game, kind, ended_at, scores, deals, is_finished,
    is_arranged, is_void, is_club_night"""
_ENTRY = "user_id, seat, side, role, place, has_won, presence, stats"
_SCORES = msgspec.json.Decoder(Totals)
_STATS = msgspec.json.Decoder(dict[str, int])


def add(tx: Transaction, results: Sequence[Result]) -> None:
    tx.write_many(
        f"INSERT INTO results ({_RESULT}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (_row(result, _RESULT) for result in results),
    )
    tx.write_many(
        f"""INSERT INTO entries (table_id, guild_id, ended_at, {_ENTRY})
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        (
            (r.table_id, r.guild_id, r.ended_at, *_row(e, _ENTRY))
            for r in results
            for e in r.entries
        ),
    )


async def get(source: Source, guild_id: int, table_id: int) -> Result | None:
    found = await _select(source, "WHERE guild_id = ? AND table_id = ?", guild_id, table_id)
    return found[0] if found else None


async def after(source: Source, guild_id: int, number: int, *, most: int) -> list[Result]:
    """Return the results that follow a number, in order, void ones included."""
    which = "WHERE guild_id = ? AND number > ? ORDER BY number LIMIT ?"
    return await _select(source, which, guild_id, number, most)


async def of_member_since(
    source: Source, guild_id: int, user_id: int, since: float
) -> list[Result]:
    which = """WHERE table_id IN (
        SELECT table_id FROM entries WHERE user_id = ? AND guild_id = ? AND ended_at >= ?)"""
    return await _select(source, which, user_id, guild_id, since)


async def latest(
    source: Source,
    guild_id: int,
    *,
    user_id: int | None = None,
    game: str | None = None,
    skip: int = 0,
    most: int,
) -> list[Result]:
    """Return a server's results, or one member's there, newest first. Variants come too."""
    which, args = "WHERE guild_id = ?", list[object]([guild_id])
    if user_id is not None:
        which = (
            "WHERE table_id IN (SELECT table_id FROM entries WHERE guild_id = ? AND user_id = ?)"
        )
        args.append(user_id)
    if game is not None:
        which += " AND (game = ? OR game LIKE ?)"
        args += game, f"{game}-%"
    which += " ORDER BY number DESC LIMIT ? OFFSET ?"
    return (await _select(source, which, *args, most, skip))[::-1]


async def places(source: Source, table_ids: Sequence[int]) -> dict[int, Place]:
    marks = ", ".join("?" * len(table_ids))
    sql = f"SELECT id, channel_id, room_id FROM tables WHERE id IN ({marks})"
    return {row[0]: Place(*row[1:]) for row in await source.fetch(sql, *table_ids)}


def set_void(tx: Transaction, table_id: int, is_void: bool) -> None:
    tx.write("UPDATE results SET is_void = ? WHERE table_id = ?", is_void, table_id)


async def set_void_of_member(
    tx: Transaction, guild_id: int, user_id: int, is_void: bool, *, from_season: int
) -> list[int]:
    """Return the season of each result that this changed."""
    rows = await tx.fetch(
        """UPDATE results SET is_void = ? WHERE is_void <> ? AND season >= ? AND table_id IN (
               SELECT table_id FROM entries WHERE user_id = ? AND guild_id = ?)
           RETURNING season""",
        is_void,
        is_void,
        from_season,
        user_id,
        guild_id,
    )
    return [season for (season,) in rows]


async def count_of_member(source: Source, guild_id: int, user_id: int, *, is_void: bool) -> int:
    sql = """SELECT COUNT(*) FROM entries JOIN results ON results.table_id = entries.table_id
             WHERE user_id = ? AND entries.guild_id = ? AND is_void = ?"""
    return int(await source.value(sql, user_id, guild_id, is_void))


async def has_void_league_game(source: Source, guild_id: int, user_id: int) -> bool:
    sql = """SELECT 1 FROM entries JOIN results ON results.table_id = entries.table_id
             WHERE user_id = ? AND entries.guild_id = ? AND is_void AND is_arranged LIMIT 1"""
    return bool(await source.fetch(sql, user_id, guild_id))


async def servers_of(source: Source, user_id: int) -> list[int]:
    sql = "SELECT DISTINCT guild_id FROM entries WHERE user_id = ? ORDER BY guild_id"
    return [guild_id for (guild_id,) in await source.fetch(sql, user_id)]


async def last_before(source: Source, guild_id: int, time: float) -> int:
    """Return the number of the last result before a time, or 0."""
    sql = """SELECT number FROM results WHERE guild_id = ? AND ended_at < ?
             ORDER BY ended_at DESC, number DESC LIMIT 1"""
    return int(await source.value(sql, guild_id, time) or 0)


async def count_opponents(
    source: Source, guild_id: int, user_id: int, season: int, game: str | None, *, most: int
) -> int:
    """Count, up to `most`, the different members whom one met in a season's rated games."""
    count: int = await source.value(
        """SELECT COUNT(*) FROM (
               SELECT DISTINCT other.user_id FROM entries AS own
               JOIN results AS r ON r.table_id = own.table_id
               JOIN entries AS other ON other.table_id = own.table_id AND other.side <> own.side
               WHERE own.user_id = ? AND own.guild_id = ? AND r.season = ?
                   AND r.game = COALESCE(?, r.game) AND r.kind = 'rated'
                   AND r.is_finished AND NOT r.is_void
                   AND own.role IN ('played', 'stranded') AND other.role <> 'substitute'
               LIMIT ?) AS met""",
        user_id,
        guild_id,
        season,
        game,
        most,
    )
    return count


def anonymise(tx: Transaction, guild_id: int, user_id: int, alias: int) -> None:
    """Put a nameless alias in a member's place."""
    sql = "UPDATE entries SET user_id = ? WHERE user_id = ? AND guild_id = ?"
    tx.write(sql, alias, user_id, guild_id)
    tx.write("DELETE FROM names WHERE guild_id = ? AND user_id = ?", guild_id, user_id)


def save_names(tx: Transaction, guild_id: int, names: Mapping[int, str]) -> None:
    tx.write_many(
        """INSERT INTO names (guild_id, user_id, name) VALUES (?, ?, ?)
           ON CONFLICT (guild_id, user_id) DO UPDATE SET name = excluded.name""",
        ((guild_id, user_id, name) for user_id, name in names.items() if user_id > 0),
    )


async def names(source: Source, guild_id: int, user_ids: Collection[int]) -> dict[int, str]:
    """Return members' names. Those who were forgotten have none."""
    if not user_ids:
        return {}
    marks = ", ".join("?" * len(user_ids))
    sql = f"SELECT user_id, name FROM names WHERE guild_id = ? AND user_id IN ({marks})"
    return {row[0]: row[1] for row in await source.fetch(sql, guild_id, *user_ids)}


async def all_names(source: Source, guild_id: int) -> dict[int, str]:
    rows = await source.fetch("SELECT user_id, name FROM names WHERE guild_id = ?", guild_id)
    return {row[0]: row[1] for row in rows}


async def _select(source: Source, which: str, *args: object) -> list[Result]:
    rows = await source.fetch(
        f"""SELECT chosen.*, {_ENTRY} FROM (SELECT {_RESULT} FROM results {which}) AS chosen
            JOIN entries ON entries.table_id = chosen.table_id ORDER BY number, seat, role""",
        *args,
    )
    return [_result(list(its_rows)) for _, its_rows in groupby(rows, itemgetter(0))]


def _result(rows: list[Row]) -> Result:
    table_id, guild_id, number, season, game, kind, ended_at, scores, deals = rows[0][:9]
    is_finished, is_arranged, is_void, is_club_night = map(bool, rows[0][9:13])
    return Result(
        table_id=table_id,
        guild_id=guild_id,
        number=number,
        season=season,
        game=game,
        kind=Kind(kind),
        ended_at=ended_at,
        scores=_SCORES.decode(scores),
        deals=deals,
        is_finished=is_finished,
        is_arranged=is_arranged,
        is_void=is_void,
        entries=tuple(_entry(row[13:]) for row in rows),
        is_club_night=is_club_night,
    )


def _entry(row: Row) -> Entry:
    user_id, seat, side, role, place, won, presence, stats = row
    return Entry(user_id, seat, side, Role(role), place, bool(won), presence, _STATS.decode(stats))


def _row(value: Result | Entry, columns: str) -> Row:
    """Return the fields that have these columns' names, as the database stores them."""
    return tuple(_stored(getattr(value, column.strip())) for column in columns.split(","))


def _stored(field: object) -> object:
    if isinstance(field, tuple | list | dict):
        return msgspec.json.encode(field).decode()
    return field.value if isinstance(field, Enum) else field
