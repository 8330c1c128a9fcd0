"""Euchre's calls as numbers, and which of them a hand may make, on bit masks."""

import numpy as np

from engine.cards import Rank, Suit
from engine.games.euchre.bidding import (
    ALONE,
    NO_TRUMP,
    NO_TRUMP_ALONE,
    ORDER,
    ORDER_ALONE,
    PASS,
    REDEAL,
    SWAPPED,
    TOGETHER,
    UNDER,
    goes_alone,
    name,
)
from engine.games.euchre.bowers import RANKINGS
from engine.moves import Move
from engine.options import Rules
from engine.players.arrays import Flags, Masks, by_number, count
from engine.players.bits import CARDS, SUITS, mask_of
from engine.players.trick_sketch import Orders

TRUMPS = (*Suit, None)
"""What can be made trumps. A sketch holds an index into this."""
NO_SUIT = TRUMPS.index(None)
ORDERS = Orders(*(RANKINGS[trumps] for trumps in TRUMPS))

_NAMES = (name(suit, alone=alone) for alone in (False, True) for suit in Suit)
_HOUSE_CALLS = (NO_TRUMP, NO_TRUMP_ALONE, REDEAL, UNDER)
CALLS = {
    call: at
    for at, call in enumerate((PASS, ORDER, ORDER_ALONE, TOGETHER, ALONE, *_NAMES, *_HOUSE_CALLS))
}
IS_ALONE = by_number(map(goes_alone, CALLS)).astype(bool)
MAKES_TRUMPS = by_number(call.verb in ("order", "name", "notrump") for call in CALLS).astype(bool)
NAMED = by_number(TRUMPS.index(call.suit) for call in CALLS)


def mask_of_calls(*calls: Move) -> int:
    return sum(1 << CALLS[call] for call in calls)


LONE_CALLS = mask_of_calls(*filter(goes_alone, CALLS))
NAMING = {suit: mask_of_calls(name(suit), name(suit, alone=True)) for suit in Suit}

ACES, JACKS, _TENS, _NINES = (
    mask_of(card for card in CARDS if card.rank is rank)
    for rank in (Rank.ACE, Rank.JACK, Rank.TEN, Rank.NINE)
)
_ABOVE_TEN = mask_of(card for card in CARDS if card.rank > Rank.TEN)


def may_call(rules: Rules, hand: Masks, suit: Suit) -> Flags | bool:
    return hand & SUITS[suit] != 0 if rules["natural_trump"] else True


def may_redeal(rules: Rules, hand: Masks) -> Flags:
    high = hand & _ABOVE_TEN
    is_farmers = (high == 0) & bool(rules["farmers_hand"])
    is_ace_no_face = (count(high) == 1) & (high & ACES != 0) & bool(rules["ace_no_face"])
    allowed: Flags = is_farmers | is_ace_no_face
    return allowed


def low_set(cards: Masks) -> Masks:
    """Return the Nines or the Tens among some cards, if there are enough to go under."""
    nines, tens = cards & _NINES, cards & _TENS
    return np.where(count(nines) >= SWAPPED, nines, tens * (count(tens) >= SWAPPED))


def second_round(rules: Rules, hand: Masks, turned: Suit, *, is_stuck: bool) -> Masks:
    others = [suit for suit in Suit if suit is not turned]
    calls = np.zeros_like(hand)
    for suit in others:
        calls |= NAMING[suit] * may_call(rules, hand, suit)
    if is_stuck:
        calls = np.where(calls, calls, sum(NAMING[suit] for suit in others))
    no_trump = mask_of_calls(NO_TRUMP, NO_TRUMP_ALONE) if rules["no_trump"] else 0
    return calls | no_trump | (0 if is_stuck else mask_of_calls(PASS))
