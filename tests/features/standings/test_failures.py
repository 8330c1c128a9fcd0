"""Noting a failed task while the server is being deleted, which only PostgreSQL allows."""

import asyncio

import pytest

from bot.features.privacy.sql import removals
from bot.features.standings.sql import failures
from bot.features.standings.values.bulletins import Task
from bot.store import servers
from bot.values.server import Server

WAITING_FOR_ME = "SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))"


@pytest.fixture
def database_kind(postgres_server):
    return "postgres"


async def test_a_server_that_is_being_deleted_gets_no_failure(database):
    async def add():
        async with database.transaction() as tx:
            return await failures.add(tx, 7, Task.BOARD)

    async with database.transaction() as tx:
        await servers.upsert(tx, Server(7, "Club"))
    async with database.transaction() as tx:
        removals.delete_server(tx, 7)
        await tx.flush()
        adding = asyncio.create_task(add())
        while not adding.done() and not await tx.fetch(WAITING_FOR_ME):
            pass
    assert await adding is False
