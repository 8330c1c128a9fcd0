"""How a practised player acts without thinking: by the tuned values of each option's traits.

It plays the imagined deals out, and it judges how likely the others' moves were with each hand.
"""

from collections.abc import Sequence
from math import exp
from random import Random

from engine.players.sketch import Action, Sketch
from engine.players.tuning import Tuning

_SLOPPINESS = 0.07
"""An option this much worse than another, as a share of the spread, is e times less likely."""
_WHIMS = 0.05
"""The share of moves that follow no reason, so that no odd move rules a hand out."""

_WORK_OF_A_MOVE = 1
_WORK_OF_A_CHOICE = 2
_WORK_OF_AN_OPTION = 1


class Instinct:
    def __init__(self, tuning: Tuning) -> None:
        self.work = 0
        self._weight = tuning.weights.__getitem__
        self._temperature = _SLOPPINESS * tuning.spread

    def values(self, sketch: Sketch, hand: int, actions: Sequence[Action]) -> list[float]:
        self.work += _WORK_OF_A_CHOICE + _WORK_OF_AN_OPTION * len(actions)
        weight = self._weight
        return [sum(map(weight, traits)) for traits in sketch.traits(hand, actions)]

    def pick(self, sketch: Sketch) -> Action:
        self.work += _WORK_OF_A_MOVE
        hand = sketch.hands[sketch.turn]
        options = sketch.options(hand)
        if len(options) == 1:
            return options[0]
        values = self.values(sketch, hand, options)
        return options[values.index(max(values))]

    def draw(self, sketch: Sketch, rng: Random) -> Action:
        """Choose by lot, the better options more often."""
        self.work += _WORK_OF_A_CHOICE
        hand = sketch.hands[sketch.turn]
        options = sketch.options(hand)
        return rng.choices(options, self.chances(self.values(sketch, hand, options)))[0]

    def chances(self, values: Sequence[float]) -> list[float]:
        """Say how likely a player is to take each of the options that have these values."""
        best = max(values)
        odds = [exp((value - best) / self._temperature) for value in values]
        scale, whim = (1 - _WHIMS) / sum(odds), _WHIMS / len(odds)
        return [whim + scale * odd for odd in odds]

    def chance(self, sketch: Sketch, hand: int, action: Action) -> float:
        self.work += _WORK_OF_A_CHOICE
        options, action = sketch.options(hand), sketch.usual(action, hand)
        if action not in options:
            return _WHIMS
        if len(options) == 1:
            return 1.0
        return self.chances(self.values(sketch, hand, options))[options.index(action)]
