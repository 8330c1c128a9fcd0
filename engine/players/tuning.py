"""The tuned numbers of a game, as they ship in `data/players`."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from engine.players.arrays import Floats

GRAINS = 400
"""Weights are stored as integers, in units of the spread divided by this."""


class Weights(dict[str, Floats]):
    """For each trait's name, its flat table of weights in points."""

    def table(self, name: str, size: int) -> Floats:
        table = self[name]
        assert len(table) == size, f"the trait {name!r} has changed since it was tuned"
        return table


@dataclass(frozen=True, slots=True)
class Tuning:
    """The numbers learnt for a game by self-play.

    `pace` is a side's mean score in a deal, and `spread` the standard deviation of its margin. In
    a game of two sides, each of `results` holds the points of the dealer's side, those of the
    other side, and the share of deals that end so.
    """

    weights: Weights
    pace: float
    spread: float
    results: tuple[tuple[int, int, float], ...] = ()

    @staticmethod
    def read(text: str) -> "Tuning":
        stored = json.loads(text)
        grain = stored["spread"] / GRAINS
        weights = Weights((name, grain * np.array(row)) for name, row in stored["weights"].items())
        results = tuple(tuple(result) for result in stored["results"])
        return Tuning(weights, stored["pace"], stored["spread"], results)


@cache
def tuning_of(key: str) -> Tuning:
    return Tuning.read(files("data").joinpath("players", f"{key}.json").read_text("utf-8"))
