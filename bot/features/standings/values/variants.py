"""What is rated apart: each game, and each number of players that makes another game of it."""

from typing import Any, NamedTuple

from engine.game import Game
from engine.games import GAMES


class Variant(NamedTuple):
    """Without `seats`, the game as it is usually played."""

    game: Game[Any]
    seats: int | None = None

    @staticmethod
    def of(game: Game[Any], seats: int) -> "Variant":
        return Variant(game, seats if game.is_variant(seats) else None)

    @property
    def key(self) -> str:
        """What results, boards and titles store as their `game`: `euchre`, or `euchre-2`."""
        return f"{self.game.key}-{self.seats}" if self.seats else self.game.key


VARIANTS = {
    variant.key: variant
    for game in GAMES.values()
    for variant in (Variant(game), *(Variant.of(game, seats) for seats in game.seat_counts))
}
