"""The calls that make trumps, and who may make which."""

from collections import Counter
from enum import StrEnum, auto
from typing import NamedTuple

from engine.cards import Card, Cards, Rank, Suit
from engine.games.euchre.contract import SEATS, partner
from engine.moves import Move, Seat
from engine.options import Rules

PASS = Move("pass")
ORDER = Move("order")
ORDER_ALONE = Move("order", word="alone")
NO_TRUMP = Move("notrump")
NO_TRUMP_ALONE = Move("notrump", word="alone")
REDEAL = Move("redeal")
UNDER = Move("under")
ALONE = Move("alone")
TOGETHER = Move("together")

SWAPPED = 3
"""How many cards a player changes by going under."""


class EuchreReason(StrEnum):
    DEALER_IS_STUCK = auto()
    DEALERS_PARTNER_MUST_GO_ALONE = auto()
    SUIT_WAS_TURNED_DOWN = auto()
    MUST_KEEP_UPCARD = auto()
    NEEDS_NATURAL_TRUMP = auto()
    MUST_DISCARD_THE_SET = auto()


def name(suit: Suit, *, alone: bool = False) -> Move:
    return Move("name", suit=suit, word="alone" if alone else None)


def goes_alone(move: Move) -> bool:
    return "alone" in (move.verb, move.word)


BLIND_CALLS = tuple(name(suit) for suit in Suit)
LONE_CALLS = TOGETHER, ALONE


class Caller(NamedTuple):
    """A seat, and all that decides which calls are open to it."""

    rules: Rules
    seats: int
    dealer: Seat
    seat: Seat
    hand: Cards
    upcard: Card
    under: Seat | None
    """Who has gone under in this deal."""

    def first_round(self) -> tuple[Move, ...]:
        if not self.may_call(self.upcard.suit):
            orders: tuple[Move, ...] = ()
        elif self.seats < SEATS:
            orders = (ORDER,)
        elif self.seat == partner(self.dealer) and self.rules["partner_goes_alone"]:
            orders = (ORDER_ALONE,)
        else:
            orders = (ORDER, ORDER_ALONE)
        redeal = (REDEAL,) if self._may_redeal() else ()
        under = (UNDER,) if self._may_go_under() else ()
        return PASS, *orders, *redeal, *under

    def second_round(self) -> tuple[Move, ...]:
        others = [suit for suit in Suit if suit is not self.upcard.suit]
        is_stuck = self.seat == self.dealer and self.rules["stick_the_dealer"]
        suits = list(filter(self.may_call, others)) or (others if is_stuck else [])
        calls = [*map(name, suits), *([NO_TRUMP] if self.rules["no_trump"] else [])]
        if self.seats == SEATS:
            calls += [call._replace(word="alone") for call in calls]
        return tuple(calls if is_stuck else (PASS, *calls))

    def may_call(self, suit: Suit | None) -> bool:
        """A natural trump is one by its printed suit."""
        return not self.rules["natural_trump"] or any(card.suit is suit for card in self.hand)

    def _may_redeal(self) -> bool:
        high = [card.rank for card in self.hand if card.rank > Rank.TEN]
        is_farmers = self.rules["farmers_hand"] and not high
        is_ace_no_face = self.rules["ace_no_face"] and high == [Rank.ACE]
        return bool(is_farmers or is_ace_no_face) and self.under != self.seat

    def _may_go_under(self) -> bool:
        return bool(self.rules["going_under"] and self.under is None and low_set(self.hand))


def low_set(cards: Cards) -> Cards:
    """Return the Nines or the Tens among some cards, if there are enough to go under."""
    low = [card for card in cards if card.rank in (Rank.NINE, Rank.TEN)]
    counts = Counter(card.rank for card in low)
    return tuple(card for card in low if counts[card.rank] >= SWAPPED)
