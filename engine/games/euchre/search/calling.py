"""The traits of Euchre's calls and discards."""

from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from engine.cards import Suit
from engine.games.euchre.bidding import NO_TRUMP, PASS, REDEAL, UNDER, goes_alone
from engine.games.euchre.contract import SEATS
from engine.games.euchre.search.calls import ACES, CALLS, JACKS, NAMED, NO_SUIT, ORDERS, low_set
from engine.games.euchre.view import Phase
from engine.players.arrays import (
    SUIT_MASKS,
    SUIT_OF,
    Ints,
    Masks,
    bit_length,
    by_number,
    count,
    one,
)
from engine.players.bits import JOKERS, numbers_in
from engine.players.traits import Scale, Trait

if TYPE_CHECKING:
    from engine.games.euchre.search.sketch import EuchreSketch

_SUITS = tuple(Suit)
_SUIT_ORDERS = ORDERS.each[:NO_SUIT]

_LEVELS = by_number((call not in (PASS, REDEAL, UNDER)) + goes_alone(call) for call in CALLS)
_NO_TRUMP_LEVELS = _LEVELS * by_number(call.verb == NO_TRUMP.verb for call in CALLS)
_CALL_LEVELS = _LEVELS - _NO_TRUMP_LEVELS
"""By call: 0 for a pass, 1 to play with a partner, and 2 to go alone.

A house rule's call counts as a pass here. Its own traits say how much better it is than that.
"""
_NEW_CARDS = by_number((call == REDEAL) + 2 * (call == UNDER) for call in CALLS)
_OTHERS = [sorted(set(Suit) - {suit}, key=lambda s: (s is not suit.twin, s)) for suit in Suit]
_OTHER_SUITS = np.array([[_SUITS.index(other) for other in others] for others in _OTHERS]).T
"""For each suit: the other suit of its colour ("next"), then the two others ("across")."""
_PLAIN = np.array(
    [[o.suits[suit] for suit in others] for o, others in zip(_SUIT_ORDERS, _OTHERS, strict=True)]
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
        for order in _SUIT_ORDERS
    ]
    return np.array([[1 << card for card in cards[: len(_EXTRA_POINTS)]] for cards in ranked]).T


class Stoppers(NamedTuple):
    """A summary of hands for no trump. The Joker counts as an Ace.

    `winners` are the cards that no unseen card of their suit beats, and `aces` the suits that
    have one. `long` counts the cards of those suits, and `guarded` the other suits in which a
    card outlasts the higher ones.
    """

    winners: Scale
    aces: Scale
    long: Scale
    guarded: Scale


def _stoppers(hand: Masks, live: int) -> Stoppers:
    held, out = hand & SUIT_MASKS[:, None], live & ~hand & SUIT_MASKS[:, None]
    winners, lengths, joker = count(held >> bit_length(out)), count(held), count(hand & JOKERS)
    is_guarded = (winners == 0) & (count(out >> bit_length(held)) < lengths)
    return Stoppers(
        Scale(5, winners.sum(axis=0) + joker),
        Scale(4, (winners > 0).sum(axis=0) + joker),
        Scale(5, (lengths * (winners > 0)).sum(axis=0) + joker),
        Scale(2, is_guarded.sum(axis=0)),
    )


def calls(deal: "EuchreSketch", hand: Masks, at: Ints, actions: Ints) -> list[Trait]:
    if deal.phase is Phase.BLIND_CALL:
        return []
    level = Scale(2, _CALL_LEVELS[actions])
    if deal.phase is Phase.DEFENCE:
        return _defending(deal, hand, at, level)
    place = (int(deal.turn[0]) - deal.dealer - 1) % deal.seats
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
    traits += [(rule, seat, level) for rule in ("natural_trump", "no_trump") if deal.rules[rule]]
    if deal.phase is Phase.ROUND_TWO:
        if deal.rules["no_trump"]:
            best = Scale(12, others.points.max(axis=0)[at] // 2)
            traits += _no_trump(deal, hand[at], actions, seat, best)
        # A pass is described by the next suit, which the others are likeliest to name.
        which = _OTHER_SUITS[1:, turned] == NAMED[actions]
        where = (which[0] + 2 * which[1], at)
        bowers = Scale(3, others.tops[where] & 3)
        colour = ("colour", seat, level, where[0] == 0, bowers, upcard.values == 0)
        return [*traits, *_making(others, where, seat, level), colour]
    if any(deal.rules[rule] for rule in ("farmers_hand", "ace_no_face", "going_under")):
        traits += _new_cards(deal, hand[at], actions, seat, upcard)
    if place == deal.seats - 1:
        hand = _after_discard(hand | deal.up, turned, deal.pack)
    own = holding(hand, turned, deal.pack)
    gift = ("upcard", seat, level, upcard, Scale(3, own.trumps[at]), Scale(3, own.tops[at] & 3))
    return [*traits, *_making(own, (at,), seat, level), gift]


def _defending(deal: "EuchreSketch", hand: Masks, at: Ints, level: Scale) -> list[Trait]:
    has_suit = deal.suit != NO_SUIT
    points = holding(hand, deal.suit * has_suit, deal.pack).points * has_suit
    traits: list[Trait] = [
        ("no partner", level),
        ("defend", level, deal.alone[at], Scale(12, points[at] // 2)),
    ]
    if deal.rules["no_trump"]:
        aces = _stoppers(hand[at], deal.pack & ~deal.up).aces
        traits.append(("defend no trump", Scale(2, level.values * ~has_suit[at]), aces))
    return traits


def _no_trump(
    deal: "EuchreSketch", hand: Masks, actions: Ints, seat: Scale, best_suit: Scale
) -> list[Trait]:
    level = Scale(2, _NO_TRUMP_LEVELS[actions])
    winners, aces, long, guarded = _stoppers(hand, deal.pack & ~deal.up)
    is_eldest, is_stuck = seat.values == SEATS, bool(deal.rules["stick_the_dealer"])
    return [
        ("no trump", level),
        ("no trump aces", level, aces, guarded),
        ("no trump at", level, seat, is_stuck, winners),
        ("no trump shape", level, is_eldest, winners, aces, long),
        ("no trump or a suit", level, seat, best_suit),
    ]


def _new_cards(
    deal: "EuchreSketch", hand: Masks, actions: Ints, seat: Scale, upcard: Scale
) -> list[Trait]:
    """Describe a redeal and going under, by the cards that are given up and kept."""
    way, trumps = Scale(2, _NEW_CARDS[actions]), ORDERS.trumps[SUIT_OF[deal.up.bit_length() - 1]]
    low = low_set(hand)
    kept = Scale(2, count(hand & ~low & trumps)), Scale(2, count(hand & (JACKS | JOKERS)))
    return [
        ("new cards", way, seat),
        ("new cards against", way, seat, upcard),
        ("new cards for", way, seat, Scale(2, count(hand & trumps)), hand & ACES != 0),
        ("new cards with", way, *kept, Scale(2, count(hand & ACES)), low & trumps != 0),
    ]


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


def going_under(deal: "EuchreSketch", hand: Masks, at: Ints, cards: Ints) -> list[Trait]:
    """Describe laying a card down. It matters only with four of a rank, of which one is kept."""
    hand, suit = hand[at], SUIT_OF[cards]
    own, is_turned = hand & SUIT_MASKS[suit], SUIT_MASKS[suit] & deal.up != 0
    return [("lay down", is_turned, Scale(2, count(own) - 1), own & (ACES | JACKS) != 0)]


def discards(deal: "EuchreSketch", hand: Masks, at: Ints, cards: Ints) -> list[Trait]:
    hand, live, trumps, ranked = hand[at], deal.live[at], deal.trumps[at], deal.ranking[at] + cards
    role = Scale(7, ((deal.maker - deal.dealer) % deal.seats + SEATS * deal.alone)[at])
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
