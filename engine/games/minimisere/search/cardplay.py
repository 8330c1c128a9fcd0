"""The traits of Minimisère's cards and of the bid of five."""

from typing import TYPE_CHECKING

import numpy as np

from engine.cards import Card, Rank, Suit, pack_of
from engine.games.minimisere.pack import HAND_SIZE
from engine.players.arrays import (
    PATTERNS,
    Ints,
    Masks,
    bit_length,
    by_number,
    count,
    joined,
    patterns_of,
)
from engine.players.bits import CARDS, JOKERS, NO_CARD, NUMBERS, mask_of
from engine.players.traits import Scale, Trait

if TYPE_CHECKING:
    from engine.games.minimisere.search.sketch import MinimisereSketch

DEUCES = mask_of(pack_of([Rank.TWO]))
BID = NUMBERS[Card.of(Rank.THREE, Suit.CLUBS)]
"""The action for bidding five. It uses the number of a card that is in none of the packs."""

_POWERS = by_number({Rank.TWO: 1, Rank.JOKER: 2}.get(card.rank, 0) for card in CARDS)
_BREAKING, _BIDDING = HAND_SIZE - 1, HAND_SIZE
_LEAD, _OVER, _UNDER, _THROW, _BID = range(5)
_NO, _PERHAPS, _LIKELY, _SURELY = range(4)

# For each pattern of a suit, the ranks over its best card, over its second, and over its lowest.
_ALL_RANKS = len(PATTERNS) - 1
_BELOW_TOP = (1 << bit_length(PATTERNS)) - 1
_OVER_TOP = _ALL_RANKS ^ _BELOW_TOP
_OVER_SECOND = _OVER_TOP[PATTERNS & _BELOW_TOP >> 1]
_OVER_LOWEST = _ALL_RANKS & (PATTERNS ^ -PATTERNS)


def describe(deal: "MinimisereSketch", hand: Masks, at: Ints, actions: Ints) -> list[Trait]:
    orders, unseen, index, behind = deal.orders, deal.live & ~hand, deal.index, deal.behind
    # What is worth playing for follows from the tricks won so far, unless there is a bid.
    with_bid = _BREAKING + (deal.bidders >> deal.turn & 1)
    aim = Scale(_BIDDING, np.where(deal.bidders, with_bid, deal.won[deal.turn, index])[at])
    tricks, place = Scale(HAND_SIZE - 2, deal.tricks), Scale(4, behind)
    is_headed = (deal.head != NO_CARD) & (not deal.is_lead)
    headers = Scale(HAND_SIZE - 1, (is_headed * (1 + deal.won[deal.header, index]))[at])

    # Winners take a trick when led. A card is a danger if it may have to take one in following.
    out = patterns_of(unseen)
    tops, high = hand & joined(_OVER_TOP[out]), hand & joined(_OVER_SECOND[out])
    winners, dangers = tops | hand & (DEUCES | JOKERS), high & joined(_OVER_LOWEST[out])
    exposed = dangers & tops & ~joined(_OVER_LOWEST[patterns_of(hand)])

    bit, suit, lower = 1 << actions, orders.suit[actions], orders.below[actions]
    own, rest, kept = hand[at] & suit, unseen[at] & suit, ~bit
    above = count(rest & orders.above[actions])
    if deal.is_lead:
        kinds, chances = np.full_like(actions, _LEAD), _SURELY * (bit & winners[at] != 0)
    else:
        beats = bit & deal.beaters[at] != 0
        kinds = np.where(beats, _OVER, _THROW - (bit & deal.led[at] != 0))
        threats = above * behind
        chances = beats * (_SURELY - (threats > 0) - (threats > 2))
    is_bid = actions == BID
    kind, takes = (
        Scale(_BID, np.where(is_bid, _BID, kinds)),
        Scale(_BID, np.where(is_bid, _BID, chances)),
    )
    sure, power = Scale(HAND_SIZE, count(winners[at] & kept)), Scale(2, _POWERS[actions])
    risk = Scale(3, count(dangers[at] & kept) + count(exposed[at] & kept))
    length, higher = Scale(2, count(own & kept)), Scale(3, above)
    traits: list[Trait] = [
        ("aim", aim, tricks, takes, sure, risk),
        ("card", aim, kind, power, higher, length, own & lower == 0),
        ("place", aim, kind, place, higher, Scale(2, count(rest & lower))),
        ("spite", aim, tricks, kind, takes, headers),
        ("keep", aim, tricks, kind, takes, Scale(3, count((hand & (DEUCES | JOKERS))[at] & kept))),
    ]
    if deal.may_bid:
        gets_in = ((tops if behind else hand) & deal.beaters != 0) | deal.is_lead
        gaps = Scale(4, (count(hand & ~winners) + count(hand & ~winners & ~high))[at])
        # A loser may come good once the winners beside it have drawn the higher cards.
        draws = count(patterns_of(winners))
        backed = Scale(3, (count(patterns_of(hand & ~winners)) * draws).sum(axis=0)[at])
        traits += [
            ("bid five", is_bid, aim),
            ("bid in", is_bid, gets_in[at], sure),
            ("bid with", is_bid, gets_in[at], sure, gaps, backed),
        ]
    return traits
