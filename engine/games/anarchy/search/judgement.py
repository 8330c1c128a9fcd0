"""What an Anarchy player looks at in bidding, and in choosing which card to play now."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from engine.cards import Suit
from engine.games.anarchy.scoring import Bid
from engine.players.bits import (
    FIRST_JOKER,
    NO_TRUMPS,
    SUITS,
    UP_TO_2,
    UP_TO_3,
    UP_TO_4,
    UP_TO_5,
    numbers_in,
)
from engine.players.sketch import Action, Traits

if TYPE_CHECKING:
    from engine.games.anarchy.search.sketch import AnarchySketch

_NAMED = {
    **{Bid[suit.name]: SUITS[suit] for suit in Suit},
    Bid.REDS: SUITS[Suit.HEARTS] | SUITS[Suit.DIAMONDS],
    Bid.BLACKS: SUITS[Suit.SPADES] | SUITS[Suit.CLUBS],
}
_AIMS = {
    **{Bid[suit.name]: 0 for suit in Suit},
    Bid.REDS: 1,
    Bid.BLACKS: 1,
    **{bid: aim for aim, bid in enumerate((bid for bid in Bid if bid not in _NAMED), 2)},
}
"""Bids that differ only in their suit are played alike."""
_POWER = (6, 4, 3, 2, 1, 1, *(0,) * 9)
"""By the number of higher cards in the suit."""


def bids(deal: "AnarchySketch", hand: int, offered: Sequence[Bid | None]) -> list[Traits]:
    """Describe each bid, and for `None` quitting."""
    size = hand.bit_count()
    heights = {
        suit: [(deal.live & NO_TRUMPS.above[card]).bit_count() for card in numbers_in(hand & suit)]
        for suit in SUITS.values()
    }
    powers = [sum(_POWER[above] for above in suit) for suit in heights.values()]
    traits: list[Traits] = []
    for bid in offered:
        if bid is None:
            traits.append((("quit",),))
            continue
        aim, named = _AIMS[bid], _NAMED.get(bid, hand)
        counted = [above for suit, above in heights.items() if suit & named]
        traits.append(
            (
                ("bid", aim, size),
                ("bid bomb", aim, hand >> FIRST_JOKER, deal.faced & named > 0),
                ("bid peak", aim, max(powers) // 2),
                ("bid trough", aim, min(powers)),
                *[("bid length", aim, len(suit)) for suit in counted],
                *[("bid card", aim, above) for suit in counted for above in suit],
            )
        )
    return traits


def plays(deal: "AnarchySketch", hand: int, cards: Sequence[Action]) -> list[Traits]:
    bid, unseen, left = deal.bids[deal.turn], deal.live & ~hand, hand.bit_count()
    aim, stage = _AIMS[bid], UP_TO_3[left // 3]
    wanted = _NAMED.get(bid) or _favoured(bid, deal.won[deal.turn], hand)
    rivalry = _rivalry(deal.bids, deal.turn)
    traits: list[Traits] = []
    for card in cards:
        is_bomb = card == FIRST_JOKER
        if is_bomb:
            card = deal.faced.bit_length() - 1
        suit, higher, lower = NO_TRUMPS.suit[card], NO_TRUMPS.above[card], NO_TRUMPS.below[card]
        above = UP_TO_5[(unseen & (lower if is_bomb else higher)).bit_count()]
        wish = 2 * aim + (suit & wanted > 0)
        # About how many others will play this suit to each trick, in quarters.
        crowd = UP_TO_5[4 * (unseen & suit).bit_count() // left]
        end = (not hand & lower) + 2 * (not hand & higher)
        described: Traits = (
            ("crowd", wish, above, crowd),
            ("contest", wish, rivalry[suit], UP_TO_3[above], stage),
            ("order", wish, end, UP_TO_4[(hand & suit).bit_count()], UP_TO_2[above]),
        )
        if suit & deal.turned:
            described += (("turned", wish, UP_TO_3[above]),)
        traits.append((*described, ("bomb", wish, stage)) if is_bomb else described)
    return traits


def _favoured(bid: Bid, won: int, hand: int) -> int:
    """Return the suits that stand out for a bid which names none."""
    if bid is Bid.BEST:
        return max(SUITS.values(), key=lambda s: 2 * (won & s).bit_count() + (hand & s).bit_count())
    if bid is Bid.VOIDS:
        return sum([suit for suit in SUITS.values() if not won & suit])
    return 0


@lru_cache(maxsize=64)
def _rivalry(all_bids: tuple[Bid, ...], seat: int) -> dict[int, int]:
    """Say of each suit how much the other seats want it."""
    others = [bid for at, bid in enumerate(all_bids) if at != seat and bid in _NAMED]
    return {
        suit: UP_TO_3[sum(2 - _AIMS[bid] for bid in others if _NAMED[bid] & suit)]
        for suit in SUITS.values()
    }
