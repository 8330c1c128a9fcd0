"""The traits of Anarchy's bids and cards."""

from typing import TYPE_CHECKING

import numpy as np

from engine.cards import Rank, Suit
from engine.games.anarchy.scoring import Bid
from engine.games.anarchy.search.winnings import ABOVE, BELOW, BIDS, SUIT
from engine.players.arrays import (
    RANKS,
    SUIT_OF,
    Ints,
    Masks,
    count,
    patterns_of,
    sums_by_pattern,
)
from engine.players.bits import CARDS, FIRST_JOKER, NO_CARD
from engine.players.traits import Scale, Trait

if TYPE_CHECKING:
    from engine.games.anarchy.search.sketch import AnarchySketch

_SUITS = {
    **{Bid[suit.name]: (suit,) for suit in Suit},
    Bid.REDS: (Suit.HEARTS, Suit.DIAMONDS),
    Bid.BLACKS: (Suit.SPADES, Suit.CLUBS),
}
_OTHERS = [bid for bid in BIDS if bid not in _SUITS]
_QUITTING = 2 + len(_OTHERS)
_AIMS = np.array(
    [*(len(_SUITS[b]) - 1 if b in _SUITS else 2 + _OTHERS.index(b) for b in BIDS), _QUITTING]
)
"""The kind of each bid, with quitting last. Bids that differ only in suit are one kind."""
_NAMING = np.array([[*(suit in _SUITS.get(bid, ()) for bid in BIDS), False] for suit in Suit])
_DESIRES = (_NAMING * (2 - _AIMS)).astype(np.int8)
"""By suit and bid: 2 if the bid is for that suit, 1 if for its colour, and otherwise 0."""
_BEST, _VOIDS = BIDS.index(Bid.BEST), BIDS.index(Bid.VOIDS)

_POWERS = sums_by_pattern(
    {Rank.ACE: 6, Rank.KING: 4, Rank.QUEEN: 3, Rank.JACK: 2}.get(card.rank, card.rank >= Rank.NINE)
    for card in CARDS[:RANKS]
)
_LOWS = sums_by_pattern(card.rank <= Rank.FIVE for card in CARDS[:RANKS])


def desires_of(bids: Ints) -> Ints:
    """Return for each suit the sum of `_DESIRES` over all the seats' bids."""
    desires: Ints = _DESIRES[:, bids].sum(axis=1, dtype=np.int8)
    return desires


def bids(deal: "AnarchySketch", hand: Masks, at: Ints, offered: Ints) -> list[Trait]:
    suits, aim = patterns_of(hand), Scale(_QUITTING, _AIMS[offered])
    powers, is_named = _POWERS[suits], _NAMING[:, offered]
    is_faced = is_named[SUIT_OF[deal.faced]] & (deal.faced != NO_CARD)
    traits: list[Trait] = [
        ("bid", aim, Scale(3, deal.left - 10)),
        ("bid bomb", aim, (hand >> FIRST_JOKER != 0)[at], is_faced),
        ("bid peak", aim, Scale(8, powers.max(axis=0)[at] // 2)),
        ("bid trough", aim, Scale(6, powers.min(axis=0)[at])),
        ("bid power", aim, Scale(12, powers.sum(axis=0)[at] // 3)),
    ]
    for named, held in zip(is_named, suits[:, at], strict=True):
        length = Scale(7, count(held))
        traits.append(("bid suit", aim, named, length, Scale(7, _POWERS[held] // 2)))
        traits.append(("bid low", aim, named, length, Scale(3, _LOWS[held])))
    return traits


def plays(deal: "AnarchySketch", hand: Masks, at: Ints, cards: Ints) -> list[Trait]:
    bid, left = deal.bids[deal.turn, deal.index], deal.left
    desires, won = _DESIRES.take(bid, axis=1), count(patterns_of(deal.won[deal.turn, deal.index]))
    # The bids "best" and "voids" name no suit, but favour the longest or the empty ones.
    prospects = 2 * won + count(patterns_of(hand))
    is_best, is_void = prospects == prospects.max(axis=0), won == 0
    is_wanted = (desires > 0) | (bid == _BEST) & is_best | (bid == _VOIDS) & is_void
    rivalries = deal.desires - desires

    is_bomb = cards == FIRST_JOKER
    cards = np.where(is_bomb, deal.faced, cards)
    where = SUIT_OF[cards] * len(hand) + at
    suit, higher, lower = SUIT[cards], ABOVE[cards], BELOW[cards]
    unseen, hand = (deal.live & ~hand)[at], hand[at]
    above = count(unseen & np.where(is_bomb, lower, higher))
    wish = Scale(2 * _QUITTING - 1, 2 * _AIMS[bid][at] + is_wanted.take(where))
    stage, rivalry = Scale(4, (left + 1) // 3), Scale(3, rivalries.take(where))
    # About how many others will play this suit to each trick, in quarters.
    crowd = Scale(6, 4 * count(unseen & suit) // left)
    length, ends = Scale(3, count(hand & (higher | lower))), (hand & lower == 0, hand & higher == 0)
    near = Scale(3, above)
    return [
        ("crowd", wish, Scale(6, above), crowd),
        ("contest", wish, rivalry, near, stage),
        ("order", wish, *ends, length, near),
        ("timing", wish, stage, crowd, above < 2),
        ("turned", wish, Scale(2, (suit & deal.turned[at] != 0) + 2 * is_bomb), near),
    ]
