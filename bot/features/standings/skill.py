"""Working out members' points above par a deal from a season's games, without a database.

A side's margin above par is taken for the skills of its members less those of the average other
side. All members are solved for together, so a later game also corrects the earlier ones.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from bot.features.standings import lopsided_wins
from bot.features.standings.values.results import Entry, Result, Role
from bot.features.standings.values.standings import SKILL_UNIT, Standing
from bot.values.par import DealPar
from bot.values.variants import VARIANTS

DEALS_AT_PAR = 100
"""The caution while games are few: everybody begins as if with so many deals at par."""
_MOST_DEVIATIONS = 3
"""A game counts for no more than luck and good play can explain. The rest may have been given."""
_COMPANYS_DEALS_AT_PAR = 15
"""Partners and opponents are judged more boldly than they are ranked. Otherwise weak ones would
pass for nearly average, and it would pay to seek them out."""
_MOST_SWEEPS = 200
_SETTLED = 1e-4


class Outing(NamedTuple):
    """A rated game with its deals, and what it counts for each member under the guards."""

    result: Result
    deals: Sequence[DealPar]
    weights: Mapping[int, float]


@dataclass(slots=True)
class _Record:
    """`company` counts the deals beside each other member, less a share of those against them."""

    deals: float = 0.0
    above_par: float = 0.0
    company: dict[int, float] = field(default_factory=lambda: defaultdict(float))

    def add(
        self, result: Result, entry: Entry, margins: Sequence[float], weight: float, usual: float
    ) -> None:
        most = _MOST_DEVIATIONS * usual * sqrt(len(margins))
        self.above_par += weight * max(-most, min(sum(margins), most))
        self.deals += weight * len(margins)
        for other in result.starters:
            if other is not entry:
                share = 1 if other.side == entry.side else -1 / (len(result.sides) - 1)
                self.company[other.user_id] += weight * len(margins) * share

    def own_part(self, skills: Mapping[int, float]) -> float:
        return self.above_par - sum(n * skills.get(id, 0.0) for id, n in self.company.items())


def standings_of(outings: Sequence[Outing], minimum_games: int) -> dict[int, Standing]:
    """Return each member's standing at one game.

    Its `skill` is their own part of their points above par, and its `certainty` their deals.
    """
    by_member = defaultdict[int, dict[int, Entry]](dict)
    for at, outing in enumerate(outings):
        for entry in outing.result.counting:
            by_member[entry.user_id][at] = entry
    one_sided = {
        id: _one_sided(id, outings, [*own], minimum_games) for id, own in by_member.items()
    }
    doubtful, usual = set[int]().union(*one_sided.values()), _deviation(outings)
    trusted = [outing for at, outing in enumerate(outings) if at not in doubtful]
    skills = _company_skills(trusted, usual)
    standings = {}
    for id, entries in by_member.items():
        own, record = [(outings[at], entry) for at, entry in entries.items()], _Record()
        for at, entry in entries.items():
            if at not in one_sided[id] or entry.role is Role.LEFT:
                _credit(record, outings[at], entry, usual)
        standings[id] = standing = Standing(
            skill=record.own_part(skills),
            certainty=record.deals,
            games=len(own),
            wins=sum(entry.has_won for _, entry in own),
            counted=sum(outing.weights.get(id, 0.0) for outing, _ in own),
            played_at=own[-1][0].result.ended_at,
        )
        standing.points = standing.skill / (standing.certainty + DEALS_AT_PAR) / SKILL_UNIT
    return standings


def _one_sided(
    user_id: int, outings: Sequence[Outing], own: Sequence[int], minimum_games: int
) -> set[int]:
    """Return the indexes of a member's games that are in a run of wins beyond luck."""
    runs = lopsided_wins.runs(user_id, [outings[at].result for at in own], minimum_games)
    return {own[at] for run in runs for at in run}


def _credit(record: _Record, outing: Outing, entry: Entry, usual: float) -> None:
    """A deal that a member left or cut short can lower their figure, but never raise it."""
    finished, cut_short = _margins(outing, entry)
    if entry.role is Role.LEFT:
        record.above_par += sum(min(0.0, margin) for margin in finished + cut_short)
        return
    if entry.has_resigned:
        record.above_par += sum(min(0.0, margin) for margin in cut_short)
    # What a computer won in their seat is not theirs, and in another's it is unknown company.
    earned = [margin * entry.presence if margin > 0 else margin for margin in finished]
    others = (other.presence for other in outing.result.starters if other is not entry)
    weight = outing.weights.get(entry.user_id, 0.0) * min(others, default=1)
    record.add(outing.result, entry, earned, weight, usual)


def _company_skills(outings: Sequence[Outing], usual: float) -> dict[int, float]:
    """Solve a ridge regression by Gauss and Seidel's method, which needs no square matrix.

    Here a game counts alike for all who began it. Otherwise the whole board would drift.
    """
    records = defaultdict[int, _Record](_Record)
    for outing in outings:
        starters = outing.result.starters
        weight = min(outing.weights.get(e.user_id, 0.0) * e.presence for e in starters)
        for entry in starters:
            margins, _ = _margins(outing, entry)
            records[entry.user_id].add(outing.result, entry, margins, weight, usual)
    skills = dict.fromkeys(records, 0.0)
    for _sweep in range(_MOST_SWEEPS):
        before = dict(skills)
        for id, record in records.items():
            skills[id] = record.own_part(skills) / (record.deals + _COMPANYS_DEALS_AT_PAR)
        if all(abs(skills[id] - before[id]) < _SETTLED for id in skills):
            break
    return skills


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
