"""Leagues: loading one whole, saving it, and finding those of a server or a member."""

import msgspec

from bot.features.leagues.values import League, NightEvent
from bot.store.database import Source, Transaction

_LEAGUE = msgspec.json.Decoder(League)


async def get(source: Source, league_id: int, *, lock: bool = False) -> League | None:
    """Lock a league before its server and its tables, never after."""
    sql = f"SELECT state FROM leagues WHERE id = ?{' FOR UPDATE' if lock else ''}"
    state = await source.value(sql, league_id)
    return _LEAGUE.decode(state) if state else None


def encoded(league: League) -> str:
    return msgspec.json.encode(league).decode()


def save(tx: Transaction, league: League) -> None:
    tx.write(
        """INSERT INTO leagues (id, guild_id, is_open, series_id, state) VALUES (?, ?, ?, ?, ?)
           ON CONFLICT (id) DO UPDATE SET is_open = excluded.is_open, state = excluded.state""",
        league.id,
        league.guild_id,
        league.takes_a_place,
        league.series_id,
        encoded(league),
    )


def members_of(league: League) -> set[int]:
    return set(filter(None, (league.organiser, *(each.user_id for each in league.entrants))))


def save_members(tx: Transaction, league: League) -> None:
    tx.write("DELETE FROM league_members WHERE league_id = ?", league.id)
    sql = "INSERT INTO league_members (league_id, user_id) VALUES (?, ?)"
    tx.write_many(sql, ((league.id, user_id) for user_id in members_of(league)))


async def of_server(source: Source, guild_id: int, *, most: int) -> list[League]:
    """Return the open leagues and then the others, each newest first."""
    sql = "SELECT state FROM leagues WHERE guild_id = ? ORDER BY is_open DESC, id DESC LIMIT ?"
    return [_LEAGUE.decode(state) for (state,) in await source.fetch(sql, guild_id, most)]


async def of_series(source: Source, series: int, *, most: int) -> list[League]:
    """Return the nights of a series, newest first."""
    sql = "SELECT state FROM leagues WHERE id = ? OR series_id = ? ORDER BY id DESC LIMIT ?"
    return [_LEAGUE.decode(state) for (state,) in await source.fetch(sql, series, series, most)]


async def open_in(source: Source, guild_id: int) -> list[League]:
    sql = "SELECT state FROM leagues WHERE guild_id = ? AND is_open = ? ORDER BY id"
    return [_LEAGUE.decode(state) for (state,) in await source.fetch(sql, guild_id, True)]


async def after(source: Source, guild_id: int, league_id: int, *, most: int) -> list[League]:
    sql = "SELECT state FROM leagues WHERE guild_id = ? AND id > ? ORDER BY id LIMIT ?"
    rows = await source.fetch(sql, guild_id, league_id, most)
    return [_LEAGUE.decode(state) for (state,) in rows]


async def of_member(source: Source, user_id: int, *, lock: bool = False) -> list[League]:
    """Return the leagues that a member entered or organised, oldest first."""
    rows = await source.fetch(
        f"""SELECT state FROM leagues
            WHERE id IN (SELECT league_id FROM league_members WHERE user_id = ?)
            ORDER BY id{" FOR UPDATE" if lock else ""}""",
        user_id,
    )
    return [_LEAGUE.decode(state) for (state,) in rows]


async def servers_of(source: Source, user_id: int) -> list[int]:
    sql = """SELECT DISTINCT guild_id FROM league_members JOIN leagues ON id = league_id
             WHERE user_id = ?"""
    return [guild_id for (guild_id,) in await source.fetch(sql, user_id)]


async def may_have_events(source: Source, guild_id: int) -> bool:
    sql = """SELECT 1 FROM leagues WHERE guild_id = ? AND is_open = ?
             UNION SELECT 1 FROM night_events WHERE guild_id = ?"""
    return bool(await source.fetch(sql, guild_id, True, guild_id))


async def night_events(source: Source, guild_id: int) -> dict[int, NightEvent]:
    sql = "SELECT league_id, event_id, shown FROM night_events WHERE guild_id = ?"
    return {row[0]: NightEvent(*row) for row in await source.fetch(sql, guild_id)}


def save_night_event(tx: Transaction, guild_id: int, row: NightEvent) -> None:
    tx.write(
        """INSERT INTO night_events (guild_id, league_id, event_id, shown) VALUES (?, ?, ?, ?)
           ON CONFLICT (league_id) DO UPDATE SET
               event_id = excluded.event_id, shown = excluded.shown""",
        guild_id,
        *row,
    )


def drop_night_event(tx: Transaction, league_id: int) -> None:
    tx.write("DELETE FROM night_events WHERE league_id = ?", league_id)
