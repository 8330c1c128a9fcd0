"""A member's one attempt at a challenge's deals."""

from collections.abc import Callable
from functools import partial

from bot.features.challenges import endings, invitations, overview, sql
from bot.features.challenges.messages import challenge_hand_post, state_post
from bot.features.challenges.refusals import ChallengeRefusal
from bot.features.challenges.values import CHALLENGE_REPLIES, Challenge, Progress
from bot.features.duplicate.attempts import Attempts
from bot.features.duplicate.values import Asked
from bot.present.post import Post
from bot.store import restrictions
from bot.store.database import Transaction
from bot.values.member import Person
from bot.values.refusals import Refusal, TableRefusal


class ChallengeAttempts(Attempts):
    store = sql.DEALT
    late_job = CHALLENGE_REPLIES

    async def begin(self, id: int, person: Person) -> None:
        """Accept a challenge unless the member is in it already, and pick up its first cards."""
        async with self._database.transaction() as tx:
            challenge = await endings.get(tx, id, lock=True)
            if not challenge.player(person.id):
                await invitations.accept(tx, challenge, person, self._clock.now())
        await self.go_on(id, person.id, 1)

    async def go_on(self, id: int, user_id: int, deal: int) -> None:
        """Pick up the cards of a deal, if it is the member's next."""
        async with self._database.transaction() as tx:
            if (await endings.get(tx, id, lock=True)).waits_for(user_id):
                await self._lock_for_play(tx, id, user_id)
                await self._pick_up(tx, id, user_id, deal)

    async def wording(self, id: int, user_id: int) -> Callable[[Asked], Post]:
        shown = await overview.shown(self._database, id)
        challenge = shown.challenge
        if not (side := challenge.player(user_id)):
            raise Refusal(ChallengeRefusal.NOT_ACCEPTED)
        hand = await self._hand(id, user_id, shown.names[user_id])
        if not hand or not (challenge.waits_for(user_id) or side.progress is Progress.FINISHED):
            return lambda _asked: state_post(shown, user_id)
        may_withdraw = await endings.may_withdraw(self._database, challenge)
        return partial(challenge_hand_post, shown, side, hand, may_withdraw)

    async def _lock_for_play(self, tx: Transaction, id: int, user_id: int) -> Challenge:
        challenge = await endings.get(tx, id, lock=True)
        # A second tap on the last card is out of date, and must not read as a refusal.
        if not ((side := challenge.player(user_id)) and side.progress is Progress.FINISHED):
            endings.require_playing(challenge, user_id)
        if await restrictions.is_barred(tx, challenge.guild_id, user_id):
            raise Refusal(TableRefusal.BARRED)
        return challenge

    async def _lock_if_open(self, tx: Transaction, id: int, user_id: int) -> bool:
        challenge = await sql.get(tx, id, lock=True)
        return challenge is not None and challenge.waits_for(user_id)

    async def _finish(self, tx: Transaction, id: int, user_id: int) -> None:
        challenge = await endings.get(tx, id)
        await endings.end_part(tx, challenge, user_id, Progress.FINISHED, self._clock.now())
