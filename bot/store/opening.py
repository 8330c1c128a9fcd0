"""Opening the database that a URL names: checked, locked, backed up if need be, and migrated."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext

from bot.store import migrations
from bot.store.addresses import Address, File, address_of
from bot.store.backups import back_up, free_name
from bot.store.database import Database
from bot.store.drivers import connected
from bot.store.shards import Shard, holding

log = logging.getLogger(__name__)


@asynccontextmanager
async def open_database(url: str, *, serving: Shard | None = None) -> AsyncIterator[Database]:
    """A process that will run a bot names its shard, and is refused if another serves that."""
    address = address_of(url)
    # Before the lock too, so that no lock file is left beside another program's database.
    await migrations.applied_to(address)
    async with holding(address, serving) if serving else nullcontext():
        applied = await migrations.applied_to(address)
        if applied != migrations.released().keys():
            await _upgrade(address, is_new=not applied)
        async with connected(address) as database:
            yield database


async def _upgrade(address: Address, *, is_new: bool) -> None:
    backup = None
    if isinstance(address, File) and not is_new:
        backup = free_name(address.path, "before-upgrade")
        await back_up(address, backup)
    async with connected(address, has_timeouts=False) as database:
        try:
            await migrations.migrate(database)
        except Exception:
            # Nothing has changed, and a start that fails again and again must not fill the disk.
            if backup:
                backup.unlink()
            raise
    if not is_new:
        log.info("The database was upgraded.%s", f" Its backup is {backup}." if backup else "")
