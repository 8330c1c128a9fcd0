"""The calls that make trumps, and who may make which."""

from enum import StrEnum, auto

from engine.cards import Card, Suit
from engine.games.euchre.contract import partner
from engine.moves import Move, Seat
from engine.options import Rules

PASS = Move("pass")
ORDER = Move("order")
ORDER_ALONE = Move("order", word="alone")
ALONE = Move("alone")
TOGETHER = Move("together")


class EuchreReason(StrEnum):
    DEALER_IS_STUCK = auto()
    DEALERS_PARTNER_MUST_GO_ALONE = auto()
    SUIT_WAS_TURNED_DOWN = auto()
    MUST_KEEP_UPCARD = auto()


def name(suit: Suit, *, alone: bool = False) -> Move:
    return Move("name", suit=suit, word="alone" if alone else None)


def goes_alone(move: Move) -> bool:
    return "alone" in (move.verb, move.word)


BLIND_CALLS = tuple(name(suit) for suit in Suit)
LONE_CALLS = TOGETHER, ALONE


def first_round_calls(rules: Rules, dealer: Seat, seat: Seat) -> tuple[Move, ...]:
    if seat == partner(dealer) and rules["partner_goes_alone"]:
        return PASS, ORDER_ALONE
    return PASS, ORDER, ORDER_ALONE


def second_round_calls(rules: Rules, dealer: Seat, seat: Seat, upcard: Card) -> tuple[Move, ...]:
    suits = [suit for suit in Suit if suit is not upcard.suit]
    calls = tuple(name(suit, alone=alone) for alone in (False, True) for suit in suits)
    is_stuck = seat == dealer and rules["stick_the_dealer"]
    return calls if is_stuck else (PASS, *calls)
