"""Connecting to either kind of database as it is, with no check and no migration."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.store.addresses import Address, File
from bot.store.database import Database
from bot.store.sqlite import Sqlite


@asynccontextmanager
async def connected(address: Address, *, is_patient: bool = False) -> AsyncIterator[Database]:
    """Patient means without time limits. It is closed at the end, or it would hang the exit."""
    database: Database
    if isinstance(address, File):
        database = await Sqlite.open(address.path)
    else:
        from bot.store.postgres.pools import Postgres

        database = await Postgres.open(address, is_patient=is_patient)
    try:
        yield database
    finally:
        await database.close()
