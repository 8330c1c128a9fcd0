"""Copying every row between databases of either kind, and making sure that each has arrived."""

import hashlib
from collections.abc import AsyncIterator, Callable, Iterable
from dataclasses import dataclass
from typing import Any

from bot.store import migrations, schema
from bot.store.addresses import Address
from bot.store.database import Row
from bot.store.drivers import connected
from bot.store.shards import WHOLE, holding
from bot.store.snapshots import Snapshot, snapshot
from bot.values.errors import StoreError

# SQLite keeps a truth value as a number, which PostgreSQL does not take for one.
_CONVERSIONS: dict[str, Callable[[Any], object]] = {"BOOLEAN": bool, "DOUBLE PRECISION": float}


async def copy_database(source: Address, target: Address) -> int:
    """Copy an installation whose bot is stopped into an empty database. Return how many rows."""
    await migrations.require_data(source)
    async with snapshot(target) as rows:
        if await rows.columns():
            raise StoreError(f"{target} is not empty; copy into a new database")
    async with holding(source, WHOLE), holding(target, WHOLE):
        return await copy(source, target)


async def copy(source: Address, target: Address, *, replacing: Iterable[str] = ()) -> int:
    """In one transaction, drop some tables and make and fill the source's. Return how many rows."""
    async with snapshot(source) as rows, connected(target, has_timeouts=False) as database:
        numbers = await schema.checked(rows, source)
        tables = schema.made_by(numbers)
        sent = {table: _Checksum() for table in tables}
        async with database.transaction() as tx:
            for table in replacing:
                tx.write(f'DROP TABLE IF EXISTS "{table}"')
            tx.write(migrations.LEDGER)
            await migrations.apply(tx, numbers)
            for table, columns in tables.items():
                # A migration may have put rows there, which the source has too.
                tx.write(f'DELETE FROM "{table}"')
                marks = ", ".join("?" * len(columns))
                insert = f'INSERT INTO "{table}" ({_names(columns)}) VALUES ({marks})'
                async for batch in _batches(rows, table, columns):
                    sent[table].add(batch)
                    tx.write_many(insert, batch)
                    await tx.flush()
    async with snapshot(target) as rows:
        for table, columns in tables.items():
            arrived = _Checksum()
            async for batch in _batches(rows, table, columns):
                arrived.add(batch)
            if arrived != sent[table]:
                raise StoreError(f"the copy of “{table}” in {target} differs; do not use it")
    return sum(each.rows for each in sent.values())


@dataclass(slots=True)
class _Checksum:
    """A count and a checksum of rows, in whichever order they come."""

    rows: int = 0
    digest: int = 0

    def add(self, batch: list[Row]) -> None:
        self.rows += len(batch)
        for row in batch:
            self.digest += int.from_bytes(hashlib.sha256(repr(row).encode()).digest())


async def _batches(rows: Snapshot, table: str, columns: dict[str, str]) -> AsyncIterator[list[Row]]:
    conversions = [_CONVERSIONS.get(kind) for kind in columns.values()]

    def converted(row: Row) -> Row:
        pairs = zip(row, conversions, strict=True)
        return [to(value) if to and value is not None else value for value, to in pairs]

    async for batch in rows.batches(f'SELECT {_names(columns)} FROM "{table}"'):
        yield list(map(converted, batch))


def _names(columns: Iterable[str]) -> str:
    return ", ".join(f'"{column}"' for column in columns)
