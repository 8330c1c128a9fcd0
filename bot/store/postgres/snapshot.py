"""Reading one state of a PostgreSQL database, without timeouts."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import asyncpg

from bot.store.addresses import Host
from bot.store.database import Query, Row
from bot.store.postgres.connections import PgConnection, as_store_error, connected
from bot.store.snapshots import BATCH, Snapshot


class _Snapshot(Snapshot):
    def __init__(self, connection: asyncpg.Connection) -> None:
        self._connection = connection

    async def fetch_each(self, *queries: Query) -> list[list[Row]]:
        return await PgConnection(self._connection).run((), queries)

    async def batches(self, sql: str) -> AsyncIterator[list[Row]]:
        with as_store_error(sql):
            cursor = await self._connection.cursor(sql)
            while rows := await cursor.fetch(BATCH):
                yield rows

    async def columns(self) -> list[Row]:
        # Not information_schema, which hides what this user may not read.
        return await self.fetch(
            """SELECT relname, attname FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
               WHERE relkind IN ('r', 'p') AND attnum > 0 AND NOT attisdropped
               AND relnamespace = (SELECT oid FROM pg_namespace WHERE nspname = current_schema())"""
        )

    async def check(self) -> None:
        """PostgreSQL looks after its own files, and enforces every reference."""


@asynccontextmanager
async def snapshot(host: Host) -> AsyncIterator[Snapshot]:
    async with connected(host, has_timeouts=False) as connection:
        with as_store_error():
            await connection.transaction(isolation="repeatable_read", readonly=True).start()
        yield _Snapshot(connection)
