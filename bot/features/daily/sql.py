"""The daily deal's setups, days, cards, computer moves and attempts."""

from collections.abc import Iterable
from dataclasses import astuple

import msgspec

from bot.features.daily.values import Attempt, DailySetup, Day
from bot.features.duplicate.sql import DealStore
from bot.features.duplicate.values import EXPERT
from bot.store.database import Row, Source, Transaction
from bot.values.member import Person
from engine.history import History

DEALT = DealStore("daily", "day_id")
plays, margins = DEALT.plays, DEALT.margins

_DAY = "id, guild_id, number, season, game, seats, closes_at, is_scored"
_ATTEMPT = "day_id, user_id, name, streak, was_shared, is_erased, percent"
_SETUP = msgspec.json.Decoder(DailySetup)


async def setup(source: Source, guild_id: int) -> DailySetup:
    state = await source.value("SELECT state FROM daily_setups WHERE guild_id = ?", guild_id)
    return _SETUP.decode(state) if state else DailySetup(is_on_request=True)


def save_setup(tx: Transaction, guild_id: int, chosen: DailySetup) -> None:
    tx.write(
        """INSERT INTO daily_setups (guild_id, state) VALUES (?, ?)
           ON CONFLICT (guild_id) DO UPDATE SET state = excluded.state""",
        guild_id,
        msgspec.json.encode(chosen).decode(),
    )


async def day(source: Source, day_id: int, *, lock: bool = False) -> Day | None:
    return await _day(source, f"id = ?{' FOR UPDATE' if lock else ''}", day_id)


async def latest_day(source: Source, guild_id: int) -> Day | None:
    return await _day(source, "guild_id = ? ORDER BY number DESC LIMIT 1", guild_id)


async def day_before(source: Source, later: Day) -> Day | None:
    return await _day(source, "guild_id = ? AND number = ?", later.guild_id, later.number - 1)


async def last_day_before(source: Source, later: Day) -> Day | None:
    """A day on which nobody asked for a deal leaves a gap in the numbers."""
    where = "guild_id = ? AND number < ? ORDER BY number DESC LIMIT 1"
    return await _day(source, where, later.guild_id, later.number)


async def day_of_season_before(source: Source, later: Day) -> Day | None:
    where = "guild_id = ? AND season < ? ORDER BY number DESC LIMIT 1"
    return await _day(source, where, later.guild_id, later.season)


def add_day(tx: Transaction, new: Day, dealt: Iterable[History]) -> None:
    tx.write(f"INSERT INTO daily_days ({_DAY}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *astuple(new))
    DEALT.add(tx, new.id, dealt)


def mark_scored(tx: Transaction, day_id: int) -> None:
    """Mark a day as scored, and delete what only an open day needs."""
    tx.write("UPDATE daily_days SET is_scored = ? WHERE id = ?", True, day_id)
    DEALT.drop_computer_moves(tx, day_id)
    tx.write("DELETE FROM daily_attempts WHERE day_id = ? AND is_erased", day_id)


async def attempt(source: Source, day_id: int, user_id: int) -> Attempt | None:
    found = await _attempts(source, "day_id = ? AND user_id = ?", day_id, user_id)
    return found[0] if found else None


async def attempts(source: Source, day_id: int) -> list[Attempt]:
    return await _attempts(source, "day_id = ? AND NOT is_erased ORDER BY user_id", day_id)


async def attempts_of(source: Source, user_id: int) -> list[Attempt]:
    return await _attempts(source, "user_id = ? ORDER BY day_id", user_id)


async def servers_of(source: Source, user_id: int) -> list[int]:
    sql = """SELECT DISTINCT guild_id FROM daily_attempts JOIN daily_days ON id = day_id
             WHERE user_id = ?"""
    return [guild_id for (guild_id,) in await source.fetch(sql, user_id)]


def save_attempt(tx: Transaction, changed: Attempt) -> None:
    tx.write(
        f"""INSERT INTO daily_attempts ({_ATTEMPT}) VALUES (?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (day_id, user_id) DO UPDATE SET streak = excluded.streak,
                was_shared = excluded.was_shared, percent = excluded.percent""",
        *astuple(changed),
    )


async def hidden(source: Source, day_id: int) -> set[int]:
    sql = """SELECT user_id FROM daily_attempts JOIN hidden_members USING (user_id)
             WHERE day_id = ?"""
    return {user_id for (user_id,) in await source.fetch(sql, day_id)}


async def season_totals(source: Source, guild_id: int, season: int) -> list[Row]:
    """Return the id, latest name, points and days of each member who is not hidden, best first."""
    return await source.fetch(
        """SELECT totals.user_id, latest.name, points, days FROM (
               SELECT user_id, SUM(percent) AS points, COUNT(*) AS days, MAX(day_id) AS last_day
               FROM daily_attempts JOIN daily_days ON daily_days.id = day_id
               WHERE guild_id = ? AND season = ? AND percent IS NOT NULL AND user_id <> ?
                   AND user_id NOT IN (SELECT user_id FROM hidden_members)
               GROUP BY user_id) AS totals
           JOIN daily_attempts AS latest
               ON latest.day_id = last_day AND latest.user_id = totals.user_id
           ORDER BY points DESC, days, totals.user_id""",
        guild_id,
        season,
        EXPERT,
    )


async def rename(tx: Transaction, guild_id: int, person: Person) -> None:
    sql = """UPDATE daily_attempts SET name = ? WHERE user_id = ? AND name <> ?
             AND day_id IN (SELECT id FROM daily_days WHERE guild_id = ?)"""
    tx.write(sql, person.name, person.id, person.name, guild_id)


def drop_attempt(tx: Transaction, day_id: int, user_id: int) -> None:
    tx.write("DELETE FROM daily_attempts WHERE day_id = ? AND user_id = ?", day_id, user_id)


async def _day(source: Source, where: str, *args: object) -> Day | None:
    row = await source.row(f"SELECT {_DAY} FROM daily_days WHERE {where}", *args)
    return Day(*row) if row else None


async def _attempts(source: Source, where: str, *args: object) -> list[Attempt]:
    rows = await source.fetch(f"SELECT {_ATTEMPT} FROM daily_attempts WHERE {where}", *args)
    return [Attempt(*row) for row in rows]
