"""What time and bars do to a challenge: it lapses, a player is reminded, or their time runs out."""

from bot.features.challenges import endings, invitations, sql
from bot.features.challenges.attempts import ChallengeAttempts
from bot.features.challenges.values import (
    CHALLENGE_NOTICE,
    OPEN_FOR,
    REMINDER_AHEAD,
    TIME_TO_PLAY,
    Challenge,
    Progress,
    Side,
    Status,
)
from bot.features.duplicate.jobs import waiting_for_a_worker
from bot.store import jobs, members, restrictions
from bot.store.database import Source, Transaction
from bot.tables import rest
from bot.tables.service import Tables
from bot.values.clock import Span
from bot.values.jobs import Job
from bot.work.heartbeat import Heartbeat


async def come_due(
    tables: Tables, heartbeat: Heartbeat, attempts: ChallengeAttempts, job: Job
) -> float | None:
    """Do what is due, and return when to look again."""
    now, seen = tables.clock.now(), await sql.get(tables.database, job.subject)
    if seen is None or not seen.is_open:
        return None
    outages = rest.joined(await heartbeat.outages(seen.guild_id, seen.opened_at))
    with waiting_for_a_worker():
        # A move that was made in time gets its answer, which may end the last deal.
        for side in seen.players:
            if seen.waits_for(side.user_id) and side.deadline and side.deadline <= now:
                await attempts.catch_up(seen.id, side.user_id)
    async with tables.database.transaction() as tx:
        challenge = await endings.get(tx, seen.id, lock=True)
        if not challenge.is_open:
            return None
        if await _needs_a_barred_member(tx, challenge):
            endings.close(tx, challenge, Status.CALLED_OFF)
        elif challenge.status is Status.ACCEPTED:
            return await _check_clocks(tx, challenge, outages, now)
        elif now >= challenge.lapses_at:
            await _lapse(tx, challenge, now)
    return challenge.lapses_at if challenge.is_open else None


async def _lapse(tx: Transaction, challenge: Challenge, now: float) -> None:
    """Close an invitation, unless its guest has taken a holiday since it was made."""
    if guest := challenge.guest:
        lapses_at = await invitations.after_holidays(tx, guest, challenge.opened_at, OPEN_FOR)
        if lapses_at > now:
            challenge.lapses_at = lapses_at
            sql.save(tx, challenge)
            jobs.schedule(tx, endings.redrawing(challenge))
            return
    endings.close(tx, challenge, Status.LAPSED)


async def _needs_a_barred_member(source: Source, challenge: Challenge) -> bool:
    for side in challenge.players:
        is_needed = challenge.status is Status.OFFERED or side.progress is Progress.PLAYING
        if is_needed and await restrictions.is_barred(source, challenge.guild_id, side.user_id):
            return True
    return False


async def _check_clocks(
    tx: Transaction, challenge: Challenge, outages: list[Span], now: float
) -> float | None:
    playing = [side for side in challenge.sides if side.progress is Progress.PLAYING]
    times = [await _check_clock(tx, challenge, side, outages, now) for side in playing]
    sql.save(tx, challenge)
    await endings.decide_if_done(tx, challenge, now)
    return min(filter(None, times), default=None)


async def _check_clock(
    tx: Transaction, challenge: Challenge, side: Side, outages: list[Span], now: float
) -> float | None:
    """A clock stands still on holiday and while the bot is down. It never gets shorter."""
    assert challenge.accepted_at is not None
    holidays = sorted((await members.get(tx, side.user_id)).preferences.holidays)
    deadline = rest.after(challenge.accepted_at, TIME_TO_PLAY, holidays, outages)
    deadline = side.deadline = max(deadline, side.deadline or 0)
    if now >= deadline:
        side.progress, side.is_owed_notice = Progress.OUT_OF_TIME, False
        return None
    if now < deadline - REMINDER_AHEAD:
        side.was_reminded = False
        return deadline - REMINDER_AHEAD
    if not side.was_reminded:
        side.was_reminded = side.is_owed_notice = True
        jobs.schedule(tx, Job(CHALLENGE_NOTICE, challenge.id, side.user_id))
    return deadline
