"""How the cards of one trick, all played at once, are shared out."""

from enum import StrEnum, auto
from typing import NamedTuple

from engine.cards import JOKER, Card, Cards, Suit
from engine.moves import Seat


class Claim(StrEnum):
    """The ground on which a seat takes cards."""

    BEST_OF_SUIT = auto()
    BEST_ODD = auto()
    ONLY_ODD = auto()
    ODD_TIE = auto()
    TURNED = auto()


class Haul(NamedTuple):
    """Cards that a seat takes on one ground. The bomb is among them if the faced card is."""

    seat: Seat
    cards: Cards
    claim: Claim


class SharedTrick(NamedTuple):
    """A finished trick. `cards` is by seat, with the faced card in the place of a thrown Joker."""

    cards: Cards
    anarchist: Seat | None
    hauls: tuple[Haul, ...]

    @property
    def is_upside_down(self) -> bool:
        return self.anarchist is not None


def share_out(played: Cards, faced: Card | None, turned: Card | None) -> SharedTrick:
    """Decide a trick, given each seat's card and the cards that lie face up.

    A turned card that has replaced the Joker is both `faced` and `turned`.
    """
    anarchist = played.index(JOKER) if JOKER in played else None
    cards = played
    if anarchist is not None:
        assert faced is not None
        cards = (*played[:anarchist], faced, *played[anarchist + 1 :])

    by_suit: dict[Suit | None, list[Seat]] = {}
    odd: list[Seat] = []
    best_first = sorted(range(len(cards)), key=lambda s: cards[s].rank, reverse=anarchist is None)
    for seat in best_first:
        by_suit.setdefault(cards[seat].suit, []).append(seat)

    takings: list[tuple[Seat, Cards, Claim]] = []
    for seats in by_suit.values():
        if len(seats) == 1:
            odd += seats
        else:
            takings.append((seats[0], tuple(cards[seat] for seat in seats), Claim.BEST_OF_SUIT))
    if len(odd) > 1 and cards[odd[0]].rank is cards[odd[1]].rank:
        takings += [(seat, (cards[seat],), Claim.ODD_TIE) for seat in odd]
    elif odd:
        claim = Claim.BEST_ODD if len(odd) > 1 else Claim.ONLY_ODD
        takings.append((odd[0], tuple(cards[seat] for seat in odd), claim))
    if turned and turned.suit in by_suit:
        takings.append((by_suit[turned.suit][0], (turned,), Claim.TURNED))

    hauls = tuple(
        Haul(seat, (*taken, JOKER) if faced in taken else taken, claim)
        for seat, taken, claim in takings
    )
    return SharedTrick(cards, anarchist, hauls)
