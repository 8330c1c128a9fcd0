"""SQLite through aiosqlite: one writer behind a lock, and a reader that never waits for it.

Two things would limit the writer. Each trip to aiosqlite's thread costs a turn of the event loop,
so statements travel in batches. Each commit waits for the disk, so the transactions that queue up
meanwhile become savepoints of one, and none of them returns until that is committed.
"""

import asyncio
import re
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from functools import lru_cache, partial
from pathlib import Path
from typing import Self, TypeVar

import aiosqlite

from bot.store.database import Connection, Database, Query, Row, Write
from bot.values.errors import StoreError

T = TypeVar("T")

_BUSY_SECONDS = 1.5
_ROW_LOCK = re.compile(r"\s+FOR (UPDATE|KEY SHARE)( OF \w+)?( SKIP LOCKED)?")
# Without the last, what a member asked to have erased would stay in the file's free pages.
_PRAGMAS = """PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;
              PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON"""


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
        self._group = _Group()

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path) -> AsyncIterator[Self]:
        connect = partial(aiosqlite.connect, path, isolation_level=None, timeout=_BUSY_SECONDS)
        async with AsyncExitStack() as stack:
            with _as_store_error():
                path.parent.mkdir(parents=True, exist_ok=True)
                writer, reader = [await stack.enter_async_context(connect()) for _ in range(2)]
                for connection in (writer, reader):
                    await connection.executescript(_PRAGMAS)
            database = cls(path, writer, reader)
            try:
                yield database
            finally:
                if database._group.committed:
                    await asyncio.wait([database._group.committed])

    async def fetch_each(self, *queries: Query) -> list[list[Row]]:
        def read(connection: sqlite3.Connection) -> list[list[Row]]:
            if len(queries) > 1:
                connection.execute("BEGIN")
            try:
                return _run(connection, (), queries)
            finally:
                connection.rollback()

        return await _on_thread(self._reader, read)

    @asynccontextmanager
    async def _begin(self) -> AsyncIterator[Connection]:
        await self._write_lock.acquire()
        group = self._group
        savepoint = _Savepoint(self._writer, group)
        ending = savepoint.undo
        try:
            yield savepoint
            ending = savepoint.keep
        finally:
            if group.committed is None:
                group.committed = asyncio.create_task(self._commit(group))
            # The thread takes its work in order, and gets the ending before another coroutine can
            # run. So the next writer need not wait for the ending to be done.
            self._write_lock.release()
            await _on_thread(self._writer, ending)
        if failure := await asyncio.shield(group.committed):
            raise StoreError(failure)

    async def _commit(self, group: "_Group") -> str | None:
        """Commit once those who are waiting now have had their turn. Return the error, if any."""
        async with self._write_lock:
            self._group = _Group()
        try:
            await _on_thread(self._writer, group.commit)
        except StoreError as error:
            return str(error)
        return None


class _Group:
    """Our transactions that SQLite commits as one. The methods run on the writer's thread."""

    def __init__(self) -> None:
        self.committed: asyncio.Task[str | None] | None = None
        self._has_begun = False

    def join(self, writer: sqlite3.Connection) -> None:
        if not self._has_begun:
            self._has_begun = True
            writer.execute("BEGIN IMMEDIATE")
        # A full disk rolls everything back, and what follows must not be committed without it.
        if not writer.in_transaction:
            raise sqlite3.OperationalError("the database is locked, or its disk is full")

    def commit(self, writer: sqlite3.Connection) -> None:
        if self._has_begun:
            try:
                self.join(writer)
                writer.commit()
            finally:
                writer.rollback()


class _Savepoint(Connection):
    """One transaction of ours. It begins with its first batch."""

    def __init__(self, writer: aiosqlite.Connection, group: _Group) -> None:
        self._writer = writer
        self._group = group
        self._has_begun = False
        self._last_writes: Sequence[Write] = ()

    async def run(self, writes: Sequence[Write], queries: Sequence[Query]) -> list[list[Row]]:
        return await _on_thread(self._writer, lambda writer: self._batch(writer, writes, queries))

    async def run_last(self, writes: Sequence[Write]) -> None:
        self._last_writes = writes

    def keep(self, writer: sqlite3.Connection) -> None:
        try:
            self._batch(writer, self._last_writes, ())
        except BaseException:
            self.undo(writer)
            raise
        writer.execute("RELEASE one")

    def undo(self, writer: sqlite3.Connection) -> None:
        if self._has_begun and writer.in_transaction:
            writer.execute("ROLLBACK TO one")
            writer.execute("RELEASE one")

    def _batch(
        self, writer: sqlite3.Connection, writes: Sequence[Write], queries: Sequence[Query]
    ) -> list[list[Row]]:
        self._group.join(writer)
        if not self._has_begun:
            writer.execute("SAVEPOINT one")
            self._has_begun = True
        return _run(writer, writes, queries)


def _run(
    connection: sqlite3.Connection, writes: Sequence[Write], queries: Sequence[Query]
) -> list[list[Row]]:
    for sql, rows in writes:
        if len(rows) == 1:
            connection.execute(sql, rows[0])
        else:
            connection.executemany(sql, rows)
    return [connection.execute(_without_locks(sql), args).fetchall() for sql, args in queries]


async def _on_thread(
    connection: aiosqlite.Connection, work: Callable[[sqlite3.Connection], T]
) -> T:
    """The only use of aiosqlite's private parts: it has no public way to run a batch."""
    with _as_store_error():
        result: T = await connection._execute(work, connection._conn)  # type: ignore[no-untyped-call]
    return result


@lru_cache(maxsize=512)
def _without_locks(sql: str) -> str:
    return _ROW_LOCK.sub("", sql)


@contextmanager
def _as_store_error() -> Iterator[None]:
    try:
        yield
    except (sqlite3.ProgrammingError, sqlite3.IntegrityError):
        raise
    except (sqlite3.DatabaseError, OSError) as error:
        raise StoreError(str(error)) from error
