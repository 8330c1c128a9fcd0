"""Exporting and forgetting a member's challenges."""

from typing import Any

import msgspec

from bot.features.challenges import endings, sql
from bot.features.challenges.values import CHALLENGE_CLOCK, Challenge, Progress, Status
from bot.store import counters, jobs
from bot.store.database import Source, Transaction
from bot.values.jobs import Job
from engine.record import write_record


async def export(source: Source, user_id: int) -> dict[str, Any]:
    """The deals of a challenge are left out while it is open."""
    own = await sql.of_member(source, user_id)
    return {"challenges": [await _challenge(source, each, user_id) for each in own]}


async def forget(tx: Transaction, user_id: int) -> None:
    """What is on offer is called off. What was accepted goes on, and they have given it up.

    Each challenge has an alias of its own, so one that is still open is rated as a newcomer's.
    """
    for challenge in await sql.of_member(tx, user_id, lock=True):
        side = next(side for side in challenge.sides if side.user_id == user_id)
        side.user_id, side.is_owed_notice = -await counters.next_id(tx, "alias"), False
        sql.anonymise(tx, challenge.id, user_id, side.user_id)
        if challenge.waits_for(side.user_id):
            side.progress = Progress.GAVE_UP
        sql.save(tx, challenge)
        if challenge.status is Status.OFFERED:
            endings.close(tx, challenge, Status.CALLED_OFF)
        elif challenge.is_open:
            # The job decides it if need be: the standings are locked after tables, never before.
            jobs.schedule(tx, Job(CHALLENGE_CLOCK, challenge.id), endings.redrawing(challenge))


async def _challenge(source: Source, challenge: Challenge, user_id: int) -> dict[str, Any]:
    plays = [] if challenge.is_open else await sql.DEALT.plays(source, challenge.id, user_id)
    return {
        "server": str(challenge.guild_id),
        "challenge": challenge.id,
        "game": challenge.game,
        "status": challenge.status,
        "is_challenger": challenge.challenger == user_id,
        "name": (await sql.names(source, challenge.id))[user_id],
        "deals": [msgspec.json.decode(write_record(history)) for history in plays],
    }
