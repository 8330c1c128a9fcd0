"""The pack, and how it ranks once trumps are made: the Joker and two Jacks head the trumps."""

from dataclasses import dataclass

from engine.cards import JOKER, STANDARD_RANKS, Card, Cards, Rank, Suit, pack_of
from engine.options import Rules, Value
from engine.tricks import Ranking

_PACKS: dict[tuple[Value, Value], Cards] = {
    (size, joker): pack_of(STANDARD_RANKS[-(size // 4) :], jokers=joker)
    for size in (24, 32)
    for joker in (False, True)
}


@dataclass(frozen=True, slots=True)
class BowerRanking(Ranking):
    """`bowers` holds the left, the right and the best bower, rising in that order."""

    bowers: Cards = ()

    def suit_of(self, card: Card) -> Suit | None:
        return self.trumps if card in self.bowers else card.suit

    def strength(self, card: Card) -> int:
        return Rank.JOKER + self.bowers.index(card) if card in self.bowers else card.rank


@dataclass(frozen=True, slots=True)
class NoTrumpRanking(Ranking):
    """There are no bowers. The Joker, a suit by itself, takes any trick."""

    def height(self, card: Card, led: Suit | None) -> tuple[bool, bool, int]:
        return card is JOKER, card.suit is led, card.rank


def euchre_pack(rules: Rules) -> Cards:
    return _PACKS[rules["pack"], rules["joker"]]


def right_bower(trumps: Suit) -> Card:
    return Card.of(Rank.JACK, trumps)


def left_bower(trumps: Suit) -> Card:
    return Card.of(Rank.JACK, trumps.twin)


RANKINGS: dict[Suit | None, Ranking] = {
    None: NoTrumpRanking(),
    **{suit: BowerRanking(suit, (left_bower(suit), right_bower(suit), JOKER)) for suit in Suit},
}
"""The ranking under each trump suit, and under `None` that of the bidding and of no trump."""
