"""The beginner's weights: those that make the moves of the game's rule of thumb likeliest."""

from collections.abc import Collection

import numpy as np

from benchmarks.tune_deals import BATCH, Dealer, setups_of
from benchmarks.tune_practice import GrowingWeights
from engine.players.arrays import Ints
from engine.players.bits import NO_CARD, number_of
from engine.players.instinct import Instinct, choices_in
from engine.players.sketch import Sketch
from engine.players.tuning import Tuning

_RATE = 0.5


class Imitation:
    """It leaves the weights of the `kept` traits as they are."""

    def __init__(self, dealer: Dealer, tuning: Tuning, kept: Collection[str]) -> None:
        self.game, self.weights, self.rng = dealer.game, tuning.weights, dealer.rng
        self.dealer, self.instinct, self.kept = dealer, Instinct(tuning), kept
        self.surprise = GrowingWeights()

    def train(self, deals: int) -> None:
        for _ in range(deals // BATCH):
            self._watch()

    def _watch(self) -> None:
        """Play a batch in the engine and in its sketch, side by side."""
        like, sketch = self.dealer.batch(*self.dealer.table())
        sketch.beginners = np.full(BATCH, (1 << sketch.seats) - 1)
        deals = [self.game.start(setup) for setup in setups_of(like, sketch)]
        while not sketch.is_over:
            made, hands, turns = np.full(BATCH, NO_CARD), sketch.hand.tolist(), sketch.turn.tolist()
            for at in np.flatnonzero(~sketch.idle).tolist():
                move = self.game.rule_of_thumb(deals[at].view(turns[at]), self.rng)
                made[at] = number_of(move.card, hands[at]) if move.card else sketch.calls[move]
                deals[at], _ = deals[at].apply(turns[at], move)
            self._learn(sketch, made)
            sketch.make(made)

    def _learn(self, sketch: Sketch, made: Ints) -> None:
        instinct, hand = self.instinct, sketch.hand
        options = sketch.options(hand)
        at, actions = choices_in(options * (options >> made & 1))
        if not len(at):
            return
        odds = np.exp(instinct.values(sketch, hand, at, actions) / instinct.temperature)
        chances = odds / np.bincount(at, odds)[at]
        errors = (actions == made[at]) - chances
        traits = [t for t in instinct.cells(sketch, hand, at, actions) if t.name not in self.kept]
        for name, size, start, places in traits:
            places += start
            surprise = self.surprise.table(name, size)
            surprise += np.bincount(places, errors**2, size)
            met = np.bincount(places, chances * (1 - chances), size)
            inertia = np.sqrt(1 + surprise) / _RATE + len(traits) * met
            steps = np.bincount(places, errors, size) / inertia
            self.weights.table(name, size)[:] += instinct.temperature * steps
