"""What a game's deals were worth, beside what was made of them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from bot.values.scoring import margin
from engine.deal import Scores
from engine.game import Game
from engine.moves import Seat


class DealPar(Struct, frozen=True, array_like=True):
    """One deal, by seat. It is stored as JSON, so its fields keep their order.

    If the deal was cut short, `scores` are what computers made of the rest of it.
    """

    scores: Scores
    par: tuple[float, ...]
    is_finished: bool = True

    def luck(self, game: Game[Any], seat: Seat) -> float:
        """Return by how much the cards favoured a seat over the average other side."""
        return margin(game, self.par, seat)

    def above_par(self, game: Game[Any], seat: Seat) -> float:
        return margin(game, self.scores, seat) - self.luck(game, seat)


class Fortune(NamedTuple):
    """The sums over some finished deals. Together they are the margin that was scored."""

    luck: float
    above_par: float
    deals: int

    @staticmethod
    def of(game: Game[Any], deals: Sequence[DealPar], seat: Seat) -> "Fortune":
        finished = [deal for deal in deals if deal.is_finished]
        luck = sum(deal.luck(game, seat) for deal in finished)
        return Fortune(luck, sum(deal.above_par(game, seat) for deal in finished), len(finished))
