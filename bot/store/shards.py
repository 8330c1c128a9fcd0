"""Making sure that one process at most serves a shard, by locks that end when it does."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, ExitStack, asynccontextmanager, closing
from dataclasses import dataclass

from bot.store.addresses import Address, File
from bot.values.errors import StoreError


@dataclass(frozen=True, slots=True)
class Shard:
    id: int = 0
    count: int = 1


WHOLE = Shard(0, 0)
"""Held by a command that no bot may run beside."""


class InUse(StoreError):
    """Another process holds the shard."""


def holding(address: Address, shard: Shard) -> AbstractAsyncContextManager[None]:
    if isinstance(address, File):
        return _holding_file(address)
    from bot.store.postgres import advisory

    return advisory.holding(address, shard)


@asynccontextmanager
async def _holding_file(file: File) -> AsyncIterator[None]:
    """An open transaction on an empty database is a file lock that works on every system."""
    path = file.path.with_name(f"{file.path.name}.lock")
    with ExitStack() as stack:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            lock = stack.enter_context(closing(sqlite3.connect(path, timeout=0.2)))
            lock.execute("PRAGMA journal_mode=MEMORY")
            lock.execute("BEGIN IMMEDIATE")
        except (sqlite3.Error, OSError) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise InUse(f"another leftbower is running on {file}; stop it first") from None
            raise StoreError(f"{path} cannot be written ({error})") from None
        yield
