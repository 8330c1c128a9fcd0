"""What both databases promise of a transaction."""

import asyncio

import pytest

from bot.store import counters, notes
from bot.store.opening import open_database

pytestmark = pytest.mark.both_databases


class Mishap(Exception):
    pass


async def put(database, **values):
    async with database.transaction() as tx:
        for name, value in values.items():
            notes.put(tx, name, value)


async def test_a_commit_outlasts_the_connection(database_url):
    async with open_database(database_url) as database:
        await put(database, name="'); DROP TABLE notes; -- ? $1 🂡")
    async with open_database(database_url) as database:
        assert await notes.get(database, "name") == "'); DROP TABLE notes; -- ? $1 🂡"


async def test_only_a_transaction_itself_sees_its_writes_until_it_commits(database):
    async with database.transaction() as tx:
        notes.put(tx, "trumps", "hearts")
        assert await notes.get(tx, "trumps") == "hearts"
        assert await notes.get(database, "trumps") is None
    assert await notes.get(database, "trumps") == "hearts"


async def test_an_error_undoes_everything_and_tells_nobody(database):
    told = []

    async def fail():
        async with database.transaction() as tx:
            tx.after_commit.append(lambda: told.append("committed"))
            notes.put(tx, "trumps", "hearts")
            await tx.flush()
            raise Mishap

    with pytest.raises(Mishap):
        await fail()
    await put(database, dealer="Ann")
    assert (await notes.names(database), told) == (["dealer"], [])


async def test_a_transaction_that_is_cancelled_at_any_point_is_whole_or_absent(database):
    async def pair(number):
        async with database.transaction() as tx:
            notes.put(tx, f"first {number}", "")
            await tx.flush()
            notes.put(tx, f"second {number}", "")

    cancelled = 0
    for number, turns in enumerate([*range(25), *(2**power for power in range(5, 12))]):
        await put(database, warm="up")
        task = asyncio.create_task(pair(number))
        for _ in range(turns):
            await asyncio.sleep(0)
        cancelled += task.cancel()
        await asyncio.wait([task])
        assert task.cancelled() or task.result() is None
    await pair("last")

    names = await notes.names(database)
    firsts = {name.split()[1] for name in names if name.startswith("first")}
    assert firsts == {name.split()[1] for name in names if name.startswith("second")}
    assert cancelled > 3
    assert "last" in firsts


async def test_writers_who_lock_a_row_lose_no_update(database):
    await put(database, score="0")

    async def score():
        async with database.transaction() as tx:
            value = await tx.value("SELECT value FROM notes WHERE name = ? FOR UPDATE", "score")
            notes.put(tx, "score", str(int(value) + 1))

    await asyncio.gather(*(score() for _ in range(40)))
    assert await notes.get(database, "score") == "40"


async def test_ids_drawn_at_once_all_differ(database):
    async def draw():
        async with database.transaction() as tx:
            return await counters.next_id(tx, "table")

    assert sorted(await asyncio.gather(*(draw() for _ in range(30)))) == list(range(1, 31))


async def test_several_queries_see_one_state(database):
    async def write():
        for number in range(1, 41):
            await put(database, ours=str(number), theirs=str(number))

    query = "SELECT value FROM notes WHERE name = ?"
    writing = asyncio.create_task(write())
    while not writing.done():
        seen = await database.fetch_each(*[(query, [name]) for name in ("ours", "theirs") * 5])
        assert seen == seen[:1] * 10
    await writing


async def test_values_come_back_alike(database):
    async with database.transaction() as tx:
        tx.write_many("INSERT INTO counters VALUES (?, ?)", [("a", 2**62), ("b", 1)])
    row = await database.row("SELECT SUM(value), '?' FROM counters WHERE value > ?", 0)
    assert row == (2**62 + 1, "?")
    assert type(row[0]) is int
