"""How results are compared: margins, matchpoints as in duplicate bridge, and shared places."""

from collections.abc import Iterable, Sequence
from typing import Any

from engine.deal import Scores
from engine.game import Game
from engine.moves import Seat

# Enough to tell any two results apart, and few enough that equal sums of thirds are equal.
PRECISION = 6


def rivals_of(game: Game[Any], scores: Scores, seat: Seat) -> list[int]:
    """Return the score of each other side."""
    return [scores[side[0]] for side in game.sides(len(scores)) if seat not in side]


def margin(game: Game[Any], scores: Scores, seat: Seat) -> float:
    """Return a seat's points less those of the average rival side."""
    rivals = rivals_of(game, scores, seat)
    return (scores[seat] * len(rivals) - sum(rivals)) / len(rivals)


def matchpoints(own: float, others: Iterable[float]) -> int:
    """Give two for each result that is beaten, and one for each that is equalled."""
    return sum(2 if own > other else own == other for other in others)


def places(merits: Sequence[object]) -> list[int]:
    """Number merits that are in order. Equal ones share a place."""
    numbered: list[int] = []
    for at, merit in enumerate(merits):
        numbered.append(numbered[-1] if at and merit == merits[at - 1] else at + 1)
    return numbered
