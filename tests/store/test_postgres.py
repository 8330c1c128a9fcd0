"""What can only go wrong, or only happen, on PostgreSQL."""

import asyncio
import logging
import sys
import traceback
from contextlib import AsyncExitStack

import pytest

from bot.store import jobs, notes
from bot.store.addresses import address_of
from bot.store.opening import open_database
from bot.store.shards import InUse, Shard, holding
from bot.values.errors import StoreError
from bot.values.jobs import Job
from tests.postgres import PASSWORD

CUT_ALL = """SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
             WHERE datname = current_database() AND application_name = 'leftbower'"""
WAITING = "SELECT 1 FROM pg_locks WHERE NOT granted"


@pytest.fixture
def database_kind(postgres_server, monkeypatch):
    from bot.store.postgres import connections

    monkeypatch.setitem(connections._TIMEOUTS, "lock_timeout", "200ms")
    monkeypatch.setitem(connections._SETTINGS, "deadlock_timeout", "20ms")
    monkeypatch.setattr("bot.store.postgres.notify._RETRY_SECONDS", 0.01)
    return "postgres"


async def put(database, name, value=""):
    async with database.transaction() as tx:
        notes.put(tx, name, value)


async def test_a_row_that_stays_locked_is_given_up_on(database):
    async with database.transaction() as tx:
        notes.put(tx, "trumps", "hearts")
        await tx.flush()
        with pytest.raises(StoreError, match="lock timeout"):
            await put(database, "trumps", "clubs")
    assert await notes.get(database, "trumps") == "hearts"


async def test_of_two_in_a_deadlock_one_fails_and_the_other_commits_whole(database):
    both_hold_one = asyncio.Barrier(2)

    async def cross(first, second):
        async with database.transaction() as tx:
            notes.put(tx, first, first)
            await tx.flush()
            await both_hold_one.wait()
            notes.put(tx, second, first)

    ends = await asyncio.gather(cross("a", "b"), cross("b", "a"), return_exceptions=True)
    (failure,) = filter(None, ends)
    assert (type(failure), str(failure)) == (StoreError, "deadlock detected")
    assert await notes.get(database, "a") == await notes.get(database, "b")


async def test_a_lost_connection_fails_its_transaction_and_no_later_one(
    database, database_url, postgres_server
):
    async def cut_short():
        async with database.transaction() as tx:
            notes.put(tx, "lost", "")
            await tx.flush()
            await asyncio.to_thread(postgres_server.sql, CUT_ALL, database_url)

    for _ in range(8):
        with pytest.raises(StoreError):
            await cut_short()
    await put(database, "kept")
    assert await notes.names(database) == ["kept"]


@pytest.mark.parametrize(
    ("sql", "hand"),
    [
        ("INSERT INTO notes (name) VALUES (?)", "JH JD"),
        ("INSERT INTO shards (shard, seen_at) VALUES (?, 0)", "JH JD"),
        ("SELECT CAST(CAST(? AS TEXT) AS INTEGER)", "JH JD"),
    ],
)
async def test_a_mistaken_statement_is_a_bug_whose_report_quotes_no_value(database, sql, hand):
    from bot.store.postgres.connections import BadStatement

    with pytest.raises(BadStatement) as failure:
        async with database.transaction() as tx:
            tx.write(sql, hand)
    assert hand not in "".join(traceback.format_exception(failure.value))


async def test_a_commit_wakes_other_processes_even_after_a_lost_connection(
    database, database_url, postgres_server
):
    heard = asyncio.Queue()
    async with open_database(database_url) as other, asyncio.timeout(20):
        other.on_jobs.append(heard.put_nowait)
        for due_at in (2, 1):
            await other.notifier.is_listening.wait()
            async with database.transaction() as tx:
                jobs.schedule(tx, Job("deal", 1, due_at=due_at))
            assert await heard.get() == {"deal": due_at}
            other.notifier.is_listening.clear()
            await asyncio.to_thread(postgres_server.sql, CUT_ALL, database_url)


async def test_a_shard_is_held_again_after_a_lost_connection(database_url, postgres_server, caplog):
    is_back = asyncio.Event()
    caplog.set_level(logging.INFO)
    caplog.handler.addFilter(lambda record: "is back" in record.msg and is_back.set())
    try:
        async with holding(address_of(database_url), Shard()), asyncio.timeout(20):
            postgres_server.sql(CUT_ALL, database_url)
            await is_back.wait()
            with pytest.raises(InUse):
                await AsyncExitStack().enter_async_context(
                    holding(address_of(database_url), Shard())
                )
    finally:
        caplog.handler.filters.pop()


async def test_a_process_stops_if_another_took_its_shard_meanwhile(database_url, postgres_server):
    import asyncpg

    from bot.store.postgres import advisory

    rival = await asyncpg.connect(database_url)

    async def serve():
        async with asyncio.timeout(20), holding(address_of(database_url), Shard()):
            queued = asyncio.create_task(
                rival.execute("SELECT pg_advisory_lock($1, 0)", advisory._SHARD)
            )
            while not await asyncio.to_thread(postgres_server.sql, WAITING):
                pass
            postgres_server.sql(CUT_ALL, database_url)
            await queued
            await asyncio.Future()

    with pytest.raises(InUse):
        await serve()
    await rival.close()


@pytest.mark.parametrize(
    ("right", "wrong", "reason"),
    [
        (PASSWORD, f"{PASSWORD}!@/", "password authentication failed"),
        ("/test_", "/none_", "does not exist"),
        ("/test_", "/test?sslmode=sometimes&x=", "options in the URL"),
    ],
)
async def test_a_wrong_url_is_explained_without_its_password(database_url, right, wrong, reason):
    with pytest.raises(StoreError, match=reason) as failure:
        async with open_database(database_url.replace(right, wrong)):
            pass
    assert PASSWORD not in "".join(traceback.format_exception(failure.value))


async def test_a_database_that_cannot_hold_every_name_is_refused(postgres_server):
    latin = postgres_server.database("ENCODING 'LATIN1' TEMPLATE template0")
    with latin as url, pytest.raises(StoreError, match="UTF8"):
        async with open_database(url):
            pass


async def test_without_asyncpg_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    for name in [name for name in sys.modules if name.startswith("bot.store.postgres")]:
        monkeypatch.delitem(sys.modules, name)
    with pytest.raises(StoreError, match=r"leftbower\[postgres\]"):
        async with open_database("postgresql://127.0.0.1/club"):
            pass
