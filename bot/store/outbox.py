"""Each table's announcements that have not been posted yet, in order."""

from collections.abc import Mapping

import msgspec

from bot.store.database import Source, Transaction
from bot.values.news import News

_NEWS: msgspec.json.Decoder[News] = msgspec.json.Decoder(News)


def add(tx: Transaction, table_id: int, numbered: Mapping[int, News]) -> None:
    tx.write_many(
        "INSERT INTO outbox (table_id, number, news) VALUES (?, ?, ?)",
        ((table_id, n, msgspec.json.encode(news).decode()) for n, news in numbered.items()),
    )


async def waiting(source: Source, table_id: int, *, up_to: int) -> dict[int, News]:
    sql = "SELECT number, news FROM outbox WHERE table_id = ? AND number <= ? ORDER BY number"
    return {number: _NEWS.decode(news) for number, news in await source.fetch(sql, table_id, up_to)}


def mark_sent(tx: Transaction, table_id: int, *, up_to: int) -> None:
    tx.write("DELETE FROM outbox WHERE table_id = ? AND number <= ?", table_id, up_to)
