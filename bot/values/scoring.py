"""How results are compared: margins, matchpoints as in duplicate bridge, and shared places."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from engine.game import Game
from engine.moves import Seat

# Enough to tell any two results apart, and few enough that equal sums of thirds are equal.
PRECISION = 6

Totals = tuple[int | float, ...]
"""Scores by seat, or sums of margins."""


def rivals_of(game: Game[Any], scores: Totals, seat: Seat) -> list[float]:
    """Return the score of each other side."""
    return [scores[side[0]] for side in game.sides(len(scores)) if seat not in side]


def merits(scores: Totals, resigned: Collection[Seat]) -> Totals:
    """Return the scores as they rank: the seats that resigned share the last place."""
    return tuple(min(scores) - 1 if seat in resigned else own for seat, own in enumerate(scores))


def margin(game: Game[Any], scores: Totals, seat: Seat) -> float:
    """Return a seat's points less those of the average rival side."""
    rivals = rivals_of(game, scores, seat)
    return (scores[seat] * len(rivals) - sum(rivals)) / len(rivals)


def matchpoints(own: float, others: Iterable[float]) -> int:
    """Give two for each result that is beaten, and one for each that is equalled."""
    return sum(2 if own > other else own == other for other in others)


def places(ordered: Sequence[object]) -> list[int]:
    """Number merits that are in order. Equal ones share a place."""
    numbered: list[int] = []
    for at, merit in enumerate(ordered):
        numbered.append(numbered[-1] if at and merit == ordered[at - 1] else at + 1)
    return numbered
