"""What a deal's result does to a side's chance of winning the match."""

from collections.abc import Sequence
from functools import cache
from math import exp, sqrt

from engine.deal import Scores
from engine.players.knowledge import Knowledge
from engine.players.tuning import Tuning

_RACE = 16
"""Two sides that both need no more points than this have their chances worked out exactly."""
_OPEN_ENDED = 8
"""The deals assumed to be left in a match without target or length."""
_LOGISTIC = 1.7
"""A logistic curve this many times steeper is close to the normal distribution's."""
_PRIDE = 0.02
"""What a spread of points is worth in chance: enough to play on well when all is decided."""


class Stakes:
    def __init__(self, knowledge: Knowledge, tuning: Tuning) -> None:
        view = knowledge.view
        sides = knowledge.game.sides(view.seats)
        own = next(side for side in sides if knowledge.seat in side)
        self._seats = [knowledge.seat, *(side[0] for side in sides if side != own)]
        self._totals = [view.place.totals[seat] for seat in self._seats]
        self._deals_next = (view.dealer + 1) % view.seats in own
        self._tuning = tuning
        length = view.place.length or int(view.rules.get("deals", 0))
        self._target = None if length or "target" not in view.rules else view.rules.number("target")
        self._deals_left = max(0, length - view.place.number) if length else _OPEN_ENDED
        # With deals side by side, earlier ones may be unfinished even when this is the last.
        if view.place.length:
            self._deals_left += 1

        swing, rivals = max(1, round(tuning.spread)), len(self._seats) - 1
        gain = self._chance([swing] + [0] * rivals) - self._chance([0] + [swing] * rivals)
        self._pride = _PRIDE / tuning.spread
        self._slope = gain / (2 * swing) + self._pride

    def worth(self, scores: Scores, margin: float) -> float:
        """Return the chance of the match after these scores, scaled to compare with points."""
        chance = self._chance([scores[seat] for seat in self._seats])
        return (chance + self._pride * margin) / self._slope

    def _chance(self, gains: Sequence[int]) -> float:
        totals = [total + gain for total, gain in zip(self._totals, gains, strict=True)]
        best, tuning = max(totals), self._tuning
        deals_left: float = self._deals_left
        if self._target is not None:
            needs = [self._target - total for total in totals]
            if tuning.results and min(needs) > 0 and max(needs) <= _RACE:
                if self._deals_next:
                    return _dealers_chance(needs[0], needs[1], tuning.results)
                return 1 - _dealers_chance(needs[1], needs[0], tuning.results)
            deals_left = 0.5 + min(needs) / tuning.pace if min(needs) > 0 else 0
        if not deals_left:
            return (totals[0] == best) / totals.count(best)
        scale = tuning.spread * sqrt(deals_left) / _LOGISTIC
        odds = [exp((total - best) / scale) for total in totals]
        return odds[0] / sum(odds)


@cache
def _dealers_chance(need: int, other: int, results: tuple[tuple[int, int, float], ...]) -> float:
    """Return the chance that the side about to deal is first to get the points that it needs."""
    if need <= 0 or other <= 0:
        return float(need < other)
    return sum(
        share * (1 - _dealers_chance(other - theirs, need - ours, results))
        for ours, theirs, share in results
    )
