"""Suits, ranks, cards and their notation."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, StrEnum
from functools import cache

from engine.errors import BadInput, quoted


class Suit(StrEnum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @property
    def twin(self) -> "Suit":
        """The other suit of the same colour."""
        return _TWINS[self]

    @property
    def sign(self) -> str:
        return _SIGNS[self][0]

    @staticmethod
    def parse(text: str) -> "Suit":
        """Read a suit from its letter, its sign or its name, in any letter case."""
        try:
            return _SUITS_BY_SPELLING[_plain(text)]
        except KeyError:
            raise BadInput(f"{quoted(text)} is not a suit; write C, D, H or S") from None


class Rank(IntEnum):
    """Ranks in their usual order. The values order cards and are not points."""

    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    ELEVEN = 11
    TWELVE = 12
    JACK = 13
    QUEEN = 14
    KING = 15
    ACE = 16
    JOKER = 17

    @property
    def notation(self) -> str:
        return _RANK_LETTERS.get(self) or str(self.value)


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Card:
    """A playing card. Only the Joker has no suit.

    There is one object for each card, so that comparing and hashing cost next to nothing. Get
    it from `Card.of` or `Card.parse`. The order of a set of cards differs from run to run:
    keep cards in tuples wherever order can show.
    """

    rank: Rank
    suit: Suit | None

    @staticmethod
    def of(rank: Rank, suit: Suit) -> "Card":
        return _CARDS[rank, suit]

    @staticmethod
    def parse(text: str) -> "Card":
        """Read a card as people type it: `TH`, `th`, `10h`, `10♥`, `♥10`, `X` or `joker`."""
        try:
            return _CARDS_BY_SPELLING.get(text) or _CARDS_BY_SPELLING[_plain(text)]
        except KeyError:
            raise BadInput(
                f"{quoted(text)} is not a card; write rank and suit, such as TH or 9S"
            ) from None

    def __str__(self) -> str:
        return _notation(self)

    __repr__ = __str__

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return Card.parse, (str(self),)


Cards = tuple[Card, ...]

STANDARD_RANKS = tuple(rank for rank in Rank if rank not in (Rank.ELEVEN, Rank.TWELVE, Rank.JOKER))
JOKER = Card(Rank.JOKER, None)


def pack_of(ranks: Iterable[Rank], jokers: int = 0) -> Cards:
    """Return the four suits of each rank, and the Jokers."""
    return (*(Card.of(rank, suit) for rank in ranks for suit in Suit), *(JOKER,) * jokers)


def without(cards: Cards, card: Card) -> Cards:
    """Return the cards less one copy of `card`; a hand may hold two Jokers."""
    rest = [*cards]
    rest.remove(card)
    return tuple(rest)


@cache
def _notation(card: Card) -> str:
    return f"{card.rank.notation}{card.suit or ''}"


def _plain(text: str) -> str:
    # Phones follow a suit sign with a variation selector, which makes it an emoji.
    return "".join(text.split()).replace("\ufe0f", "").replace("\ufe0e", "").upper()


_TWINS = dict(zip(Suit, (Suit.SPADES, Suit.HEARTS, Suit.DIAMONDS, Suit.CLUBS), strict=True))
_SIGNS = dict(zip(Suit, ("♣♧", "♦♢", "♥♡", "♠♤"), strict=True))
_RANK_LETTERS = {
    Rank.TEN: "T",
    Rank.JACK: "J",
    Rank.QUEEN: "Q",
    Rank.KING: "K",
    Rank.ACE: "A",
    Rank.JOKER: "X",
}
_CARDS: dict[tuple[Rank, Suit], Card] = {
    (rank, suit): Card(rank, suit) for rank in Rank if rank is not Rank.JOKER for suit in Suit
}
_SUITS_BY_SPELLING = {
    spelling: suit
    for suit in Suit
    for spelling in (suit.value, suit.name, suit.name.removesuffix("S"), *_SIGNS[suit])
}
_CARDS_BY_SPELLING = {
    "X": JOKER,
    "JOKER": JOKER,
    "🃏": JOKER,
    **{
        spelling: card
        for (rank, suit), card in _CARDS.items()
        for index in (("T", "10") if rank is Rank.TEN else (rank.notation,))
        for mark in (suit.value, *_SIGNS[suit])
        for spelling in (index + mark, mark + index)
    },
}
