"""The computers' moves in the daily deal: worked out once, stored, and the same for everybody."""

from random import Random

from bot.features.daily import sql
from bot.features.daily.redeals import after_move
from bot.features.daily.values import SEAT
from bot.store.database import Database
from bot.tables.search_pool import SearchPool
from engine.history import History
from engine.moves import Move, Seat
from engine.players import Knowledge, choose

LEVEL = "good"

_THINKING_SECONDS = 10.0


class ComputerMoves:
    """Raises `Unavailable` if no worker is free, rather than play at a weaker level."""

    def __init__(self, database: Database, search_pool: SearchPool, rng: Random) -> None:
        self._database = database
        self._search_pool = search_pool
        self._rng = rng

    async def play_on(self, day_id: int, history: History, *, as_expert: bool = False) -> History:
        """Play until the member has a decision to make or, as the expert, to the end."""
        while history.deal.awaited:
            # In a sealed step the member chooses last, so there is one order for everybody.
            seat = min(history.deal.awaited - {SEAT}, default=SEAT)
            if seat == SEAT and not as_expert and needs_member(history):
                break
            history = after_move(history, seat, await self._move(day_id, history, seat))
        return history

    async def _move(self, day_id: int, history: History, seat: Seat) -> Move:
        if len(legal := history.deal.legal(seat)) == 1:
            return legal[0]
        knowledge = Knowledge.of(history, seat)
        known = _position_key(knowledge, history.redeals)
        move = await sql.computer_move(self._database, day_id, known)
        if move is None:
            level, seed = "expert" if seat == SEAT else LEVEL, self._rng.getrandbits(32)
            own = await self._search_pool.run(
                choose, knowledge, level, seed, within=_THINKING_SECONDS
            )
            async with self._database.transaction() as tx:
                move = await sql.add_computer_move(tx, day_id, known, str(own))
        return Move.parse(move)


def needs_member(history: History) -> bool:
    """Tell whether a deal waits for the member alone. A last card plays itself."""
    deal = history.deal
    return deal.awaited == {SEAT} and (len(deal.held(SEAT)) > 1 or len(deal.legal(SEAT)) > 1)


def _position_key(knowledge: Knowledge, redeals: int) -> str:
    """Name a position by what the seat knows, so that a face-down choice changes no move."""
    view = knowledge.view
    moves = ",".join(f"{seat} {move or '?'}" for seat, move in knowledge.moves())
    deal = f"{view.place.number}{'+' * redeals}"
    return f"{deal}|{knowledge.seat}|{' '.join(map(str, view.hand))}|{moves}"
