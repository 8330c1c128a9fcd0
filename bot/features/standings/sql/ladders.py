"""Each server's seasons, and its ladder: the row that is locked to change its standings."""

from collections.abc import Iterable
from dataclasses import astuple, dataclass

import msgspec

from bot.features.standings.values.seasons import ALL_TIME, Season
from bot.store.database import Source, Transaction

_COLUMNS = "guild_id, results, revision, editions, stale_from, digest_until, channel_id"
_SEASON = msgspec.json.Decoder(Season)


@dataclass(slots=True)
class Ladder:
    """A server's counters of results, of changes to past results, and of recounts begun.

    `stale_from` is the first season whose standings wait for a recount, and `channel_id` is where
    the last game was played.
    """

    guild_id: int
    results: int = 0
    revision: int = 0
    editions: int = 0
    stale_from: int | None = None
    digest_until: float | None = None
    channel_id: int | None = None


async def get(source: Source, guild_id: int) -> Ladder:
    row = await source.row(f"SELECT {_COLUMNS} FROM ladders WHERE guild_id = ?", guild_id)
    return Ladder(*row or (guild_id,))


async def lock(tx: Transaction, guild_id: int) -> Ladder:
    """Return a stored server's ladder, locked. Lock tables and the server before, never after."""
    row = await tx.row(
        f"""INSERT INTO ladders (guild_id) VALUES (?)
            ON CONFLICT (guild_id) DO UPDATE SET results = ladders.results RETURNING {_COLUMNS}""",
        guild_id,
    )
    assert row
    return Ladder(*row)


def save(tx: Transaction, ladder: Ladder) -> None:
    tx.write(
        """UPDATE ladders SET results = ?, revision = ?, editions = ?, stale_from = ?,
               digest_until = ?, channel_id = ? WHERE guild_id = ?""",
        *astuple(ladder)[1:],
        ladder.guild_id,
    )


async def seasons(source: Source, guild_id: int) -> list[Season]:
    """Return a server's seasons, oldest first. The last is the open one."""
    sql = "SELECT state FROM seasons WHERE guild_id = ? AND number > ? ORDER BY number"
    return [_SEASON.decode(state) for (state,) in await source.fetch(sql, guild_id, ALL_TIME)]


async def open_season(source: Source, guild_id: int) -> Season | None:
    sql = "SELECT state FROM seasons WHERE guild_id = ? ORDER BY number DESC LIMIT 1"
    state = await source.value(sql, guild_id)
    return _SEASON.decode(state) if state else None


def save_season(tx: Transaction, guild_id: int, season: Season) -> None:
    """A new season joins the edition in which the standings of all time are."""
    tx.write(
        """INSERT INTO seasons (guild_id, number, edition, state) VALUES (?, ?,
               COALESCE((SELECT edition FROM seasons WHERE guild_id = ? AND number = ?), 0), ?)
           ON CONFLICT (guild_id, number) DO UPDATE SET state = excluded.state""",
        guild_id,
        season.number,
        guild_id,
        ALL_TIME,
        msgspec.json.encode(season).decode(),
    )


async def editions(source: Source, guild_id: int) -> dict[int, int]:
    """Return the valid edition of each season, and of all time."""
    rows = await source.fetch("SELECT number, edition FROM seasons WHERE guild_id = ?", guild_id)
    return {row[0]: row[1] for row in rows}


def publish(tx: Transaction, guild_id: int, edition: int, numbers: Iterable[int]) -> None:
    tx.write_many(
        "UPDATE seasons SET edition = ? WHERE guild_id = ? AND number = ?",
        ((edition, guild_id, number) for number in numbers),
    )
