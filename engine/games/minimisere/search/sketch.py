"""Minimisère's rules on bit masks."""

from collections.abc import Hashable, Sequence

from engine.cards import Cards
from engine.deal import Scores, View
from engine.games.minimisere.deal import BID_FIVE
from engine.games.minimisere.pack import HAND_SIZE
from engine.games.minimisere.scoring import BID_BEATEN, BID_MADE, POINTS
from engine.games.minimisere.search.cardplay import DEUCES, describe
from engine.games.minimisere.view import Detail
from engine.moves import Move, Seat
from engine.players.bits import FIRST_JOKER, JOKERS, NUMBERS, mask_of, numbers_in
from engine.players.knowledge import Knowledge
from engine.players.sketch import CALL, Action, Pile, Traits, TrickSketch


class MinimisereSketch(TrickSketch):
    calls = (BID_FIVE,)

    def __init__(self, opening: View[Detail], pack: Cards) -> None:
        super().__init__(opening, pack)
        self.bidders: tuple[Seat, ...] = ()
        if faced := opening.detail.faced:
            self.trick = 1 << NUMBERS[faced]
            self.live &= ~self.trick
            self.led = self.beaters = self.order.suit[NUMBERS[faced]]

    def options(self, hand: int) -> Sequence[Action]:
        if hand & JOKERS == JOKERS:
            hand ^= 2 << FIRST_JOKER
        cards = numbers_in(hand & self.led or hand)
        return cards if self.tricks or self.turn in self.bidders else [*cards, CALL]

    def traits(self, hand: int, actions: Sequence[Action]) -> list[Traits]:
        return describe(self, hand, actions)

    def make(self, action: Action) -> None:
        if action == CALL:
            self.bidders += (self.turn,)
        else:
            self._play(action)

    def scores(self) -> Scores:
        if not self.bidders:
            return tuple([POINTS[won] for won in self.won])
        if any(self.won[seat] == HAND_SIZE for seat in self.bidders):
            return tuple([BID_MADE if won else 0 for won in self.won])
        return tuple([0 if seat in self.bidders else BID_BEATEN for seat in range(self.seats)])

    def tricks_of(self, seat: Seat) -> int:
        return self.won[seat]

    def piles(self, knowledge: Knowledge) -> list[Pile]:
        unseen = self.live & ~mask_of(knowledge.view.hand, self.live)
        return [
            Pile(seat, self._cards_left(seat, HAND_SIZE), unseen & ~self.lacks[seat])
            for seat in range(self.seats)
            if seat != knowledge.seat
        ]

    def likeness(self, move: Move) -> Hashable:
        return move if DEUCES >> self.action_of(move) & 1 else super().likeness(move)

    def _lead(self, card: int) -> None:
        super()._lead(card)
        if DEUCES >> card & 1:
            self.beaters = 0

    def _take_trick(self, winner: Seat) -> bool:
        if self.bidders and not (winner in self.bidders and self.won[winner] == self.tricks):
            return True
        return self.tricks == HAND_SIZE
