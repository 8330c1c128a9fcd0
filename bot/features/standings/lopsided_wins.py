"""Wins against the same players that are too one-sided to count towards the podium.

A game's weight is fixed when it ends, and the first wins of any week must count in full. Whether
they were luck can only be told at the end of the season, so this is a rule of the podium and of
the skill board, which is always worked out from the whole season.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import sqrt

from bot.features.standings.values.results import Result
from bot.features.standings.weights import LineUp, lead_of, line_ups

# In standard deviations of a fair coin: 7–0, 9–1, 12–2 and 14–3 are beyond it.
_BEYOND_LUCK = 2.5


def discounted_points(
    user_id: int, gains: Sequence[tuple[Result, float]], minimum_games: int
) -> float:
    """Return the points that do not count, given what each rated game of the season gained."""
    discounted, counted = 0.0, set[int]()
    for run in runs(user_id, [result for result, _gain in gains], minimum_games):
        # A game for three is in two of a member's runs.
        discounted += max(0, sum(gains[at][1] for at in run if at not in counted))
        counted.update(run)
    return discounted


def runs(user_id: int, results: Sequence[Result], minimum_games: int) -> list[list[int]]:
    """Return each one-sided run among a member's games of a season, as indexes into them.

    Those who play with the same friends and hardly anybody else keep everything.
    """
    by_line_up: dict[LineUp, list[int]] = defaultdict(list)
    for at, result in enumerate(results):
        for line_up in () if result.is_arranged else line_ups(result):
            if user_id in line_up[1]:
                by_line_up[line_up].append(at)
    return [
        run
        for run in by_line_up.values()
        if len(results) - len(run) >= minimum_games
        and lead_of(user_id, (results[at] for at in run)) > _BEYOND_LUCK * sqrt(len(run))
    ]
