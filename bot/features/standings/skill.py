"""Working out members' points above par a deal from a season's games, without a database.

A side's margin above par is taken for the skills of its members less those of the average other
side. All members are solved for together, so a later game also corrects the earlier ones. Wherever
a member could choose how a game counts, it counts in the way that is worse for them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from bot.features.standings import lopsided_wins
from bot.features.standings.values.results import Entry, Result, Role
from bot.features.standings.values.standings import SKILL_UNIT, Standing
from bot.features.standings.weights import Recent, remember, weights_of
from bot.values.par import DealPar
from bot.values.variants import VARIANTS

DEALS_AT_PAR = 100
"""The caution while games are few: everybody begins as if with so many deals at par."""
_MOST_DEVIATIONS = 3
"""A game counts for no more than luck and good play can explain. The rest may have been given."""
_DOUBT_OF_COMPANY = 0.03
"""Partners and opponents are judged with hardly any caution, however few their games. Otherwise
weak ones would pass for nearly average, and it would pay to seek them out."""
_MOST_SWEEPS = 200
_SETTLED = 1e-4


class Outing(NamedTuple):
    """A rated game with its deals, and what it counts for each member's rating."""

    result: Result
    deals: Sequence[DealPar]
    weights: Mapping[int, float]


@dataclass(frozen=True, slots=True)
class _Sum:
    above_par: float = 0.0
    deals: float = 0.0

    def __add__(self, other: "_Sum") -> "_Sum":
        return _Sum(self.above_par + other.above_par, self.deals + other.deals)

    def __lt__(self, other: "_Sum") -> bool:
        return self.a_deal < other.a_deal

    @property
    def a_deal(self) -> float:
        return self.above_par / (self.deals + DEALS_AT_PAR)


def standings_of(outings: Sequence[Outing], minimum_games: int) -> dict[int, Standing]:
    """Return each member's standing at one game, from its games in order.

    Its `skill` is their own part of their points above par, and its `certainty` their deals.
    """
    season = _Season(outings, minimum_games)
    return {user_id: season.standing(user_id) for user_id in season.entries}


class _Season:
    """Games are known by their indexes."""

    def __init__(self, outings: Sequence[Outing], minimum_games: int) -> None:
        self._outings, self._deviation = outings, _deviation(outings)
        self.entries = defaultdict[int, dict[int, Entry]](dict)
        self._deals = Counter[int]()
        self._weights = []
        recent: Recent = {}
        for at, (result, deals, _) in enumerate(outings):
            self._weights.append(weights_of(result, recent, whoever_won=True))
            remember(recent, result)
            for entry in result.counting:
                self.entries[entry.user_id][at] = entry
                self._deals[entry.user_id] += len(deals)
        self._one_sided = {id: self._one_sided_wins(id, minimum_games) for id in self.entries}
        self._skills = self._company_skills()

    def standing(self, user_id: int) -> Standing:
        own, total = self.entries[user_id], self._total(user_id)
        return Standing(
            points=total.a_deal / SKILL_UNIT,
            skill=total.above_par,
            certainty=total.deals,
            games=len(own),
            wins=sum(entry.has_won for entry in own.values()),
            counted=sum(self._outings[at].weights.get(user_id, 0.0) for at in own),
            played_at=self._outings[max(own)].result.ended_at,
        )

    def _total(self, user_id: int) -> _Sum:
        """A deal that a member left or cut short can lower their figure, but never raise it."""
        total, one_sided, left = _Sum(), _Sum(), []
        for at, entry in self.entries[user_id].items():
            finished, cut_short = _margins(self._outings[at], entry)
            if entry.role is Role.LEFT:
                left.append((at, entry, [min(0.0, margin) for margin in finished + cut_short]))
                continue
            if entry.has_resigned:
                total += _Sum(sum(min(0.0, margin) for margin in cut_short))
            # What a computer won in their seat is not theirs.
            earned = [margin * entry.presence if margin > 0 else margin for margin in finished]
            if at in self._one_sided[user_id]:
                one_sided += self._own_part(at, entry, earned)
            else:
                total += self._own_part(at, entry, earned)
        total = min(total, total + one_sided)
        for at, entry, losses in left:
            total = min(total + _Sum(sum(losses)), total + self._own_part(at, entry, losses))
        return total

    def _own_part(self, at: int, entry: Entry, margins: Sequence[float]) -> _Sum:
        """Take the company's part off a game, and weigh the rest."""
        result, _, rating_weights = self._outings[at]
        help = sum(share * self._skills.get(id, 0.0) for id, share in _company(result, entry))
        above_par = self._bounded(margins) - help * len(margins)
        weight = self._weights[at][entry.seat]
        if above_par > 0:
            # Only a gain, or a member could make their losses cheap by losing on purpose first.
            weight = min(weight, rating_weights.get(entry.user_id, 0.0))
        weight *= self._acquaintance(result, entry)
        return _Sum(weight * above_par, weight * len(margins))

    def _acquaintance(self, result: Result, entry: Entry) -> float:
        """Tell how well a member's company is known: less if new, or if computers stood in."""
        others = [other for other in result.starters if other is not entry]
        enough = min(self._deals[entry.user_id], DEALS_AT_PAR)
        return min(min(1.0, self._deals[each.user_id] / enough) * each.presence for each in others)

    def _bounded(self, margins: Sequence[float]) -> float:
        most = _MOST_DEVIATIONS * self._deviation * sqrt(len(margins))
        return max(-most, min(sum(margins), most))

    def _one_sided_wins(self, user_id: int, minimum_games: int) -> set[int]:
        own = list(self.entries[user_id])
        runs = lopsided_wins.runs(user_id, [self._outings[at].result for at in own], minimum_games)
        return {own[at] for run in runs for at in run}

    def _company_skills(self) -> dict[int, float]:
        """Solve a ridge regression by Gauss and Seidel's method, which needs no square matrix.

        Here a game counts alike for all who began it. Otherwise the whole board would drift.
        """
        sums, doubtful = defaultdict[int, _Sum](_Sum), set[int]().union(*self._one_sided.values())
        shared = defaultdict[int, defaultdict[int, float]](lambda: defaultdict(float))
        for at, outing in enumerate(self._outings):
            starters = outing.result.starters
            weight = min(self._weights[at].get(e.seat, 0.0) * e.presence for e in starters)
            for entry in () if at in doubtful else starters:
                margins, _ = _margins(outing, entry)
                sums[entry.user_id] += _Sum(weight * self._bounded(margins), weight * len(margins))
                for id, share in _company(outing.result, entry):
                    shared[entry.user_id][id] += share * weight * len(margins)
        skills = {id: 0.0 for id, own in sums.items() if own.deals}
        for _sweep in range(_MOST_SWEEPS):
            before = dict(skills)
            for id in skills:
                help = sum(deals * skills.get(other, 0.0) for other, deals in shared[id].items())
                skills[id] = (sums[id].above_par - help) / sums[id].deals / (1 + _DOUBT_OF_COMPANY)
            if all(abs(skills[id] - before[id]) < _SETTLED for id in skills):
                break
        return skills


def _company(result: Result, entry: Entry) -> Iterator[tuple[int, float]]:
    """Yield each other player, with what a point of their skill adds to a member's margin."""
    for other in result.starters:
        if other is not entry:
            yield other.user_id, 1 if other.side == entry.side else -1 / (len(result.sides) - 1)


def _margins(outing: Outing, entry: Entry) -> tuple[list[float], list[float]]:
    """Return a member's points above par in the finished deals, and in those cut short."""
    game = VARIANTS[outing.result.game].game
    finished = [d.above_par(game, entry.seat) for d in outing.deals if d.is_finished]
    return finished, [d.above_par(game, entry.seat) for d in outing.deals if not d.is_finished]


def _deviation(outings: Sequence[Outing]) -> float:
    """Return how far from par a deal usually ends."""
    squares = [
        deal.above_par(VARIANTS[outing.result.game].game, 0) ** 2
        for outing in outings
        for deal in outing.deals
    ]
    return sqrt(fmean(squares)) if squares else 0.0
