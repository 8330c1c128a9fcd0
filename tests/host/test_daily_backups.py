"""The backups that a running bot makes by itself."""

import asyncio
import shutil
import threading
from datetime import UTC, datetime

import pytest

from bot.store import backups, notes
from bot.store.addresses import File
from bot.store.daily_backups import MOST_KEPT, DailyBackups
from bot.store.opening import open_database
from bot.values.clock import DAY, HOUR, Clock
from bot.values.forgotten import GONE_FROM_BACKUPS_DAYS


@pytest.fixture
def database_kind():
    return "sqlite"


@pytest.fixture
def clock():
    return Clock(datetime(2027, 3, 1, tzinfo=UTC).timestamp)


@pytest.fixture
def keeping(database, clock):
    return lambda kept: DailyBackups(File(database.path), kept, clock)


def names(daily):
    return sorted(path.name for path in daily.folder.iterdir())


async def for_days(daily, clock, days):
    for _ in range(days):
        await daily.check()
        clock.skip(DAY)


def fill_the_disk(monkeypatch):
    usage = shutil.disk_usage(".")._replace(free=1_000_000)
    monkeypatch.setattr("shutil.disk_usage", lambda _: usage)


async def test_the_latest_days_are_kept_and_the_hosts_own_files_too(keeping, clock):
    daily = keeping(2)
    daily.folder.mkdir()
    own = ["2020-01-01.db", "automatic-2020-01-01 copy.db", "automatic-2020-1-1.db"]
    for name in own:
        (daily.folder / name).touch()
    await for_days(daily, clock, 4)
    assert names(daily) == [*own, "automatic-2027-03-03.db", "automatic-2027-03-04.db"]

    await keeping(0).check()
    assert names(daily) == own


async def test_a_restart_makes_no_second_backup_that_day(keeping, clock, database):
    await keeping(7).check()
    async with database.transaction() as tx:
        notes.put(tx, "later", "")
    clock.skip(23 * HOUR)
    await keeping(7).check()
    clock.skip(HOUR)
    await keeping(7).check()

    found = []
    for _, path in sorted(keeping(7).made().items()):
        async with open_database(str(path)) as backup:
            found.append(await notes.names(backup))
    assert ["later" in names for names in found] == [False, True]


async def test_turned_off_it_makes_not_even_a_folder(keeping):
    await keeping(0).check()
    assert not keeping(0).folder.exists()


async def test_a_full_disk_is_logged_and_costs_no_backup_until_privacy_asks(
    keeping, clock, monkeypatch, caplog
):
    daily = keeping(1)
    await daily.check()
    fill_the_disk(monkeypatch)
    await for_days(daily, clock, MOST_KEPT)
    assert names(daily) == ["automatic-2027-03-01.db"]
    assert "Today's backup could not be made" in caplog.text
    assert "MB free" in caplog.text

    await daily.check()
    assert names(daily) == []
    assert clock.skipped + HOUR < GONE_FROM_BACKUPS_DAYS * DAY


async def test_a_backup_dated_by_a_wrong_clock_goes_too(keeping, clock):
    daily = keeping(2)
    clock.skip(999 * DAY)
    await daily.check()
    clock.skip(-999 * DAY)
    await for_days(daily, clock, 2)
    assert names(daily) == ["automatic-2027-03-01.db", "automatic-2027-03-02.db"]


async def test_moves_are_saved_while_a_backup_reads(keeping, database, monkeypatch):
    loop, is_reading, is_saved = asyncio.get_running_loop(), asyncio.Event(), threading.Event()
    write = backups._write

    async def write_slowly(source, draft):
        with backups.reading(source.path) as connection:
            connection.execute("SELECT * FROM notes")
            loop.call_soon_threadsafe(is_reading.set)
            assert is_saved.wait(10)
        await write(source, draft)

    monkeypatch.setattr(backups, "_write", write_slowly)
    check = asyncio.create_task(keeping(7).check())
    await is_reading.wait()
    async with database.transaction() as tx:
        notes.put(tx, "a move", "")
    is_saved.set()
    await check
    assert len(keeping(7).made()) == 1


async def test_a_running_bot_makes_them_unasked_but_not_as_it_starts(process, tmp_path):
    usual = process()
    await usual.start()
    assert await usual.terminate() == 0
    assert not (tmp_path / "test.db.backups").exists()

    bot = process(constants={"bot.store.daily_backups._FIRST_CHECK_SECONDS": 0})
    await bot.start()
    await bot.logged("Backed up the database")
    assert await bot.terminate() == 0
    assert len(list(tmp_path.glob("test.db.backups/automatic-*.db"))) == 1
