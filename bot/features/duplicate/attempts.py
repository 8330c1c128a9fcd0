"""A member's one attempt at a set of deals."""

from abc import ABC, abstractmethod
from collections.abc import Callable

from bot.features.duplicate.computer_moves import ComputerMoves
from bot.features.duplicate.deals import after_move, margin_of, needs_member
from bot.features.duplicate.sql import DealStore
from bot.features.duplicate.values import DEALS, SEAT, Asked, Hand
from bot.present.post import Post
from bot.store import jobs, members
from bot.store.database import Transaction
from bot.store.panels import PanelKey
from bot.tables import scenes
from bot.tables.search_pool import SearchPool, Unavailable
from bot.tables.service import Tables
from bot.values.jobs import Job
from bot.values.member import Person
from bot.values.player_state import Choice
from bot.values.taps import Stale
from engine.history import History
from engine.moves import Move


class Attempts(ABC):
    """A member's move is saved first. The computers' follow in a step that is safe to repeat.

    A feature says who may play and when, what finishing does, and how a hand is worded.
    """

    store: DealStore
    late_job: str
    """The kind of job that makes the computers' moves for which a click could not wait."""

    def __init__(self, tables: Tables, search_pool: SearchPool) -> None:
        self._tables = tables
        self._database = tables.database
        self._clock = tables.clock
        self._computer_moves = ComputerMoves(tables.database, self.store, search_pool, tables.rng)

    @abstractmethod
    async def wording(self, id: int, user_id: int) -> Callable[[Asked], Post]:
        """Return what draws a member's hand as it is now, or refuse."""

    @abstractmethod
    async def _lock_for_play(self, tx: Transaction, id: int, user_id: int) -> object:
        """Lock a set, and refuse somebody who may not play it now."""

    @abstractmethod
    async def _lock_if_open(self, tx: Transaction, id: int, user_id: int) -> bool:
        """Lock a set, and tell whether an answer to the member's last move would still count."""

    @abstractmethod
    async def _finish(self, tx: Transaction, id: int, user_id: int) -> None:
        """Note, in a locked set, that the last deal of an attempt is over."""

    def hand_key(self, id: int, user_id: int) -> PanelKey:
        return PanelKey(self.late_job, id, user_id)

    async def move(self, id: int, user_id: int, choice: Choice) -> None:
        """Make a move, or raise `Stale` or the engine's `IllegalMove`."""
        async with self._database.transaction() as tx:
            history = await self._asking(tx, id, user_id, choice)
            await self._save(tx, id, user_id, after_move(history, SEAT, Move.parse(choice.move)))

    async def require_asked(self, id: int, user_id: int, choice: Choice) -> None:
        """Raise `Stale` unless a choice answers the question that a member faces."""
        async with self._database.transaction() as tx:
            await self._asking(tx, id, user_id, choice)

    async def catch_up(self, id: int, user_id: int, *, within: float | None = None) -> None:
        """Make the computers' moves that are due, or raise `Unavailable`."""
        for before in (await self.store.plays(self._database, id, user_id))[-1:]:
            after = await self._computer_moves.play_on(id, user_id, before, within)
            if after.all_moves == before.all_moves:
                return
            async with self._database.transaction() as tx:
                is_open = await self._lock_if_open(tx, id, user_id)
                if is_open and (await self.store.plays(tx, id, user_id))[-1:] == [before]:
                    await self._save(tx, id, user_id, after)

    async def catch_up_or_queue(self, id: int, person: Person, process: str) -> None:
        """Catch up or, if the workers are busy, schedule a job that does so in this process."""
        try:
            await self.catch_up(id, person.id, within=self._tables.tempo.click_waits or None)
        except Unavailable:
            async with self._database.transaction() as tx:
                await members.upsert(tx, person)
                job = Job(self.late_job, id, person.id, self._clock.now(), home=process)
                jobs.schedule(tx, job)

    async def _hand(self, id: int, user_id: int, name: str) -> Hand | None:
        """Return the deal that a member has reached, as their seat sees it."""
        if not (plays := await self.store.plays(self._database, id, user_id)):
            return None
        history = plays[-1]
        own = (at for at, (seat, _) in enumerate(history.all_moves) if seat == SEAT)
        view = history.deal.view(SEAT)
        return Hand(
            game=history.game,
            name=name,
            view=view,
            prompt=history.prompt(SEAT),
            is_asked=needs_member(history),
            margin=margin_of(history),
            missed=scenes.told(history, SEAT, max(own, default=0)),
            barred=scenes.barred(history.deal, view),
            spent=scenes.spent(history, view),
            preferences=(await members.get(self._database, user_id)).preferences,
            is_new_to_game=await members.is_new_to(self._database, user_id, history.game.key),
        )

    async def _pick_up(self, tx: Transaction, id: int, user_id: int, deal: int) -> None:
        """Pick up the cards of a deal, if it is the member's next."""
        plays = await self.store.plays(tx, id, user_id)
        if deal == len(plays) + 1 <= DEALS and not any(play.deal.awaited for play in plays):
            await self._save(tx, id, user_id, await self.store.dealt(tx, id, deal))

    async def _asking(self, tx: Transaction, id: int, user_id: int, choice: Choice) -> History:
        await self._lock_for_play(tx, id, user_id)
        for history in (await self.store.plays(tx, id, user_id))[-1:]:
            is_meant = (history.number, history.prompt(SEAT)) == (choice.deal, choice.prompt)
            if is_meant and needs_member(history):
                return history
        raise Stale

    async def _save(self, tx: Transaction, id: int, user_id: int, history: History) -> None:
        self.store.save_play(tx, id, user_id, history, margin_of(history))
        if history.number == DEALS and history.deal.scores is not None:
            await self._finish(tx, id, user_id)
