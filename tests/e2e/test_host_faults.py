"""The host's own faults: a locked database, a full disk, a clock that jumps, damaged data."""

import contextlib
import logging
import sqlite3

import pytest

from bot.delivery import reply
from bot.store import sqlite
from bot.values.clock import DAY, HOUR
from sandbox import Callback
from tests.e2e.club import NOON
from tests.e2e.test_faults import first_button
from tests.e2e.truth import assert_true, moves_made


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path}/club.db"


@contextlib.contextmanager
def locked(club):
    with contextlib.closing(sqlite3.connect(club.database.path, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


async def test_a_locked_database_refuses_a_move_whole_and_takes_it_later(club, monkeypatch):
    monkeypatch.setattr(sqlite, "_BUSY_SECONDS", 0.02)
    await club.restart()
    table = await club.table()
    member, hand, button = await first_button(table)
    with locked(club):
        answer = await (await member.click(hand, button)).finished()
    assert "nothing has changed" in answer.content
    assert await moves_made(table) == 0
    await club.click(member, hand, button)
    assert await moves_made(table) == 1
    await assert_true(table)


async def test_a_click_that_has_to_wait_is_acknowledged_in_time_and_answered_later(
    club, monkeypatch
):
    table = await club.table()
    member, hand, button = await first_button(table)
    monkeypatch.setattr(reply, "_DEFER_AFTER", 0.01)
    async with club.database.transaction():
        answer = await member.click(hand, button)
    assert answer.callback is Callback.DEFERRED_UPDATE
    assert "Your turn" not in (await answer.finished()).content
    await club.settle()
    await assert_true(table)


async def test_a_full_disk_refuses_a_table_whole_and_play_resumes_when_there_is_room(club):
    table = await club.table()
    async with club.database.transaction() as tx:
        await tx.fetch("PRAGMA max_page_count = 1")
    answer = await (await club.eve.command(club.channel, "play anarchy")).finished()
    for _ in range(30):
        if "nothing has changed" in answer.content:
            break
        answer = await (await club.eve.command(club.channel, "play anarchy")).finished()
    assert "nothing has changed" in answer.content
    assert await club.database.value("SELECT COUNT(*) FROM tables WHERE version = 0") == 0
    async with club.database.transaction() as tx:
        await tx.fetch("PRAGMA max_page_count = 1000000")
    await club.skip(5)
    await table.move()
    assert await club.database.value("PRAGMA integrity_check") == "ok"
    await assert_true(table)


@pytest.mark.parametrize("jump", [DAY, -HOUR])
async def test_a_clock_that_jumps_times_nobody_out(club, monkeypatch, jump):
    table = await club.table()
    awaited = await table.awaited()
    monkeypatch.setattr(club.clock, "_source", lambda: NOON + jump)
    await club.skip(5)
    assert await table.awaited() == awaited
    assert "ran out of time" not in table.text
    await table.move()
    await assert_true(table)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE tables SET state = '{\"id\": ' WHERE id = ?",
        "UPDATE tables SET desks = '{}' WHERE id = ?",
        "UPDATE deals SET record = 'junk' WHERE table_id = ?",
        """UPDATE deals SET record = REPLACE(record, '"moves":[', '"moves":[[0, "play X"]')
           WHERE table_id = ?""",
        "DELETE FROM deals WHERE table_id = ?",
    ],
)
async def test_a_damaged_table_says_so_and_harms_no_other(club, caplog, damage):
    damaged, sound = await club.table(), await club.table()
    member, hand, button = await first_button(damaged)
    await club.stop()
    with contextlib.closing(sqlite3.connect(club.database.path)) as other, other:
        other.execute(damage, (damaged.id,))
    await club.start()

    assert f"table {damaged.id} is damaged" in (await club.click(member, hand, button)).content
    assert f"table {sound.id}" in (await club.command(member, "games")).content
    await sound.move()
    await club.skip(70)
    await assert_true(sound)
    errors = {r.getMessage().split(" (")[0] for r in caplog.records if r.levelno >= logging.ERROR}
    assert errors == {f"Table {damaged.id} is damaged"}
    caplog.clear()
