"""The tuned numbers of a game, as they ship in `data/players`."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from engine.players.arrays import Floats, Ints
from engine.players.sketch import Sketch

GRAINS = 400
"""Weights are stored as integers, in units of the spread divided by this."""


class Weights(dict[str, Floats]):
    """For each trait's name, its flat table of weights in points."""

    def table(self, name: str, size: int) -> Floats:
        table = self[name]
        assert len(table) == size, f"the trait {name!r} has changed since it was tuned"
        return table


class Ending(NamedTuple):
    """Each side's points, clockwise from the dealer's, and the share of deals that end so."""

    points: tuple[int, ...]
    share: float


@dataclass(frozen=True, slots=True)
class Tuning:
    """The numbers learnt for a game by self-play.

    `pace` is a side's mean score in a deal, and `spread` the standard deviation of its margin.
    `results` lists how deals end, in a game of two or three sides.
    """

    weights: Weights
    pace: float
    spread: float
    results: tuple[Ending, ...] = ()

    @staticmethod
    def read(text: str) -> "Tuning":
        stored = json.loads(text)
        grain = stored["spread"] / GRAINS
        weights = Weights((name, grain * np.array(row)) for name, row in stored["weights"].items())
        results = tuple(Ending(tuple(points), share) for *points, share in stored["results"])
        return Tuning(weights, stored["pace"], stored["spread"], results)

    def usual_scores(self, seats: int, dealer: int) -> Floats:
        """Return each seat's mean score in a new deal, in a game that has `results`."""
        points, shares = zip(*self.results, strict=True)
        means: Floats = np.average(points, axis=0, weights=shares)
        return means[(np.arange(seats) - dealer) % len(means)]

    def final_scores(self, ends: Sketch, layouts: Ints, rng: Generator) -> Ints:
        """Return the scores of finished deals, and of a new deal for each that was thrown in.

        `layouts` numbers the layout of each. Those that share one get the same new deal.
        """
        if not (self.results and ends.thrown_in.any()):
            return ends.scores()
        points, shares = map(np.array, zip(*self.results, strict=True))
        # Evenly spaced draws, so that a few deals already average out.
        size = layouts.max() + 1
        draws = (rng.permutation(size) + rng.random()) / size * shares.sum()
        drawn = points[shares.cumsum()[:-1].searchsorted(draws)[layouts]]
        sides = (np.arange(ends.seats) - ends.dealer) % points.shape[1]
        return np.where(ends.thrown_in, drawn.T[sides], ends.scores())


@cache
def tuning_of(name: str) -> Tuning:
    return Tuning.read(files("data").joinpath("players", f"{name}.json").read_text("utf-8"))
