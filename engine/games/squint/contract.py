"""Squint's contracts, and how the five cards shown make one."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum, auto

from engine.cards import STANDARD_RANKS, Cards, Suit, pack_of
from engine.moves import Seat, clockwise
from engine.options import Rules

SEATS = 5
HAND_SIZE = 10
PACK = pack_of(STANDARD_RANKS)


class Kind(StrEnum):
    SOLO = auto()
    """A solo that has yet to be announced as one of the next two."""
    TRUMP_SOLO = auto()
    MISERE = auto()
    DUO = auto()
    TRIO = auto()
    NOLO = auto()


@dataclass(frozen=True, slots=True)
class Contract:
    """What is being played.

    `suit` is the suit that the makers showed, or the penalty suit of a nolo. `takers` are the
    seats with a right to the squint, in the order in which they take it.
    """

    kind: Kind
    suit: Suit
    takers: tuple[Seat, ...]
    doubled: bool = False

    @property
    def trumps(self) -> Suit | None:
        return self.suit if self.kind in (Kind.TRUMP_SOLO, Kind.DUO, Kind.TRIO) else None

    @property
    def factor(self) -> int:
        return 2 if self.doubled else 1

    @property
    def makers(self) -> tuple[Seat, ...]:
        return () if self.kind is Kind.NOLO else self.takers

    @property
    def opponents(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in range(SEATS) if seat not in self.takers)

    def passes_to(self, seat: Seat) -> Seat | None:
        """Return who picks up a taker's discards, if anybody does."""
        if self.kind is Kind.DUO or seat == self.takers[-1]:
            return None
        return self.takers[self.takers.index(seat) + 1]


def shape_of(shown: Cards) -> tuple[int, ...]:
    """Count the cards shown suit by suit, most first: `(3, 1, 1)`."""
    return tuple(sorted(Counter(card.suit for card in shown).values(), reverse=True))


def contract_of(shown: Cards, eldest: Seat, rules: Rules) -> Contract:
    """Return the contract made by the cards shown, which are given by seat."""
    everybody = clockwise(eldest, SEATS)

    def shown_by(count: int) -> tuple[Suit, tuple[Seat, ...]]:
        groups = ((suit, tuple(s for s in everybody if shown[s].suit is suit)) for suit in Suit)
        return next(group for group in groups if len(group[1]) == count)

    match shape_of(shown):
        case (4, 1) if rules["four_nolo"]:
            return Contract(Kind.NOLO, shown_by(4)[0], everybody)
        case (4, 1) | (2, 2, 1):
            return Contract(Kind.SOLO, *shown_by(1))
        case (3, 2) | (2, 1, 1, 1):
            return Contract(Kind.DUO, *shown_by(2))
        case (3, 1, 1) if rules["trio"]:
            suit, three = shown_by(3)
            return Contract(Kind.TRIO, suit, tuple(sorted(three, key=lambda s: shown[s].rank)))
        case (3, 1, 1):
            return Contract(Kind.NOLO, shown_by(0)[0], everybody)
        case _:
            return Contract(Kind.NOLO, shown_by(SEATS)[0], everybody)
