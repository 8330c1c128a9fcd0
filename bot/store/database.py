"""What the store needs of a database.

Parameters are written `?`. A `FOR UPDATE` or `FOR KEY SHARE` clause locks rows on PostgreSQL and is
dropped for SQLite, where one writer at a time holds the whole file.
"""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from typing import Any, NamedTuple

Row = Sequence[Any]
Query = tuple[str, Sequence[object]]


class Write(NamedTuple):
    sql: str
    rows: Sequence[Sequence[object]]


class Source(ABC):
    """Something to read from: a database, or a transaction on one."""

    @abstractmethod
    async def fetch_each(self, *queries: Query) -> list[list[Row]]:
        """Run several queries in order, against one state of the database where it can."""

    async def fetch(self, sql: str, *args: object) -> list[Row]:
        return (await self.fetch_each((sql, args)))[0]

    async def row(self, sql: str, *args: object) -> Row | None:
        return next(iter(await self.fetch(sql, *args)), None)

    async def value(self, sql: str, *args: object) -> Any:
        row = await self.row(sql, *args)
        return row[0] if row else None


class Connection(ABC):
    """A connection inside a transaction."""

    @abstractmethod
    async def run(self, writes: Sequence[Write], queries: Sequence[Query]) -> list[list[Row]]:
        """Make the writes and then the queries, in order, and return the rows of the latter."""

    async def run_last(self, writes: Sequence[Write]) -> None:
        """Make the writes after which comes only the commit, or keep them to go with it."""
        if writes:
            await self.run(writes, ())


class Transaction(Source):
    """Writes are gathered, and sent together before the next read or the commit."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._writes: list[Write] = []
        self.after_commit: list[Callable[[], None]] = []
        self.due: dict[str, float] = {}
        """The earliest job of each kind that this transaction has scheduled."""

    def write(self, sql: str, *args: object) -> None:
        self._writes.append(Write(sql, (args,)))

    def write_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        if listed := list(rows):
            self._writes.append(Write(sql, listed))

    async def fetch_each(self, *queries: Query) -> list[list[Row]]:
        writes, self._writes = self._writes, []
        return await self._connection.run(writes, queries)

    async def flush(self) -> None:
        if self._writes:
            await self.fetch_each()

    async def finish(self) -> None:
        await self._connection.run_last(self._writes)


class Database(Source):
    description: str
    """Where the data is, fit for a log."""
    is_shared: bool
    """Whether other bot processes may be at work on it."""

    def __init__(self) -> None:
        self.on_jobs: list[Callable[[dict[str, float]], None]] = []
        """Told after each commit which kinds of job it scheduled, and how soon."""

    @abstractmethod
    def _begin(self) -> AbstractAsyncContextManager[Connection]:
        """Begin a transaction, and commit it unless the block raises."""

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """Open a transaction. Never open a second inside it, or wait there for Discord."""
        async with self._begin() as connection:
            transaction = Transaction(connection)
            yield transaction
            await transaction.finish()
        for callback in transaction.after_commit:
            callback()
        if transaction.due:
            for listener in self.on_jobs:
                listener(transaction.due)
