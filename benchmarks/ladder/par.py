"""How soon the rating and the skill board find the true order, in games that were really played.

The games are played once, by grades of player. Each simulated club takes them in another order,
and gives each seat to one of its members of that grade.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from statistics import correlation, fmean, pvariance

import numpy as np

from benchmarks.ladder.community import result_of
from benchmarks.ladder.played import GRADES, OF_EACH_GRADE, Played
from bot.features.standings import skill
from bot.features.standings.ledger import Ledger
from bot.features.standings.skill import Outing
from bot.features.standings.values.results import Entry, Result, Role
from bot.features.standings.values.standings import SKILL_UNIT, whole
from bot.values.clock import DAY
from bot.values.par import DealPar
from bot.values.scoring import margin
from bot.values.variants import VARIANTS

MEMBERS = range(1, len(GRADES) * OF_EACH_GRADE + 1)
STAGES = (10, 30, 100)
_RATING_STAGES = (10, 20, 30, 45, 65, 100, 150, 200, 300)
_COMPARED_AFTER = 30
_MINIMUM_GAMES = 10


class Trial:
    def __init__(self, key: str, games: Sequence[Played]) -> None:
        self._key, self._games = key, games
        self._game, self._seats = VARIANTS[key].game, len(games[0].grades)
        self.strengths = self._strengths()
        """Each grade's true skill in points a deal: its fit to all the scores, without par."""

    def explained(self) -> float:
        """Return the share of the variance of a deal's margin that par takes out."""
        deals = [deal for played in self._games for deal in _deals(played)]
        margins = [margin(self._game, deal.scores, 0) for deal in deals]
        return 1 - pvariance([deal.above_par(self._game, 0) for deal in deals]) / pvariance(margins)

    def agreements(self, rng: Random) -> tuple[dict[int, float], dict[int, float]]:
        """Return how ratings and the skill board correlate with true skill, by games each."""
        ledger, outings = Ledger(), list[Outing]()
        coming = self._outings(ledger, rng.sample(self._games, len(self._games)), rng)
        truth = [self.strengths[_grade(id)] for id in MEMBERS]
        by_rating, by_skill = {}, {}
        for stage in (each for each in _RATING_STAGES if self._count(each) <= len(self._games)):
            outings += islice(coming, self._count(stage) - len(outings))
            ratings = [ledger.estimate(self._key, id).points for id in MEMBERS]
            by_rating[stage] = correlation(ratings, truth)
            if stage in STAGES:
                by_skill[stage] = correlation(self._board(outings), truth)
        return by_rating, by_skill

    def gain_by_weak_company(self, seeker: int, rng: Random) -> float:
        """Return what a member gains by playing 30 games against the weakest opponents."""
        games = rng.sample(self._games, len(self._games))
        outings = list(self._outings(Ledger(), games, rng))
        own = [each for each in outings if each.result.entry(seeker)]
        rest = [each for each in outings if not each.result.entry(seeker)]
        rest = rest[: self._count(_COMPARED_AFTER) - _COMPARED_AFTER]
        easiest = sorted(own, key=lambda each: self._opposition(each.result, seeker))
        chosen, usual = (self._board(rest + some[:_COMPARED_AFTER]) for some in (easiest, own))
        return chosen[seeker - 1] - usual[seeker - 1]

    def _opposition(self, result: Result, user_id: int) -> float:
        (side,) = (entry.side for entry in result.entries if entry.user_id == user_id)
        return fmean(self.strengths[_grade(e.user_id)] for e in result.entries if e.side != side)

    def _count(self, games_each: int) -> int:
        return games_each * len(MEMBERS) // self._seats

    def _board(self, outings: Sequence[Outing]) -> list[float]:
        standings = skill.standings_of(outings, _MINIMUM_GAMES)
        return [
            SKILL_UNIT * whole(standings[id].points) if id in standings else 0.0 for id in MEMBERS
        ]

    def _outings(self, ledger: Ledger, games: Sequence[Played], rng: Random) -> Iterator[Outing]:
        """Enter the games in a ledger, one a day for each member."""
        for number, played in enumerate(games):
            free = rng.sample(MEMBERS, len(MEMBERS))
            seated = [free.pop([*map(_grade, free)].index(grade)) for grade in played.grades]
            result = self._result(played, seated, number * DAY / self._count(1))
            weights = {seated[seat]: each.weight for seat, each in ledger.enter(result).items()}
            yield Outing(result, _deals(played), weights)

    def _result(self, played: Played, seated: Sequence[int], at: float) -> Result:
        totals = tuple(map(sum, zip(*played.scores, strict=True)))
        sides = self._game.sides(self._seats)
        entries = []
        for side in sides:
            rivals = [totals[other[0]] for other in sides if other != side]
            place = 1 + sum(rival > totals[side[0]] for rival in rivals)
            has_won = totals[side[0]] > max(rivals)
            entries += [Entry(seated[s], s, side[0], Role.PLAYED, place, has_won) for s in side]
        return result_of(self._key, at, totals, len(played.scores), entries)

    def _strengths(self) -> list[float]:
        rows, margins = [], []
        sides = self._game.sides(self._seats)
        for played in self._games:
            counts = [
                np.eye(len(GRADES))[[played.grades[s] for s in side]].sum(0) for side in sides
            ]
            for side, own in zip(sides, counts, strict=True):
                rows += [own - (sum(counts) - own) / (len(sides) - 1)] * len(played.scores)
                margins += [margin(self._game, scores, side[0]) for scores in played.scores]
        strengths: list[float] = np.linalg.lstsq(rows, margins, rcond=1e-9)[0].tolist()
        return strengths


def speedup(by_rating: dict[int, float], by_skill: dict[int, float]) -> float:
    """Return how many times more games the rating needs to agree as the skill board does after 30.

    Between the stages, and beyond the last, r² / (1 − r²) is taken to grow with the games.
    """
    odds = np.maximum.accumulate([_odds(each) for each in by_rating.values()])
    wanted, games = _odds(by_skill[_COMPARED_AFTER]), list(by_rating)
    if wanted > odds[-1]:
        return float(games[-1] * wanted / odds[-1]) / _COMPARED_AFTER
    return float(np.interp(wanted, [0, *odds], [0, *games])) / _COMPARED_AFTER


def _odds(agreement: float) -> float:
    return agreement**2 / (1 - agreement**2)


def _deals(played: Played) -> list[DealPar]:
    return list(map(DealPar, played.scores, played.pars))


def _grade(user_id: int) -> int:
    return (user_id - 1) // OF_EACH_GRADE
