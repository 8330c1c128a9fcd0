"""Small facts about the installation, by name."""

from bot.store.database import Source, Transaction


async def get(source: Source, name: str) -> str | None:
    value: str | None = await source.value("SELECT value FROM notes WHERE name = ?", name)
    return value


def put(tx: Transaction, name: str, value: str) -> None:
    tx.write(
        """INSERT INTO notes (name, value) VALUES (?, ?)
           ON CONFLICT (name) DO UPDATE SET value = excluded.value""",
        name,
        value,
    )


async def remove(tx: Transaction, name: str) -> bool:
    """Delete a note, and tell whether there was one."""
    return bool(await tx.fetch("DELETE FROM notes WHERE name = ? RETURNING name", name))


async def names(source: Source) -> list[str]:
    return [name for (name,) in await source.fetch("SELECT name FROM notes")]
