"""The computers' moves in a set of deals: worked out once, stored, and the same for everybody."""

import asyncio
from random import Random

from bot.features.duplicate.deals import after_move, needs_member
from bot.features.duplicate.sql import DealStore
from bot.features.duplicate.values import EXPERT, SEAT
from bot.store.database import Database
from bot.tables.search_pool import SearchPool, Unavailable
from engine.history import History
from engine.moves import Move, Seat
from engine.players import Knowledge, choose

LEVEL = "good"
_EXPERT_THINKS_SECONDS = 10.0


class ComputerMoves:
    """Raises `Unavailable` if no worker is free, rather than play at a weaker level."""

    def __init__(
        self, database: Database, store: DealStore, search_pool: SearchPool, rng: Random
    ) -> None:
        self._database = database
        self._store = store
        self._search_pool = search_pool
        self._rng = rng

    async def play_on(
        self, id: int, user_id: int, history: History, within: float | None
    ) -> History:
        """Play until the member has a decision to make or, for the expert, to the end."""
        until = within and asyncio.get_running_loop().time() + within
        while history.deal.awaited:
            # In a sealed step the member chooses last, so there is one order for everybody.
            seat = min(history.deal.awaited - {SEAT}, default=SEAT)
            if seat == SEAT and user_id != EXPERT and needs_member(history):
                break
            move = await self._move(id, user_id, history, seat, until)
            history = after_move(history, seat, move)
        return history

    async def _move(
        self, id: int, user_id: int, history: History, seat: Seat, until: float | None
    ) -> Move:
        if len(legal := history.deal.legal(seat)) == 1:
            return legal[0]
        knowledge = Knowledge.of(history, seat)
        known = _position_key(knowledge, history.redeals)
        move = await self._store.computer_move(self._database, id, known)
        if move is None:
            try:
                async with asyncio.timeout_at(until):
                    own = await self._think(user_id, knowledge)
            except TimeoutError:
                raise Unavailable from None
            async with self._database.transaction() as tx:
                move = await self._store.add_computer_move(tx, id, known, str(own))
        return Move.parse(move)

    async def _think(self, user_id: int, knowledge: Knowledge) -> Move:
        pool, seed = self._search_pool, self._rng.getrandbits(32)
        if user_id == EXPERT:
            level = "expert" if knowledge.seat == SEAT else LEVEL
            return await pool.run(choose, knowledge, level, seed, within=_EXPERT_THINKS_SECONDS)
        if not pool.workers:
            return choose(knowledge, "basic", seed)
        # However many members wait here, the computers at tables are not held up.
        return await pool.run_for(user_id, choose, knowledge, LEVEL, seed)


def _position_key(knowledge: Knowledge, redeals: int) -> str:
    """Name a position by what the seat knows, so that a face-down choice changes no move."""
    view = knowledge.view
    moves = ",".join(f"{seat} {move or '?'}" for seat, move in knowledge.moves())
    deal = f"{view.place.number}{'+' * redeals}"
    return f"{deal}|{knowledge.seat}|{' '.join(map(str, view.hand))}|{moves}"
