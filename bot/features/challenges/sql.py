"""Challenges, and the names of the members in them."""

import msgspec

from bot.features.challenges.values import Challenge, Status
from bot.features.duplicate.sql import DealStore
from bot.store.database import Source, Transaction
from bot.values.member import Person

DEALT = DealStore("challenge", "challenge_id")

_CHALLENGE = msgspec.json.Decoder(Challenge)
_OF_MEMBER = "id IN (SELECT challenge_id FROM challenge_members WHERE user_id = ?)"


async def get(source: Source, id: int, *, lock: bool = False) -> Challenge | None:
    found = await _select(source, f"id = ?{' FOR UPDATE' if lock else ''}", id)
    return found[0] if found else None


async def of_member(source: Source, user_id: int, *, lock: bool = False) -> list[Challenge]:
    return await _select(source, f"{_OF_MEMBER} ORDER BY id{' FOR UPDATE' * lock}", user_id)


async def open_of_member(source: Source, user_id: int) -> list[Challenge]:
    return await _select(source, f"{_OF_MEMBER} AND is_open ORDER BY id", user_id)


async def servers_of(source: Source, user_id: int) -> list[int]:
    sql = f"SELECT DISTINCT guild_id FROM challenges WHERE {_OF_MEMBER}"
    return [guild_id for (guild_id,) in await source.fetch(sql, user_id)]


async def latest_between(source: Source, guild_id: int, one: int, other: int) -> Challenge | None:
    where = f"{_OF_MEMBER} AND {_OF_MEMBER} AND guild_id = ? ORDER BY id DESC LIMIT 1"
    return next(iter(await _select(source, where, one, other, guild_id)), None)


async def for_anybody(source: Source, guild_id: int, *, most: int) -> list[Challenge]:
    """Return a server's challenges that anybody may accept, oldest first."""
    where = "guild_id = ? AND is_for_anybody = ? ORDER BY id LIMIT ?"
    return await _select(source, where, guild_id, True, most)


def save(tx: Transaction, challenge: Challenge) -> None:
    tx.write(
        """INSERT INTO challenges (id, guild_id, is_open, is_for_anybody, state)
           VALUES (?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET is_open = excluded.is_open,
               is_for_anybody = excluded.is_for_anybody, state = excluded.state""",
        challenge.id,
        challenge.guild_id,
        challenge.is_open,
        challenge.is_for_anybody and challenge.status is Status.OFFERED,
        msgspec.json.encode(challenge).decode(),
    )


def add_member(tx: Transaction, id: int, person: Person) -> None:
    sql = "INSERT INTO challenge_members (challenge_id, user_id, name) VALUES (?, ?, ?)"
    tx.write(sql, id, person.id, person.name)


async def names(source: Source, id: int) -> dict[int, str]:
    """Those who were forgotten have none."""
    sql = "SELECT user_id, name FROM challenge_members WHERE challenge_id = ? AND user_id > 0"
    return {row[0]: row[1] for row in await source.fetch(sql, id)}


async def rename(tx: Transaction, guild_id: int, person: Person) -> None:
    sql = """UPDATE challenge_members SET name = ? WHERE user_id = ? AND name <> ?
             AND (SELECT guild_id FROM challenges WHERE id = challenge_id) = ?"""
    tx.write(sql, person.name, person.id, person.name, guild_id)


def anonymise(tx: Transaction, id: int, user_id: int, alias: int) -> None:
    theirs = "WHERE challenge_id = ? AND user_id = ?"
    tx.write(f"UPDATE challenge_members SET user_id = ?, name = '' {theirs}", alias, id, user_id)
    tx.write(f"UPDATE challenge_plays SET user_id = ? {theirs}", alias, id, user_id)


async def _select(source: Source, where: str, *args: object) -> list[Challenge]:
    rows = await source.fetch(f"SELECT state FROM challenges WHERE {where}", *args)
    return [_CHALLENGE.decode(state) for (state,) in rows]
