"""Cards as small numbers and sets of cards as bit masks, for play-outs that must be quick."""

from collections.abc import Iterable
from functools import cache

from engine.cards import JOKER, Card, Rank, Suit
from engine.tricks import Ranking

CARDS = (
    *(Card.of(rank, suit) for suit in Suit for rank in Rank if rank is not Rank.JOKER),
    JOKER,
    JOKER,
)
"""The cards, indexed by their numbers. Within a suit, a higher rank has a higher number."""

FIRST_JOKER = CARDS.index(JOKER)
JOKERS = 3 << FIRST_JOKER
ALL_CARDS = (1 << len(CARDS)) - 1
NO_CARD = len(CARDS)
"""Stands for a card that was laid away unseen, or for no move at all. No hand holds it."""
NUMBERS = {card: CARDS.index(card) for card in CARDS}


def number_of(card: Card, among: int = ALL_CARDS) -> int:
    """Return a card's number. A Joker gets the second number if the first is not in `among`."""
    number = NUMBERS[card]
    return number + 1 if card is JOKER and not among >> number & 1 else number


def mask_of(cards: Iterable[Card], among: int = ALL_CARDS) -> int:
    mask = 0
    for card in cards:
        mask |= 1 << number_of(card, among & ~mask)
    return mask


def numbers_in(mask: int) -> list[int]:
    """List the cards of a mask, from the highest number down."""
    numbers = []
    while mask:
        number = mask.bit_length() - 1
        numbers.append(number)
        mask ^= 1 << number
    return numbers


SUITS = {suit: mask_of(card for card in CARDS if card.suit is suit) for suit in Suit}


class Order:
    """A `Ranking` as bit masks.

    The lists are indexed by card number: `suit` holds the cards of its suit, `above` and `below`
    those that rank higher and lower there, and `beaters` all that beat it, trumps included.
    """

    def __init__(self, ranking: Ranking) -> None:
        self.suits = {
            suit: mask_of(card for card in CARDS if ranking.suit_of(card) is suit) for suit in Suit
        }
        # A trump need not belong to a suit: a Joker can be the only one.
        trumps = tuple(card for card in CARDS if ranking.height(card, None)[0])
        self.trumps = mask_of(trumps)
        self.suit: list[int] = []
        self.above: list[int] = []
        self.below: list[int] = []
        self.beaters: list[int] = []
        for card in CARDS:
            suit, strength = ranking.suit_of(card), ranking.strength(card)
            fellows = trumps if card in trumps else ranking.following(CARDS, suit)
            above = mask_of(other for other in fellows if ranking.strength(other) > strength)
            self.suit.append(mask_of(fellows))
            self.above.append(above)
            self.below.append(mask_of(o for o in fellows if ranking.strength(o) < strength))
            self.beaters.append(above if suit is ranking.trumps else above | self.trumps)


order_of = cache(Order)
NO_TRUMPS = order_of(Ranking())
