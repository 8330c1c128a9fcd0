"""What a deal of Euchre is worth."""

from enum import Enum, auto

from engine.deal import Scores
from engine.games.euchre.contract import TRICKS, Contract
from engine.tricks import Trick

TRICKS_TO_MAKE = 3


class Result(Enum):
    MADE = auto()
    MARCH = auto()
    LONE_MARCH = auto()
    EUCHRED = auto()
    EUCHRED_ALONE = auto()

    @property
    def points(self) -> int:
        return _POINTS[self]

    @property
    def is_euchre(self) -> bool:
        return self in (Result.EUCHRED, Result.EUCHRED_ALONE)


_POINTS = {
    Result.MADE: 1,
    Result.MARCH: 2,
    Result.LONE_MARCH: 4,
    Result.EUCHRED: 2,
    Result.EUCHRED_ALONE: 4,
}


def points_for(result: Result, seats: int) -> int:
    """A march against two opponents is worth a point more."""
    return result.points + (result is Result.MARCH and seats == 3)


def makers_tricks(contract: Contract, tricks: tuple[Trick, ...]) -> int:
    return sum(trick.winner in contract.makers for trick in tricks)


def result_of(contract: Contract, taken: int) -> Result:
    """Judge a deal in which the makers took so many tricks."""
    if taken < TRICKS_TO_MAKE:
        return Result.EUCHRED if contract.lone_defender is None else Result.EUCHRED_ALONE
    if taken < TRICKS:
        return Result.MADE
    return Result.LONE_MARCH if contract.alone else Result.MARCH


def scores_for(contract: Contract, taken: int) -> Scores:
    result = result_of(contract, taken)
    points = points_for(result, contract.seats)
    side = contract.defenders if result.is_euchre else contract.makers
    return tuple(points if seat in side else 0 for seat in range(contract.seats))
