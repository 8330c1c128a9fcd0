"""How well ratings foretell the next game, and how soon they find the true order."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from math import exp, log, sqrt
from statistics import correlation, fmean

from openskill.models import BradleyTerryFull, BradleyTerryFullRating

from benchmarks.ladder.community import Community
from bot.features.standings.ledger import Ledger
from bot.features.standings.ratings import model_for
from bot.features.standings.values.results import Result
from bot.values.clock import DAY

COIN = log(2)
LUCKS_TRIED = (6, 8, 10, 12, 15, 18, 21, 25, 30, 35, 42, 50, 60, 80)


def log_loss(model: BradleyTerryFull, seasons: Iterable[Sequence[Result]]) -> float:
    """Foretell, before each game, which of every two sides comes out ahead."""
    return fmean(loss for season in seasons for loss in _losses(model, season))


def best_luck(seasons: Sequence[Sequence[Result]]) -> int:
    return min(LUCKS_TRIED, key=lambda luck: log_loss(model_for(luck), seasons))


def agreement(club: Community, stages: Sequence[int]) -> Iterator[float]:
    """Yield the correlation of ratings with true skills after so many games each."""
    ledger, played = Ledger(), 0
    games = club.games(stages[-1], over=stages[-1] * DAY)
    for stage in stages:
        while played < stage * len(club.skills) // club.luck.seats:
            ledger.enter(next(games))
            played += 1
        points = [ledger.estimate(club.key, user_id).points for user_id in club.skills]
        yield correlation(points, list(club.skills.values()))


def _losses(model: BradleyTerryFull, results: Iterable[Result]) -> Iterator[float]:
    ratings = defaultdict[int, BradleyTerryFullRating](model.rating)
    for result in results:
        places = sorted({entry.place for entry in result.entries})
        sides = [[e.user_id for e in result.entries if e.place == place] for place in places]
        teams = [[ratings[user_id] for user_id in side] for side in sides]
        for ahead, behind in combinations(teams, 2):
            lead = sum(rating.mu for rating in ahead) - sum(rating.mu for rating in behind)
            spread = sqrt(2 * model.beta**2 + sum(r.sigma**2 for r in (*ahead, *behind)))
            yield log(1 + exp(-lead / spread))
        for side, team in zip(sides, model.rate(teams), strict=True):
            ratings.update(zip(side, team, strict=True))
