"""Carrying on from a backup, while Discord still shows the messages of the time since.

A backup holds a note that says so, which the first start on it finds and removes.
"""

from math import ceil

from bot.store import counters, jobs, notes
from bot.store.database import Transaction
from bot.store.tables import open_ids
from bot.values.jobs import RESTORED, Job

MARK = "is a backup"

_RESTORED_AT = "restored at"
_LEAST_SKIPPED = 1000


def mark(tx: Transaction) -> None:
    notes.put(tx, MARK, "")


async def resume_if_backup(tx: Transaction, now: float) -> float:
    """If this is a backup, skip ids and repost open tables. Return when that last was, or 0."""
    if await notes.remove(tx, MARK):
        seen_at = await tx.value("SELECT MAX(seen_at) FROM shards") or now
        # How many ids were given out since is not known. No bot keeps up one a second.
        counters.skip(tx, _LEAST_SKIPPED + ceil(max(0, now - seen_at)))
        jobs.schedule(tx, *(Job(RESTORED, table_id) for table_id in await open_ids(tx)))
        notes.put(tx, _RESTORED_AT, repr(now))
    return float(await notes.get(tx, _RESTORED_AT) or 0)
