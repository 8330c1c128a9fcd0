"""Ids that count up, in a way that both databases share and that never reuses one."""

from bot.store.database import Transaction


async def next_id(tx: Transaction, name: str) -> int:
    number: int = await tx.value(
        """INSERT INTO counters (name, value) VALUES (?, 1)
           ON CONFLICT (name) DO UPDATE SET value = counters.value + 1 RETURNING value""",
        name,
    )
    return number
