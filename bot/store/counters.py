"""Ids that count up, in a way that both databases share and that never reuses one."""

from bot.store.database import Transaction

_START = "start"
"""The row that says where a counter begins which has not been used yet."""


async def next_id(tx: Transaction, name: str) -> int:
    number: int = await tx.value(
        """INSERT INTO counters (name, value)
           VALUES (?, 1 + COALESCE((SELECT value FROM counters WHERE name = ?), 0))
           ON CONFLICT (name) DO UPDATE SET value = counters.value + 1 RETURNING value""",
        name,
        _START,
    )
    return number


def skip(tx: Transaction, by: int) -> None:
    """Skip so many ids of every kind."""
    tx.write("INSERT INTO counters (name, value) VALUES (?, 0) ON CONFLICT DO NOTHING", _START)
    tx.write("UPDATE counters SET value = value + ?", by)
