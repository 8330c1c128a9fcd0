"""Cards, suits, tricks and lists, in the words that all messages share."""

from collections.abc import Iterable, Sequence

from engine.cards import Card, Rank, Suit
from engine.moves import Seat

Names = Sequence[str]
"""The players' names by seat, already safe to put into a message."""


def card_text(card: Card) -> str:
    if card.suit is None:
        return "Joker"
    return f"{'10' if card.rank is Rank.TEN else card.rank.notation}{card.suit.sign}"


def cards_text(cards: Iterable[Card]) -> str:
    return " ".join(map(card_text, cards))


def suit_name(suit: Suit) -> str:
    return suit.name.lower()


def suit_text(suit: Suit) -> str:
    return f"{suit.sign} {suit_name(suit)}"


def plays_text(plays: Iterable[tuple[Seat, Card]], names: Names) -> str:
    return " · ".join(f"{names[seat]} **{card_text(card)}**" for seat, card in plays)


def listed(items: Iterable[str], joint: str = "and") -> str:
    """Join words as in a sentence: `Ann, Bob and Cat`."""
    *most, last = [*items] or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def named(seats: Iterable[Seat], names: Names) -> str:
    return listed(names[seat] for seat in sorted(seats))


def side_text(side: Iterable[Seat], names: Names) -> str:
    return " & ".join(names[seat] for seat in side)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"
