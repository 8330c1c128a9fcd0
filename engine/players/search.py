"""The Monte Carlo search of every game: try each move on the same sampled deals, and compare.

A move's value starts from the model's hunch, which is weighted like a few deals. Moves that fall
behind are dropped between rounds, so an obvious decision is cheap.
"""

from collections.abc import Iterable, Sequence
from math import hypot, inf, sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from engine.moves import Move
from engine.players.arrays import Floats, Ints
from engine.players.model import Model, Trials

NOISE = 1.96
"""A difference of fewer standard errors than this may be chance."""

_BATCHES = 16
_HARDLY_EVER = 0.01
"""A move that gains on another in no more than this share of the deals may be its equal."""
_NORMAL = NormalDist()


class Effort(NamedTuple):
    """The budget of a search.

    - `rounds`: the most deals to sample in each round.
    - `work`: the limit for all rounds together, in the units of `Model.price`.
    - `hunch`: how many deals the model's hunch is weighted like.
    - `doubt`: a move whose hunch is more than this below the best is never tried.
    - `tolerance`: a move is dropped once trying it further is expected to gain less than this.

    `doubt` and `tolerance` are shares of the game's spread.
    """

    rounds: tuple[int, ...]
    work: int
    hunch: int
    doubt: float = inf
    tolerance: float = 0.0


class Search:
    """Compares moves. All that have not been dropped have been tried on the same deals.

    Call `race` for the best move alone. Call `survey` to fill `outcomes` for every move, which
    `margin` and `lead` need.
    """

    def __init__(self, model: Model, moves: Iterable[Move], effort: Effort) -> None:
        self.model, self.effort = model, effort
        self.outcomes: Trials = {}
        self._worths: dict[Move, Floats] = {move: np.zeros(0) for move in moves}
        self._work = effort.work
        self._have_failed: set[Move] = set()

    def race(self) -> Move:
        """Return the best move, dropping the others as soon as they fall behind."""
        hunches, rounds = self.model.hunches(), self.effort.rounds
        least = hunches[self.best(self._worths)] - self.effort.doubt * self.model.spread
        likely = [move for move in self._worths if hunches[move] >= least]
        # Only a trial can show that a plainer call does just as well, whatever its hunch.
        boldest = max(map(self.model.extravagance, likely))
        running = [
            move
            for move in self._worths
            if move in likely or (move.card is None and self.model.extravagance(move) < boldest)
        ]
        for number, deals in enumerate(rounds):
            if number:
                leader = self.best(running)
                running = [m for m in running if m == leader or self._is_worth_trying(m, leader)]
            if len(running) > 1:
                self._try(running, deals, self._work // (len(rounds) - number))
        return self.plainest(self.best(running))

    def survey(self) -> None:
        """Try every move on the deals of all the rounds, or on as many as the work allows."""
        self.outcomes = self._try(list(self._worths), sum(self.effort.rounds), self._work)

    def best(self, moves: Iterable[Move]) -> Move:
        hunches = self.model.hunches()
        return max(moves, key=lambda m: self._worths[m].sum() + self.effort.hunch * hunches[m])

    def plainest(self, move: Move) -> Move:
        """Of the moves that did as well as this one, pick the one that a partner expects.

        That is the least wasteful, and a call that never failed sooner than a pass.
        """
        hunches, move = self.model.hunches(), self.without_overkill(move)
        if self.model.is_pass(move):
            move = self.best([m for m in self._worths if self._is_surer(m, move)] or [move])
        equals = (other for other in self._worths if self._does_as_well(other, move))
        by_hunch = sorted(equals, key=lambda other: -hunches[other])
        return min([move, *by_hunch], key=self.model.extravagance)

    def without_overkill(self, move: Move) -> Move:
        """Return the lowest card that takes the trick as surely as this one.

        Where the trials favour the higher, it is only because instinct misplays the better hand.
        """
        lower = (other for other in self._worths if self.model.is_overkill(move, other))
        return min(lower, key=self.model.extravagance, default=move)

    def margin(self, move: Move) -> float:
        """Return a move's mean margin in the deal's points, over the deals tried."""
        return float(self._margins(move).mean()) if self.outcomes else 0.0

    def lead(self, move: Move, other: Move) -> tuple[float, float]:
        """Return by how many points one move beats another, and the standard error of that."""
        if not self.outcomes:
            return 0.0, 0.0
        differences = self._margins(move) - self._margins(other)
        if not differences.any():
            return 0.0, 0.0
        # The hunch must not push the other move's value outside the range of its results.
        reach = self.margin(move) - self._margins(other)
        lead = np.clip(self._estimate(move, other, differences), reach.min(), reach.max())
        return float(lead), _standard_error(differences)

    def wins_more(self, move: Move, other: Move) -> bool:
        """Tell whether one move is better for the match than another, beyond the noise."""
        differences = self._worths[move] - self._worths[other]
        lead = min(self._estimate(move, other, differences), float(differences.mean()))
        return lead > NOISE * _standard_error(differences)

    def _does_as_well(self, move: Move, other: Move) -> bool:
        """Tell whether the other move hardly ever did better, and then perhaps by chance."""
        deals = min(len(self._worths[move]), len(self._worths[other]))
        losses = self._worths[other][:deals] - self._worths[move][:deals]
        if not deals or (losses > 0).mean() > _HARDLY_EVER:
            return False
        return float(losses.mean()) <= NOISE * _standard_error(losses)

    def _is_surer(self, move: Move, other: Move) -> bool:
        """Tell whether a move gained in all the other's deals, and was not clearly the worse."""
        is_as_tried = len(self._worths[move]) == len(self._worths[other]) > 0
        is_sure = move != other and is_as_tried and move not in self._have_failed
        return is_sure and not self.wins_more(other, move)

    def _margins(self, move: Move) -> Floats:
        return self.model.margins(self.outcomes[move].scores)

    def _try(self, moves: Sequence[Move], most: int, work: int) -> Trials:
        price = self.model.price(len(moves))
        deals = max(1, min(most, work // price))
        self._work -= deals * price
        trials = self.model.trial(moves, deals)
        for move, outcomes in trials.items():
            worths = self.model.worths(outcomes.scores)
            self._worths[move] = np.concatenate((self._worths[move], worths))
            if (self.model.margins(outcomes.scores) <= 0).any():
                self._have_failed.add(move)
        return trials

    def _estimate(self, move: Move, other: Move, differences: Floats) -> float:
        hunches, weight = self.model.hunches(), self.effort.hunch
        total = float(differences.sum()) + weight * (hunches[move] - hunches[other])
        return total / (len(differences) + weight)

    def _is_worth_trying(self, move: Move, leader: Move) -> bool:
        """Tell whether the expected gain from trying a move further exceeds the tolerance."""
        differences, spread = self._worths[leader] - self._worths[move], self.model.spread
        gap = self._estimate(leader, move, differences)
        # Keep the error above 0: equal results in a few deals do not prove two moves equal.
        error = hypot(_standard_error(differences), spread / 2 / (len(differences) + 1))
        gain = error * _NORMAL.pdf(gap / error) - gap * _NORMAL.cdf(-gap / error)
        return gain > self.effort.tolerance * spread


def sure_mean(differences: Ints) -> float:
    """Return the mean of the differences between two moves, or 0 if it may be chance."""
    mean = float(differences.mean())
    return mean if abs(mean) > NOISE * _standard_error(differences.astype(float)) else 0.0


def _standard_error(values: Floats) -> float:
    """Return the standard error of the mean.

    Neighbouring deals are correlated, so it is also estimated from the means of batches, and the
    larger estimate is used.
    """
    size = len(values) // _BATCHES
    if size < 2:
        return _error_of_mean(values)
    batches = values[: size * _BATCHES].reshape(_BATCHES, size).mean(axis=1)
    return max(_error_of_mean(values), _error_of_mean(batches))


def _error_of_mean(values: Floats) -> float:
    return float(values.std(ddof=1)) / sqrt(len(values)) if len(values) > 1 else 0.0
