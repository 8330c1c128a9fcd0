"""The pack, and how it ranks once trumps are made: the Joker and two Jacks head the trumps."""

from dataclasses import dataclass

from engine.cards import JOKER, STANDARD_RANKS, Card, Cards, Rank, Suit, pack_of
from engine.options import Rules
from engine.tricks import Ranking


@dataclass(frozen=True, slots=True)
class BowerRanking(Ranking):
    """`bowers` holds the left, the right and the best bower, rising in that order."""

    bowers: Cards = ()

    def suit_of(self, card: Card) -> Suit | None:
        return self.trumps if card in self.bowers else card.suit

    def strength(self, card: Card) -> int:
        return Rank.JOKER + self.bowers.index(card) if card in self.bowers else card.rank


def euchre_pack(rules: Rules) -> Cards:
    ranks = STANDARD_RANKS[-(rules.number("pack") // len(Suit)) :]
    return pack_of(ranks, jokers=rules.number("joker"))


def right_bower(trumps: Suit) -> Card:
    return Card.of(Rank.JACK, trumps)


def left_bower(trumps: Suit) -> Card:
    return Card.of(Rank.JACK, trumps.twin)


RANKINGS: dict[Suit | None, Ranking] = {
    None: Ranking(),
    **{suit: BowerRanking(suit, (left_bower(suit), right_bower(suit), JOKER)) for suit in Suit},
}
"""The ranking under each trump suit, and under `None` the one before trumps are made."""
