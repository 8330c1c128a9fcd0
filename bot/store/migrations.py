"""Bringing a database's schema up to this release, by the numbered files in `data/migrations`."""

import re
from collections.abc import Iterable
from importlib.resources import files

from bot.store import mentions, past_nights
from bot.store.addresses import Address
from bot.store.database import Database, Transaction
from bot.store.snapshots import Snapshot, snapshot
from bot.values.errors import StoreError

LEDGER = "CREATE TABLE IF NOT EXISTS migrations (number INTEGER PRIMARY KEY)"
_ADVISORY_LOCK = 0x4C42_0003
_DATA_STEPS = {5: mentions.add_existing, 10: past_nights.mark}
"""What follows a migration's SQL, where the two databases have no SQL for it in common."""


class Foreign(StoreError):
    """The database is another program's."""


class TooNew(StoreError):
    """A later release has migrated the database."""


def released() -> dict[int, str]:
    """Return the text of every migration by its number, in order."""
    found = (
        file for file in (files("data") / "migrations").iterdir() if file.name.endswith(".sql")
    )
    return dict(sorted((int(file.name[:4]), file.read_text("utf-8")) for file in found))


def statements(numbers: Iterable[int]) -> list[str]:
    """One statement at a time: SQLite's `executescript` would commit by itself."""
    known = released()
    script = "\n;".join(known[number] for number in sorted(numbers))
    return [statement for statement in re.sub(r"--.*", "", script).split(";") if statement.strip()]


async def applied(rows: Snapshot, address: Address) -> set[int]:
    """Return the migrations that a database has had, if it is one that this release may open."""
    columns = await rows.columns()
    if not columns:
        return set()
    if ("migrations", "number") not in columns or ("deals", "table_id") not in columns:
        raise Foreign(f"{address} holds another program's tables; leftbower needs one of its own")
    numbers = {number for (number,) in await rows.fetch("SELECT number FROM migrations")}
    _refuse_newer(numbers, str(address))
    return numbers


async def applied_to(address: Address) -> set[int]:
    async with snapshot(address) as rows:
        return await applied(rows, address)


async def require_data(address: Address) -> None:
    if not await applied_to(address):
        raise StoreError(f"{address} is empty or does not exist; check DATABASE_URL")


async def migrate(database: Database) -> None:
    """Apply what is missing, in one transaction."""
    async with database.transaction() as tx:
        if database.is_shared:
            await tx.fetch("SELECT pg_advisory_xact_lock(?)", _ADVISORY_LOCK)
        tx.write(LEDGER)
        numbers = {number for (number,) in await tx.fetch("SELECT number FROM migrations")}
        _refuse_newer(numbers, database.description)
        for number in sorted(released().keys() - numbers):
            await apply(tx, [number])
            if step := _DATA_STEPS.get(number):
                await step(tx)
            tx.write("INSERT INTO migrations (number) VALUES (?)", number)


async def apply(tx: Transaction, numbers: Iterable[int]) -> None:
    for statement in statements(numbers):
        tx.write(statement)
        await tx.flush()


def _refuse_newer(numbers: set[int], where: str) -> None:
    if numbers - released().keys():
        raise TooNew(f"{where} was written by a newer release of leftbower; upgrade to open it")
