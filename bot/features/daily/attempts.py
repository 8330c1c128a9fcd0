"""A member's one attempt at a day's deals, and the expert's."""

from bot.features.daily import days, sql
from bot.features.daily.computer_moves import ComputerMoves, needs_member
from bot.features.daily.redeals import after_move
from bot.features.daily.refusals import DailyRefusal
from bot.features.daily.values import (
    DAILY_EXPERT,
    DAILY_REPLIES,
    DEALS,
    EXPERT,
    SEAT,
    Attempt,
    DailyHand,
    Day,
)
from bot.store import jobs, members, restrictions
from bot.store.database import Database, Source, Transaction
from bot.tables import scenes
from bot.tables.search_pool import SearchPool, Unavailable
from bot.tables.service import Tables
from bot.values.forgotten import fingerprint
from bot.values.jobs import Job
from bot.values.member import Person
from bot.values.player_state import Choice
from bot.values.refusals import Refusal, TableRefusal
from bot.values.scoring import margin
from bot.values.taps import Stale
from engine.history import History
from engine.moves import Move


class Attempts:
    """A member's move is saved first. The computers' follow in a step that is safe to repeat."""

    def __init__(self, tables: Tables, search_pool: SearchPool) -> None:
        self._database = tables.database
        self._clock = tables.clock
        self._rng = tables.rng
        self._computer_moves = ComputerMoves(tables.database, search_pool, tables.rng)

    async def today(self, guild_id: int, user_id: int) -> tuple[Day, bool]:
        """Return the open day, dealing it if it is due, and whether a member has finished it."""
        async with self._database.transaction() as tx:
            day = await days.deal_if_due(tx, guild_id, self._clock.now(), self._rng)
        if day is None:
            raise Refusal(DailyRefusal.DAILY_IS_OFF)
        attempt = await sql.attempt(self._database, day.id, user_id)
        return day, bool(attempt and attempt.streak)

    async def begin(self, day_id: int, person: Person, deal: int = 1) -> None:
        """Pick up the cards of a deal, if it is the member's next."""
        async with self._database.transaction() as tx:
            day = await self._lock_for_play(tx, day_id, person.id)
            if not await sql.attempt(tx, day.id, person.id):
                sql.save_attempt(tx, Attempt(day.id, person.id, person.name))
                await members.upsert(tx, person)
                await members.count_game(tx, person.id, day.game.key)
                jobs.schedule(tx, Job(DAILY_EXPERT, day.id))
            await _pick_up(tx, day, person.id, deal)

    async def move(self, day_id: int, user_id: int, choice: Choice) -> None:
        """Make a move, or raise `Stale` or the engine's `IllegalMove`."""
        async with self._database.transaction() as tx:
            day = await self._lock_for_play(tx, day_id, user_id)
            plays = await sql.plays(tx, day.id, user_id)
            history = plays[-1] if plays else None
            if not history or not needs_member(history):
                raise Stale
            if (history.number, history.prompt(SEAT)) != (choice.deal, choice.prompt):
                raise Stale
            await _save(tx, day, user_id, after_move(history, SEAT, Move.parse(choice.move)))

    async def catch_up(self, day_id: int, user_id: int) -> None:
        """Make the computers' moves that are due, or raise `Unavailable`."""
        for before in (await sql.plays(self._database, day_id, user_id))[-1:]:
            after = await self._computer_moves.play_on(day_id, before, as_expert=user_id == EXPERT)
            if after.all_moves == before.all_moves:
                return
            async with self._database.transaction() as tx:
                day = await sql.day(tx, day_id, lock=True)
                latest = (await sql.plays(tx, day_id, user_id))[-1:]
                if day and not day.is_scored and latest == [before]:
                    await _save(tx, day, user_id, after)

    async def catch_up_or_queue(self, day_id: int, person: Person, process: str) -> None:
        """Catch up or, if no worker is free, schedule a job that does so in this process."""
        try:
            await self.catch_up(day_id, person.id)
        except Unavailable:
            async with self._database.transaction() as tx:
                await members.upsert(tx, person)
                jobs.schedule(tx, Job(DAILY_REPLIES, day_id, person.id, home=process))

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
                await _pick_up(tx, day, EXPERT, deal)
            await self.catch_up(day_id, EXPERT)

    async def _lock_for_play(self, tx: Transaction, day_id: int, user_id: int) -> Day:
        """Lock a day, and refuse somebody who may not play it now."""
        day = await days.get(tx, day_id, lock=True)
        if day.is_scored or self._clock.now() >= day.closes_at:
            raise Refusal(DailyRefusal.DAY_IS_OVER)
        if await restrictions.is_barred(tx, day.guild_id, user_id):
            raise Refusal(TableRefusal.BARRED)
        if await sql.attempt(tx, day.id, fingerprint(day.guild_id, user_id)):
            raise Refusal(DailyRefusal.ATTEMPT_WAS_ERASED)
        return day


async def hand(source: Source, day_id: int, user_id: int) -> DailyHand:
    """Return the deal that a member has reached, as their seat sees it."""
    day, attempt = await days.get(source, day_id), await sql.attempt(source, day_id, user_id)
    plays = await sql.plays(source, day_id, user_id)
    if not attempt or not plays:
        raise Refusal(DailyRefusal.NOT_PLAYED)
    history = plays[-1]
    seen = max((at for at, (seat, _) in enumerate(history.all_moves) if seat == SEAT), default=0)
    view = history.deal.view(SEAT)
    return DailyHand(
        day=day,
        name=attempt.name,
        view=view,
        prompt=history.prompt(SEAT),
        is_asked=needs_member(history),
        margin=_margin(history),
        missed=scenes.told(history, SEAT, seen),
        barred=scenes.barred(history.deal, view),
        spent=scenes.spent(history, view),
        preferences=(await members.get(source, user_id)).preferences,
        is_new_to_game=await members.is_new_to(source, user_id, day.game.key),
    )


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


async def _pick_up(tx: Transaction, day: Day, user_id: int, deal: int) -> None:
    plays = await sql.plays(tx, day.id, user_id)
    is_next = deal == len(plays) + 1 <= DEALS and not any(play.deal.awaited for play in plays)
    if is_next:
        await _save(tx, day, user_id, await sql.dealt(tx, day.id, deal))


async def _save(tx: Transaction, day: Day, user_id: int, history: History) -> None:
    sql.save_play(tx, day.id, user_id, history, _margin(history))
    if history.number == DEALS and history.deal.scores is not None:
        attempt, before = await sql.attempt(tx, day.id, user_id), await sql.day_before(tx, day)
        assert attempt is not None
        earlier = await sql.attempt(tx, before.id, user_id) if before else None
        attempt.streak = 1 + (earlier.streak if earlier else 0)
        sql.save_attempt(tx, attempt)


def _margin(history: History) -> float | None:
    scores = history.deal.scores
    return None if scores is None else margin(history.game, scores, SEAT)
