"""The few figures by which a host can tell how an installation is doing."""

from typing import NamedTuple

from bot.store.database import Source


class Metrics(NamedTuple):
    open_tables: int
    unposted: int
    jobs_due: int
    jobs_failing: int
    processes: int


async def of(source: Source, now: float) -> Metrics:
    (row,) = await source.fetch(
        """SELECT (SELECT COUNT(*) FROM tables WHERE is_open),
                  (SELECT COUNT(*) FROM outbox),
                  (SELECT COUNT(*) FROM jobs WHERE holder IS NULL AND due_at <= ?),
                  (SELECT COUNT(*) FROM jobs WHERE attempts > 0),
                  (SELECT COUNT(*) FROM processes WHERE lease_until >= ?)""",
        now,
        now,
    )
    return Metrics(*row)


async def seen_at(source: Source, shard: int) -> float | None:
    """Return when a shard last wrote that it was in touch with Discord."""
    time: float | None = await source.value("SELECT seen_at FROM shards WHERE shard = ?", shard)
    return time
