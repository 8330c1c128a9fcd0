"""The quick policy: a move's value is the sum of the tuned weights of its traits.

There are weights for a practised player and for a beginner. The policy plays sampled deals to the
end, and says how likely another seat's move was with a given hand.
"""

import numpy as np
from numpy.random import Generator

from engine.players.arrays import WIDTH, Floats, Ints, Masks, count, members
from engine.players.sketch import Sketch
from engine.players.traits import Cells, cells_of
from engine.players.tuning import Tuning

_TEMPERATURE = 0.07
"""The softmax temperature, as a share of the spread: a move worse by this is 1/e as likely."""
_RANDOM_SHARE = 0.05
"""The share of moves taken to be random, so that one odd move never rules a hand out."""
_PRECISION = 10_000
"""Values are multiplied by this before they are compared as integers."""
_WORST = -(1 << 40)


def choices_in(options: Masks) -> tuple[Ints, Ints]:
    """Like `members`, but skip the deals that have only one option."""
    return members(options * (options & options - 1 != 0))


class Instinct:
    def __init__(self, tuning: Tuning) -> None:
        self._weights = tuning.weights
        self.temperature = _TEMPERATURE * tuning.spread

    def cells(self, sketch: Sketch, hand: Masks, at: Ints, actions: Ints) -> list[Cells]:
        """Locate each action's weights. The second half of each table holds the beginner's."""
        is_beginner = (sketch.beginners >> sketch.turn & 1 != 0)[at]
        traits = sketch.traits(hand, at, actions)
        return [cells_of((trait[0], is_beginner, *trait[1:])) for trait in traits]

    def values(self, sketch: Sketch, hand: Masks, at: Ints, actions: Ints) -> Floats:
        """Return the value in points of each `actions[i]`, made in the deal `at[i]`."""
        values = np.zeros(len(at))
        for name, size, start, places in self.cells(sketch, hand, at, actions):
            values += self._weights.table(name, size)[start:].take(places)
        return values

    def pick(
        self, sketch: Sketch, rng: Generator | None = None, sloppy: Floats | None = None
    ) -> Ints:
        """Return the best option in each deal.

        With `rng` and `sloppy`, random noise is added first. `sloppy` scales it for each deal: 0
        is none, and 1 is as much as people are taken to show.
        """
        hand = sketch.hand
        options = sketch.options(hand)
        best = _WORST + count(options - 1).astype(np.int64)
        at, actions = choices_in(options)
        if len(at):
            values = self.values(sketch, hand, at, actions)
            if rng and sloppy is not None:
                values += sloppy[at] * rng.gumbel(0, self.temperature, len(at))
            # The action goes in the lowest bits, so the maximum also says which action it was.
            np.maximum.at(best, at, (values * _PRECISION).astype(np.int64) * WIDTH + actions)
        return best & WIDTH - 1

    def chances(self, values: Floats, at: Ints) -> Floats:
        """Turn values into probabilities that sum to 1 in each deal. `at` names the deals."""
        odds = np.exp(values / self.temperature)
        chances: Floats = (1 - _RANDOM_SHARE) * odds / np.bincount(at, odds)[at]
        return chances + _RANDOM_SHARE / np.bincount(at)[at]

    def chance(self, sketch: Sketch, hand: Masks, made: Ints) -> Floats:
        """Return for each deal the probability that this hand would choose the action `made`."""
        options = sketch.options(hand)
        chance = np.where(options >> made & 1, 1.0, _RANDOM_SHARE)
        at, actions = choices_in(options)
        if len(at):
            is_made = actions == made[at]
            chances = self.chances(self.values(sketch, hand, at, actions), at)
            chance[at[is_made]] = chances[is_made]
        return chance
