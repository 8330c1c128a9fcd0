"""What a Squint player looks at before the play: in showing, discarding and announcing."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from engine.cards import STANDARD_RANKS, Rank
from engine.games.squint.contract import Kind
from engine.games.squint.view import Phase
from engine.players.bits import CARDS, SUITS, UP_TO_3, UP_TO_4, UP_TO_5, numbers_in
from engine.players.sketch import CALL, Action, Traits

if TYPE_CHECKING:
    from engine.games.squint.search.sketch import SquintSketch

_HEIGHTS = [STANDARD_RANKS.index(c.rank) if c.rank in STANDARD_RANKS else 0 for c in CARDS]
_HONOURS = {Rank.ACE: 4, Rank.KING: 2, Rank.QUEEN: 1}
_SAFE_HEIGHT = 3
_AIMS = {Kind.DUO: 0, Kind.TRIO: 1, Kind.NOLO: 2, Kind.SOLO: 5}


class Holding(NamedTuple):
    """One suit of a hand. `risk` is how far its cards are too high for ducking."""

    length: int
    honours: int
    risk: int


@lru_cache(maxsize=1024)
def _holding(cards: int) -> Holding:
    rising = numbers_in(cards)[::-1]
    risk = sum(max(0, _HEIGHTS[c] - _SAFE_HEIGHT - 3 * guards) for guards, c in enumerate(rising))
    return Holding(len(rising), sum(_HONOURS.get(CARDS[c].rank, 0) for c in rising), risk)


def _totals(hand: int) -> tuple[int, int]:
    suits = [_holding(hand & suit) for suit in SUITS.values()]
    return sum(suit.honours for suit in suits), sum(suit.risk for suit in suits)


def shows(deal: "SquintSketch", hand: int, cards: Sequence[Action]) -> list[Traits]:
    honours, risk = _totals(hand)
    suits = [_holding(hand & deal.order.suit[card]) for card in cards]
    return [
        (
            ("show", suit.length),
            ("show honours", suit.honours),
            ("show beside", UP_TO_5[suit.length], UP_TO_3[(honours - suit.honours) // 3]),
            ("show low", UP_TO_4[suit.length], UP_TO_3[risk // 7]),
        )
        for suit in suits
    ]


def announcements(deal: "SquintSketch", hand: int, actions: Sequence[Action]) -> list[Traits]:
    honours, risk = _totals(hand)
    trumps = _holding(hand & deal.suit)
    beside = UP_TO_5[(honours - trumps.honours) // 2]
    calls = [2 * (action - CALL) + (deal.phase is Phase.CHOOSE) for action in actions]
    return [
        (
            ("announce", call, trumps.length),
            ("announce honours", call, trumps.honours),
            ("announce beside", call, beside),
            ("announce low", call, min(risk // 2, 10)),
            ("announce strength", call, trumps.length + honours // 4),
        )
        for call in calls
    ]


def discards(deal: "SquintSketch", hand: int, cards: Sequence[Action]) -> list[Traits]:
    order, kind = deal.order, deal.contract.kind
    aim = _AIMS[kind]
    if kind in (Kind.NOLO, Kind.SOLO):
        # Whether to shed high cards depends on how near the hand is to taking no trick.
        aim += min(2, _totals(hand)[1] // 11)
    traits: list[Traits] = []
    for card in cards:
        held = hand & order.suit[card]
        suit, is_named = _holding(held), held & deal.suit > 0
        relief = suit.risk - _holding(held ^ 1 << card).risk
        is_lowest, is_top = not held & order.below[card], not held & order.above[card]
        traits.append(
            (
                ("lay", aim, is_named, _HEIGHTS[card]),
                ("lay relief", aim, max(-1, relief // 2)),
                ("lay from", aim, is_named, UP_TO_4[suit.length], is_lowest, is_top),
                ("lay guard", aim, UP_TO_3[suit.length], suit.honours // 2, len(deal.laying)),
            )
        )
    return traits
