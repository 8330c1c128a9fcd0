"""Reading challenges: how one stands, a member's own, and those that they could accept."""

from itertools import chain, repeat

from bot.features.challenges import endings, invitations, sql
from bot.features.challenges.comparing import compared
from bot.features.challenges.refusals import ChallengeRefusal
from bot.features.challenges.values import Challenge, Shown, Status
from bot.features.duplicate.values import DEALS
from bot.features.standings import history
from bot.store.database import Source
from bot.values.refusals import Refusal
from engine.history import History


async def shown(source: Source, id: int) -> Shown:
    challenge, names = await endings.get(source, id), await sql.names(source, id)
    if challenge.status is not Status.DECIDED:
        return Shown(challenge, names)
    one, other = [
        chain(await sql.DEALT.plays(source, id, side.user_id), repeat(None))
        for side in challenge.sides
    ]
    past = await history.one_game(source, challenge.guild_id, id)
    (result,) = past.results
    return Shown(
        challenge,
        names,
        deals=tuple(compared(next(one), next(other)) for _ in range(DEALS)),
        totals=result.scores,
        winner=next((entry.seat for entry in result.entries if entry.has_won), None),
        ratings=past.changes[id],
        is_void=result.is_void,
    )


async def of_member(source: Source, user_id: int) -> list[Shown]:
    """Return the open challenges that a member plays in, those that wait for them first."""
    own = [each for each in await sql.open_of_member(source, user_id) if each.player(user_id)]
    own.sort(key=lambda each: (not each.waits_for(user_id), each.accepted_at is None))
    return [Shown(each, await sql.names(source, each.id)) for each in own]


async def next_waiting(source: Source, user_id: int) -> int | None:
    """Return the id of the challenge that needs a member most urgently, if any needs them."""
    own = (each.challenge for each in await of_member(source, user_id))
    return next((challenge.id for challenge in own if challenge.waits_for(user_id)), None)


async def open_to(source: Source, guild_id: int | None, user_id: int) -> list[Shown]:
    """Return the challenges that name a member, and a server's that they too could accept."""
    offered = [each for each in await sql.open_of_member(source, user_id) if each.guest == user_id]
    if guild_id:
        found = await sql.for_anybody(source, guild_id, most=invitations.MOST_SEARCHED)
        offered += (each for each in found if each.challenger != user_id)
    return [
        Shown(each, await sql.names(source, each.id))
        for each in offered
        if not await invitations.why_not_for(source, each, user_id)
    ]


async def plays_of(source: Source, challenge: Challenge, user_id: int) -> list[History]:
    """Return somebody's deals with every card, which nobody gets while the challenge is open."""
    if challenge.is_open:
        raise Refusal(ChallengeRefusal.UNDECIDED)
    return await sql.DEALT.plays(source, challenge.id, user_id)
