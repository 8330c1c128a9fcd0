"""Opening the database that a URL names."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from bot.store.database import Database
from bot.store.migrations import migrate
from bot.store.sqlite import Sqlite


@asynccontextmanager
async def open_database(url: str) -> AsyncIterator[Database]:
    """Open and migrate a database, and close it at the end: an open one would hang the exit."""
    database = await Sqlite.open(_sqlite_path(url))
    try:
        await migrate(database)
        yield database
    finally:
        await database.close()


def _sqlite_path(url: str) -> Path:
    return Path(url.removeprefix("sqlite:///")).expanduser()
