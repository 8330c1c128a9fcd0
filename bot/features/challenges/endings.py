"""Ending a challenge, or one member's part in it."""

from bot.features.challenges import sql
from bot.features.challenges.refusals import ChallengeRefusal
from bot.features.challenges.values import (
    CHALLENGE_CLOCK,
    CHALLENGE_INVITATION,
    CHALLENGE_NOTICE,
    Challenge,
    ChallengeDecided,
    Progress,
    Status,
)
from bot.features.duplicate.values import DEALS, SEAT
from bot.features.standings import results
from bot.features.standings.entries import Attempt
from bot.store import jobs, server_outbox, servers
from bot.store.database import Source, Transaction
from bot.tables.service import Tables
from bot.values.jobs import Job
from bot.values.refusals import Refusal


async def get(source: Source, id: int, *, lock: bool = False) -> Challenge:
    if (challenge := await sql.get(source, id, lock=lock)) is None:
        raise Refusal(ChallengeRefusal.NO_SUCH_CHALLENGE)
    return challenge


def redrawing(challenge: Challenge) -> Job:
    return Job(CHALLENGE_INVITATION, challenge.id)


def require_playing(challenge: Challenge, user_id: int) -> None:
    if not challenge.is_open:
        raise Refusal(ChallengeRefusal.OVER)
    if not challenge.player(user_id):
        raise Refusal(ChallengeRefusal.NOT_ACCEPTED)
    if not challenge.waits_for(user_id):
        raise Refusal(ChallengeRefusal.DONE)


async def may_withdraw(source: Source, challenge: Challenge) -> bool:
    """After their first move a challenger could take back the challenges that went badly."""
    if challenge.status is not Status.OFFERED:
        return False
    plays = await sql.DEALT.plays(source, challenge.id, challenge.challenger)
    return len(plays) < 2 and not any(play.prompt(SEAT) for play in plays)


async def give_up(tables: Tables, id: int, user_id: int, *, only_if_free: bool) -> bool:
    """Withdraw a challenge if that can still be done, or else give up. Tell if either was done."""
    async with tables.database.transaction() as tx:
        challenge = await get(tx, id, lock=True)
        require_playing(challenge, user_id)
        if await may_withdraw(tx, challenge):
            close(tx, challenge, Status.CALLED_OFF, actor=user_id)
        elif only_if_free:
            return False
        else:
            await end_part(tx, challenge, user_id, Progress.GAVE_UP, tables.clock.now())
    return True


async def end_part(
    tx: Transaction, challenge: Challenge, user_id: int, progress: Progress, now: float
) -> None:
    """The other member plays on, and hears nothing of it until they are done too."""
    side = challenge.player(user_id)
    assert side is not None
    side.progress, side.is_owed_notice = progress, False
    sql.save(tx, challenge)
    await decide_if_done(tx, challenge, now, actor=user_id)


async def decide_if_done(
    tx: Transaction, challenge: Challenge, now: float, *, actor: int | None = None
) -> None:
    is_done = not any(side.progress is Progress.PLAYING for side in challenge.sides)
    if challenge.status is not Status.ACCEPTED or not is_done:
        return
    margins, names = await sql.DEALT.margins(tx, challenge.id), await sql.names(tx, challenge.id)
    attempts = [
        Attempt(
            side.user_id,
            list(margins.get(side.user_id, {}).values()),
            has_finished=side.progress is Progress.FINISHED,
        )
        for side in challenge.sides
    ]
    await results.record_challenge(
        tx,
        await servers.get(tx, challenge.guild_id),
        results.Played(challenge.id, challenge.game, challenge.place.channel_id, DEALS, names),
        attempts,
        now,
    )
    close(tx, challenge, Status.DECIDED, actor=actor)
    await server_outbox.add(tx, challenge.guild_id, ChallengeDecided(challenge.id))


def close(
    tx: Transaction, challenge: Challenge, status: Status, *, actor: int | None = None
) -> None:
    """Close a challenge that is locked, and have its players told, but for the one who did it."""
    challenge.status, challenge.is_ping_owed = status, False
    for side in challenge.players:
        side.is_owed_notice = side.user_id > 0 and side.user_id != actor
    sql.save(tx, challenge)
    sql.DEALT.drop_computer_moves(tx, challenge.id)
    owed = (side.user_id for side in challenge.players if side.is_owed_notice)
    notices = (Job(CHALLENGE_NOTICE, challenge.id, user_id) for user_id in owed)
    jobs.schedule(tx, Job(CHALLENGE_CLOCK, challenge.id), redrawing(challenge), *notices)


async def note_bar(tx: Transaction, guild_id: int, user_id: int) -> None:
    """Have a barred member's challenges looked at. Those that need them are called off."""
    own = await sql.open_of_member(tx, user_id)
    jobs.schedule(tx, *(Job(CHALLENGE_CLOCK, each.id) for each in own if each.guild_id == guild_id))
