"""SQLite through aiosqlite: one writer behind a lock, and a reader that never waits for it."""

import asyncio
import re
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

import aiosqlite

from bot.store.database import Connection, Database, Query, Row, StoreError, Write

_BUSY_SECONDS = 1.5
_ROW_LOCK = re.compile(r"\s+FOR UPDATE( OF \w+)?( SKIP LOCKED)?")


class Sqlite(Database):
    is_shared = False

    def __init__(self, path: Path, writer: aiosqlite.Connection, reader: aiosqlite.Connection):
        super().__init__()
        self.path = path
        self.description = f"SQLite at {path}"
        self._writer = writer
        self._reader = reader
        # Coroutines that share a connection share its transaction.
        self._write_lock = asyncio.Lock()

    @classmethod
    async def open(cls, path: Path) -> Self:
        with _as_store_error():
            path.parent.mkdir(parents=True, exist_ok=True)
            writer = await _connect(path)
            try:
                return cls(path, writer, await _connect(path))
            except BaseException:
                await writer.close()
                raise

    async def close(self) -> None:
        await self._reader.close()
        await self._writer.close()

    async def fetch_each(self, *queries: Query) -> list[list[Row]]:
        if len(queries) > 1:
            # All are queued in one go, so no other coroutine's query can come between them.
            return (await _Link(self._reader).run((), (("BEGIN", ()), *queries, ("END", ()))))[1:-1]
        return await _Link(self._reader).run((), queries)

    @asynccontextmanager
    async def _begin(self) -> AsyncIterator[Connection]:
        async with self._write_lock:
            try:
                # Inside the `try`: a cancelled caller does not stop the thread from running it.
                with _as_store_error():
                    await self._writer.execute_fetchall("BEGIN IMMEDIATE")
                yield _Link(self._writer)
                with _as_store_error():
                    await self._writer.commit()
            except BaseException:
                with _as_store_error():
                    await self._writer.rollback()
                raise


class _Link(Connection):
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    async def run(self, writes: Sequence[Write], queries: Sequence[Query]) -> list[list[Row]]:
        steps: list[Awaitable[Any]] = [
            *(self._connection.executemany(sql, rows) for sql, rows in writes),
            *(self._connection.execute_fetchall(_plain(sql), args) for sql, args in queries),
        ]
        # aiosqlite's thread takes statements in order, so they need not wait for each other here.
        with _as_store_error():
            results = [await steps[0]] if len(steps) == 1 else await asyncio.gather(*steps)
        return results[len(writes) :]


async def _connect(path: Path) -> aiosqlite.Connection:
    connection = await aiosqlite.connect(path, isolation_level=None, timeout=_BUSY_SECONDS)
    try:
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
            await connection.execute_fetchall(f"PRAGMA {pragma}")
    except BaseException:
        await connection.close()
        raise
    return connection


@lru_cache(maxsize=512)
def _plain(sql: str) -> str:
    return _ROW_LOCK.sub("", sql)


@contextmanager
def _as_store_error() -> Iterator[None]:
    try:
        yield
    except (sqlite3.ProgrammingError, sqlite3.IntegrityError):
        raise
    except (sqlite3.DatabaseError, OSError) as error:
        raise StoreError(str(error)) from error
