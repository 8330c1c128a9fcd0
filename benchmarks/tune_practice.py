"""The practised player's weights, learnt by self-play.

At a decision, every option is played out with the cards as they really lie. The weights of the
traits move towards the differences found, most for the options that would be chosen.
"""

from collections import Counter
from dataclasses import replace

import numpy as np

from benchmarks.tune_deals import BATCH, Dealer
from engine.players.arrays import Floats, Ints
from engine.players.instinct import Instinct, choices_in
from engine.players.sketch import Sketch
from engine.players.tuning import Ending, Tuning, Weights

_RATE = 0.2
_CAUTION = 10.0
"""A new weight learns as slowly as if it had been met so often already."""
_CURIOSITY = 0.15
"""The share of the attention that goes to all the options alike, good or bad."""
_WHIMS = 0.03
"""The share of moves made all but at random, so that odd positions are learnt too."""
_SETTLING_BATCHES = 10
_MOST_SIDES = 3
"""With more sides, an exact table of the chances of the match would be too large."""


class GrowingWeights(Weights):
    def table(self, name: str, size: int) -> Floats:
        if name not in self:
            self[name] = np.zeros(size)
        return super().table(name, size)


class Practice:
    """Given a tuning to extend, it keeps all of that, and learns only the traits that it lacks."""

    def __init__(self, dealer: Dealer, extended: Tuning | None = None) -> None:
        self.game, self.dealer = dealer.game, dealer
        start = extended or Tuning(Weights(), pace=1, spread=1)
        self.tuning = replace(start, weights=GrowingWeights(start.weights))
        self.kept = frozenset(start.weights)
        self.experience = GrowingWeights()

    def train(self, deals: int) -> None:
        batches = deals // BATCH
        for batch in range(batches):
            if batch < _SETTLING_BATCHES and not self.kept:
                self.measure(2)
            self._play(_RATE * (1 - batch / batches))
        if not self.kept:
            self.measure(1 + batches // 5)

    def measure(self, batches: int) -> None:
        """Find how deals usually end, under the default rules. Seat 0 deals."""
        instinct, game = Instinct(self.tuning), self.game
        ends = []
        for _ in range(batches):
            _, deals = self.dealer.batch(self.dealer.seats, game.rules())
            while not deals.is_over:
                deals.make(instinct.pick(deals))
            ends.append(deals.scores())
        scores = np.hstack(ends)
        results: Counter[tuple[int, ...]] = Counter()
        if (sides := len(game.sides(self.dealer.seats))) <= _MOST_SIDES:
            results.update(tuple(points) for points in scores[:sides].T.tolist() if any(points))
        self.tuning = replace(
            self.tuning,
            pace=float(scores.mean()),
            spread=float(self._margins(scores).std()) or 1,
            results=tuple(Ending(end, n / results.total()) for end, n in sorted(results.items())),
        )

    def _play(self, rate: float) -> None:
        instinct = Instinct(self.tuning)
        _, deals = self.dealer.batch(*self.dealer.table())
        while not deals.is_over:
            at, actions = choices_in(deals.options(deals.hand))
            if len(at):
                self._learn(deals, at, actions, instinct, rate)
            is_whim = self.dealer.generator.random(BATCH) < _WHIMS
            deals.make(instinct.pick(deals, self.dealer.generator, np.where(is_whim, 100, 1)))

    def _learn(
        self, deals: Sketch, at: Ints, actions: Ints, instinct: Instinct, rate: float
    ) -> None:
        traits = [
            t for t in instinct.cells(deals, deals.hand, at, actions) if t.name not in self.kept
        ]
        if not traits:
            return
        values = instinct.values(deals, deals.hand, at, actions)
        shares = (1 - _CURIOSITY) * instinct.chances(values / 2, at)
        shares += _CURIOSITY / np.bincount(at)[at]
        ends = deals.finish(at, actions, instinct.pick)
        scores = self.tuning.final_scores(ends, at, self.dealer.generator)
        errors = self._margins(scores)[deals.turn[at], ends.index] - values
        pulls = shares * (errors - np.bincount(at, shares * errors)[at])
        for name, size, start, places in traits:
            places += start
            met = np.bincount(places, shares * (1 - shares), size)
            experience = self.experience.table(name, size)
            experience += met
            # All the traits of an option move at once, so none may go more than its share.
            inertia = np.sqrt(_CAUTION + experience) / rate + len(traits) * met
            self.tuning.weights[name] += np.bincount(places, pulls, size) / inertia

    def _margins(self, scores: Ints) -> Floats:
        sides = self.game.sides(len(scores))
        rivals = [[side[0] for side in sides if seat not in side] for seat in range(len(scores))]
        margins: Floats = scores - scores[rivals].mean(axis=1)
        return margins
