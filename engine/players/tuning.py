"""The tuned numbers of a game, as they ship in `data/players`."""

import json
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files


class Weights(dict[Hashable, float]):
    """A weight for each trait, in points. A trait is a name followed by small whole numbers."""

    def __missing__(self, trait: Hashable) -> float:
        return 0.0


@dataclass(frozen=True, slots=True)
class Tuning:
    """What was learnt of a game from playing it.

    `pace` is a side's mean score in a deal, and `spread` the standard deviation of its margin.
    In a game of two sides, `results` says how often a deal gives the dealer's side and the other
    so many points.
    """

    weights: Weights
    pace: float
    spread: float
    results: tuple[tuple[int, int, float], ...] = ()

    @staticmethod
    def read(text: str) -> "Tuning":
        stored = json.loads(text)
        weights = Weights(
            ((name, *numbers), weight)
            for name, rows in stored["weights"].items()
            for *numbers, weight in rows
        )
        results = tuple(tuple(result) for result in stored["results"])
        return Tuning(weights, stored["pace"], stored["spread"], results)


@cache
def tuning_of(key: str) -> Tuning:
    return Tuning.read(files("data").joinpath("players", f"{key}.json").read_text("utf-8"))
