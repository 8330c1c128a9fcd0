"""The rows of work to be done, and the leases under which processes claim them."""

from collections.abc import Iterable, Mapping
from math import inf

from bot.store.database import Query, Source, Transaction
from bot.values.jobs import AT_ONCE, Job

_CLAIMABLE = """kind = ? AND holder IS NULL
    AND (home IS NULL OR home = ? OR home NOT IN (SELECT id FROM processes))"""
_THIS_ONE = "kind = ? AND subject = ? AND part = ? AND holder = ?"


def schedule(tx: Transaction, *jobs: Job) -> None:
    # In one order everywhere, so that two transactions cannot wait for each other's rows.
    ordered = sorted(jobs, key=lambda job: job[:3])
    tx.write_many(
        """INSERT INTO jobs (kind, subject, part, due_at, version, home) VALUES (?, ?, ?, ?, ?, ?)
           ON CONFLICT (kind, subject, part) DO UPDATE SET
               due_at = CASE WHEN jobs.due_at < excluded.due_at
                        THEN jobs.due_at ELSE excluded.due_at END,
               version = CASE WHEN jobs.version > excluded.version
                         THEN jobs.version ELSE excluded.version END,
               home = excluded.home""",
        (job[:6] for job in ordered),
    )
    for job in jobs:
        tx.due[job.kind] = min(job.due_at, tx.due.get(job.kind, inf))


async def claim(
    tx: Transaction, process: str, now: float, wanted: Mapping[str, int]
) -> tuple[list[Job], dict[str, float]]:
    """Take up to so many due jobs of each kind, and tell when the next of each is due."""
    sql = f"""UPDATE jobs SET holder = ?, due_at = NULL WHERE (kind, subject, part) IN (
                  SELECT kind, subject, part FROM jobs WHERE {_CLAIMABLE} AND due_at <= ?
                  ORDER BY due_at LIMIT ? FOR UPDATE SKIP LOCKED)
              RETURNING kind, subject, part, version, home, attempts"""
    claims = [(sql, (process, kind, process, now, most)) for kind, most in wanted.items() if most]
    *claimed, (times,) = await tx.fetch_each(*claims, _earliest(process, wanted))
    jobs = [
        Job(kind, subject, part, now, version, home, attempts)
        for rows in claimed
        for kind, subject, part, version, home, attempts in rows
    ]
    return jobs, _by_kind(wanted, times)


async def earliest(source: Source, process: str, kinds: Iterable[str]) -> dict[str, float]:
    """Tell when the next job of each kind is due that this process could claim."""
    listed = list(kinds)
    ((times,),) = await source.fetch_each(_earliest(process, listed))
    return _by_kind(listed, times)


def release(tx: Transaction, process: str, jobs: Iterable[Job]) -> None:
    """Give jobs back with their `attempts`, to be run again at `due_at` unless that is infinite."""
    ordered = sorted(jobs, key=lambda job: job[:3])
    tx.write_many(
        f"""UPDATE jobs SET attempts = ?, due_at = CASE WHEN due_at < ? THEN due_at ELSE ? END
            WHERE {_THIS_ONE}""",
        ((job.attempts, job.due_at, job.due_at, *job[:3], process) for job in ordered),
    )
    keys = [(*job[:3], process) for job in ordered]
    tx.write_many(f"DELETE FROM jobs WHERE {_THIS_ONE} AND due_at = ?", ((*k, inf) for k in keys))
    tx.write_many(f"UPDATE jobs SET holder = NULL WHERE {_THIS_ONE}", keys)


async def held_by(source: Source, process: str) -> list[Job]:
    rows = await source.fetch("SELECT kind, subject, part FROM jobs WHERE holder = ?", process)
    return [Job(*row) for row in rows]


async def renew_lease(tx: Transaction, process: str, until: float, now: float) -> int:
    """Extend a lease, free the jobs of processes that have lost theirs, and count those left."""
    tx.write(
        """INSERT INTO processes (id, lease_until) VALUES (?, ?)
           ON CONFLICT (id) DO UPDATE SET lease_until = excluded.lease_until""",
        process,
        until,
    )
    tx.write("DELETE FROM processes WHERE id <> ? AND lease_until < ?", process, now)
    _release_abandoned(tx)
    count: int = await tx.value("SELECT COUNT(*) FROM processes")
    return count


def end_lease(tx: Transaction, process: str) -> None:
    tx.write("DELETE FROM processes WHERE id = ?", process)
    _release_abandoned(tx)


def _release_abandoned(tx: Transaction) -> None:
    tx.write(
        """UPDATE jobs SET holder = NULL, due_at = ?
           WHERE holder IS NOT NULL AND holder NOT IN (SELECT id FROM processes)""",
        AT_ONCE,
    )


def _earliest(process: str, kinds: Iterable[str]) -> Query:
    args = [value for kind in kinds for value in (kind, process)]
    one = f"(SELECT due_at FROM jobs WHERE {_CLAIMABLE} ORDER BY due_at LIMIT 1)"
    return "SELECT " + ", ".join([one] * (len(args) // 2)), args


def _by_kind(kinds: Iterable[str], times: Iterable[float | None]) -> dict[str, float]:
    return {kind: inf if time is None else time for kind, time in zip(kinds, times, strict=True)}
