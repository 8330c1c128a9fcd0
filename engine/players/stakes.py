"""What a deal's result does to a side's chance of winning the match."""

from functools import cache

import numpy as np

from engine.players.arrays import Floats, Ints
from engine.players.knowledge import Knowledge
from engine.players.tuning import Tuning

_EXACT_WITHIN = 16
"""Chances are exact once neither of two sides needs more points than this."""
_OPEN_ENDED = 8
"""The deals assumed to be left in a match without target or length."""
_LOGISTIC = 1.7
"""A logistic curve this many times steeper is close to the normal distribution's."""
_MARGIN_WEIGHT = 0.02
"""The chance that a margin of one spread counts for, so points matter in a decided match."""
_EPSILON = 1e-9
"""Added to the number of deals left, so that 0 causes no division by zero."""


class Stakes:
    def __init__(self, knowledge: Knowledge, tuning: Tuning) -> None:
        view = knowledge.view
        sides = knowledge.game.sides(view.seats)
        own = next(side for side in sides if knowledge.seat in side)
        self._seats = [knowledge.seat, *(side[0] for side in sides if side != own)]
        self._totals = np.array([[view.place.totals[seat]] for seat in self._seats])
        self._deals_next = (view.dealer + 1) % view.seats in own
        self._tuning = tuning
        length = view.place.length or int(view.rules.get("deals", 0))
        self._target = None if length or "target" not in view.rules else view.rules.number("target")
        self._deals_left = max(0, length - view.place.number) if length else _OPEN_ENDED
        # With deals side by side, earlier ones may be unfinished even when this is the last.
        if view.place.length:
            self._deals_left += 1

        swing, rivals = max(1, round(tuning.spread)), len(self._seats) - 1
        won, lost = self._chances(np.array([[swing, 0]] + [[0, swing]] * rivals))
        self._margin_weight = _MARGIN_WEIGHT / tuning.spread
        self._slope = float(won - lost) / (2 * swing) + self._margin_weight

    def worths(self, scores: Ints, margins: Floats) -> Floats:
        """Return the chance of winning the match after these scores, scaled like points."""
        return (self._chances(scores[self._seats]) + self._margin_weight * margins) / self._slope

    def _chances(self, gains: Ints) -> Floats:
        totals, tuning = self._totals + gains, self._tuning
        if self._target is None:
            return self._by_lead(totals, np.array(self._deals_left))
        needs = self._target - totals
        least = needs.min(axis=0)
        chances = self._by_lead(totals, (least > 0) * (0.5 + least / tuning.pace))
        if not tuning.results:
            return chances
        ours, theirs = np.clip(needs, 0, _EXACT_WITHIN)
        race = _dealers_chances(tuning.results)
        exact = race[ours, theirs] if self._deals_next else 1 - race[theirs, ours]
        return np.where((least > 0) & (needs.max(axis=0) <= _EXACT_WITHIN), exact, chances)

    def _by_lead(self, totals: Ints, deals_left: Floats) -> Floats:
        scale = self._tuning.spread * np.sqrt(deals_left + _EPSILON) / _LOGISTIC
        odds = np.exp((totals - totals.max(axis=0)) / scale)
        chances: Floats = odds[0] / odds.sum(axis=0)
        return chances


@cache
def _dealers_chances(results: tuple[tuple[int, int, float], ...]) -> Floats:
    """Tabulate the chance of the side about to deal, by the points that it and the other need."""

    @cache
    def chance(need: int, other: int) -> float:
        if need <= 0 or other <= 0:
            return float(need < other)
        return sum(
            share * (1 - chance(other - theirs, need - ours)) for ours, theirs, share in results
        )

    needs = range(_EXACT_WITHIN + 1)
    return np.array([[chance(need, other) for other in needs] for need in needs])
