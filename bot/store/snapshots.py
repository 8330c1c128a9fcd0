"""Reading one state of a database, even another program's, without changing it."""

import sqlite3
from abc import abstractmethod
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, closing, contextmanager
from pathlib import Path

from bot.store.addresses import Address, File
from bot.store.database import Query, Row, Source
from bot.values.errors import StoreError

BATCH = 500


class Damaged(StoreError):
    """A file is not a sound SQLite database."""


class Snapshot(Source):
    @abstractmethod
    def batches(self, sql: str) -> AsyncIterator[list[Row]]:
        """Yield a query's rows, `BATCH` at a time."""

    @abstractmethod
    async def columns(self) -> list[Row]:
        """Return every column, as its table's name and its own."""

    @abstractmethod
    async def check(self) -> None:
        """Read everything, and raise `Damaged` unless it is sound."""


@asynccontextmanager
async def snapshot(address: Address) -> AsyncIterator[Snapshot]:
    """A file that does not exist reads as an empty database."""
    if isinstance(address, File):
        with reading(address.path) as connection:
            yield _FileSnapshot(address.path, connection)
    else:
        from bot.store.postgres.snapshot import snapshot

        async with snapshot(address) as rows:
            yield rows


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a SQLite file to be read, by blocking calls, so never on a running bot's event loop."""
    try:
        # A writer would fold a journal into the file, and a reader leave a new one lying there.
        has_journal = any(Path(f"{path}-{kind}").exists() for kind in ("wal", "journal"))
        uri = f"{path.as_uri()}?mode={'ro' if has_journal else 'rw'}"
        connection = sqlite3.connect(uri if path.exists() else ":memory:", uri=True)
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"{path} cannot be read ({error})") from None
    with closing(connection):
        connection.execute("BEGIN")
        yield connection


class _FileSnapshot(Snapshot):
    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self._path = path
        self._connection = connection

    async def fetch_each(self, *queries: Query) -> list[list[Row]]:
        with self._as_store_error():
            return [self._connection.execute(sql, args).fetchall() for sql, args in queries]

    async def batches(self, sql: str) -> AsyncIterator[list[Row]]:
        with self._as_store_error():
            cursor = self._connection.execute(sql)
            while rows := cursor.fetchmany(BATCH):
                yield rows

    async def columns(self) -> list[Row]:
        return await self.fetch(
            """SELECT master.name, info.name
               FROM sqlite_master AS master, pragma_table_info(master.name) AS info
               WHERE master.type = 'table' AND master.name NOT GLOB 'sqlite_*'"""
        )

    async def check(self) -> None:
        if await self.value("PRAGMA integrity_check(1)") != "ok":
            raise Damaged(f"{self._path} is damaged: it fails SQLite's integrity check")
        if table := await self.value("SELECT * FROM pragma_foreign_key_check LIMIT 1"):
            raise Damaged(f"{self._path} is damaged: “{table}” refers to a row that is gone")

    @contextmanager
    def _as_store_error(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.OperationalError as error:
            # What follows "with text" is a row that could not be decoded.
            reason = str(error).partition(" with text")[0]
            raise StoreError(f"{self._path} cannot be read ({reason})") from None
        except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
            raise Damaged(f"{self._path} is damaged, or no SQLite database ({error})") from None
