"""What the bidding settles: trumps, the maker, and who plays alone."""

from typing import NamedTuple

from engine.cards import Suit
from engine.moves import Seat

SEATS = 4
"""The table with partners. Two or three play each for themselves."""
TRICKS = 5
SIDES = ((0, 2), (1, 3))


def partner(seat: Seat) -> Seat:
    return (seat + 2) % SEATS


def side_of(seat: Seat, seats: int) -> tuple[Seat, ...]:
    return SIDES[seat % 2] if seats == SEATS else (seat,)


class Contract(NamedTuple):
    """`trumps` is `None` after a call of no trump."""

    maker: Seat
    trumps: Suit | None
    alone: bool = False
    lone_defender: Seat | None = None
    seats: int = SEATS

    @property
    def makers(self) -> tuple[Seat, ...]:
        return side_of(self.maker, self.seats)

    @property
    def defenders(self) -> tuple[Seat, ...]:
        makers = self.makers
        return tuple(seat for seat in range(self.seats) if seat not in makers)

    @property
    def sitting_out(self) -> tuple[Seat, ...]:
        idle = (partner(self.maker),) if self.alone else ()
        return idle if self.lone_defender is None else (*idle, partner(self.lone_defender))
