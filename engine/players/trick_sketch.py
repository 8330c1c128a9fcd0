"""The base of sketches for games in which tricks are played in turn, following suit."""

from collections.abc import Hashable
from typing import Any, ClassVar

import numpy as np

from engine.cards import Cards
from engine.deal import View
from engine.moves import Move, Seat
from engine.players.arrays import NO_CARD_BIT, WIDTH, Ints, Masks, by_number, one
from engine.players.bits import NO_CARD, Order, order_of
from engine.players.sketch import Sketch
from engine.tricks import Ranking


class Orders:
    """The `Order` of each of a game's rankings, joined in tables with `WIDTH` entries each."""

    def __init__(self, *rankings: Ranking) -> None:
        self.each = [order_of(ranking) for ranking in rankings]
        self.trumps = np.array([order.trumps for order in self.each])
        self.suit = np.concatenate([by_number(order.suit) for order in self.each])
        self.above = np.concatenate([by_number(order.above) for order in self.each])
        self.below = np.concatenate([by_number(order.below) for order in self.each])
        self.beaters = np.concatenate([by_number(order.beaters) for order in self.each])


class TrickSketch(Sketch):
    """A sketch that plays ordinary tricks.

    - `ranking`: an offset; add a card's number to it to index the tables of `orders`.
    - `lacks`: by seat, the cards that it cannot hold because it failed to follow suit.
    - `head` and `header`: the best card in the trick under way, and the seat that played it.
    - `place`: how many seats have had their turn in that trick.
    """

    orders: ClassVar[Orders]
    hand_size: ClassVar[int]

    def __init__(self, opening: View[Any], pack: Cards) -> None:
        super().__init__(opening, pack)
        self.tricks = self.place = 0
        self.is_lead = True
        self.ranking = self.trumps = self.trick = self.led = self.beaters = self.header = one(0)
        self.head = one(NO_CARD)
        self.won = np.zeros_like(self.hands)
        self.lacks = np.zeros_like(self.hands)

    @property
    def order(self) -> Order:
        return self.orders.each[int(self.ranking[0]) // WIDTH]

    @property
    def behind(self) -> int:
        """How many seats have their turn in this trick after the one to move."""
        return self.seats - self.place - 1

    def likeness(self, move: Move) -> Hashable:
        if move.verb != "play":
            return move
        card, (others,) = self.action_of(move), self.live & ~self.hand | self.trick
        return self.order.suit[card], others & self.order.above[card]

    def _rank_by(self, orders: Ints) -> None:
        self.ranking, self.trumps = WIDTH * orders, self.orders.trumps[orders]

    def _playable(self, hand: Masks) -> Masks:
        following = hand & self.led
        return np.where(following, following, hand)

    def _play(self, cards: Ints) -> None:
        turn, bits = self.turn, 1 << cards
        others = ~bits
        self.hands[turn, self.index] &= others
        self.live = self.live & others
        self.trick = self.trick | bits
        if self.is_lead:
            self._lead(cards)
        else:
            self.lacks[turn, self.index] |= self.led * (bits & (self.led | NO_CARD_BIT) == 0)
            beats = bits & self.beaters != 0
            self.head = np.where(beats, cards, self.head)
            self.header = np.where(beats, turn, self.header)
            self.beaters = np.where(beats, self.orders.beaters[self.ranking + cards], self.beaters)
        self.place += 1
        self.is_lead = self.place == self.seats
        if self.is_lead:
            self.tricks += 1
            self.is_over = self.tricks == self.hand_size
            self._take_trick()
            self.turn, self.place = self.header, 0
            self.trick = self.led = np.zeros_like(bits)
        else:
            self.turn = (turn + 1) * (turn != self.seats - 1)

    def _lead(self, cards: Ints) -> None:
        ranked = self.ranking + cards
        self.led, self.beaters = self.orders.suit[ranked], self.orders.beaters[ranked]
        self.head, self.header = cards, self.turn

    def _take_trick(self) -> None:
        """Give the finished trick, already counted in `tricks`, to its `header`."""
        self.won[self.header, self.index] += 1

    def _cards_left(self, seat: Seat) -> int:
        """Count the cards of a seat that takes part in the play."""
        has_played = (seat - int(self.turn[0])) % self.seats > self.behind
        return self.hand_size - self.tricks - has_played
