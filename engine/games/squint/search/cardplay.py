"""The traits of leading and following at Squint. Each depends on the seat's role."""

from typing import TYPE_CHECKING

import numpy as np

from engine.games.squint.contract import SEATS
from engine.games.squint.search.contracts import NOLO, TRUMP_SOLO, by_seat
from engine.players.arrays import Ints, Masks, count
from engine.players.traits import Scale, Trait

if TYPE_CHECKING:
    from engine.games.squint.search.sketch import SquintSketch

_STAGES = (0, 0, 1, 1, 2, 2, 3, 3, 4, 4)
_EVERYBODY = (1 << SEATS) - 1
_SEAT_BITS = 1 << np.arange(SEATS)[:, None]
_COMING = np.array(
    [
        [sum(1 << (seat + step) % SEATS for step in range(1, behind + 1)) for seat in range(SEATS)]
        for behind in range(SEATS)
    ]
)
"""The mask of seats still to play in a trick, by their number and by whose turn it is."""


def _role_and_side(deal: "SquintSketch") -> tuple[Ints, Ints]:
    """Return the role of the seat to move, and the mask of the seats on its side.

    Each kind of contract has two roles: opponent and maker, or in a nolo, a seat that has no
    trick yet and one that has.
    """
    is_maker, is_nolo = deal.makers >> deal.turn & 1, deal.kind == NOLO
    role = 2 * deal.kind + (is_maker | is_nolo & (deal.won[deal.turn, deal.index] > 0))
    return role, (deal.makers ^ _EVERYBODY * (1 - is_maker)) * ~is_nolo


def leads(deal: "SquintSketch", hand: Masks, at: Ints, cards: Ints) -> list[Trait]:
    orders, unseen, (roles, friends) = deal.orders, deal.live & ~hand, _role_and_side(deal)
    role, stage = Scale(9, roles[at]), Scale(4, _STAGES[deal.tricks])
    named = count(hand & deal.named)[at]
    out = Scale(5, (count(unseen & deal.named) + 1 >> 1)[at])
    # The suits that opponents and friends have shown they can trump, or discard on.
    voids, is_friend = deal.lacks * (deal.lacks & deal.trumps == 0), by_seat(friends)
    voids[deal.turn, deal.index] = 0
    theirs = np.bitwise_or.reduce(voids * ~is_friend)[at]
    ours = np.bitwise_or.reduce(voids * is_friend)[at]
    are_drawn = ((deal.lacks & deal.trumps != 0) | is_friend).all(axis=0)[at]
    is_friend_last = (friends >> (deal.turn + SEATS - 1) % SEATS & 1 != 0)[at]

    hand, unseen = hand[at], unseen[at]
    suit, higher, lower = orders.suit[cards], orders.above[cards], orders.below[cards]
    above, below = count(unseen & higher), count(unseen & lower)
    is_named, is_best = suit == deal.named[at], above == 0
    own, rest = hand & suit, unseen & suit
    length, ends = Scale(4, count(own)), (hand & lower == 0, hand & higher == 0)
    winners = Scale(3, np.bincount(at, is_best & ~is_named).astype(int)[at])
    setting = Scale(4, count(rest) >> 1), suit & theirs != 0, suit & ours != 0
    return [
        ("lead", role, is_named, Scale(6, above), Scale(4, below)),
        ("lead from", role, is_named, Scale(2, above), length, *ends, own > rest),
        ("lead when", role, is_named, is_best, stage, Scale(2, named), winners),
        ("lead with", role, is_named, is_best, Scale(4, named), out, are_drawn),
        ("lead into", role, is_named, is_best, *setting, is_friend_last),
    ]


def follows(deal: "SquintSketch", hand: Masks, at: Ints, cards: Ints) -> list[Trait]:
    orders, unseen, (roles, friends) = deal.orders, deal.live & ~hand, _role_and_side(deal)
    role, stage, behind = Scale(9, roles[at]), Scale(4, _STAGES[deal.tricks]), deal.behind
    rivals = _COMING[behind][deal.turn] & ~friends
    status = _trick_status(deal, friends)[at]
    threat = Scale(2, (count(unseen & orders.above[deal.head]) * (rivals != 0))[at])
    is_void = (deal.lacks & deal.led != 0) & (deal.lacks & deal.trumps == 0)
    is_danger = ((is_void * _SEAT_BITS).sum(axis=0) & rivals != 0)[at]
    scarcity = Scale(3, (count(unseen & deal.led) // 3)[at])
    held, coming = Scale(3, count(hand & deal.named)[at]), Scale(3, count(rivals)[at])

    hand, unseen, beaters = hand[at], unseen[at], deal.beaters[at]
    suit, higher, lower = orders.suit[cards], orders.above[cards], orders.below[cards]
    above, beats = count(unseen & higher), beaters >> cards & 1
    own = hand & suit
    alike = own & (beaters ^ beats - 1)
    ends = alike & lower == 0, alike & higher == 0
    kind = Scale(7, 4 * (suit == deal.named[at]) + 2 * (suit == deal.led[at]) + beats)
    below, length = Scale(4, count(unseen & lower) + 1 >> 1), Scale(3, count(own) - 1)
    return [
        ("follow", role, kind, Scale(4, above), *ends, Scale(2, status)),
        ("follow at", role, kind, coming, status > 0, threat, above == 0),
        ("follow when", role, kind, stage, held, status > 0),
        ("follow before", role, kind, coming, scarcity, is_danger, above == 0),
        ("part with", role, kind, Scale(3, above), below, length),
    ]


def _trick_status(deal: "SquintSketch", friends: Ints) -> Ints:
    """Return 1 if the seat's side is winning the trick, or if a nolo's has no penalty card.

    Otherwise return 0. Against a solo only the best opponent's tricks count, so return 2 if the
    trick is going to a fellow opponent who has fewer tricks than this seat.
    """
    index, is_friend = deal.index, friends >> deal.header & 1
    has_fewer = deal.won[deal.header, index] < deal.won[deal.turn, index]
    with_sides = is_friend << (has_fewer & (deal.kind == TRUMP_SOLO))
    status: Ints = np.where(deal.kind == NOLO, deal.trick & deal.named == 0, with_sides)
    return status
