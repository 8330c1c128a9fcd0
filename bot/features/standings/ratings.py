"""Computing the players' new ratings after one game, with openskill."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from bot.features.standings.values.results import Entry, Result, Role
from engine.moves import Seat

FIRST_RATING = 1000
_INITIAL_SIGMA = 25 / 3
KEPT_BETWEEN_SEASONS = 0.5

_POINTS_A_SKILL = 15
# What is shown is a cautious estimate, this many deviations below the likeliest skill. So every
# game played earns a little, and sitting on a lucky start does not pay.
_DEVIATIONS_BELOW = 3


class Estimate(NamedTuple):
    """openskill's `mu`, and how far its `sigma` has fallen. A newcomer has 0 of each."""

    skill: float = 0.0
    certainty: float = 0.0

    @property
    def points(self) -> float:
        return _POINTS_A_SKILL * (self.skill + _DEVIATIONS_BELOW * self.certainty)


@cache
def model_for(luck: float) -> BradleyTerryFull:
    # The library's own `gamma` slows the fall of `sigma`, most of all where there is much luck.
    return BradleyTerryFull(mu=0.0, sigma=_INITIAL_SIGMA, beta=luck, gamma=lambda *_: 1.0)


def rate(
    result: Result, before: Mapping[Seat, Estimate], weights: Mapping[Seat, float], luck: float
) -> dict[Seat, Estimate]:
    """Return the new estimate for each seat for which the game counts."""
    model, starters = model_for(luck), result.starters
    outcomes: dict[tuple[int, ...], dict[Seat, Estimate]] = {}
    after = {}
    for entry in result.counting:
        places = _places_seen_by(entry, result)
        key = tuple(places.values())
        if key not in outcomes:
            outcomes[key] = _rate_sides(model, starters, places, before)
        old, new, weight = before[entry.seat], outcomes[key][entry.seat], weights[entry.seat]
        if entry.role is Role.LEFT:
            new = Estimate(new.skill, old.certainty)
        elif entry.role is Role.STRANDED and new.points < old.points:
            new = old
        after[entry.seat] = Estimate(
            old.skill + weight * (new.skill - old.skill),
            old.certainty + weight * (new.certainty - old.certainty),
        )
    return after


def _places_seen_by(entry: Entry, result: Result) -> dict[Seat, int]:
    """Return each side's place as it counts for one player.

    A side with a leaver is last for the leaver and for its opponents, while the leaver's partner
    gets what the cards said. A side that resigns is last for itself, whoever else has left.
    """
    last = len(result.scores) + 1
    starters = result.starters
    if entry.role is Role.LEFT:
        return {other.side: last if other.side == entry.side else 1 for other in starters}
    gone = {other.side for other in starters if other.role is Role.LEFT}
    if entry.side in gone or entry.has_resigned:
        merits = result.merits
        return {o.side: 1 + sum(merit > merits[o.side] for merit in merits) for o in starters}
    return {other.side: last if other.side in gone else other.place for other in starters}


def _rate_sides(
    model: BradleyTerryFull,
    starters: list[Entry],
    places: Mapping[Seat, int],
    before: Mapping[Seat, Estimate],
) -> dict[Seat, Estimate]:
    sides = [[entry.seat for entry in starters if entry.side == side] for side in places]
    teams = [
        [model.rating(before[seat].skill, _INITIAL_SIGMA - before[seat].certainty) for seat in side]
        for side in sides
    ]
    rated = model.rate(teams, ranks=[float(place) for place in places.values()])
    return {
        seat: Estimate(rating.mu, _INITIAL_SIGMA - rating.sigma)
        for side, team in zip(sides, rated, strict=True)
        for seat, rating in zip(side, team, strict=True)
    }
