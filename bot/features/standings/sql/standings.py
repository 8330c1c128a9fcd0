"""Standings and rating changes, which are computed from results and stored in editions.

A recount writes a new edition beside the valid one, and readers see none of it until it is whole.
"""

from collections.abc import Collection, Iterable, Sequence

import msgspec
from msgspec.structs import astuple

from bot.features.standings.values.contests import RATED_CONTESTS
from bot.features.standings.values.results import Result
from bot.features.standings.values.seasons import ALL_TIME
from bot.features.standings.values.standings import Board, Standing, StandingKey
from bot.store.database import Source, Transaction
from bot.values.rating_change import RatingChange
from engine.moves import Seat

FIGURES = "points, skill, certainty, games, wins, counted, played_at"
IN_SEASON = """guild_id = ? AND season = ?
    AND edition = (SELECT edition FROM seasons WHERE guild_id = ? AND number = ?)"""
"""Picks the valid rows of one season. It takes the server and the season, twice."""

Changes = dict[Seat, RatingChange]
_CHANGES = msgspec.json.Decoder(Changes)


async def get(
    source: Source, guild_id: int, keys: Collection[StandingKey]
) -> dict[StandingKey, Standing]:
    """Return those of these standings that exist."""
    sql = f"""SELECT {FIGURES} FROM standings
              WHERE {IN_SEASON} AND board = ? AND user_id = ? AND partner_id = ?"""
    queries = [(sql, (*(guild_id, key.season) * 2, *astuple(key)[1:])) for key in keys]
    found = await source.fetch_each(*queries) if queries else []
    return {key: Standing(*rows[0]) for key, rows in zip(keys, found, strict=True) if rows}


async def games_counted(
    source: Source, guild_id: int, season: int, boards: Sequence[Board]
) -> list[float]:
    """Add up each board's games, for every player and at their weight."""
    sql = f"SELECT COALESCE(SUM(counted), 0) FROM standings WHERE {IN_SEASON} AND board = ?"
    found = await source.fetch_each(*((sql, (*(guild_id, season) * 2, b.key)) for b in boards))
    return [rows[0][0] for rows in found]


def save(
    tx: Transaction, guild_id: int, edition: int, standings: Iterable[tuple[StandingKey, Standing]]
) -> None:
    tx.write_many(
        f"""INSERT INTO standings (guild_id, edition, season, board, user_id, partner_id, {FIGURES})
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (guild_id, edition, season, board, user_id, partner_id) DO UPDATE SET
                points = excluded.points, skill = excluded.skill, certainty = excluded.certainty,
                games = excluded.games, wins = excluded.wins, counted = excluded.counted,
                played_at = excluded.played_at""",
        ((guild_id, edition, *astuple(key), *astuple(standing)) for key, standing in standings),
    )


def decay_ratings(tx: Transaction, guild_id: int, kept: float) -> None:
    tx.write_many(
        f"""UPDATE standings SET points = points * ?, skill = skill * ?, certainty = certainty * ?
            WHERE {IN_SEASON} AND board LIKE ?""",
        ((*(kept,) * 3, *(guild_id, ALL_TIME) * 2, f"{each} %") for each in RATED_CONTESTS),
    )


def save_rating_changes(
    tx: Transaction, guild_id: int, edition: int, steps: Iterable[tuple[Result, Changes]]
) -> None:
    tx.write_many(
        """INSERT INTO rating_steps (guild_id, edition, number, season, changes)
           VALUES (?, ?, ?, ?, ?)""",
        (
            (guild_id, edition, result.number, result.season, msgspec.json.encode(changes).decode())
            for result, changes in steps
            if changes
        ),
    )


async def rating_changes(
    source: Source, table_ids: Collection[int]
) -> dict[int, dict[int, RatingChange]]:
    """Return what games did to their players' ratings, by table and then by member."""
    found: dict[int, dict[int, RatingChange]] = {table_id: {} for table_id in table_ids}
    if not table_ids:
        return found
    rows = await source.fetch(
        f"""SELECT r.table_id, e.user_id, e.seat, steps.changes FROM results AS r
            JOIN seasons ON seasons.guild_id = r.guild_id AND seasons.number = r.season
            JOIN rating_steps AS steps ON steps.guild_id = r.guild_id
                AND steps.edition = seasons.edition AND steps.season = r.season
                AND steps.number = r.number
            JOIN entries AS e ON e.table_id = r.table_id AND e.role <> 'substitute'
            WHERE r.table_id IN ({", ".join("?" * len(table_ids))}) AND NOT r.is_void""",
        *table_ids,
    )
    for table_id, user_id, seat, changes in rows:
        if change := _CHANGES.decode(changes).get(seat):
            found[table_id][user_id] = change
    return found


async def superseded(source: Source, guild_id: int, *, up_to: int) -> list[tuple[int, int]]:
    """Return each edition and season of which rows are left that are not the valid ones."""
    rows = await source.fetch(
        """SELECT edition, season FROM (
               SELECT DISTINCT edition, season FROM standings WHERE guild_id = ? UNION
               SELECT DISTINCT edition, season FROM rating_steps WHERE guild_id = ?) AS kept
           WHERE edition <= ? AND (edition, season) NOT IN (
               SELECT edition, number FROM seasons WHERE guild_id = ?)""",
        guild_id,
        guild_id,
        up_to,
        guild_id,
    )
    return [(edition, season) for edition, season in rows]


async def drop(tx: Transaction, guild_id: int, edition: int, season: int, *, most: int) -> bool:
    """Delete some of a season's rows in one edition, and tell whether there were any."""
    part = "guild_id = ? AND edition = ? AND season = ?"
    queries = [
        (
            f"""DELETE FROM {table} WHERE {part} AND ({key}) IN (
                    SELECT {key} FROM {table} WHERE {part} LIMIT ?) RETURNING 1""",
            (*(guild_id, edition, season) * 2, most),
        )
        for table, key in (("standings", "board, user_id, partner_id"), ("rating_steps", "number"))
    ]
    return any(await tx.fetch_each(*queries))


def anonymise(tx: Transaction, guild_id: int, user_id: int, alias: int) -> None:
    """Put an alias, which is lower than every id, in a member's place."""
    sql = "UPDATE standings SET user_id = ? WHERE guild_id = ? AND user_id = ?"
    tx.write(sql, alias, guild_id, user_id)
    # The last condition lets the partial index be used.
    sql = """UPDATE standings SET partner_id = user_id, user_id = ?
             WHERE guild_id = ? AND partner_id = ? AND partner_id <> 0"""
    tx.write(sql, alias, guild_id, user_id)
