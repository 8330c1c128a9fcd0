"""Members' languages and preferences, and how they can be reached."""

from typing import Any, NamedTuple

import msgspec

from bot.store.database import Row, Source, Transaction
from bot.values.member import Member, Person, Preferences
from engine.game import Game
from engine.options import Rules

COLUMNS = "id, language, preferences"
_GAMES_AS_A_BEGINNER = 2
_PREFERENCES = msgspec.json.Decoder(Preferences)


class Contact(NamedTuple):
    dm_channel_id: int | None = None
    dms_closed_at: float | None = None


def from_row(row: Row) -> Member:
    return Member(row[0], row[1], _PREFERENCES.decode(row[2]))


async def get(source: Source, user_id: int) -> Member:
    row = await source.row(f"SELECT {COLUMNS} FROM members WHERE id = ?", user_id)
    return from_row(row) if row else Member(user_id)


async def upsert(tx: Transaction, person: Person) -> Member:
    """Note somebody's language, and return them with their row locked."""
    row = await tx.row(
        f"""INSERT INTO members (id, language) VALUES (?, ?)
            ON CONFLICT (id) DO UPDATE SET language = excluded.language RETURNING {COLUMNS}""",
        person.id,
        person.language,
    )
    assert row
    return from_row(row)


def save_preferences(tx: Transaction, member: Member) -> None:
    preferences = msgspec.json.encode(member.preferences).decode()
    tx.write("UPDATE members SET preferences = ? WHERE id = ?", preferences, member.id)


async def count_game(tx: Transaction, user_id: int, game: str) -> bool:
    """Note that a member begins a game, and tell whether they are still new to it."""
    games = await tx.value(
        """INSERT INTO games_tried (user_id, game) SELECT id, ? FROM members WHERE id = ?
           ON CONFLICT (user_id, game) DO UPDATE SET games = games_tried.games + 1
           RETURNING games""",
        game,
        user_id,
    )
    return (games or 0) <= _GAMES_AS_A_BEGINNER


async def is_new_to(source: Source, user_id: int, game: str) -> bool:
    sql = "SELECT games FROM games_tried WHERE user_id = ? AND game = ?"
    return (await source.value(sql, user_id, game) or 0) <= _GAMES_AS_A_BEGINNER


async def last_rules(source: Source, user_id: int, game: Game[Any]) -> Rules | None:
    sql = "SELECT rules FROM games_tried WHERE user_id = ? AND game = ?"
    stored = await source.value(sql, user_id, game.key)
    return game.rules(msgspec.json.decode(stored)) if stored else None


def save_last_rules(tx: Transaction, user_id: int, game: Game[Any], rules: Rules | None) -> None:
    tx.write(
        """INSERT INTO games_tried (user_id, game, games, rules)
           SELECT id, ?, 0, ? FROM members WHERE id = ?
           ON CONFLICT (user_id, game) DO UPDATE SET rules = excluded.rules""",
        game.key,
        msgspec.json.encode(dict(rules)).decode() if rules else None,
        user_id,
    )


async def contact(source: Source, user_id: int) -> Contact:
    row = await source.row("SELECT dm_channel_id, dms_closed_at FROM members WHERE id = ?", user_id)
    return Contact(*row or ())


def save_dm_channel(tx: Transaction, user_id: int, channel_id: int | None) -> None:
    tx.write("UPDATE members SET dm_channel_id = ? WHERE id = ?", channel_id, user_id)


def save_dms_closed(tx: Transaction, user_id: int, closed_at: float | None) -> None:
    tx.write("UPDATE members SET dms_closed_at = ? WHERE id = ?", closed_at, user_id)
