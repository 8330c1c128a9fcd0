"""Sets of deals: their cards, the computers' moves, and each member's play."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from bot.store.database import Source, Transaction
from engine.history import History
from engine.record import read_record, write_record


class DealStore:
    """A feature's tables `…_deals`, `…_replies` and `…_plays`. The column `key` names the set."""

    def __init__(self, prefix: str, key: str) -> None:
        self._deals, self._replies = f"{prefix}_deals", f"{prefix}_replies"
        self._plays, self._key = f"{prefix}_plays", key

    def add(self, tx: Transaction, id: int, dealt: Iterable[History]) -> None:
        tx.write_many(
            f"INSERT INTO {self._deals} ({self._key}, number, record) VALUES (?, ?, ?)",
            ((id, history.number, write_record(history)) for history in dealt),
        )

    async def dealt(self, source: Source, id: int, number: int) -> History:
        sql = f"SELECT record FROM {self._deals} WHERE {self._key} = ? AND number = ?"
        return _replay(await source.value(sql, id, number))

    async def computer_move(self, source: Source, id: int, known: str) -> str | None:
        sql = f"SELECT move FROM {self._replies} WHERE {self._key} = ? AND known = ?"
        move: str | None = await source.value(sql, id, known)
        return move

    async def add_computer_move(self, tx: Transaction, id: int, known: str, move: str) -> str:
        """Store the move for a position unless it has one already, and return the stored one."""
        held: str = await tx.value(
            f"""INSERT INTO {self._replies} ({self._key}, known, move) VALUES (?, ?, ?)
                ON CONFLICT ({self._key}, known) DO UPDATE SET move = {self._replies}.move
                RETURNING move""",
            id,
            known,
            move,
        )
        return held

    def drop_computer_moves(self, tx: Transaction, id: int) -> None:
        tx.write(f"DELETE FROM {self._replies} WHERE {self._key} = ?", id)

    async def plays(self, source: Source, id: int, user_id: int) -> list[History]:
        """Return the deals that somebody has begun, in order. All but the last are over."""
        sql = f"""SELECT record FROM {self._plays}
                  WHERE {self._key} = ? AND user_id = ? ORDER BY number"""
        return [_replay(record) for (record,) in await source.fetch(sql, id, user_id)]

    def save_play(
        self, tx: Transaction, id: int, user_id: int, history: History, margin: float | None
    ) -> None:
        tx.write(
            f"""INSERT INTO {self._plays} ({self._key}, user_id, number, record, margin)
                VALUES (?, ?, ?, ?, ?) ON CONFLICT ({self._key}, user_id, number) DO UPDATE SET
                    record = excluded.record, margin = excluded.margin""",
            id,
            user_id,
            history.number,
            write_record(history),
            margin,
        )

    async def margins(self, source: Source, id: int) -> dict[int, dict[int, float]]:
        """Return the margin of every finished deal, by player and then by the deal's number."""
        found: dict[int, dict[int, float]] = defaultdict(dict)
        sql = f"""SELECT user_id, number, margin FROM {self._plays}
                  WHERE {self._key} = ? AND margin IS NOT NULL ORDER BY number"""
        for user_id, number, margin in await source.fetch(sql, id):
            found[user_id][number] = margin
        return dict(found)


@lru_cache(maxsize=500)
def _replay(record: str) -> History:
    return History.of(*read_record(record))
