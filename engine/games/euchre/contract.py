"""What the bidding settles: trumps, the maker, and who plays alone."""

from typing import NamedTuple

from engine.cards import Suit
from engine.moves import Seat

SEATS = 4
TRICKS = 5
SIDES = ((0, 2), (1, 3))


def partner(seat: Seat) -> Seat:
    return (seat + 2) % SEATS


class Contract(NamedTuple):
    maker: Seat
    trumps: Suit
    alone: bool = False
    lone_defender: Seat | None = None

    @property
    def makers(self) -> tuple[Seat, Seat]:
        return SIDES[self.maker % 2]

    @property
    def defenders(self) -> tuple[Seat, Seat]:
        return SIDES[1 - self.maker % 2]

    @property
    def sitting_out(self) -> tuple[Seat, ...]:
        idle = (partner(self.maker),) if self.alone else ()
        return idle if self.lone_defender is None else (*idle, partner(self.lone_defender))
