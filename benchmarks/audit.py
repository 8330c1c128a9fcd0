"""Reading a run's database afterwards, to hold it against what members did and saw."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import count
from typing import NamedTuple

from benchmarks.crowd import Question
from bot.store import deals, tables
from bot.store.database import Database
from bot.values.refusals import Refusal, Why
from bot.values.table import Table
from engine.history import History, Step
from engine.moves import Seat
from sandbox import Sandbox

_TRICK = re.compile(r"^\*\*Trick (\d+)\*\*", re.MULTILINE)
_COMPUTER = 0


class Stored(NamedTuple):
    """A table, with its deals in order."""

    table: Table
    histories: list[History]


class Made(NamedTuple):
    """A stored move, with the question that it answered."""

    question: Question
    step: Step

    @property
    def needs_a_click(self) -> bool:
        """Computers do not click, and the last trick plays itself."""
        return self.question[2] != _COMPUTER and len(self.step.before.held(self.step.seat)) != 1


async def stored_tables(database: Database) -> list[Stored]:
    """Read every table. A damaged one raises its refusal, and so fails the run."""
    found: list[Stored] = []
    for table_id in count(1):
        try:
            sitting = await tables.load(database, table_id)
        except Refusal as refusal:
            if refusal.reason is Why.NO_SUCH_TABLE:
                break
            raise
        live = sitting.match.live.values() if sitting.match else ()
        found.append(Stored(sitting.table, [*await deals.finished(database, table_id), *live]))
    return found


def moves_of(stored: Stored) -> Iterator[Made]:
    players = {player.seat: player.id for player in stored.table.players}
    for history in stored.histories:
        prompts: Counter[int] = Counter()
        for step in history.steps():
            user_id = players.get(step.seat, _COMPUTER)
            yield Made((stored.table.id, history.number, user_id, prompts[step.seat]), step)
            prompts[step.seat] += 1


def open_questions(stored: Stored) -> dict[Seat, Question]:
    """Return what each awaited member is being asked."""
    table, history = stored.table, stored.histories[-1]
    return {
        player.seat: (table.id, history.number, player.id, history.prompt(player.seat))
        for player in table.players
        if table.is_open and player.seat in history.deal.awaited
    }


def tricks_in(text: str) -> list[int]:
    return list(map(int, _TRICK.findall(text)))


def trick_faults(sandbox: Sandbox, played: list[Stored]) -> tuple[int, int]:
    """Count the tricks that a room lacks, and those that stand there twice or out of order."""
    due: dict[int, list[int]] = defaultdict(list)
    for stored in played:
        for history in stored.histories:
            tricks = sum(event.ends_trick for step in history.steps() for event in step.events)
            due[stored.table.room_id] += range(1, tricks + 1)
    missing = extra = 0
    for room, numbers in due.items():
        posted = [
            n for message in sandbox.channels[room].messages for n in tricks_in(message.content)
        ]
        blocks = SequenceMatcher(None, numbers, posted, autojunk=False).get_matching_blocks()
        shared = sum(block.size for block in blocks)
        missing, extra = missing + len(numbers) - shared, extra + len(posted) - shared
    return missing, extra
