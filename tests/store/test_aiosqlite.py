"""The private parts of aiosqlite that `bot.store.sqlite` relies on, which an upgrade may move."""

import asyncio
import re
import sqlite3
import threading
from pathlib import Path

import aiosqlite

import bot


async def test_a_function_can_be_run_on_the_connections_thread():
    def work(connection):
        return type(connection), threading.current_thread()

    async with aiosqlite.connect(":memory:") as connection:
        kind, thread = await connection._execute(work, connection._conn)

    assert kind is sqlite3.Connection
    assert thread is not threading.current_thread()


async def test_work_is_queued_before_any_other_coroutine_runs():
    done = []
    async with aiosqlite.connect(":memory:") as connection:
        later = asyncio.create_task(connection._execute(done.append, "later"))
        await connection._execute(done.append, "first")
        await later

    assert done == ["first", "later"]


def test_one_module_imports_aiosqlite():
    root, imports = Path(bot.__file__).parent, re.compile(r"(import|from) aiosqlite")
    found = [path for path in root.rglob("*.py") if imports.search(path.read_text("utf-8"))]

    assert found == [root / "store" / "sqlite.py"]
