"""Random layouts of the unseen cards, as arrays of bit masks indexed by pile and layout."""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from math import comb
from operator import or_
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from engine.moves import Seat
from engine.players.arrays import Flags, Floats, Masks, count
from engine.players.bits import CARDS, numbers_in

NOBODY = -1
_HALVINGS = 8
"""Rounds of halving in `shuffled`. With this many, about nine shuffles in ten succeed."""


class Pile(NamedTuple):
    """A group of unseen cards: its owner, its size, and the mask of cards that it may hold.

    A `laid` pile has been discarded face down. The owner of undealt cards is `NOBODY`.
    """

    owner: Seat
    size: int
    allowed: int
    laid: bool = False


class Limit(NamedTuple):
    """A constraint: the piles with these indexes together hold at `most` so many of `cards`."""

    cards: int
    piles: tuple[int, ...]
    most: int


def deal_out(piles: Sequence[Pile], size: int, rng: Generator) -> tuple[Masks, Floats]:
    """Return random layouts, and weights that make every possible layout equally likely.

    Cards that the fewest piles may hold are dealt first. A layout that had no room for a card
    gets the weight 0.
    """
    layouts = np.zeros((len(piles), size), np.int64)
    room = layouts + np.array([pile.size for pile in piles], int)[:, None]
    weights, index = np.ones(size), np.arange(size)
    for allowing, bits in _by_piles_allowed(piles):
        space = room[list(allowing)].sum(axis=0)
        weights *= np.array([comb(n, len(bits)) for n in range(len(CARDS) + 1)], float)[space]
        shuffled = rng.permuted(np.tile(bits, (size, 1)), axis=1)
        firsts = np.zeros((size, len(bits) + 1), np.int64)
        np.cumsum(shuffled, axis=1, out=firsts[:, 1:])
        left, dealt = np.minimum(space, len(bits)), np.zeros(size, np.int64)
        for at in allowing:
            space -= room[at]
            if (space + room[at] == left).all():
                share = room[at].copy()
            else:
                share = left if at == allowing[-1] else rng.hypergeometric(room[at], space, left)
            layouts[at] |= firsts[index, dealt + share] ^ firsts[index, dealt]
            room[at] -= share
            left, dealt = left - share, dealt + share
    return layouts, weights


def shuffled(layouts: Masks, piles: Sequence[Pile], one: int, other: int, rng: Generator) -> Masks:
    """Return the layouts with the cards that both piles may hold redealt between the two."""
    free = piles[one].allowed & piles[other].allowed
    both = pool = (layouts[one] | layouts[other]) & free
    needed, taken = count(layouts[one] & free), np.zeros_like(pool)
    # Take a random half of the pool if that is not too many, and otherwise look only there.
    for coins in rng.bit_generator.random_raw((_HALVINGS, len(pool))).view(np.int64):
        half = pool & coins
        fits = count(half) <= needed
        gain = half * fits
        taken |= gain
        needed -= count(gain)
        pool = np.where(fits, pool ^ half, half)
    taken |= pool * (count(pool) == needed)
    moved = (layouts[one] & both ^ taken) * (count(taken) == count(layouts[one] & free))
    after = layouts.copy()
    after[one] ^= moved
    after[other] ^= moved
    return after


def are_within(layouts: Masks, limits: Sequence[Limit]) -> Flags:
    within = np.ones(layouts.shape[1], bool)
    for cards, places, most in limits:
        within &= count(layouts[list(places)] & cards).sum(axis=0) <= most
    return within


def top_undealt(layouts: Masks, piles: Sequence[Pile], rng: Generator, cards: int = 1) -> Masks:
    """Pick so many random cards as the top of the undealt pile in each layout, if it has them."""
    tops = np.zeros(layouts.shape[1], np.int64)
    for pile, masks in zip(piles, layouts, strict=True):
        if pile.owner == NOBODY:
            for size in range(pile.size, 0, -1)[:cards]:
                rest, depth = masks ^ tops, rng.integers(size, size=len(masks))
                for above in range(size - 1):
                    rest = rest & rest - (depth > above)
                tops |= rest & -rest
    return tops


def _by_piles_allowed(piles: Sequence[Pile]) -> list[tuple[tuple[int, ...], list[int]]]:
    unseen = reduce(or_, (pile.allowed for pile in piles), 0)
    groups: dict[tuple[int, ...], list[int]] = defaultdict(list)
    for card in numbers_in(unseen):
        allowing = tuple([at for at, pile in enumerate(piles) if pile.allowed >> card & 1])
        groups[allowing].append(1 << card)
    return sorted(groups.items(), key=lambda group: len(group[0]))
