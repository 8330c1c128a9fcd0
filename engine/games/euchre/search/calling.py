"""The traits of Euchre's calls and of the dealer's discard."""

from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from engine.cards import Suit
from engine.games.euchre.bidding import (
    ALONE,
    ORDER,
    ORDER_ALONE,
    PASS,
    TOGETHER,
    goes_alone,
    name,
)
from engine.games.euchre.bowers import RANKINGS
from engine.games.euchre.contract import SEATS
from engine.games.euchre.view import Phase
from engine.players.arrays import Ints, Masks, bit_length, by_number, count, one
from engine.players.bits import numbers_in
from engine.players.traits import Scale, Trait
from engine.players.trick_sketch import Orders

if TYPE_CHECKING:
    from engine.games.euchre.search.sketch import EuchreSketch

_SUITS = tuple(Suit)
_NAMES = (name(suit, alone=alone) for alone in (False, True) for suit in Suit)
CALLS = {call: at for at, call in enumerate((PASS, ORDER, ORDER_ALONE, TOGETHER, ALONE, *_NAMES))}
IS_ALONE = by_number(map(goes_alone, CALLS)).astype(bool)
NAMED = by_number(_SUITS.index(call.suit) if call.suit else 0 for call in CALLS)
ORDERS = Orders(*(RANKINGS[suit] for suit in Suit))

_CALL_LEVELS = by_number((call != PASS) + goes_alone(call) for call in CALLS)
"""By call: 0 for a pass, 1 to play with a partner, and 2 to go alone."""
_OTHERS = [sorted(set(Suit) - {suit}, key=lambda s: (s is not suit.twin, s)) for suit in Suit]
_OTHER_SUITS = np.array([[_SUITS.index(other) for other in others] for others in _OTHERS]).T
"""For each suit: the other suit of its colour ("next"), then the two others ("across")."""
_PLAIN = np.array(
    [[o.suits[suit] for suit in others] for o, others in zip(ORDERS.each, _OTHERS, strict=True)]
).T
"""For each trump suit: the cards of those three suits, which leaves out the left bower."""
_EXTRA_POINTS = (5, 3, 2, 1, 1)
"""Points for the five best trumps, on top of 2 a trump. Rare hands share weights by points."""


class Holding(NamedTuple):
    """A summary of hands, given a trump suit.

    `tops` has a bit for each of the five best trumps that is held, with bit 0 for the best. For
    each plain suit, in the order of `_OTHER_SUITS`, `lengths` counts the cards held and `above`
    the cards that outrank the best of them.
    """

    trumps: Ints
    tops: Ints
    aces: Ints
    points: Ints
    lengths: Ints
    above: Ints


def holding(hand: Masks, suit: Ints, live: int) -> Holding:
    trumps = count(hand & ORDERS.trumps[suit])
    tops, points = np.zeros_like(trumps), 2 * trumps
    for place, (best, extra) in enumerate(zip(_best_trumps(live), _EXTRA_POINTS, strict=True)):
        is_held = (hand & best[suit] != 0).view(np.int8)
        tops, points = tops | is_held << place, points + extra * is_held
    plain = _PLAIN[:, suit]
    held = hand & plain
    above = count((live & plain) >> bit_length(held))
    aces = (above == 0).sum(axis=0)
    return Holding(trumps, tops, aces, points + 3 * aces, count(held), above)


@cache
def _best_trumps(live: int) -> Masks:
    """Return the bit of the best trump of each suit, then of the second, and so on."""
    ranked = [
        sorted(numbers_in(order.trumps & live), key=lambda card: order.above[card].bit_count())
        for order in ORDERS.each
    ]
    return np.array([[1 << card for card in cards[: len(_EXTRA_POINTS)]] for cards in ranked]).T


def calls(deal: "EuchreSketch", hand: Masks, at: Ints, actions: Ints) -> list[Trait]:
    if deal.phase is Phase.BLIND_CALL:
        return []
    level = Scale(2, _CALL_LEVELS[actions])
    if deal.phase is Phase.DEFENCE:
        points = Scale(12, holding(hand, deal.suit, deal.pack).points[at] // 2)
        return [("no partner", level), ("defend", level, deal.alone[at], points)]
    place = (int(deal.turn[0]) - deal.dealer - 1) % SEATS
    seat = Scale(2 * SEATS - 1, place + SEATS * (deal.phase is Phase.ROUND_TWO))
    if deal.phase is Phase.LONE_CALL:
        return _making(holding(hand, deal.suit, deal.pack), (at,), seat, level)

    assert deal.upcard.suit is not None
    turned = one(_SUITS.index(deal.upcard.suit))
    others = holding(hand, _OTHER_SUITS[:, turned], deal.pack & ~deal.up)
    in_next, one_across, other_across = others.points[:, at] // 2
    (order,) = (ORDERS.each[suit] for suit in turned)
    upcard = Scale(4, (order.above[deal.up.bit_length() - 1] & deal.pack).bit_count())
    traits: list[Trait] = [
        ("next", seat, level, Scale(10, in_next)),
        ("across", seat, level, Scale(10, np.maximum(one_across, other_across))),
        ("weaker across", seat, level, Scale(7, np.minimum(one_across, other_across))),
        ("stuck", seat, level, bool(deal.rules["stick_the_dealer"])),
    ]
    if deal.phase is Phase.ROUND_TWO:
        # A pass is described by the next suit, which the others are likeliest to name.
        which = (_OTHER_SUITS[1:, turned] == NAMED[actions]) & (actions != CALLS[PASS])
        where = (which[0] + 2 * which[1], at)
        bowers = Scale(3, others.tops[where] & 3)
        colour = ("colour", seat, level, where[0] == 0, bowers, upcard.values == 0)
        return [*traits, *_making(others, where, seat, level), colour]
    if place == SEATS - 1:
        hand = _after_discard(hand | deal.up, turned, deal.pack)
    own = holding(hand, turned, deal.pack)
    gift = ("upcard", seat, level, upcard, Scale(3, own.trumps[at]), Scale(3, own.tops[at] & 3))
    return [*traits, *_making(own, (at,), seat, level), gift]


def _after_discard(hand: Masks, suit: Ints, live: int) -> Masks:
    """Drop a lone loser if there is one, or else a card from the weakest suit."""
    held = holding(hand, suit, live)
    use = 16 * np.where(held.lengths, held.lengths + 8 * (held.above == 0), 99).astype(int)
    weakest = hand & _PLAIN[(use - held.above).argmin(axis=0), suit]
    kept: Masks = hand ^ weakest & -weakest
    return kept


def _making(held: Holding, where: tuple[Ints, ...], seat: Scale, level: Scale) -> list[Trait]:
    points, tops, aces = held.points[where], held.tops[where], Scale(3, held.aces[where])
    trumps, suits = Scale(5, held.trumps[where]), Scale(3, (held.lengths > 0).sum(axis=0)[where])
    traits: list[Trait] = [
        ("points", level, Scale(30, points)),
        ("points at", seat, level, Scale(13, points // 2)),
        ("trumps", level, trumps, Scale(15, tops & 15), aces),
        ("trumps at", seat, level, trumps, Scale(3, tops & 3)),
        ("shape", seat, level, trumps, aces, suits),
    ]
    for at, (lengths, above) in enumerate(zip(held.lengths, held.above, strict=True)):
        suit = Scale(3, lengths[where]), Scale(3, above[where])
        traits.append(("plain", level, trumps, at == 0, *suit))
    return traits


def discards(deal: "EuchreSketch", hand: Masks, at: Ints, cards: Ints) -> list[Trait]:
    hand, live, trumps, ranked = hand[at], deal.live[at], deal.trumps[at], deal.ranking[at] + cards
    role = Scale(7, ((deal.maker - deal.dealer) % SEATS + SEATS * deal.alone)[at])
    suit = ORDERS.suit[ranked]
    own = hand & suit
    is_trump, is_lowest = suit == trumps, hand & ORDERS.below[ranked] == 0
    length, top = Scale(3, count(own)), Scale(2, count((live & suit) >> bit_length(own)))
    above = Scale(5, count(live & ORDERS.above[ranked]))
    is_next = suit == _PLAIN[0, deal.suit[at]]
    return [
        ("discard a trump", is_trump),
        ("discard", is_trump, length, above, is_lowest),
        ("discard from", role, is_trump, length, top, is_lowest),
        ("discard with", Scale(4, count(hand & trumps)), is_trump, length, top, is_next),
    ]
