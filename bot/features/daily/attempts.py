"""A member's one attempt at a day's deals, and the expert's."""

from collections.abc import Callable
from functools import partial

from bot.features.daily import days, sql
from bot.features.daily.messages import daily_hand_post
from bot.features.daily.refusals import DailyRefusal
from bot.features.daily.values import DAILY_EXPERT, DAILY_REPLIES, Attempt, Day
from bot.features.duplicate.attempts import Attempts
from bot.features.duplicate.values import DEALS, EXPERT, Asked
from bot.present.post import Post
from bot.store import jobs, members, restrictions
from bot.store.database import Database, Transaction
from bot.values.forgotten import fingerprint
from bot.values.jobs import Job
from bot.values.member import Person
from bot.values.refusals import Refusal, TableRefusal


class DailyAttempts(Attempts):
    store = sql.DEALT
    late_job = DAILY_REPLIES

    async def begin(self, day_id: int, person: Person, deal: int = 1) -> None:
        """Pick up the cards of a deal, if it is the member's next."""
        async with self._database.transaction() as tx:
            day = await self._lock_for_play(tx, day_id, person.id)
            if not await sql.attempt(tx, day.id, person.id):
                sql.save_attempt(tx, Attempt(day.id, person.id, person.name))
                await members.upsert(tx, person)
                await members.count_game(tx, person.id, day.game.key)
                jobs.schedule(tx, Job(DAILY_EXPERT, day.id))
            await self._pick_up(tx, day.id, person.id, deal)

    async def wording(self, id: int, user_id: int) -> Callable[[Asked], Post]:
        day = await days.get(self._database, id)
        attempt = await sql.attempt(self._database, id, user_id)
        if not attempt or not (hand := await self._hand(id, user_id, attempt.name)):
            raise Refusal(DailyRefusal.NOT_PLAYED)
        return partial(daily_hand_post, day, hand)

    async def play_expert(self, day_id: int) -> None:
        """Let the expert play whatever it has not, or raise `Unavailable`."""
        if len((await sql.margins(self._database, day_id)).get(EXPERT, ())) == DEALS:
            return
        for deal in range(1, DEALS + 1):
            async with self._database.transaction() as tx:
                day = await sql.day(tx, day_id, lock=True)
                if day is None or day.is_scored:
                    return
                if not await sql.attempt(tx, day.id, EXPERT):
                    sql.save_attempt(tx, Attempt(day.id, EXPERT, ""))
                await self._pick_up(tx, day.id, EXPERT, deal)
            await self.catch_up(day_id, EXPERT)

    async def _lock_for_play(self, tx: Transaction, id: int, user_id: int) -> Day:
        day = await days.get(tx, id, lock=True)
        if day.is_scored or self._clock.now() >= day.closes_at:
            raise Refusal(DailyRefusal.DAY_IS_OVER)
        if await restrictions.is_barred(tx, day.guild_id, user_id):
            raise Refusal(TableRefusal.BARRED)
        if await sql.attempt(tx, day.id, fingerprint(day.guild_id, user_id)):
            raise Refusal(DailyRefusal.ATTEMPT_WAS_ERASED)
        return day

    async def _lock_if_open(self, tx: Transaction, id: int, user_id: int) -> bool:
        day = await sql.day(tx, id, lock=True)
        return day is not None and not day.is_scored

    async def _finish(self, tx: Transaction, id: int, user_id: int) -> None:
        attempt = await sql.attempt(tx, id, user_id)
        assert attempt is not None
        before = await sql.day_before(tx, await days.get(tx, id))
        earlier = await sql.attempt(tx, before.id, user_id) if before else None
        attempt.streak = 1 + (earlier.streak if earlier else 0)
        sql.save_attempt(tx, attempt)


async def mark_shared(database: Database, day_id: int, user_id: int) -> None:
    """Record that a finished attempt has been shared, which is allowed once."""
    async with database.transaction() as tx:
        await days.get(tx, day_id, lock=True)
        attempt = await sql.attempt(tx, day_id, user_id)
        if not attempt or not attempt.streak:
            raise Refusal(DailyRefusal.NOT_FINISHED)
        if attempt.was_shared:
            raise Refusal(DailyRefusal.ALREADY_SHARED)
        attempt.was_shared = True
        sql.save_attempt(tx, attempt)
