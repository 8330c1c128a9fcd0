"""Who wins which cards of Anarchy's tricks in many deals at once, and what they are worth."""

from collections.abc import Callable
from functools import cache

import numpy as np

from engine.cards import Card, Rank, Suit
from engine.games.anarchy.scoring import BOMB_CHOICES, Bid, cards_each, counting, face_value
from engine.options import Rules
from engine.players.arrays import (
    PATTERNS,
    RANKS,
    WIDTH,
    Flags,
    Ints,
    Masks,
    by_number,
    count,
    patterns_of,
    sums_by_pattern,
)
from engine.players.bits import CARDS, FIRST_JOKER, NO_TRUMPS, NUMBERS

BIDS = tuple(Bid)
BOMB = 1 << FIRST_JOKER
SUIT, ABOVE, BELOW = map(by_number, (NO_TRUMPS.suit, NO_TRUMPS.above, NO_TRUMPS.below))

# By a card's number, and then again for a trick that is upside down.
_BETTER = np.concatenate((ABOVE, BELOW))
_RANKS = by_number(card.rank for card in CARDS).astype(np.int8)
_HEIGHTS = np.concatenate((_RANKS, len(Rank) + 1 - _RANKS))


def gains(cards: Ints, is_upside_down: Flags, turned: Masks) -> Masks:
    """Return the cards that each seat takes from a trick, given each seat's card."""
    bits, suits, ranked = 1 << cards, SUIT[cards], cards + WIDTH * is_upside_down
    fellows = bits.sum(axis=0) & suits
    is_best = fellows & _BETTER[ranked] == 0
    is_odd = fellows == bits
    heights = is_odd * _HEIGHTS[ranked]
    is_best_odd = is_odd & (heights == heights.max(axis=0))
    odd = np.where(is_best_odd.sum(axis=0) > 1, bits, (bits * is_odd).sum(axis=0) * is_best_odd)
    taken: Masks = np.where(is_odd, odd, fellows * is_best) | (turned & suits) * is_best
    return taken


def scores(bids: Ints, won: Masks, rules: Rules) -> Ints:
    """Score each seat's cards under its bid, with the bomb as the card that suits it best."""
    size, all_bids, all_won = cards_each(len(won), rules), bids.ravel(), won.ravel()
    points = _points(all_bids, all_won, None, size, rules)
    at = np.flatnonzero(all_won & BOMB)
    if len(at):
        choices = [_points(all_bids[at], all_won[at], card, size, rules) for card in BOMB_CHOICES]
        points[at] = np.max(choices, axis=0)
    return points.reshape(won.shape)


def _points(bids: Ints, won: Masks, extra: Card | None, size: int, rules: Rules) -> Ints:
    suits = patterns_of(won)
    lengths = count(suits).astype(int)
    if extra:
        # It may be a card that the seat has already, so it is counted as a suit of its own.
        suit, rank = divmod(NUMBERS[extra], RANKS)
        lengths[suit] += 1
        suits = np.vstack((suits, np.full_like(won, 1 << rank)))
    uppers, downers, lowest = _tables(bool(rules["long_pack"]))
    of = dict(zip(Suit, lengths, strict=True))
    under: dict[Bid, Callable[[], Ints]] = {
        Bid.SPADES: lambda: 4 * of[Suit.SPADES],
        Bid.HEARTS: lambda: 4 * of[Suit.HEARTS],
        Bid.DIAMONDS: lambda: 4 * of[Suit.DIAMONDS],
        Bid.CLUBS: lambda: 4 * of[Suit.CLUBS],
        Bid.REDS: lambda: 2 * (of[Suit.HEARTS] + of[Suit.DIAMONDS]),
        Bid.BLACKS: lambda: 2 * (of[Suit.SPADES] + of[Suit.CLUBS]),
        Bid.CARDS: lambda: lengths.sum(axis=0),
        Bid.BEST: lambda: 3 * lengths.max(axis=0),
        Bid.SHORTS: lambda: 5 * np.maximum(0, size - lengths.sum(axis=0)),
        Bid.UPPERS: lambda: 3 * uppers[suits].sum(axis=0),
        Bid.DOWNERS: lambda: downers[suits].sum(axis=0),
        Bid.FIVERS: lambda: 5 * lowest[np.bitwise_or.reduce(suits)],
        Bid.VOIDS: lambda: 25 * (lengths == 0).sum(axis=0),
        Bid.DOUBLES: lambda: 10 * _equal_suits(lengths),
    }
    points = np.zeros_like(won)
    for at in np.unique(bids):
        points += (bids == at) * under[BIDS[at]]()
    return points


def _equal_suits(lengths: Ints) -> Ints:
    """Count the suits in the largest group that are equally long and not empty."""
    equal = ((lengths == lengths[:, None]).sum(axis=0) * (lengths > 0)).max(axis=0)
    return np.where(equal > 1, equal, 0)


@cache
def _tables(long_pack: bool) -> tuple[Ints, Ints, Ints]:
    """Tabulate by pattern: the count of uppers, the value of downers, the lowest value."""
    rules, cards = Rules({"long_pack": long_pack}), CARDS[:RANKS]
    uppers, downers = (counting(bid, cards, rules) for bid in (Bid.UPPERS, Bid.DOWNERS))
    values = [face_value(card, rules) for card in cards]
    lowest = np.array(values)[count((PATTERNS & -PATTERNS) - 1)] * (PATTERNS > 0)
    return (
        sums_by_pattern(card in uppers for card in cards),
        sums_by_pattern(face_value(card, rules) * (card in downers) for card in cards),
        lowest,
    )
