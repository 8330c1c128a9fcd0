"""Connecting to either kind of database as it is, with no check and no migration."""

from contextlib import AbstractAsyncContextManager

from bot.store.addresses import Address, File
from bot.store.database import Database
from bot.store.sqlite import Sqlite


def connected(
    address: Address, *, has_timeouts: bool = True
) -> AbstractAsyncContextManager[Database]:
    if isinstance(address, File):
        return Sqlite.open(address.path)
    from bot.store.postgres.pools import Postgres

    return Postgres.open(address, has_timeouts=has_timeouts)
