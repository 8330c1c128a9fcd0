"""Holding a shard by advisory locks, which end with their connection and so with their process."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import asyncpg

from bot.store.addresses import Host
from bot.store.postgres.connections import as_store_error, connected
from bot.store.shards import WHOLE, InUse, Shard
from bot.values.errors import StoreError

log = logging.getLogger(__name__)

_SHARD = 0x4C42_0001
_SHARD_COUNT = 0x4C42_0002
_CHECK_SECONDS = 3.0
_RETRY_SECONDS = 1.0
_HELD_BY_OTHERS = """SELECT pid, objid::bigint FROM pg_locks
    WHERE locktype = 'advisory' AND granted AND classid::bigint = $1 AND pid <> pg_backend_pid()
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"""


@asynccontextmanager
async def holding(host: Host, shard: Shard) -> AsyncIterator[None]:
    """If another copy takes the shard while the connection is lost, the block ends in `InUse`."""
    async with AsyncExitStack() as stack:
        connection = await stack.enter_async_context(connected(host))
        await _lock(connection, host, shard)
        try:
            async with asyncio.timeout(None) as interruption:
                keeper = asyncio.create_task(
                    _retake_when_lost(stack, connection, host, shard, interruption)
                )
                try:
                    yield
                finally:
                    keeper.cancel()
                    await asyncio.wait([keeper])
        except TimeoutError:
            if interruption.expired():
                keeper.result()
            raise


async def _retake_when_lost(
    stack: AsyncExitStack,
    connection: asyncpg.Connection,
    host: Host,
    shard: Shard,
    interruption: asyncio.Timeout,
) -> None:
    while True:
        former = connection.get_server_pid()
        await _until_lost(connection)
        log.warning("The connection to PostgreSQL was lost.")
        while True:
            await stack.aclose()
            try:
                connection = await stack.enter_async_context(connected(host))
                with as_store_error():
                    holders = await connection.fetch(_HELD_BY_OTHERS, _SHARD)
                # The server may not have noticed yet that the former connection is dead.
                if (former, shard.id) not in map(tuple, holders):
                    await _lock(connection, host, shard)
                    break
            except InUse:
                interruption.reschedule(0)
                raise
            except StoreError:
                pass
            await asyncio.sleep(_RETRY_SECONDS)
        log.info("The connection to PostgreSQL is back.")


async def _until_lost(connection: asyncpg.Connection) -> None:
    closed = asyncio.Event()
    connection.add_termination_listener(lambda _: closed.set())
    with suppress(StoreError), as_store_error():
        while True:
            await connection.execute("SELECT 1")
            with suppress(TimeoutError):
                async with asyncio.timeout(_CHECK_SECONDS):
                    await closed.wait()


async def _lock(connection: asyncpg.Connection, host: Host, shard: Shard) -> None:
    with as_store_error():
        try:
            # It waits for `lock_timeout`, which lets the server clear up after a killed process.
            await connection.execute("SELECT pg_advisory_lock($1, $2)", _SHARD, shard.id)
        except asyncpg.LockNotAvailableError:
            as_what = "" if shard.count <= 1 else f" as shard {shard.id}"
            raise InUse(f"another leftbower is running on {host}{as_what}; stop it first") from None
        # Shards of different counts overlap, so all who hold one must agree on the count.
        await connection.execute(
            "SELECT pg_advisory_lock_shared($1, $2)", _SHARD_COUNT, shard.count
        )
        others = await connection.fetch(_HELD_BY_OTHERS, _SHARD_COUNT)
    for _, count in others:
        if count != shard.count:
            how = "" if WHOLE.count in (count, shard.count) else f" with SHARD_COUNT={count}"
            raise InUse(f"another leftbower is running on {host}{how}; stop it first")
