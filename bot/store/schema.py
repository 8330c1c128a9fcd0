"""Which tables and columns some migrations make, found by running them in memory."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from graphlib import TopologicalSorter

from bot.store import migrations
from bot.store.addresses import Address
from bot.store.snapshots import Damaged, Snapshot

Schema = dict[str, dict[str, str]]
"""Each table's columns with their types. A table comes after those that it refers to."""


def made_by(numbers: Iterable[int]) -> Schema:
    with closing(sqlite3.connect(":memory:")) as model:
        for statement in (migrations.LEDGER, *migrations.statements(numbers)):
            model.execute(statement)

        def listed(sql: str, *args: str) -> list[str]:
            return [value for (value,) in model.execute(sql, args)]

        parents = 'SELECT "table" FROM pragma_foreign_key_list(?) WHERE "table" <> ?'
        names = listed("SELECT name FROM sqlite_master WHERE type = 'table'")
        order = TopologicalSorter({name: listed(parents, name, name) for name in names})
        return {
            name: dict(model.execute("SELECT name, type FROM pragma_table_info(?)", (name,)))
            for name in order.static_order()
        }


async def checked(snapshot: Snapshot, address: Address) -> set[int]:
    """Make sure that a database is ours, sound and complete. Return its migrations."""
    numbers = await migrations.applied(snapshot, address)
    await snapshot.check()
    present = set(await snapshot.columns())
    for table, columns in made_by(numbers).items() if present else ():
        for column in columns:
            if (table, column) not in present:
                raise Damaged(f"{address} is damaged: it lacks the column {table}.{column}")
    return numbers
