"""What a Minimisère player looks at in choosing a card, or in bidding five."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from engine.cards import Rank, pack_of
from engine.games.minimisere.pack import HAND_SIZE
from engine.players.bits import JOKERS, UP_TO_2, UP_TO_3, UP_TO_4, mask_of, numbers_in
from engine.players.sketch import CALL, NOBODY, Action, Traits

if TYPE_CHECKING:
    from engine.games.minimisere.search.sketch import MinimisereSketch

DEUCES = mask_of(pack_of([Rank.TWO]))
_POWERS = DEUCES | JOKERS
_BIDDING, _BREAKING = HAND_SIZE, HAND_SIZE + 1
_LEAD, _OVER, _UNDER, _THROW = range(4)
_NO, _PERHAPS, _LIKELY, _SURELY = range(4)


def describe(deal: "MinimisereSketch", hand: int, actions: Sequence[Action]) -> list[Traits]:
    order, unseen, tricks = deal.order, deal.live & ~hand, deal.tricks
    higher, lower = order.above, order.below
    # What is worth playing for follows from the tricks won so far, unless there is a bid.
    aim = deal.won[deal.turn]
    if deal.bidders:
        aim = _BIDDING if deal.turn in deal.bidders else _BREAKING
    behind = UP_TO_4[deal.to_play - 1]
    headers_tricks = NOBODY if deal.header == NOBODY or not deal.trick else deal.won[deal.header]

    # Winners take a trick when led. A card is a danger if it may have to take one in following.
    winners = dangers = exposed = 0
    for card in numbers_in(hand):
        above = (unseen & higher[card]).bit_count()
        if not above or _POWERS >> card & 1:
            winners |= 1 << card
        if above < 2 and unseen & lower[card]:
            dangers |= 1 << card
            if not above and not hand & lower[card]:
                exposed |= 1 << card

    traits: list[Traits] = []
    for card in actions:
        if card == CALL:
            traits.append(_bidding(deal, hand, winners))
            continue
        bit, suit = 1 << card, order.suit[card]
        above = UP_TO_3[(unseen & higher[card]).bit_count()]
        if not deal.trick:
            kind, takes = _LEAD, _SURELY if bit & winners else _NO
        elif not bit & deal.beaters:
            kind, takes = _UNDER if bit & deal.led else _THROW, _NO
        elif not behind or not above:
            kind, takes = _OVER, _SURELY
        else:
            kind, takes = _OVER, _LIKELY if above * behind < 3 else _PERHAPS
        kept = (winners & ~bit).bit_count()
        risk = UP_TO_3[(dangers & ~bit).bit_count() + (exposed & ~bit).bit_count()]
        power = bit & _POWERS and 1 + (bit & JOKERS > 0)
        below = UP_TO_2[(unseen & lower[card]).bit_count()]
        length = UP_TO_2[(hand & suit).bit_count()]
        traits.append(
            (
                ("aim", aim, tricks, takes, kept, risk),
                ("card", aim, kind, power, above, length, not hand & lower[card]),
                ("place", aim, kind, behind, above, below),
                ("spite", aim, tricks, kind, takes, headers_tricks),
            )
        )
    return traits


def _bidding(deal: "MinimisereSketch", hand: int, winners: int) -> Traits:
    unseen, higher = deal.live & ~hand, deal.order.above
    taking = numbers_in(hand & deal.beaters)
    gets_in = not deal.trick or any(deal.to_play == 1 or not unseen & higher[c] for c in taking)
    gaps = sum((unseen & higher[card]).bit_count() for card in numbers_in(hand & ~winners))
    return (
        ("bid five",),
        ("bid with", gets_in, winners.bit_count(), UP_TO_3[gaps], bool(deal.bidders)),
    )
