"""Squint's contracts in many deals at once: which the cards shown make, and what they pay."""

from functools import cache
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from engine.cards import Card, Rank, Suit
from engine.games.squint import scoring
from engine.games.squint.contract import SEATS, Kind, contract_of
from engine.moves import Seat
from engine.options import Rules
from engine.players.arrays import SUIT_OF, WIDTH, Flags, Ints

if TYPE_CHECKING:
    from engine.games.squint.search.sketch import SquintSketch

_KINDS = (Kind.TRUMP_SOLO, Kind.DUO, Kind.TRIO, Kind.MISERE, Kind.NOLO, Kind.SOLO)
TRUMP_SOLO, DUO, TRIO, MISERE, NOLO, SOLO = range(len(_KINDS))
_SEATS = np.arange(SEATS)[:, None]


class Contracts(NamedTuple):
    """`takers` orders all the seats: first those that take the squint, in turn, then the rest."""

    kind: Ints
    suit: Ints
    makers: Ints
    takers: Ints
    discards: Ints


def by_seat(seats: Ints) -> Flags:
    """Unpack masks of seats into flags, indexed by seat and then by deal."""
    flags: Flags = seats >> _SEATS & 1 != 0
    return flags


def made_by(shown: Ints, eldest: Seat, rules: Rules) -> Contracts:
    table = _contracts(bool(rules["trio"]), bool(rules["four_nolo"]))
    kind, suit, takers = table[:, np.ravel_multi_index(SUIT_OF[shown], (len(Suit),) * SEATS)]
    takes = by_seat(takers)
    order = np.where(kind == TRIO, shown, (_SEATS - eldest) % SEATS) + WIDTH * ~takes
    discards = np.where(kind == DUO, 2, 2 * takes.sum(axis=0))
    return Contracts(kind, suit, takers * (kind != NOLO), order.argsort(axis=0), discards)


@cache
def _contracts(trio: bool, four_nolo: bool) -> Ints:
    """Tabulate the kind, the suit and the set of takers for every five suits shown."""
    rules, suits = Rules({"trio": trio, "four_nolo": four_nolo}), tuple(Suit)
    showings = product([Card.of(Rank.TWO, suit) for suit in Suit], repeat=SEATS)
    made = (contract_of(shown, 0, rules) for shown in showings)
    return np.array(
        [(_KINDS.index(c.kind), suits.index(c.suit), sum(1 << s for s in c.takers)) for c in made]
    ).T


def scores(deal: "SquintSketch") -> Ints:
    kind, is_maker = deal.kind, by_seat(deal.makers)
    made, theirs = (deal.won * is_maker).sum(axis=0), deal.won * ~is_maker
    against = np.where(kind == TRUMP_SOLO, theirs.max(axis=0), theirs.sum(axis=0))
    most = np.maximum(made, against)
    is_made = np.select((kind == MISERE, kind == TRIO), (made == 0, against == 0), made > against)
    points = np.select(
        (kind == MISERE, kind == TRIO, kind == DUO),
        (scoring.MISERE, scoring.TRIO, scoring.DUO_TRICK * most),
        scoring.SOLO_TRICK * most,
    )
    with_sides = (is_maker == is_made) * points * (1 + deal.doubled)
    return np.where(kind == NOLO, _nolo_scores(deal), with_sides)


def _nolo_scores(deal: "SquintSketch") -> Ints:
    sweeps = deal.penalties == scoring.PENALTY_CARDS
    swept = sweeps * np.where(deal.won == scoring.ALL_TRICKS, scoring.GRAND_SWEEP, scoring.SWEEP)
    usual = np.where(deal.won, scoring.CLEAN_TRICK * (deal.won - deal.spoilt), scoring.NO_TRICK)
    return np.where(sweeps.any(axis=0), swept, usual)
