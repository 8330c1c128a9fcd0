"""Deals, each stored as its record and rebuilt by replaying it."""

from collections.abc import Iterable

import msgspec
from cachetools import LRUCache

from bot.store.database import Query, Row, Source, Transaction
from bot.values.table import Table
from engine.deal import Scores
from engine.history import History
from engine.match import Match
from engine.record import read_record, write_record

_SCORES = msgspec.json.Decoder(Scores)
# A record always replays to the same immutable value, so this can never be out of date.
_replayed: LRUCache[str, History] = LRUCache(maxsize=2000)


def match_query(table_id: int) -> Query:
    """Ask for every score, and for the records of the live deals and of the last that ended."""
    sql = """SELECT number, scores, CASE WHEN scores IS NULL
                 OR ended_as = (SELECT MAX(ended_as) FROM deals WHERE table_id = ?) THEN record END
             FROM deals WHERE table_id = ? ORDER BY number"""
    return sql, (table_id, table_id)


def match_from(table: Table, rows: Iterable[Row]) -> tuple[Match, History | None]:
    """Return the match that `match_query` found, and the deal that ended last."""
    live, finished, last = {}, {}, None
    for number, scores, record in rows:
        if scores is None:
            live[number] = _replay(record)
        else:
            finished[number] = _SCORES.decode(scores)
            last = _replay(record) if record else last
    return Match(table.plan.terms, table.first_dealer, live, finished), last


def save(tx: Transaction, table: Table, histories: Iterable[History]) -> None:
    def row(history: History) -> Row:
        record = write_record(history)
        _replayed[record] = history
        if (scores := history.deal.scores) is None:
            return table.id, history.number, record, None, None
        ended_as = table.finished_deals.index(history.number)
        return table.id, history.number, record, msgspec.json.encode(scores).decode(), ended_as

    tx.write_many(
        """INSERT INTO deals (table_id, number, record, scores, ended_as) VALUES (?, ?, ?, ?, ?)
           ON CONFLICT (table_id, number) DO UPDATE SET
               record = excluded.record, scores = excluded.scores, ended_as = excluded.ended_as""",
        map(row, histories),
    )


async def get(source: Source, table_id: int, number: int) -> History | None:
    sql = "SELECT record FROM deals WHERE table_id = ? AND number = ?"
    record = await source.value(sql, table_id, number)
    return _replay(record) if record else None


async def finished(source: Source, table_id: int) -> list[History]:
    sql = "SELECT record FROM deals WHERE table_id = ? AND scores IS NOT NULL ORDER BY number"
    return [_replay(record) for (record,) in await source.fetch(sql, table_id)]


async def records(source: Source, table_id: int) -> list[str]:
    """Return the records of all of a table's deals, finished or not, without replaying them."""
    sql = "SELECT record FROM deals WHERE table_id = ? ORDER BY number"
    return [record for (record,) in await source.fetch(sql, table_id)]


def _replay(record: str) -> History:
    if (history := _replayed.get(record)) is None:
        history = _replayed[record] = History.of(*read_record(record))
    return history
