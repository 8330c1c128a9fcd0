"""The traits of Squint's moves before the play: showing, discarding and announcing."""

from typing import TYPE_CHECKING

import numpy as np

from engine.cards import STANDARD_RANKS, Rank
from engine.games.squint.contract import SEATS
from engine.games.squint.search.contracts import NOLO, SOLO
from engine.games.squint.view import Phase
from engine.players.arrays import (
    RANKS,
    SUIT_OF,
    Ints,
    Masks,
    by_number,
    count,
    patterns_of,
    sums_by_pattern,
)
from engine.players.bits import CARDS
from engine.players.traits import Scale, Trait

if TYPE_CHECKING:
    from engine.games.squint.search.sketch import SquintSketch

_HEIGHTS = by_number(STANDARD_RANKS.index(c.rank) if c.rank in STANDARD_RANKS else 0 for c in CARDS)
_HONOURS = sums_by_pattern(
    {Rank.ACE: 4, Rank.KING: 2, Rank.QUEEN: 1}.get(card.rank, 0) for card in CARDS[:RANKS]
)
_SAFE_HEIGHT = 3


def _risks() -> Ints:
    """Tabulate by pattern how hard it is to avoid a trick. Low cards protect the higher ones."""
    risks = guards = np.zeros(1, np.int16)
    for height in _HEIGHTS[:RANKS].tolist():
        with_it = risks + np.maximum(0, height - _SAFE_HEIGHT - 3 * guards)
        risks, guards = np.concatenate((risks, with_it)), np.concatenate((guards, guards + 1))
    return risks


_RISKS = _risks()


def _place(deal: "SquintSketch", at: Ints) -> Scale:
    return Scale(SEATS - 1, ((deal.turn - deal.eldest) % SEATS)[at])


def shows(deal: "SquintSketch", hand: Masks, at: Ints, cards: Ints) -> list[Trait]:
    suits = patterns_of(hand)
    honours, risk = _HONOURS[suits].sum(axis=0)[at], _RISKS[suits].sum(axis=0)[at]
    shown = suits[SUIT_OF[cards], at]
    length, own = Scale(6, count(shown) - 1), _HONOURS[shown]
    return [
        ("show", length),
        ("show honours", length, Scale(7, own)),
        ("show beside", length, Scale(5, (honours - own) // 2)),
        ("show low", length, Scale(6, risk // 4)),
        ("show risk", Scale(5, _RISKS[shown] // 2), Scale(3, risk // 7)),
    ]


def announcements(deal: "SquintSketch", hand: Masks, at: Ints, actions: Ints) -> list[Trait]:
    suits = patterns_of(hand)
    honours, risks = _HONOURS[suits].sum(axis=0)[at], _RISKS[suits]
    trumps = suits[deal.suit[at], at]
    length, own = count(trumps), _HONOURS[trumps]
    call = Scale(5, 2 * actions + (deal.phase is Phase.CHOOSE))
    return [
        ("announce", call, Scale(8, length)),
        ("announce honours", call, Scale(7, own), Scale(3, length // 2)),
        ("announce beside", call, Scale(6, (honours - own) // 2)),
        ("announce low", call, Scale(12, risks.sum(axis=0)[at] // 2)),
        ("announce worst", call, Scale(8, risks.max(axis=0)[at])),
        ("announce strength", call, Scale(10, length + honours // 4)),
        ("announce at", call, _place(deal, at)),
    ]


def discards(deal: "SquintSketch", hand: Masks, at: Ints, cards: Ints) -> list[Trait]:
    suits, kind, suit = patterns_of(hand), deal.kind, SUIT_OF[cards]
    # In a nolo or a solo, what to shed depends on how near the hand is to taking no trick.
    nearness = np.minimum(3, _RISKS[suits].sum(axis=0) // 8)
    aim = Scale(11, np.select((kind == NOLO, kind == SOLO), (4 + nearness, 8 + nearness), kind)[at])
    held, bit = suits[suit, at], 1 << cards - RANKS * suit
    is_named, length = suit == deal.suit[at], Scale(4, count(held) - 1)
    relief = Scale(6, np.maximum(0, (_RISKS[held] - _RISKS[held ^ bit]) // 2 + 1))
    is_lowest, is_top = held & bit - 1 == 0, held < 2 * bit
    return [
        ("lay", aim, is_named, Scale(12, _HEIGHTS[cards])),
        ("lay relief", aim, is_named, relief),
        ("lay from", aim, is_named, length, is_lowest, is_top),
        ("lay guard", aim, length, Scale(3, _HONOURS[held] // 2), deal.steps % 2 == 1),
        ("lay at", aim, _place(deal, at), is_named, Scale(3, _HEIGHTS[cards] // 4)),
    ]
