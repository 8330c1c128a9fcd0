"""The traits of leading and following at Euchre."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from engine.games.euchre.contract import SEATS
from engine.games.euchre.search.calls import NO_SUIT
from engine.players.arrays import Flags, Ints, Masks, count
from engine.players.traits import Feature, Scale, Trait

if TYPE_CHECKING:
    from engine.games.euchre.search.sketch import EuchreSketch


class Standing(NamedTuple):
    """Features of the position, for each option.

    `role` is where the maker sits from here and whether alone, and `side` the same with only the
    maker's side. `ours` is how the tricks so far were shared, and `held` the trumps in hand.
    """

    role: Scale
    side: Scale
    ours: Scale
    held: Scale


def _standing(deal: "EuchreSketch", hand: Masks, at: Ints) -> Standing:
    role = (deal.steps_to(deal.maker) + SEATS * deal.alone)[at]
    defends, taken = ~deal.are_allies(deal.turn, deal.maker), deal.makers_tricks
    ours = np.where(defends, deal.tricks - taken, taken)
    # Numbers the ten ways in which up to three tricks can be shared between two sides.
    tricks = Scale(9, (deal.tricks * (deal.tricks + 1) // 2 + ours)[at])
    side = Scale(3, (defends + 2 * deal.alone)[at])
    return Standing(Scale(7, role), side, tricks, Scale(3, count(hand & deal.trumps)[at]))


def leads(deal: "EuchreSketch", hand: Masks, at: Ints, cards: Ints) -> list[Trait]:
    orders, turn, trumps, unseen = deal.orders, deal.turn, deal.trumps, deal.live & ~hand
    role, side, tricks, held = _standing(deal, hand, at)
    seats = np.arange(deal.seats)[:, None]
    is_ally, may_trump = deal.are_allies(seats, turn), deal.lacks & trumps == 0
    is_threat = may_trump & ~is_ally
    # The suits that a seat has shown it can trump.
    ruffed = np.bitwise_or.reduce(deal.lacks * is_threat)
    mate_ruffs = np.bitwise_or.reduce(deal.lacks * (may_trump & is_ally & (seats != turn)))
    upcard = Scale(3, (deal.steps_to(deal.dealer) * (unseen & deal.up != 0))[at])
    out, rivals = Scale(4, count(unseen & trumps)[at]), Scale(2, is_threat.sum(axis=0)[at])

    hand, unseen, ranked = hand[at], unseen[at], deal.ranking[at] + cards
    suit, higher = orders.suit[ranked], orders.above[ranked]
    above = count(unseen & higher)
    is_trump, is_best, is_top = suit == trumps[at], above == 0, hand & higher == 0
    winners = Scale(2, np.bincount(at, is_best & ~is_trump).astype(int)[at])
    has_boss = np.bincount(at, is_best & is_trump)[at] > 0
    length, rest = Scale(3, count(hand & suit)), Scale(4, count(unseen & suit))
    is_ruffed, is_mates = suit & ruffed[at] != 0, suit & mate_ruffs[at] != 0
    traits: list[Trait] = [
        ("lead", role, is_trump, Scale(4, above), length, is_top),
        ("lead when", side, is_trump, is_best, tricks, held, has_boss),
        ("lead with", side, is_trump, is_best, held, out, winners),
        ("lead into", side, is_trump, is_best, rest, is_ruffed, is_mates, rivals),
        ("lead past", role, is_trump, is_best, upcard, held, deal.tricks == 0),
    ]
    return traits + _at_no_trump(
        deal,
        at,
        ("lead at no trump", side, is_trump, Scale(3, above), length, is_top),
        ("lead at no trump when", is_trump, is_best, tricks, winners),
    )


def follows(deal: "EuchreSketch", hand: Masks, at: Ints, cards: Ints) -> list[Trait]:
    orders, turn, trumps, led = deal.orders, deal.turn, deal.trumps, deal.led
    role, side, tricks, held = _standing(deal, hand, at)
    unseen, left = deal.live & ~hand, (turn + 1) * (turn != deal.seats - 1)
    # Only the seat on the left can be a rival who has yet to play.
    is_followed = (deal.sitting_out >> left & 1 == 0) & (deal.behind > 0)
    is_followed &= ~deal.are_allies(left, turn)
    is_ours = deal.are_allies(deal.header, turn)
    stand = Scale(7, (4 * (deal.behind > 1) + 2 * is_followed + is_ours)[at])
    threat = count(unseen & orders.above[deal.ranking + deal.head]) * is_followed
    # How likely that rival is to trump: 0 to 2 as the suit runs out, 3 if known to be void.
    lacking = deal.lacks[left, deal.index]
    danger = np.where(lacking & led, 3, np.maximum(0, 2 - count(unseen & led) // 2))
    danger *= is_followed & (led != trumps) & (lacking & trumps == 0)

    hand, unseen, ranked, beaters = hand[at], unseen[at], deal.ranking[at] + cards, deal.beaters[at]
    suit, higher, lower = orders.suit[ranked], orders.above[ranked], hand & orders.below[ranked]
    above, beats = count(unseen & higher), beaters >> cards & 1
    is_best, is_cheapest = above == 0, np.where(beats, lower & beaters, lower) == 0
    kind = Scale(7, 4 * (suit == trumps[at]) + 2 * (suit == led[at]) + beats)
    own, rest, threats = hand & suit, unseen & suit, Scale(2, threat[at])
    traits: list[Trait] = [
        ("follow", stand, kind, threats, Scale(3, above), is_cheapest),
        ("follow at", role, stand, kind, is_best, held),
        ("follow when", side, tricks, stand, kind),
        ("follow before", Scale(3, danger[at]), stand, kind, threats, is_cheapest),
        ("part with", kind, Scale(4, above), Scale(3, count(own)), own > rest, lower == 0, held),
        ("part when", side, kind, Scale(3, deal.tricks), Scale(2, above), Scale(3, count(rest))),
    ]
    return traits + _at_no_trump(
        deal,
        at,
        ("follow at no trump", stand, kind, is_best, is_cheapest),
        ("part with at no trump", kind, Scale(3, above), Scale(3, count(own)), lower == 0),
    )


def _at_no_trump(deal: "EuchreSketch", at: Ints, *traits: Trait) -> list[Trait]:
    """Confine traits to no trump. In other deals all options share a cell, which favours none."""
    applies: Flags = deal.suit[at] == NO_SUIT
    if not applies.any():
        return []
    return [(trait[0], *_only_where(applies, trait[1:])) for trait in traits]


def _only_where(applies: Flags, features: tuple[Feature, ...]) -> tuple[Feature, ...]:
    return applies, *(
        Scale(each.most, each.values * applies) if isinstance(each, Scale) else applies & each
        for each in features
    )
