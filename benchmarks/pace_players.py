"""One slow game on the real table service, among simulated players in different time zones."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from enum import Flag, auto
from heapq import merge
from itertools import count
from random import Random
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from benchmarks.pace_foresight import rule_of_thumb, safe_wish
from bot.features.hooks import HOOKS
from bot.store import deals
from bot.store.database import Database
from bot.tables import lobby, opening, play, preferences, scenes
from bot.tables.service import Tables
from bot.values.clock import DAY, NO_PAUSES, Clock
from bot.values.member import Person
from bot.values.player_state import Choice, QueuedMove
from bot.values.scene import Hand
from bot.values.server import Server
from bot.values.table import Plan
from bot.values.table_state import TableState
from engine.deal import View
from engine.history import History

ZONES = ("Asia/Tokyo", "Europe/Berlin", "Europe/Berlin", "America/Chicago", "America/Sao_Paulo")
LOOKS_A_DAY = 6
AWAKE_HOURS = (8, 23)

_FIRST_DAY = date(2027, 1, 4)


class Help(Flag):
    NONE = 0
    FORCED_CARDS = auto()
    EARLY_CALLS = auto()
    QUEUED_CARDS = auto()
    PLAYING_OUT = auto()
    ALL = FORCED_CARDS | EARLY_CALLS | QUEUED_CARDS | PLAYING_OUT


class Played(NamedTuple):
    """`visits` counts the looks, of all players, at which somebody had to move."""

    days: float
    visits: int
    deals: int
    moves: int


class Unfaithful(Exception):
    """The game did not go as the model says it does, so its figures would mean nothing."""


async def play_game(database: Database, plan: Plan, helps: Help, seed: int) -> Played:
    """The seed fixes the start, the seats, the cards and the looks, whatever the helps."""
    start = start_of(seed)
    clock = Clock(lambda: start)
    tables = Tables(database, clock, NO_PAUSES, Random(f"cards {seed}"), "pace", HOOKS)
    people = [Person(number + 1, f"Player {number + 1}") for number in range(plan.seats)]
    for person, zone in zip(people, ZONES, strict=False):
        forced = Help.FORCED_CARDS in helps
        await preferences.choose(tables, person, zone=zone, plays_forced_moves=forced)
    state = await opening.open_lobby(tables, people[0], Server(1), 1, plan)
    for person in people[1:]:
        state = await tables.do(state.table.id, lobby.join, person)

    players = [_Player(tables, person, helps) for person in people]
    visits = 0
    for when, who in merge(*(looks(who, seed) for who in range(plan.seats))):
        if when < start:
            continue
        clock.skip(when - clock.now())
        if any(p.turn and p.turn.deadline <= when for p in state.table.players):
            raise Unfaithful("a clock ran out")
        visits += any(p.turn for p in state.table.players if p.id == people[who].id)
        state = await players[who].visit(state)
        if not state.table.is_open:
            break
    histories = await deals.finished(database, state.table.id)
    _check_moves(histories, is_played_out=plan.plays_out)
    return Played((clock.now() - start) / DAY, visits, len(histories), sum(map(_moves, histories)))


def start_of(seed: int) -> float:
    midnight = datetime.combine(_FIRST_DAY, time(), UTC).timestamp()
    return midnight + Random(f"start {seed}").uniform(0, DAY)


def looks(who: int, seed: int) -> Iterator[tuple[float, int]]:
    rng, zone = Random(f"looks {seed} {who}"), ZoneInfo(ZONES[who])
    for days in count(-1):
        midnight = datetime.combine(_FIRST_DAY + timedelta(days), time(), zone)
        for hour in sorted(rng.uniform(*AWAKE_HOURS) for _ in range(LOOKS_A_DAY)):
            yield (midnight + timedelta(hours=hour)).timestamp(), who


def _moves(history: History) -> int:
    """A sealed step counts as two moves: all choose at once, but wait for the slowest."""
    sealed = (step.before.sealed for step in history.steps())
    return sum(step is None or len(step.chosen) < 2 for step in sealed)


def _check_moves(histories: list[History], *, is_played_out: bool) -> None:
    """Whether it was made by hand or ahead, every move must be the rule of thumb's."""
    for history in histories:
        for step in history.steps():
            if is_played_out and step.before.is_settled:
                break
            if step.move != rule_of_thumb(history.game, step.before.view(step.seat)):
                raise Unfaithful(f"“{step.move}” was not the rule of thumb's move")


class _Player:
    """Decides from the `Hand` that the bot would show, and acts as its buttons and menu do."""

    def __init__(self, tables: Tables, person: Person, helps: Help) -> None:
        self._tables, self._person, self._helps = tables, person, helps
        self._planned: dict[int, View[Any]] = {}
        self._version_seen = 0

    async def visit(self, state: TableState) -> TableState:
        """Move in every deal that waits, then decide ahead in the others."""
        do, table, person = self._tables.do, state.table, self._person
        if state.version == self._version_seen:
            return state
        while (hand := scenes.hand(state, person.id)).view and hand.player.turn:
            if hand.player.seat in hand.view.awaited:
                move = rule_of_thumb(table.game, hand.view)
                choice = Choice(hand.view.place.number, hand.prompt, str(move))
                state = await do(table.id, play.move, person, choice)
            else:
                number = min(hand.player.turn.owed)
                state = await do(table.id, play.look, person.id, number)
        for wish in list(self._wishes(hand)):
            state = await do(table.id, play.queue_move, person.id, wish)
        self._version_seen = state.version
        return state

    def _wishes(self, hand: Hand) -> Iterator[QueuedMove]:
        game = hand.scene.table.game
        for number, view in hand.scene.views.items():
            if self._planned.get(number) == view:
                continue
            self._planned[number] = view
            for prospect in game.prospects(view):
                is_card = prospect.stage.startswith("trick")
                if (Help.QUEUED_CARDS if is_card else Help.EARLY_CALLS) not in self._helps:
                    continue
                move = safe_wish(game, view, prospect)
                if (
                    move
                    and (wish := QueuedMove(number, prospect.stage, str(move)))
                    not in hand.player_state.queued_moves
                ):
                    yield wish
