"""Samples layouts of the unseen cards that fit the calls and the play so far.

This is a particle filter. Each random layout also guesses which rivals are beginners. Seat by
seat, the layouts are weighted by how likely that seat's moves were with the hand they give it.
When a few layouts hold most of the weight, they are resampled, and the hands of the seats still
to be weighted are reshuffled.
"""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from engine.moves import Seat
from engine.players.arrays import Floats, Ints, Masks, count
from engine.players.bits import NO_CARD
from engine.players.instinct import Instinct
from engine.players.knowledge import Knowledge
from engine.players.layouts import are_within, deal_out, shuffled, top_undealt
from engine.players.sketch import Clue, Sketch

_CANDIDATES = 2
"""How many layouts are generated for each one that is returned."""
_FEWEST_CANDIDATES = 96
_RESAMPLE_BELOW = 0.5
"""Resample when the effective sample size falls below this share of the layouts."""


class Belief:
    def __init__(
        self,
        sketch: Sketch,
        knowledge: Knowledge,
        clues: Sequence[Clue],
        instinct: Instinct,
        rng: Generator,
    ) -> None:
        self._sketch, self._instinct, self._rng = sketch, instinct, rng
        self._piles = [pile for pile in sketch.piles(knowledge) if pile.size]
        self._limits = sketch.limits(knowledge, self._piles)
        owners = dict.fromkeys(pile.owner for pile in self._piles)
        by_seat = {seat: [clue for clue in clues if clue.seat == seat] for seat in owners}
        self._clues = {seat: given for seat, given in by_seat.items() if given}
        sides = knowledge.game.sides(sketch.seats)
        self._rivals = np.hstack([side for side in sides if knowledge.seat not in side])
        self.price = _CANDIDATES * (len(clues) + len(self._piles))

    def draw(self, deals: int) -> Sketch | None:
        """Return a sketch of so many sampled deals, or `None` if no layout fits.

        Copies of the same layout are next to each other, so neighbours are not independent.
        """
        size = max(_CANDIDATES * deals, _FEWEST_CANDIDATES)
        layouts, weights = deal_out(self._piles, size, self._rng)
        weights *= are_within(layouts, self._limits)
        if not weights.any():
            return None
        beginners, unweighed = self._guess_beginners(size), list(range(len(self._piles)))
        for seat, clues in self._clues.items():
            own = [at for at in unweighed if self._piles[at].owner == seat]
            unweighed = [at for at in unweighed if at not in own]
            if weights.sum() ** 2 < _RESAMPLE_BELOW * size * (weights**2).sum():
                kept = self._resample(weights, size)
                layouts, beginners, weights = layouts[:, kept], beginners[kept], np.ones(size)
                for other in unweighed:
                    after = shuffled(layouts, self._piles, own[0], other, self._rng)
                    layouts = np.where(are_within(after, self._limits), after, layouts)
            weights *= self._likelihood(seat, clues, layouts, beginners)
        kept = self._resample(weights, deals)
        layouts = layouts[:, kept]
        tops = top_undealt(layouts, self._piles, self._rng, self._sketch.top_size)
        imagined = self._sketch.laid_out(self._piles, layouts, tops)
        imagined.beginners = beginners[kept]
        return imagined

    def _guess_beginners(self, size: int) -> Ints:
        """Guess for each layout which rivals are beginners, never a partner.

        One of them is, on average. An only rival is one half the time.
        """
        rivals = len(self._rivals)
        are_drawn = self._rng.integers(max(2, rivals), size=(size, rivals)) == 0
        sets: Ints = (are_drawn << self._rivals).sum(axis=1)
        return sets

    def _resample(self, weights: Floats, size: int) -> Ints:
        """Draw indexes in proportion to their weights, by systematic resampling."""
        sums = np.cumsum(weights)
        steps = (np.arange(size) + self._rng.random()) * (sums[-1] / size)
        places: Ints = sums.searchsorted(steps)
        return places

    def _likelihood(
        self, seat: Seat, clues: Sequence[Clue], layouts: Masks, beginners: Ints
    ) -> Floats:
        """Return for each layout the chance that a seat would have acted as it did."""
        size = layouts.shape[1]
        held = laid = np.zeros(size, np.int64)
        for pile, masks in zip(self._piles, layouts, strict=True):
            if pile.owner == seat:
                held, laid = (held, masks) if pile.laid else (masks, laid)
        likelihood, each = np.ones(size), np.zeros(size, int)
        for clue in clues:
            hand = (held | clue.played | laid * clue.before_laying) & ~clue.gained
            if clue.action != NO_CARD:
                actions = clue.sketch.usual(clue.action, hand)
            elif laid[0]:
                actions, laid = count((laid & -laid) - 1), laid & laid - 1
            else:
                continue
            then = clue.sketch.picked(each)
            then.beginners = beginners
            likelihood *= self._instinct.chance(then, hand, actions)
        return likelihood
