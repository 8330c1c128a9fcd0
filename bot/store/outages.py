"""When each shard was last in touch with Discord, and the times when it was not."""

from collections.abc import Collection

from bot.store.database import Source, Transaction
from bot.values.clock import DAY, Span

_KEPT_FOR = 120 * DAY
"""Longer than any turn lasts, with its nights, holidays and pauses."""


def note_alive(tx: Transaction, shard: int, now: float, *, after_outage: bool) -> None:
    if after_outage:
        tx.write("DELETE FROM outages WHERE shard = ? AND ended < ?", shard, now - _KEPT_FOR)
        tx.write(
            """INSERT INTO outages (shard, began, ended)
               SELECT shard, seen_at, ? FROM shards WHERE shard = ? AND seen_at < ?""",
            now,
            shard,
            now,
        )
    tx.write(
        """INSERT INTO shards (shard, seen_at) VALUES (?, ?)
           ON CONFLICT (shard) DO UPDATE SET seen_at = excluded.seen_at""",
        shard,
        now,
    )


async def last_seen(source: Source) -> float | None:
    seen_at: float | None = await source.value("SELECT max(seen_at) FROM shards")
    return seen_at


async def since(
    source: Source, shards: Collection[int], time: float, *, now: float, silent_for: float
) -> list[Span]:
    """Return the shards' outages after a time, with any that is still going on."""
    marks = ", ".join("?" * len(shards))
    past, going_on = await source.fetch_each(
        (
            f"SELECT began, ended FROM outages WHERE ended > ? AND shard IN ({marks})",
            (time, *shards),
        ),
        (
            f"SELECT seen_at FROM shards WHERE seen_at < ? AND shard IN ({marks})",
            (now - silent_for, *shards),
        ),
    )
    return [*((began, ended) for began, ended in past), *((began, now) for (began,) in going_on)]
