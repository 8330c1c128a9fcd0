"""The one search of all games: try the moves on the same imagined deals, and compare them.

A move's value starts from the model's hunch, which counts as a few deals. Work goes only to
moves that may yet turn out best, so that an obvious decision is cheap.
"""

from collections.abc import Iterable, Sequence
from math import sqrt
from statistics import NormalDist, fmean
from typing import NamedTuple

from engine.moves import Move
from engine.players.model import Model, Outcome

_BATCH = 8
_NORMAL = NormalDist()


class Effort(NamedTuple):
    """How hard to think.

    `work` bounds the whole search. `hunch` is the number of imagined deals that the model's
    hunch counts as. A move is given up once knowing its true value is expected to gain less
    than `tolerance`, which is a share of the game's spread.
    """

    work: int
    hunch: int
    tolerance: float


class Search:
    """The trials of some moves. Those still in the running have all had the same deals."""

    def __init__(self, model: Model, moves: Iterable[Move], effort: Effort) -> None:
        self.model, self.effort = model, effort
        self.outcomes: dict[Move, list[Outcome]] = {move: [] for move in moves}
        self._worths: dict[Move, list[float]] = {move: [] for move in self.outcomes}

    def race(self) -> Move:
        """Return the best move, giving up the others as soon as they fall behind."""
        running = list(self.outcomes)
        while len(running) > 1 and self._try(running, _BATCH):
            leader = self.best(running)
            running = [move for move in running if move == leader or self._may_pay(move, leader)]
        return self.best(running)

    def survey(self, deals: int) -> None:
        """Try every move on so many deals, or on as many as the work allows."""
        self._try(list(self.outcomes), deals)

    def best(self, moves: Sequence[Move]) -> Move:
        hunches = self.model.hunches()
        return max(moves, key=lambda m: sum(self._worths[m]) + self.effort.hunch * hunches[m])

    def margin(self, move: Move) -> float:
        """Return a move's mean margin in the deal's points, over the deals tried."""
        return fmean(self._margins(move) or [0.0])

    def lead(self, move: Move, other: Move) -> tuple[float, float]:
        """Return by how many points one move beats another, and the standard error of that."""
        pairs = zip(self._margins(move), self._margins(other), strict=True)
        differences = [ours - theirs for ours, theirs in pairs]
        if not any(differences):
            return 0.0, 0.0
        return self._estimate(move, other, differences), _standard_error(differences)

    def _margins(self, move: Move) -> list[float]:
        return [self.model.margin(outcome.scores) for outcome in self.outcomes[move]]

    def _try(self, moves: Sequence[Move], deals: int) -> bool:
        """Try the moves on further deals, and tell whether there is work left for more."""
        model = self.model
        for _ in range(deals):
            if model.work >= self.effort.work:
                return False
            if model.imagine():
                for move in moves:
                    outcome = model.outcome(move)
                    self.outcomes[move].append(outcome)
                    self._worths[move].append(model.worth(outcome.scores))
        return True

    def _estimate(self, move: Move, other: Move, differences: Sequence[float]) -> float:
        hunches, weight = self.model.hunches(), self.effort.hunch
        total = sum(differences) + weight * (hunches[move] - hunches[other])
        return total / (len(differences) + weight)

    def _may_pay(self, move: Move, leader: Move) -> bool:
        pairs = zip(self._worths[leader], self._worths[move], strict=True)
        differences = [ours - theirs for ours, theirs in pairs]
        count, spread = len(differences), self.model.spread
        self.model.work += count // 6
        gap = self._estimate(leader, move, differences)
        # One made-up difference is added: a few deals alike prove no two moves equal.
        squares = sum(d * d for d in differences) - sum(differences) ** 2 / max(count, 1)
        error = sqrt((squares + (spread / 2) ** 2) / (count + 1) / (count + self.effort.hunch))
        gain = error * _NORMAL.pdf(gap / error) - gap * _NORMAL.cdf(-gap / error)
        return gain > self.effort.tolerance * spread


def _standard_error(values: Sequence[float]) -> float:
    """Deals imagined one after another are somewhat alike, so their batches are judged too."""
    batches = [fmean(values[at : at + _BATCH]) for at in range(0, len(values) - _BATCH + 1, _BATCH)]
    return max(_error_of_mean(values), _error_of_mean(batches))


def _error_of_mean(values: Sequence[float]) -> float:
    if len(values) < 2:
        return 0.0
    mean = fmean(values)
    return sqrt(sum((value - mean) ** 2 for value in values) / (len(values) - 1) / len(values))
