"""Bringing a database's schema up to this release, by the numbered files in `data/migrations`."""

import re
from importlib.resources import files

from bot.store.database import Database, StoreError


def released() -> dict[int, str]:
    """Return the text of every migration by its number, in order."""
    found = (
        file for file in (files("data") / "migrations").iterdir() if file.name.endswith(".sql")
    )
    return dict(sorted((int(file.name[:4]), file.read_text("utf-8")) for file in found))


async def migrate(database: Database) -> None:
    """Apply what is missing, in one transaction. A newer release's database is left untouched."""
    known = released()
    async with database.transaction() as tx:
        tx.write("CREATE TABLE IF NOT EXISTS migrations (number INTEGER PRIMARY KEY)")
        applied = {number for (number,) in await tx.fetch("SELECT number FROM migrations")}
        if applied - known.keys():
            raise StoreError("it was written by a newer release of leftbower; upgrade to open it")
        for number, script in known.items():
            if number not in applied:
                # One statement at a time: `executescript` would commit by itself.
                for statement in re.sub(r"--.*", "", script).split(";"):
                    if statement.strip():
                        tx.write(statement)
                tx.write("INSERT INTO migrations (number) VALUES (?)", number)
