"""What a deal of Minimisère is worth, with a bid of five and without."""

from engine.deal import Scores
from engine.games.minimisere.pack import HAND_SIZE
from engine.moves import Seat
from engine.tricks import Trick, tricks_won

POINTS = (5, 1, 2, 6, 8, 0)
"""By the number of tricks taken, when nobody bid five."""
BID_MADE = 10
BID_BEATEN = 5


def unbeaten(bidders: tuple[Seat, ...], tricks: tuple[Trick, ...]) -> tuple[Seat, ...]:
    """Return the bidders who have not lost a trick."""
    return tuple(seat for seat in bidders if all(trick.winner == seat for trick in tricks))


def score(seats: int, bidders: tuple[Seat, ...], tricks: tuple[Trick, ...]) -> Scores | None:
    """Return what each seat gains, or `None` if the deal goes on after these tricks."""
    standing = unbeaten(bidders, tricks)
    if bidders and not standing:
        return tuple(0 if seat in bidders else BID_BEATEN for seat in range(seats))
    if len(tricks) < HAND_SIZE:
        return None
    if bidders:
        return tuple(BID_MADE if seat in standing else 0 for seat in range(seats))
    return tuple(POINTS[won] for won in tricks_won(tricks, seats))
