"""Tricks played in turn: how cards rank, following suit, and who wins."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.cards import Card, Cards, Suit
from engine.errors import IllegalMove, Reason
from engine.moves import Seat

# Colours alternate, so that neighbouring suits are told apart at a glance.
_SUIT_ORDER = (None, Suit.SPADES, Suit.HEARTS, Suit.CLUBS, Suit.DIAMONDS)


class Play(NamedTuple):
    seat: Seat
    card: Card


class Trick(NamedTuple):
    """A finished trick, with its cards in the order played."""

    plays: tuple[Play, ...]
    winner: Seat


@dataclass(frozen=True, slots=True)
class Ranking:
    """Which suit each card belongs to, and how high it stands there.

    Cards rank as printed. A game in which they change suit or order overrides `suit_of` and
    `strength`.
    """

    trumps: Suit | None = None

    def suit_of(self, card: Card) -> Suit | None:
        return card.suit

    def strength(self, card: Card) -> int:
        """Order cards of one suit."""
        return card.rank

    def following(self, hand: Cards, led: Suit | None) -> Cards:
        """Return the cards of the suit led; there are none when no suit was led."""
        return tuple(card for card in hand if self.suit_of(card) is led) if led else ()

    def playable(self, hand: Cards, led: Suit | None) -> Cards:
        return self.following(hand, led) or hand

    def refusal(self, hand: Cards, card: Card, led: Suit | None) -> IllegalMove:
        """Say why a card that is not playable is not."""
        if card not in hand:
            return IllegalMove(Reason.NOT_IN_HAND, card)
        return IllegalMove(Reason.MUST_FOLLOW_SUIT, card, led)

    def height(self, card: Card, led: Suit | None) -> tuple[bool, bool, int]:
        """Order the cards of a trick: trumps, then the suit led, then the rest."""
        suit = self.suit_of(card)
        return suit is not None and suit is self.trumps, suit is led, self.strength(card)

    def best(self, plays: tuple[Play, ...], led: Suit | None) -> Play:
        """Return the highest trump, or else the highest card of the suit led."""
        return max(plays, key=lambda play: self.height(play.card, led))

    def can_be_beaten(self, plays: tuple[Play, ...], led: Suit | None, unseen: Cards) -> bool:
        """Tell whether one of the unseen cards would take over a trick that is under way."""
        head = self.best(plays, led)
        return any(self.best((head, Play(head.seat, card)), led) != head for card in unseen)

    def sorted(self, cards: Cards) -> Cards:
        """Arrange a hand as a player would: trumps first, each suit from the top."""

        def place(card: Card) -> tuple[bool, int, int]:
            suit = self.suit_of(card)
            return suit is not self.trumps, _SUIT_ORDER.index(suit), -self.strength(card)

        return tuple(sorted(cards, key=place))


def unplayed(pack: Cards, tricks: tuple[Trick, ...], current: tuple[Play, ...]) -> Cards:
    played = {card for plays in (current, *(trick.plays for trick in tricks)) for _, card in plays}
    return tuple(card for card in pack if card not in played)


def tricks_won(tricks: tuple[Trick, ...], seats: int) -> tuple[int, ...]:
    return tuple(sum(trick.winner == seat for trick in tricks) for seat in range(seats))
