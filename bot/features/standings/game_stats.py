"""Loading what the standings need to know of a game from `engine/games/<key>/stats.py`."""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import Any, Protocol, cast

from bot.values.variants import VARIANTS
from engine.deal import Deal
from engine.moves import Seat


class GameStats(Protocol):
    LUCK: float
    """The `beta` of its ratings, as `python -m benchmarks.ratings` finds it."""
    LUCK_BY_SEATS: Mapping[int, float]

    def tally(self, deal: Deal[Any], seat: Seat) -> Mapping[str, int]:
        """Count what a seat did in a finished deal. The keys are stored, so they never change."""


@cache
def stats_of(game: str) -> GameStats:
    return cast(GameStats, import_module(f"engine.games.{game}.stats"))


def luck_of(variant: str) -> float:
    """A game that has variants gives their luck too, in `LUCK_BY_SEATS`."""
    game, seats = VARIANTS[variant]
    stats = stats_of(game.key)
    return stats.LUCK_BY_SEATS[seats] if seats else stats.LUCK


@cache
def side_boards_of(variant: str) -> Mapping[str, str]:
    """Return the key in `tally` that each side board adds up. A game need not have any."""
    game, seats = VARIANTS[variant]
    stats = stats_of(game.key)
    usual: Mapping[str, str] = getattr(stats, "SIDE_BOARDS", {})
    by_seats: Mapping[int | None, Mapping[str, str]] = getattr(stats, "SIDE_BOARDS_BY_SEATS", {})
    return by_seats.get(seats, usual)


def has_skill_board(variant: str) -> bool:
    """A game sets `PAR_HELPS` if `python -m benchmarks.ratings` shows that it does."""
    return getattr(stats_of(VARIANTS[variant].game.key), "PAR_HELPS", False)
