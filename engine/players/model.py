"""The interface that the search uses: sample the unseen cards, and try moves with them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from engine.moves import Move
from engine.players.arrays import Floats, Ints
from engine.players.knowledge import Knowledge
from engine.players.motives import Explanation


class Outcomes(NamedTuple):
    """Results by sampled deal: each seat's `scores`, and the `tricks` of the seat's side."""

    scores: Ints
    tricks: Ints

    @property
    def expected_tricks(self) -> float:
        return float(self.tricks.mean())


Trials = Mapping[Move, Outcomes]
"""The outcomes of several moves, all on the same sampled deals."""


class Model(ABC):
    """Simulates a deal for one decision of one seat."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        sides = knowledge.game.sides(knowledge.view.seats)
        self._rivals = [side[0] for side in sides if knowledge.seat not in side]

    @abstractmethod
    def trial(self, moves: Sequence[Move], deals: int) -> Trials:
        """Sample up to `deals` layouts, and play each to the end after each move.

        The result is empty if no layout fits what the seat knows.
        """

    @abstractmethod
    def price(self, moves: int) -> int:
        """Return the work of trying so many moves on one deal; a unit is about half a microsecond.

        The search is bounded by work, so that a busy machine gives the same move as an idle one.
        """

    @abstractmethod
    def hunches(self) -> Mapping[Move, float]:
        """Estimate each legal move's margin without searching. Only differences matter."""

    @property
    @abstractmethod
    def spread(self) -> float:
        """The standard deviation of a deal's margin, in points."""

    def sensible(self) -> tuple[Move, ...]:
        """Return the legal moves that a player would consider."""
        return self.knowledge.view.legal

    def extravagance(self, move: Move) -> int:
        """Return how wasteful a move looks to people. The lowest breaks a tie."""
        return 0

    def is_overkill(self, move: Move, other: Move) -> bool:
        """Tell whether a card takes a trick that the other, a lower one, takes as surely."""
        return False

    def is_pass(self, move: Move) -> bool:
        """Tell whether a move declines to call, which a partner takes for a weak hand."""
        return False

    def wins_outright(self, move: Move) -> bool:
        """Tell whether a move ends the match as its winner, whatever that costs in points."""
        return False

    def why(self, move: Move, trials: Trials, rival: Move | None = None) -> Explanation | None:
        """Give a card player's reason that is true of a move and not of its rival, if any is."""
        return None

    def margins(self, scores: Ints) -> Floats:
        """Return the seat's points less those of the average rival side."""
        margins: Floats = scores[self.knowledge.seat] - scores[self._rivals].mean(axis=0)
        return margins

    def worths(self, scores: Ints) -> Floats:
        """Convert scores to the seat's chance of winning the match, scaled like `margins`."""
        return self.margins(scores)
