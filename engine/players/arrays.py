"""Bit masks of many deals at once, in NumPy arrays whose last axis runs over the deals."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.cards import Suit
from engine.players.bits import FIRST_JOKER, NO_CARD, SUITS

Masks = NDArray[Any]
Ints = NDArray[Any]
Flags = NDArray[Any]
Floats = NDArray[Any]

WIDTH = 64
RANKS = FIRST_JOKER // len(Suit)
NO_CARD_BIT = 1 << NO_CARD
SUIT_MASKS = np.array([*SUITS.values()])

PATTERNS = np.arange(1 << RANKS)
"""Every set of cards of one suit, with a bit for each rank. Tables are indexed by these."""
_SHIFTS = RANKS * np.arange(len(Suit))[:, None]


def one(value: int) -> Ints:
    """Wrap a value in an array, for a sketch that holds a single deal."""
    return np.array([value])


def by_number(values: Iterable[int]) -> Ints:
    """Make a table indexed by card number, padded with zeros to `WIDTH`."""
    given = list(values)
    return np.array(given + [0] * (WIDTH - len(given)))


def count(masks: Masks) -> Ints:
    """Count the cards. The counts are single bytes, so arithmetic on them must stay below 128."""
    counts: Ints = np.bitwise_count(masks).view(np.int8)
    return counts


def bit_length(masks: Masks) -> Ints:
    lengths: Ints = np.frexp(masks)[1]
    return lengths


def members(masks: Masks) -> tuple[Ints, Ints]:
    """Return two arrays with an entry for each set bit: the index of its mask, and the bit."""
    bits = np.unpackbits(masks.astype("<i8", copy=False).view(np.uint8), bitorder="little")
    found = np.flatnonzero(bits.view(bool))
    # The search's inner loop: `np.divmod` takes ten times as long.
    return found >> 6, found & WIDTH - 1


def patterns_of(masks: Masks) -> Ints:
    """Split masks into their four suits, along a new first axis. Jokers are left out."""
    return masks >> _SHIFTS & len(PATTERNS) - 1


def joined(patterns: Ints) -> Masks:
    """Put four suits together as one mask again: the reverse of `patterns_of`."""
    masks: Masks = (patterns << _SHIFTS).sum(axis=0)
    return masks


def sums_by_pattern(by_rank: Iterable[int]) -> Ints:
    """Given a value for each rank from the Two up, tabulate their sum for each pattern."""
    sums = np.zeros(1, np.int8)
    for value in by_rank:
        sums = np.concatenate((sums, sums + value))
    return sums


SUIT_OF = by_number(number // RANKS for number in range(FIRST_JOKER))
"""By card number: the index in `Suit` of the card's printed suit."""
