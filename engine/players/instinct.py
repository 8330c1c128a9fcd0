"""How a practised player or a beginner acts without thinking: by the weights of traits.

It plays the imagined deals out, and it judges how likely the others' moves were with each hand.
"""

import numpy as np
from numpy.random import Generator

from engine.players.arrays import WIDTH, Floats, Ints, Masks, count, members
from engine.players.sketch import Sketch
from engine.players.traits import Cells, cells_of
from engine.players.tuning import Tuning

_SLOPPINESS = 0.07
"""An option this much worse than another, as a share of the spread, is e times less likely."""
_WHIMS = 0.05
"""The share of moves that follow no reason, so that no odd move rules a hand out."""
_FINENESS = 10_000
_WORST = -(1 << 40)


def choices_in(options: Masks) -> tuple[Ints, Ints]:
    """List the options of those deals that have more than one, as `members` does."""
    return members(options * (options & options - 1 != 0))


class Instinct:
    def __init__(self, tuning: Tuning) -> None:
        self._weights = tuning.weights
        self.temperature = _SLOPPINESS * tuning.spread

    def cells(self, sketch: Sketch, hand: Masks, at: Ints, actions: Ints) -> list[Cells]:
        """Find the weights of actions. The second half of each table holds the beginner's."""
        is_beginner = (sketch.beginners >> sketch.turn & 1 != 0)[at]
        traits = sketch.traits(hand, at, actions)
        return [cells_of((trait[0], is_beginner, *trait[1:])) for trait in traits]

    def values(self, sketch: Sketch, hand: Masks, at: Ints, actions: Ints) -> Floats:
        """Value actions, each in the deal `at` some place, in points."""
        values = np.zeros(len(at))
        for name, size, start, places in self.cells(sketch, hand, at, actions):
            values += self._weights.table(name, size)[start:].take(places)
        return values

    def pick(
        self, sketch: Sketch, rng: Generator | None = None, sloppy: Floats | None = None
    ) -> Ints:
        """Choose the best option, or by lot: in each deal so many times as `sloppy` as people."""
        hand = sketch.hand
        options = sketch.options(hand)
        best = _WORST + count(options - 1).astype(np.int64)
        at, actions = choices_in(options)
        if len(at):
            values = self.values(sketch, hand, at, actions)
            if rng and sloppy is not None:
                values += sloppy[at] * rng.gumbel(0, self.temperature, len(at))
            # With the action in its lowest bits, the highest value names the best one.
            np.maximum.at(best, at, (values * _FINENESS).astype(np.int64) * WIDTH + actions)
        return best & WIDTH - 1

    def chances(self, values: Floats, at: Ints) -> Floats:
        """Say how likely a player is to take each of the options that have these values."""
        odds = np.exp(values / self.temperature)
        chances: Floats = (1 - _WHIMS) * odds / np.bincount(at, odds)[at]
        return chances + _WHIMS / np.bincount(at)[at]

    def chance(self, sketch: Sketch, hand: Masks, made: Ints) -> Floats:
        """Say how likely each deal's action was with its hand."""
        options = sketch.options(hand)
        chance = np.where(options >> made & 1, 1.0, _WHIMS)
        at, actions = choices_in(options)
        if len(at):
            is_made = actions == made[at]
            chances = self.chances(self.values(sketch, hand, at, actions), at)
            chance[at[is_made]] = chances[is_made]
        return chance
