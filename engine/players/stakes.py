"""What a deal's result does to a side's chance of winning the match."""

from functools import cache

import numpy as np

from engine.players.arrays import Floats, Ints
from engine.players.knowledge import Knowledge
from engine.players.tuning import Ending, Tuning

_EXACT_WITHIN = 16
"""Chances are exact once none of two or three sides needs more points than this."""
_LONGEST_RACE = 40
"""How many deals ahead the exact chances look. Hardly any match lasts longer."""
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
        turns = [(seat - view.dealer - 1) % len(sides) for seat in self._seats]
        self._own_turn, self._dealing_order = turns[0], np.argsort(turns)
        self._lead = 2 if view.rules.get("win_by_two") else 1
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
        if tuning.results:
            needs = _with_lead(needs, self._lead)
        least = needs.min(axis=0)
        chances = self._by_lead(totals, (least > 0) * (0.5 + least / tuning.pace))
        if not tuning.results:
            return chances
        race = _race(tuning.results, self._lead)[self._own_turn]
        exact = race[tuple(np.clip(needs[self._dealing_order], 0, _EXACT_WITHIN))]
        return np.where((least > 0) & (needs.max(axis=0) <= _EXACT_WITHIN), exact, chances)

    def _by_lead(self, totals: Ints, deals_left: Floats) -> Floats:
        scale = self._tuning.spread * np.sqrt(deals_left + _EPSILON) / _LOGISTIC
        odds = np.exp((totals - totals.max(axis=0)) / scale)
        chances: Floats = odds[0] / odds.sum(axis=0)
        return chances


def _with_lead(needs: Ints, lead: int) -> Ints:
    """Move the target out until it is `lead` points past the second side: reaching it wins."""
    moved: Ints = needs + np.maximum(0, lead - np.sort(needs, axis=0)[1])
    return moved


@cache
def _race(results: tuple[Ending, ...], lead: int) -> Floats:
    """Tabulate each side's chance by the points that each needs, all in the order of dealing.

    A close match can return to the same needs, so the table is found by iteration.
    """
    sides = len(results[0].points)
    shape = (_EXACT_WITHIN + 1,) * sides
    needs = np.indices(shape).reshape(sides, -1)
    later = []
    for points, _ in results:
        left = _with_lead(needs - np.array(points)[:, None], lead).clip(0, _EXACT_WITHIN)
        later.append(np.ravel_multi_index(tuple(np.roll(left, -1, axis=0)), shape))
    places, shares = np.array(later), np.array([share for _, share in results])
    has_won, is_over = needs == 0, needs.min(axis=0) == 0
    chances = np.where(is_over, has_won, 1 / sides)
    for _ in range(_LONGEST_RACE):
        expected = np.einsum("r,srn->sn", shares, chances.take(places, axis=1))
        chances = np.where(is_over, has_won, np.roll(expected, 1, axis=0))
    return chances.reshape(sides, *shape)
