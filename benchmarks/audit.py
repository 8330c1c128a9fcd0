"""Reading a run's database afterwards, to hold it against what members did and saw."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from benchmarks.crowd import Question
from bot.store import deals, tables
from bot.store.database import Database
from bot.values.refusals import Refusal
from bot.values.table import Table
from engine.history import History, Step
from sandbox import Sandbox

_TRICK = re.compile(r"^\*\*Trick \d+\*\*", re.MULTILINE)


class Stored(NamedTuple):
    """A table that was played at, with its deals in order."""

    table: Table
    histories: list[History]


class Made(NamedTuple):
    """A stored move, with the question that it answered."""

    question: Question
    step: Step

    @property
    def is_last_card(self) -> bool:
        """The last trick plays itself, so nobody clicks for it."""
        return len(self.step.before.held(self.step.seat)) == 1


async def stored_tables(database: Database) -> list[Stored]:
    found: list[Stored] = []
    for table_id in range(1, 2**31):
        try:
            sitting = await tables.load(database, table_id)
        except Refusal:
            break
        if sitting.match:
            histories = [*await deals.finished(database, table_id), *sitting.match.live.values()]
            found.append(Stored(sitting.table, histories))
    return found


def moves_of(stored: Stored) -> Iterator[Made]:
    players = {player.seat: player.id for player in stored.table.players}
    for history in stored.histories:
        prompts: Counter[int] = Counter()
        for step in history.steps():
            yield Made(
                (stored.table.id, history.number, players[step.seat], prompts[step.seat]), step
            )
            prompts[step.seat] += 1


def tricks_in(text: str) -> int:
    return len(_TRICK.findall(text))


def trick_faults(sandbox: Sandbox, played: list[Stored]) -> tuple[int, int]:
    """Count the tricks that a room lacks, and those that stand there twice."""
    due: Counter[int] = Counter()
    for stored in played:
        events = (event for made in moves_of(stored) for event in made.step.events)
        due[stored.table.room_id] += sum(event.ends_trick for event in events)
    posted = Counter(
        {room: sum(tricks_in(m.content) for m in sandbox.channels[room].messages) for room in due}
    )
    return (due - posted).total(), (posted - due).total()
