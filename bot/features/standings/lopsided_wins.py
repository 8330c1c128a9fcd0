"""Wins against the same players that are too one-sided to count towards the podium.

A game's weight is fixed when it ends, and the first wins of any week must count in full. Whether
they were luck can only be told at the end of the season, so this is a rule of the podium alone.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import sqrt

from bot.features.standings.values.results import Result
from bot.features.standings.weights import LineUp, lead_of, line_up

# In standard deviations of a fair coin: 7–0, 9–1, 12–2 and 14–3 are beyond it.
_BEYOND_LUCK = 2.5


def discounted_points(user_id: int, gains: Sequence[tuple[Result, int]], minimum_games: int) -> int:
    """Return the points that do not count, given what each rated game of the season gained.

    Those who play with the same friends and hardly anybody else keep everything.
    """
    by_line_up: dict[LineUp, list[tuple[Result, int]]] = defaultdict(list)
    for result, gain in gains:
        if not result.is_arranged:
            by_line_up[line_up(result)].append((result, gain))
    return sum(
        max(0, sum(gain for _, gain in run))
        for run in by_line_up.values()
        if len(gains) - len(run) >= minimum_games
        and lead_of(user_id, (result for result, _ in run)) > _BEYOND_LUCK * sqrt(len(run))
    )
