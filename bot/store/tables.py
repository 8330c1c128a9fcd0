"""Tables: loading one whole, saving it, and finding those of a member or a server."""

import logging
from collections.abc import Collection, Iterable
from typing import NamedTuple

import msgspec

from bot.store import deals, members, servers
from bot.store.database import Row, Source, Transaction
from bot.values.jobs import TABLE_POSTS
from bot.values.member import Member
from bot.values.player_state import PlayerState
from bot.values.refusals import Refusal, TableRefusal
from bot.values.table import Status, Table
from bot.values.table_state import TableState
from engine.errors import BadInput, IllegalMove

log = logging.getLogger(__name__)

_TABLE = msgspec.json.Decoder(Table)
_PLAYER_STATES = msgspec.json.Decoder(dict[int, PlayerState])


class Room(NamedTuple):
    """Where an open table is shown. Those that are cut off are among those with posts waiting."""

    table_id: int
    channel_id: int
    room_id: int
    has_posts_waiting: bool


async def load(source: Source, table_id: int, *, lock: bool = False) -> TableState:
    found, deal_rows, member_rows = await source.fetch_each(
        (
            f"""SELECT version, state, desks, {servers.COLUMNS}
                FROM tables JOIN servers ON servers.id = guild_id
                WHERE tables.id = ?{" FOR UPDATE OF tables" if lock else ""}""",
            (table_id,),
        ),
        deals.match_query(table_id),
        (
            f"""SELECT {members.COLUMNS} FROM members
                WHERE id IN (SELECT user_id FROM seats WHERE table_id = ?)""",
            (table_id,),
        ),
    )
    if not found:
        raise Refusal(TableRefusal.NO_SUCH_TABLE)
    version, state, player_states, *server = found[0]
    try:
        table = _TABLE.decode(state)
        known = {player.id: Member(player.id) for player in table.players}
        known |= {row[0]: members.from_row(row) for row in member_rows}
        match, last = deals.match_from(table, deal_rows) if deal_rows else (None, None)
        table_state = TableState(
            table,
            servers.from_row(server),
            _PLAYER_STATES.decode(player_states),
            known,
            match,
            last,
            version,
        )
        _check_whole(table_state)
        return table_state
    except (msgspec.DecodeError, BadInput, IllegalMove, KeyError) as error:
        # Only the kind of error: its message may name a card.
        log.error("Table %d is damaged (%s).", table_id, type(error).__name__)
        raise Refusal(TableRefusal.DAMAGED, table=table_id) from None


def _check_whole(table_state: TableState) -> None:
    if table_state.table.status is Status.PLAYING:
        has_states = all(
            player.id in table_state.player_states for player in table_state.table.present
        )
        if not (has_states and table_state.match and table_state.match.live):
            raise BadInput("a game under way lacks a player's state or a deal")


def encoded(value: object) -> str:
    return msgspec.json.encode(value).decode()


def save(tx: Transaction, table_state: TableState) -> None:
    table = table_state.table
    tx.write(
        """INSERT INTO tables
               (id, guild_id, channel_id, room_id, is_open, has_free_seat, version, state, desks)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
           ON CONFLICT (id) DO UPDATE SET
               channel_id = excluded.channel_id, room_id = excluded.room_id,
               is_open = excluded.is_open, has_free_seat = excluded.has_free_seat,
               version = excluded.version, state = excluded.state, desks = excluded.desks""",
        table.id,
        table.guild_id,
        table.channel_id,
        table.room_id,
        table.is_open,
        bool(table.free_seats),
        table_state.version,
        encoded(table),
        encoded(table_state.player_states),
    )


def seating(table: Table) -> list[Row]:
    return [(table.id, player.id, table.is_open and not player.is_away) for player in table.players]


def save_seating(tx: Transaction, table: Table) -> None:
    tx.write("DELETE FROM seats WHERE table_id = ?", table.id)
    sql = "INSERT INTO seats (table_id, user_id, is_playing) VALUES (?, ?, ?)"
    tx.write_many(sql, seating(table))


async def of_member(source: Source, user_id: int) -> list[tuple[Table, PlayerState]]:
    """Return the open tables where a member is present, oldest first, with their state at each."""
    rows = await source.fetch(
        """SELECT state, desks FROM seats JOIN tables ON tables.id = table_id
           WHERE user_id = ? AND is_playing = ? ORDER BY table_id""",
        user_id,
        True,
    )
    return [
        (table, player_states.get(user_id, PlayerState()))
        for table, player_states in _readable(rows)
    ]


async def of_server(
    source: Source,
    guild_id: int,
    *,
    most: int,
    channel_id: int | None = None,
    with_free_seat: bool = False,
) -> list[Table]:
    """Return a server's open tables, newest first; in one channel or thread if one is given."""
    sql = "SELECT state, desks FROM tables WHERE guild_id = ? AND is_open = ?"
    args: list[object] = [guild_id, True]
    if channel_id is not None:
        sql += " AND (channel_id = ? OR room_id = ?)"
        args += [channel_id, channel_id]
    if with_free_seat:
        sql += " AND has_free_seat"
    rows = await source.fetch(f"{sql} ORDER BY id DESC LIMIT ?", *args, most)
    return [table for table, _ in _readable(rows) if not table.is_private]


async def rooms_of_server(source: Source, guild_id: int) -> list[Room]:
    rows = await source.fetch(
        """SELECT id, channel_id, room_id,
                  EXISTS (SELECT 1 FROM jobs WHERE kind = ? AND subject = tables.id)
           FROM tables WHERE guild_id = ? AND is_open = ? ORDER BY id""",
        TABLE_POSTS,
        guild_id,
        True,
    )
    return [Room(*row) for row in rows]


async def open_ids(source: Source) -> list[int]:
    return [table_id for (table_id,) in await source.fetch("SELECT id FROM tables WHERE is_open")]


async def present_at(source: Source, table_ids: Collection[int]) -> dict[int, set[int]]:
    """Return those of some tables that are open, each with the members who have their seats."""
    if not table_ids:
        return {}
    rows = await source.fetch(
        f"""SELECT id, user_id FROM tables JOIN seats ON table_id = id
            WHERE id IN ({", ".join("?" * len(table_ids))}) AND is_open AND is_playing""",
        *table_ids,
    )
    found: dict[int, set[int]] = {}
    for table_id, user_id in rows:
        found.setdefault(table_id, set()).add(user_id)
    return found


async def servers_with_open_tables(source: Source) -> list[int]:
    sql = """SELECT id FROM servers
             WHERE EXISTS (SELECT 1 FROM tables WHERE guild_id = servers.id AND is_open = ?)"""
    return [guild_id for (guild_id,) in await source.fetch(sql, True)]


async def servers_of(source: Source, user_id: int) -> list[int]:
    """Return the servers in which a member has, or had, a seat."""
    sql = "SELECT DISTINCT guild_id FROM seats JOIN tables ON id = table_id WHERE user_id = ?"
    return [guild_id for (guild_id,) in await source.fetch(sql, user_id)]


async def count_of_member(source: Source, user_id: int) -> int:
    sql = "SELECT COUNT(*) FROM seats WHERE user_id = ? AND is_playing = ?"
    count: int = await source.value(sql, user_id, True)
    return count


async def count_of_server(source: Source, guild_id: int) -> int:
    sql = "SELECT COUNT(*) FROM tables WHERE guild_id = ? AND is_open = ?"
    count: int = await source.value(sql, guild_id, True)
    return count


def _readable(rows: Iterable[Row]) -> Iterable[tuple[Table, dict[int, PlayerState]]]:
    """Pass over damaged tables, so that one of them cannot hide the others."""
    for state, player_states in rows:
        try:
            yield _TABLE.decode(state), _PLAYER_STATES.decode(player_states)
        except msgspec.DecodeError:
            continue
