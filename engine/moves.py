"""Seats, moves and the notation of moves, which all games share."""

import unicodedata
from typing import NamedTuple

from engine.cards import Card, Suit
from engine.errors import BadInput, quoted

Seat = int

_CARD_VERBS = frozenset({"play", "discard", "show"})
_SUIT_VERBS = frozenset({"name"})


class Move(NamedTuple):
    """A verb, then a card, a suit or a word as it needs: `play JH`, `name H alone`, `bid five`."""

    verb: str
    card: Card | None = None
    suit: Suit | None = None
    word: str | None = None

    @staticmethod
    def parse(text: str) -> "Move":
        """Read a move in any letter case and spacing. Whether it is legal is for a deal to say."""
        verb, *rest = text.lower().split() or [""]
        if verb in _CARD_VERBS and rest:
            return Move(verb, card=Card.parse(" ".join(text.split()[1:])))
        suit = Suit.parse(rest.pop(0)) if verb in _SUIT_VERBS and rest else None
        lacks_object = verb in _CARD_VERBS or (verb in _SUIT_VERBS and suit is None)
        words = [_unaccented(word) for word in (verb, *rest)]
        if lacks_object or len(words) > 2 or not all(w.isalpha() and len(w) < 20 for w in words):
            raise BadInput(f"{quoted(text)} is not a move")
        return Move(words[0], suit=suit, word=words[1] if rest else None)

    def __str__(self) -> str:
        return " ".join(map(str, filter(None, self)))


def play(card: Card) -> Move:
    return Move("play", card)


def discard(card: Card) -> Move:
    return Move("discard", card)


def clockwise(first: Seat, seats: int) -> tuple[Seat, ...]:
    """Return every seat once, in the order of play, starting at `first`."""
    return tuple((first + step) % seats for step in range(seats))


def _unaccented(word: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFKD", word) if not unicodedata.combining(c))
