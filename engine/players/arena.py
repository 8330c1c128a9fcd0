"""Compares two levels on the same deals with the seats swapped, so that luck cancels out."""

from collections.abc import Callable, Iterator, Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

from engine.deal import Place, Scores, Setup
from engine.events import Event
from engine.game import Game
from engine.history import History, Moves
from engine.moves import Move
from engine.options import Rules
from engine.players.knowledge import Knowledge
from engine.players.levels import choose

Chooser = Callable[[Knowledge, str, int], Move]

_STUDENT = (12.71, 4.30, 3.18, 2.78, 2.57)
"""The 97.5th percentile of Student's t, for one to five degrees of freedom."""


class Mean(NamedTuple):
    """A mean with its 95% interval."""

    value: float
    low: float
    high: float

    @staticmethod
    def of(values: Sequence[float]) -> "Mean":
        freedom, mean = len(values) - 1, fmean(values)
        beyond_table = 1.96 + 2.37 / freedom + 3.2 / freedom**2
        width = _STUDENT[freedom - 1] if freedom <= len(_STUDENT) else beyond_table
        reach = width * stdev(values) / sqrt(len(values))
        return Mean(mean, mean - reach, mean + reach)


class Table:
    """One deal, to be played several times with different levels in the seats.

    A level gets the same seed for the same position, whoever else is seated. So two plays of the
    deal differ only where the levels choose differently, and each decision is cached. If it is
    thrown in, they also get the same new cards.
    """

    def __init__(self, game: Game[Any], setup: Setup, seed: int, chooser: Chooser = choose) -> None:
        self._start, self._seed, self._choose = History.of(game, setup), seed, chooser
        self._made: dict[tuple[str, Moves, Moves], Move] = {}

    def play(self, levels: Sequence[str]) -> History:
        """Play the deal out with these levels, given by seat."""
        history = self._start
        events: list[Event] = []
        while history.deal.awaited:
            seat = min(history.deal.awaited)
            history, caused = history.after(seat, self._move(history, events, seat, levels[seat]))
            events += caused
            if history.deal.is_thrown_in:
                rng = Random(f"{self._seed} {history.redeals}")
                history, events = history.dealt_again(rng), []
        return history

    def _move(self, history: History, events: list[Event], seat: int, level: str) -> Move:
        legal, key = history.deal.legal(seat), (level, history.earlier_moves, history.moves)
        if len(legal) == 1:
            return legal[0]
        if key not in self._made:
            knowledge = Knowledge.witnessed(history, seat, events)
            self._made[key] = self._choose(knowledge, level, self._seed + len(history.moves))
        return self._made[key]


def line_up(side: Sequence[int], seats: int, first: str, second: str) -> list[str]:
    """Return the level of each seat: `first` for those of the side, `second` for the rest."""
    return [first if seat in side else second for seat in range(seats)]


def differences(
    game: Game[Any],
    first: str,
    second: str,
    rng: Random,
    *,
    seats: int | None = None,
    rules: Rules | None = None,
) -> Iterator[float]:
    """Yield for deal after deal the first level's points less the second's.

    The first level takes each side in turn, and the second level all the other seats. By
    default the game has its usual number of players and its default rules.
    """
    seats, rules = seats or game.usual_seats, rules or game.rules()
    sides = game.sides(seats)
    while True:
        setup = game.shuffle(rules, rng.randrange(seats), Place(1, (0,) * seats), rng)
        table = Table(game, setup, rng.getrandbits(48))
        ends = ((side, table.play(line_up(side, seats, first, second))) for side in sides)
        yield fmean(_margin(end.deal.scores, side) for side, end in ends)


def _margin(scores: Scores | None, side: Sequence[int]) -> float:
    assert scores is not None
    return scores[side[0]] - fmean(points for seat, points in enumerate(scores) if seat not in side)
