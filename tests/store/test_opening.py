"""Migrations, the databases that must be left alone, and a second copy of the bot."""

import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.store import migrations, notes
from bot.store.addresses import address_of
from bot.store.drivers import connected
from bot.store.opening import open_database
from bot.store.shards import InUse, Shard
from bot.store.snapshots import Damaged, snapshot

both = pytest.mark.both_databases


@pytest.fixture
def release(monkeypatch):
    """Return a function that makes this a later release, with one more migration."""
    known = migrations.released()

    def later(script):
        monkeypatch.setattr(migrations, "released", lambda: known | {9000: script})

    return later


async def start(url, **settings):
    async with open_database(url, **settings):
        pass


async def run(url, *statements):
    async with connected(address_of(url)) as database, database.transaction() as tx:
        for statement in statements:
            tx.write(statement)


async def tables(url):
    async with snapshot(address_of(url)) as rows:
        return {table for table, _ in await rows.columns()}


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@both
async def test_an_upgrade_keeps_the_data_and_happens_once(database_url, release):
    await start(database_url)
    await run(database_url, "INSERT INTO notes VALUES ('trumps', 'heart')")
    release("-- A comment; with a semicolon.\nUPDATE notes SET value = value || 's';")
    for _ in range(2):
        async with open_database(database_url) as database:
            assert await notes.get(database, "trumps") == "hearts"


@both
async def test_an_upgrade_indexes_stored_mentions_and_keeps_one_holiday_job(
    database_url, monkeypatch
):
    guild, guest, invited, reported = range(10**17, 10**17 + 4)
    damaged = f'{{"guild_id":{guild},"forgotten":[-{guild}],"invited":{{"{guest}":'
    first_release = {n: sql for n, sql in migrations.released().items() if n <= 4}
    with monkeypatch.context() as patch:
        patch.setattr(migrations, "released", lambda: first_release)
        await start(database_url)
    await run(
        database_url,
        "INSERT INTO servers (id, name, language) VALUES (1, '', 'en')",
        f"INSERT INTO tables VALUES (7, 1, 1, 1, TRUE, TRUE, 1, '{damaged}', '')",
        f"""INSERT INTO outbox VALUES (7, 1, '{{"user_ids":[{guest},{invited}]}}')""",
        f"INSERT INTO audit VALUES (3, 1, 0, 'reported', 1, NULL, NULL, NULL, '<@{reported}>')",
        """INSERT INTO jobs (kind, subject, part, due_at, version)
           VALUES ('holiday end', 1, 10, 90, 0), ('holiday end', 1, 20, 50, 0)""",
    )

    async with open_database(database_url) as database:
        assert set(await database.fetch("SELECT * FROM table_mentions")) == {
            (7, guest),
            (7, invited),
        }
        assert await database.fetch("SELECT * FROM audit_mentions") == [(3, reported)]
        assert await database.fetch("SELECT subject, part, due_at FROM jobs") == [(1, 0, 50)]


@both
async def test_a_failed_upgrade_changes_nothing(database_url, release, tmp_path):
    await start(database_url)
    release("CREATE TABLE trophies (id BIGINT); SELECT nonsense FROM notes")
    with pytest.raises(Exception, match="nonsense"):
        await start(database_url)
    assert "trophies" not in await tables(database_url)
    assert not list(tmp_path.glob("*before*"))


async def test_sqlite_is_backed_up_before_an_upgrade_and_only_then(tmp_path, release):
    url = str(tmp_path / "club.db")
    await start(url)
    await start(url)
    release("CREATE TABLE trophies (id BIGINT)")
    await start(url)
    assert sorted(files(tmp_path)) == ["club.before-upgrade-1.db", "club.db"]
    assert await tables(url) - await tables(f"{tmp_path}/club.before-upgrade-1.db") == {"trophies"}


async def test_processes_that_start_together_migrate_once(postgres_url):
    await asyncio.gather(*(start(postgres_url, serving=Shard(n, 3)) for n in range(3)))
    assert "deals" in await tables(postgres_url)


@both
async def test_a_newer_releases_database_is_refused_untouched(database_url, tmp_path):
    await start(database_url)
    await run(database_url, "INSERT INTO migrations VALUES (9000)")
    before = files(tmp_path)
    with pytest.raises(migrations.TooNew, match="newer release"):
        await start(database_url, serving=Shard())
    assert files(tmp_path) == before


@both
@pytest.mark.parametrize("table", ["recipes (name TEXT)", "migrations (number INTEGER)"])
async def test_another_programs_database_is_refused(database_url, table):
    await run(database_url, f"CREATE TABLE {table}")
    with pytest.raises(migrations.Foreign, match="another program"):
        await start(database_url)
    assert await tables(database_url) == {table.split()[0]}


@pytest.mark.parametrize("journal", ["DELETE", "WAL"])
async def test_another_programs_file_keeps_every_byte_even_after_its_crash(tmp_path, journal):
    live, crashed = tmp_path / "live", tmp_path / "crashed"
    live.mkdir()
    with closing(sqlite3.connect(live / "other.db")) as other:
        other.executescript(f"PRAGMA journal_mode={journal}; CREATE TABLE recipes (name TEXT)")
        shutil.copytree(live, crashed)
    for folder in (live, crashed):
        before = files(folder)
        with pytest.raises(migrations.Foreign):
            await start(str(folder / "other.db"), serving=Shard())
        # The -shm file is only an index in shared memory, which any reader rebuilds.
        assert files(folder) | {"other.db-shm": b""} == before | {"other.db-shm": b""}


async def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    (tmp_path / "notes.txt").write_text("Bring snacks.\n" * 100)
    before = files(tmp_path)
    with pytest.raises(Damaged, match="no SQLite database"):
        await start(str(tmp_path / "notes.txt"), serving=Shard())
    assert files(tmp_path) == before


async def test_a_second_copy_is_refused_under_any_name_of_the_file(tmp_path):
    (tmp_path / "link.db").symlink_to(tmp_path / "club.db")
    async with open_database(str(tmp_path / "club.db"), serving=Shard()):
        with pytest.raises(InUse, match="another leftbower is running"):
            await start(str(tmp_path / "link.db"), serving=Shard())
    await start(str(tmp_path / "link.db"), serving=Shard())


async def test_each_shard_has_one_process_and_all_agree_on_the_count(postgres_url):
    async with open_database(postgres_url, serving=Shard(1, 2)):
        await start(postgres_url, serving=Shard(0, 2))
        with pytest.raises(InUse, match="as shard 1"):
            await start(postgres_url, serving=Shard(1, 2))
        with pytest.raises(InUse, match="with SHARD_COUNT=2"):
            await start(postgres_url, serving=Shard(0, 1))
    await start(postgres_url, serving=Shard(0, 1))
