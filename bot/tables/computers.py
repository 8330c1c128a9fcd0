"""The moves of computer players and stand-ins."""

from asyncio import get_running_loop, sleep

from bot.tables.change import Change
from bot.tables.followup import awaiting_computers
from bot.tables.search_pool import SearchPool
from bot.tables.service import Tables
from bot.values.jobs import Job
from bot.values.player_state import Choice
from bot.values.table_state import TableState
from engine.moves import Move, Seat
from engine.players import LEVELS, Knowledge

_STAND_IN_LEVEL = "good"


class Computers:
    def __init__(self, tables: Tables, search_pool: SearchPool) -> None:
        self._tables = tables
        self._search_pool = search_pool

    async def __call__(self, job: Job) -> None:
        state = await self._tables.get_for(job)
        if not (awaited := awaiting_computers(state)):
            return
        due = get_running_loop().time() + self._tables.tempo.computer_thinks
        choices = [(seat, await self._think(state, number, seat)) for number, seat in awaited]
        # A call that needed no search would tell the table that the hand allowed no other.
        has_call = any(Move.parse(choice.move).card is None for _seat, choice in choices)
        if has_call or not state.table.plan.is_slow:
            await sleep(due - get_running_loop().time())
        await self._tables.do(job.subject, _make, choices)

    async def _think(self, state: TableState, number: int, seat: Seat) -> Choice:
        table, match = state.table, state.match
        assert match is not None
        level = table.plan.level
        if seat not in table.computers:
            level = max(level, _STAND_IN_LEVEL, key=LEVELS.index)
        history = match.live[number]
        knowledge = Knowledge.of(history, seat, match.totals)
        move = await self._search_pool.choose(knowledge, level, self._tables.rng.getrandbits(32))
        return Choice(number, history.prompt(seat), str(move))


def _make(change: Change, choices: list[tuple[Seat, Choice]]) -> None:
    """Make the moves that are still wanted: a player may have moved or come back meanwhile."""
    for seat, choice in choices:
        if (choice.deal, seat) not in awaiting_computers(change.state):
            continue
        if change.match.live[choice.deal].prompt(seat) == choice.prompt:
            if owner := change.table.owner(seat):
                owner.moves_by_computer += 1
                owner.moves += owner.is_away
            change.make(choice.deal, seat, Move.parse(choice.move))
