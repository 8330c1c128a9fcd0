"""The database itself: a pool for transactions, and one for reads that never waits for them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Self

import asyncpg

from bot.store.addresses import Host
from bot.store.database import Connection, Database, Query, Row, Transaction
from bot.store.postgres.connections import PgConnection, as_store_error, options, prepare
from bot.store.postgres.notify import JobNotifier
from bot.values.errors import StoreError

_WRITERS = 6
_READERS = 3
_QUEUE_SECONDS = 10.0


class Postgres(Database):
    is_shared = True

    def __init__(self, host: Host, writers: asyncpg.Pool, readers: asyncpg.Pool) -> None:
        super().__init__()
        self.description = str(host)
        self._writers = writers
        self._readers = readers
        self.notifier = JobNotifier(host, self.on_jobs)

    @classmethod
    @asynccontextmanager
    async def open(cls, host: Host, *, has_timeouts: bool) -> AsyncIterator[Self]:
        """Connections are made when they are needed, and so made again when they are lost."""
        settings = options(host, has_timeouts=has_timeouts)
        writers, readers = [
            await asyncpg.create_pool(
                min_size=0, max_size=size, init=prepare, reset=_no_reset, **settings
            )
            for size in (_WRITERS, _READERS)
        ]
        database = cls(host, writers, readers)
        listening = asyncio.create_task(database.notifier.run())
        try:
            yield database
        finally:
            listening.cancel()
            writers.terminate()
            readers.terminate()
            await asyncio.wait([listening])

    async def fetch_each(self, *queries: Query) -> list[list[Row]]:
        snapshot = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
        pooled = _begun(self._readers, snapshot) if len(queries) > 1 else _acquired(self._readers)
        async with pooled as connection:
            return await PgConnection(connection).run((), queries)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        async with super().transaction() as transaction:
            yield transaction
        self.notifier.notify(transaction.due)

    @asynccontextmanager
    async def _begin(self) -> AsyncIterator[Connection]:
        async with _begun(self._writers, "BEGIN ISOLATION LEVEL READ COMMITTED") as connection:
            yield PgConnection(connection)


@asynccontextmanager
async def _begun(pool: asyncpg.Pool, begin: str) -> AsyncIterator[asyncpg.Connection]:
    async with _acquired(pool) as connection:
        with as_store_error():
            await connection.execute(begin)
        try:
            yield connection
        except StoreError:
            raise
        except Exception:
            with as_store_error():
                await connection.execute("ROLLBACK")
            raise
        with as_store_error():
            # This is how PostgreSQL answers if a statement failed and its error was caught.
            if await connection.execute("COMMIT") == "ROLLBACK":
                raise StoreError("a transaction failed and was rolled back")


@asynccontextmanager
async def _acquired(pool: asyncpg.Pool) -> AsyncIterator[asyncpg.Connection]:
    with as_store_error():
        connection = await pool.acquire(timeout=_QUEUE_SECONDS)
    try:
        yield connection
    except (StoreError, asyncio.CancelledError):
        # It may be dead or in mid-statement. Closing it rolls back, and waits for nobody.
        with suppress(asyncpg.InterfaceError):
            connection.terminate()
        raise
    finally:
        with as_store_error():
            await pool.release(connection)


async def _no_reset(connection: asyncpg.Connection) -> None:
    """Nothing outlasts a transaction here, so asyncpg's own reset would waste a round trip."""
