"""Reading a run's database afterwards, to hold it against what members did and saw."""

import asyncio
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from difflib import SequenceMatcher
from time import monotonic
from typing import NamedTuple

from benchmarks.crowd import Click, Crowd, Question
from bot.present.post import action
from bot.store import deals, tables
from bot.store.database import Database
from bot.values.table import Status, Table
from engine.history import History, Step
from engine.moves import Seat
from sandbox import Sandbox

_TRICK = re.compile(r"^(?:Deal \d+ of \d+ · )?\*\*Trick (\d+)\*\*", re.MULTILINE)
_DEAL = re.compile(r"Deal (\d+) of \d+ · ")
_HEADING = re.compile(r"-# .* · table (\d+)$")
_COMPUTER = 0
_LOOK_EVERY = 1.0

_Series = tuple[int, int | None]
"""Tricks that must stand in order: their `_owner` and, if played side by side, their deal."""


class Stored(NamedTuple):
    """A table, with its deals in order, and how many tricks each of them has had."""

    table: Table
    histories: list[History]
    tricks: dict[int, int]


class Sent(NamedTuple):
    """A stored move, with the question that it answered.

    Computers do not click, and the last trick plays itself, as may a deal that is settled.
    """

    question: Question
    step: Step
    needs_a_click: bool


async def stored_tables(database: Database) -> list[Stored]:
    """Read every table. A damaged one raises its refusal, and so fails the run."""
    found: list[Stored] = []
    for (table_id,) in await database.fetch("SELECT id FROM tables ORDER BY id"):
        state = await tables.load(database, table_id)
        live = state.match.live.values() if state.match else ()
        histories = [*await deals.finished(database, table_id), *live]
        histories.sort(key=lambda history: history.number)
        tricks = {
            history.number: sum(e.ends_trick for step in history.steps() for e in step.events)
            for history in histories
        }
        found.append(Stored(state.table, histories, tricks))
    return found


def moves_of(stored: Stored) -> Iterator[Sent]:
    table = stored.table
    players = {player.seat: player.id for player in table.players}
    for history in stored.histories:
        yield from moves_in(history, table.id, players, plays_out=table.plan.plays_out)


def moves_in(
    history: History, place: int, players: Mapping[Seat, int], *, plays_out: bool = False
) -> Iterator[Sent]:
    """`place` is the id of the deal's table, or of its day."""
    prompts: Counter[int] = Counter()
    is_played_out = False
    for step in history.steps():
        user_id = players.get(step.seat, _COMPUTER)
        is_played_out = is_played_out or (plays_out and step.before.is_settled)
        plays_itself = is_played_out or len(step.before.held(step.seat)) == 1
        question = place, history.number, user_id, prompts[step.seat]
        yield Sent(question, step, user_id != _COMPUTER and not plays_itself)
        prompts[step.seat] += 1


def move_faults(clicks: list[Click], moves: Iterable[Sent]) -> tuple[int, int]:
    """Count confirmed moves that are not stored, and those stored or confirmed too often."""
    made = list(moves)
    stored = {one.question: str(one.step.move) for one in made}
    lost = sum(stored.get(click.question) != click.move for click in clicks if click.is_confirmed)
    asked_for = {(click.question, click.move) for click in clicks}
    unasked = sum(
        (one.question, str(one.step.move)) not in asked_for for one in made if one.needs_a_click
    )
    confirmations = Counter(click.question for click in clicks if click.is_confirmed)
    return lost, unasked + confirmations.total() - len(confirmations)


def open_questions(stored: Stored) -> dict[Seat, list[Question]]:
    """Return what each awaited member is being asked: a question for each deal that waits."""
    table, found = stored.table, defaultdict(list)
    for history in stored.histories if table.is_open else ():
        for player in table.players:
            if player.seat in history.deal.awaited:
                prompt = history.prompt(player.seat)
                found[player.seat].append((table.id, history.number, player.id, prompt))
    return dict(found)


def is_stuck(stored: Stored, crowd: Crowd) -> bool:
    """A table is stuck if nobody can move, an awaited member has no buttons, or it is not shown."""
    table = stored.table
    shown = {b.custom_id for m in crowd.sandbox.channels[table.room_id].messages for b in m.buttons}
    if table.status is Status.LOBBY:
        return not table.free_seats or action("join", table.id) not in shown
    if table.status is not Status.PLAYING:
        return table.status is not Status.FINISHED or action("rematch", table.id) not in shown
    people = {player.seat for player in table.players}
    awaited = [history.deal.awaited for history in stored.histories if history.deal.awaited]
    # A computer waits for nobody, in a sealed step or while other deals go on.
    can_move = awaited and all(seats <= people for seats in awaited)
    have_buttons = all(any(map(crowd.is_on_screen, own)) for own in open_questions(stored).values())
    return not (can_move and have_buttons) or action("more", table.id) not in shown


def tricks_in(text: str) -> list[int]:
    return list(map(int, _TRICK.findall(text)))


def trick_faults(sandbox: Sandbox, played: list[Stored]) -> tuple[int, int]:
    """Count the tricks that a room lacks, and those that stand there twice or out of order."""
    due, posted = _tricks_due(played), _tricks_posted(sandbox, played)
    missing = extra = 0
    for series in due.keys() | posted.keys():
        shared = _in_common(due[series], posted[series])
        missing += len(due[series]) - shared
        extra += len(posted[series]) - shared
    return missing, extra


def tricks_behind(sandbox: Sandbox, played: list[Stored]) -> int:
    """Count the tricks that a room lacks, where play may have gone on since `played` was read.

    Later tricks cannot make up for a gap, as they are cut off. So a doubled one may count here too.
    """
    posted = _tricks_posted(sandbox, played)
    return sum(
        len(numbers) - _in_common(numbers, posted[series][: len(numbers)])
        for series, numbers in _tricks_due(played).items()
    )


async def catch_up(sandbox: Sandbox, played: list[Stored], within: float) -> int:
    """Wait until the rooms show every trick of `played`, and return how many they still lack."""
    give_up = monotonic() + within
    while True:
        behind = tricks_behind(sandbox, played)
        if not behind or monotonic() >= give_up:
            return behind
        await asyncio.sleep(min(_LOOK_EVERY, give_up - monotonic()))


def _owner(table: Table) -> int:
    """A thread's tricks are one series over all its rematches."""
    return table.thread_id or table.id


def _tricks_due(played: list[Stored]) -> defaultdict[_Series, list[int]]:
    due: defaultdict[_Series, list[int]] = defaultdict(list)
    for stored in played:
        table = stored.table
        for number, tricks in stored.tricks.items():
            due[_owner(table), number if table.plan.at_once > 1 else None] += range(1, tricks + 1)
    return due


def _tricks_posted(sandbox: Sandbox, played: list[Stored]) -> defaultdict[_Series, list[int]]:
    """Read each trick as that of the table and the deal last named above it in its message."""
    owners = {table.id: _owner(table) for table, *_ in played}
    rooms = {room for table, *_ in played for room in (table.channel_id, table.room_id)}
    messages = (message for room in rooms for message in sandbox.channels[room].messages)
    posted: defaultdict[_Series, list[int]] = defaultdict(list)
    for message in sorted(messages, key=lambda message: message.id):
        owner, deal = message.channel.id, None
        for line in message.content.splitlines():
            if heading := _HEADING.match(line):
                owner, deal = owners.get(int(heading[1]), int(heading[1])), None
            if title := _DEAL.match(line):
                deal = int(title[1])
            if tricks := tricks_in(line):
                posted[owner, deal] += tricks
    return posted


def _in_common(due: list[int], posted: list[int]) -> int:
    blocks = SequenceMatcher(None, due, posted, autojunk=False).get_matching_blocks()
    return sum(block.size for block in blocks)
