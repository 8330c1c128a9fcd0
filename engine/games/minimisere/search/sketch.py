"""Minimisère's rules on bit masks."""

from collections.abc import Hashable
from types import MappingProxyType

import numpy as np

from engine.cards import Cards
from engine.deal import View
from engine.games.minimisere.deal import BID_FIVE, NO_TRUMPS
from engine.games.minimisere.pack import HAND_SIZE
from engine.games.minimisere.scoring import BID_BEATEN, BID_MADE, POINTS
from engine.games.minimisere.search.cardplay import BID, DEUCES, describe
from engine.games.minimisere.view import Detail
from engine.moves import Move, Seat
from engine.players.arrays import Ints, Masks, one
from engine.players.bits import FIRST_JOKER, JOKERS, NUMBERS, mask_of
from engine.players.knowledge import Knowledge
from engine.players.layouts import Pile
from engine.players.traits import Trait
from engine.players.trick_sketch import Orders, TrickSketch

_POINTS = np.array(POINTS)


class MinimisereSketch(TrickSketch):
    """`bidders` is a mask of seats.

    A turn in the first trick takes two steps. In the first, the seat bids or picks a card, which
    is kept in `chosen`. In the second, a seat that bid picks its card, and the card is played.
    """

    calls = MappingProxyType({BID_FIVE: BID})
    orders = Orders(NO_TRUMPS)
    hand_size = HAND_SIZE

    def __init__(self, opening: View[Detail], pack: Cards) -> None:
        super().__init__(opening, pack)
        self.bidders = self.chosen = one(0)
        self.may_bid = True
        if faced := opening.detail.faced:
            self.face_down ^= 1 << NUMBERS[faced]
            self.live, self.trick = one(self.face_down), one(1 << NUMBERS[faced])
            self.led = self.beaters = one(self.order.suit[NUMBERS[faced]])
            self.is_lead = False

    def _options(self, hand: Masks) -> Masks:
        spare_joker = (hand & JOKERS == JOKERS) * (2 << FIRST_JOKER)
        return self._playable(hand ^ spare_joker) | self.may_bid << BID

    def traits(self, hand: Masks, at: Ints, actions: Ints) -> list[Trait]:
        return describe(self, hand, at, actions)

    def _step(self, actions: Ints) -> None:
        if self.may_bid:
            self.chosen, self.idle, self.may_bid = actions, actions != BID, False
            self.bidders = self.bidders | ~self.idle << self.turn
            return
        if not self.tricks:
            actions, self.idle = np.where(self.idle, self.chosen, actions), np.zeros_like(self.idle)
        self._play(actions)
        self.may_bid = not self.tricks

    def scores(self) -> Ints:
        is_bidder = self.bidders >> np.arange(self.seats)[:, None] & 1
        is_made = is_bidder * (self.won == HAND_SIZE)
        after_bid = np.where(is_made.any(axis=0), BID_MADE * is_made, BID_BEATEN * (1 - is_bidder))
        return np.where(self.bidders, after_bid, _POINTS[self.won])

    def tricks_of(self, seat: Seat) -> Ints:
        tricks: Ints = self.won[seat]
        return tricks

    def piles(self, knowledge: Knowledge) -> list[Pile]:
        live = int(self.live[0])
        unseen = live & ~mask_of(knowledge.view.hand, live)
        return [
            Pile(seat, self._cards_left(seat), unseen & ~int(self.lacks[seat, 0]))
            for seat in range(self.seats)
            if seat != knowledge.seat
        ]

    def likeness(self, move: Move) -> Hashable:
        return move if DEUCES >> self.action_of(move) & 1 else super().likeness(move)

    def _lead(self, cards: Ints) -> None:
        super()._lead(cards)
        self.beaters = self.beaters * (DEUCES >> cards & 1 == 0)

    def _take_trick(self) -> None:
        winner = self.header, self.index
        self.won[winner] += ~self.idle
        is_unbeaten = (self.bidders >> self.header & 1 != 0) & (self.won[winner] == self.tricks)
        self.idle = (self.bidders != 0) & ~is_unbeaten
        self.is_over = self.is_over or bool(self.idle.all())
