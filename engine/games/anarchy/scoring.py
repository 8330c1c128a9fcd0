"""Anarchy's pack and bids, and what the cards won are worth under each bid.

The Joker among a player's winnings is the bomb.
"""

from collections import Counter
from collections.abc import Mapping
from enum import StrEnum, auto
from typing import assert_never

from engine.cards import JOKER, STANDARD_RANKS, Card, Cards, Rank, Suit, pack_of, without
from engine.moves import Move
from engine.options import Rules

QUIT = Move("quit")
QUITTING_COSTS = 25


class Bid(StrEnum):
    SPADES = auto()
    HEARTS = auto()
    DIAMONDS = auto()
    CLUBS = auto()
    REDS = auto()
    BLACKS = auto()
    CARDS = auto()
    BEST = auto()
    SHORTS = auto()
    UPPERS = auto()
    DOWNERS = auto()
    FIVERS = auto()
    VOIDS = auto()
    DOUBLES = auto()

    @property
    def move(self) -> Move:
        return Move("bid", word=self.value)


GAMBLING_BIDS = (Bid.UPPERS, Bid.DOWNERS, Bid.FIVERS, Bid.VOIDS, Bid.DOUBLES)
PLAIN_BIDS = tuple(bid for bid in Bid if bid not in GAMBLING_BIDS)

_SUITS: Mapping[Bid, tuple[Suit, ...]] = {
    Bid.SPADES: (Suit.SPADES,),
    Bid.HEARTS: (Suit.HEARTS,),
    Bid.DIAMONDS: (Suit.DIAMONDS,),
    Bid.CLUBS: (Suit.CLUBS,),
    Bid.REDS: (Suit.HEARTS, Suit.DIAMONDS),
    Bid.BLACKS: (Suit.SPADES, Suit.CLUBS),
}
_SHORT_PACK = pack_of(STANDARD_RANKS)
_LONG_PACK = pack_of(rank for rank in Rank if rank is not Rank.JOKER)
# One of these is always the best that the bomb can be: an Ace suits every bid but downers.
BOMB_CHOICES = (*pack_of([Rank.ACE]), Card.of(Rank.FIVE, Suit.SPADES))


def suited_cards(rules: Rules) -> Cards:
    """Return the pack without its Joker."""
    return _LONG_PACK if rules["long_pack"] else _SHORT_PACK


def cards_each(seats: int, rules: Rules) -> int:
    return len(suited_cards(rules)) // seats


def bids_allowed(rules: Rules) -> tuple[Bid, ...]:
    return PLAIN_BIDS + GAMBLING_BIDS if rules["gambling"] else PLAIN_BIDS


def face_value(card: Card, rules: Rules) -> int:
    """Count on past the highest number of the pack, so that a Jack is 11, or 13 in the long one."""
    return card.rank - 2 if card.rank >= Rank.JACK and not rules["long_pack"] else int(card.rank)


def counting(bid: Bid, cards: Cards, rules: Rules) -> Cards:
    """Return the cards that a bid looks at. `cards` does not hold the bomb."""
    if suits := _SUITS.get(bid):
        return tuple(card for card in cards if card.suit in suits)
    if bid is Bid.UPPERS:
        lowest = Rank.TWELVE if rules["long_pack"] else Rank.TEN
        return tuple(card for card in cards if card.rank >= lowest)
    if bid is Bid.DOWNERS:
        return tuple(card for card in cards if card.rank <= Rank.FIVE)
    return cards


def bomb_card(bid: Bid, won: Cards, seats: int, rules: Rules) -> Card:
    """Return the card as which the bomb, which is among `won`, scores most."""
    rest = without(won, JOKER)
    return max(BOMB_CHOICES, key=lambda card: score(bid, (*rest, card), seats, rules))


def as_counted(bid: Bid, won: Cards, seats: int, rules: Rules) -> Cards:
    """Return the cards won, with the bomb changed into the card that it counts as."""
    if JOKER not in won:
        return won
    return (*without(won, JOKER), bomb_card(bid, won, seats, rules))


def score(bid: Bid, won: Cards, seats: int, rules: Rules) -> int:
    cards = counting(bid, as_counted(bid, won, seats, rules), rules)
    match bid:
        case Bid.SPADES | Bid.HEARTS | Bid.DIAMONDS | Bid.CLUBS:
            return 4 * len(cards)
        case Bid.REDS | Bid.BLACKS:
            return 2 * len(cards)
        case Bid.CARDS:
            return len(cards)
        case Bid.BEST:
            return 3 * max(_lengths(cards), default=0)
        case Bid.SHORTS:
            return 5 * max(0, cards_each(seats, rules) - len(cards))
        case Bid.UPPERS:
            return 3 * len(cards)
        case Bid.DOWNERS:
            return sum(face_value(card, rules) for card in cards)
        case Bid.FIVERS:
            return 5 * min((face_value(card, rules) for card in cards), default=0)
        case Bid.VOIDS:
            return 25 * (len(Suit) - len(_lengths(cards)))
        case Bid.DOUBLES:
            lengths = _lengths(cards)
            equal = max(map(lengths.count, lengths), default=0)
            return 10 * equal if equal > 1 else 0
    assert_never(bid)


def is_fixed(bid: Bid, won: Cards, unwon: Cards, seats: int, rules: Rules) -> bool:
    """Tell whether a bid scores the same whichever of the `unwon` cards are added to `won`."""
    # Every other score moves one way only as cards are added, so the two ends tell all.
    if bid is Bid.DOUBLES:
        return False
    return score(bid, won, seats, rules) == score(bid, won + unwon, seats, rules)


def _lengths(cards: Cards) -> list[int]:
    """Return how many cards there are of each suit that is not empty."""
    return list(Counter(card.suit for card in cards).values())
