"""What the search needs of a game: to imagine the unseen cards, and to try a move with them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from engine.deal import Scores
from engine.moves import Move
from engine.players.knowledge import Knowledge
from engine.players.motives import Why


class Outcome(NamedTuple):
    """How an imagined deal ended. `tricks` are those of the seat's side, if they were counted."""

    scores: Scores
    tricks: int | None = None


Trials = Mapping[Move, Sequence[Outcome]]
"""How some moves fared, each in the same imagined deals."""


def expected_tricks(outcomes: Sequence[Outcome]) -> float:
    return fmean(outcome.tricks or 0 for outcome in outcomes)


class Model(ABC):
    """One decision of one seat.

    `work` counts what has been computed, in units of a few microseconds. The search is
    bounded by it, so that a busy machine gives the same move as an idle one.
    """

    def __init__(self, knowledge: Knowledge, rng: Random) -> None:
        self.knowledge = knowledge
        self.rng = rng
        self.work = 0
        sides = knowledge.game.sides(knowledge.view.seats)
        self._rivals = [side[0] for side in sides if knowledge.seat not in side]

    @abstractmethod
    def imagine(self) -> bool:
        """Lay out the unseen cards anew, in agreement with all that is known. It may fail."""

    @abstractmethod
    def outcome(self, move: Move) -> Outcome:
        """Make a move with the cards as last imagined, and finish the deal."""

    @abstractmethod
    def hunches(self) -> Mapping[Move, float]:
        """Guess at each legal move's margin without searching. Only the differences count."""

    @property
    @abstractmethod
    def spread(self) -> float:
        """By how many points a deal's margin usually varies."""

    def sensible(self) -> tuple[Move, ...]:
        """Return the legal moves that a player would consider."""
        return self.knowledge.view.legal

    def why(self, move: Move, trials: Trials) -> Why | None:
        """Give a card player's reason for a move, if one is true of the position."""
        return None

    def margin(self, scores: Scores) -> float:
        """Return the seat's points less those of the average rival side."""
        rivals = sum(scores[rival] for rival in self._rivals) / len(self._rivals)
        return scores[self.knowledge.seat] - rivals

    def worth(self, scores: Scores) -> float:
        """Say what a result does for the seat's chance of the match, on the scale of `margin`."""
        return self.margin(scores)
