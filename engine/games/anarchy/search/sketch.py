"""Anarchy's rules on bit masks."""

from random import Random
from types import MappingProxyType

import numpy as np

from engine.cards import JOKER, Cards
from engine.deal import View
from engine.games.anarchy import player
from engine.games.anarchy.scoring import QUIT, QUITTING_COSTS, bids_allowed, cards_each
from engine.games.anarchy.search import judgement, winnings
from engine.games.anarchy.search.winnings import BIDS, BOMB
from engine.games.anarchy.view import Detail
from engine.moves import Move
from engine.players.arrays import PATTERNS, Ints, Masks, bit_length, joined, one, patterns_of
from engine.players.bits import FIRST_JOKER, NO_CARD, NUMBERS, mask_of
from engine.players.knowledge import Knowledge
from engine.players.layouts import NOBODY, Pile
from engine.players.sketch import Clue, Picker, Sketch
from engine.players.traits import Trait

_QUIT = len(BIDS)
_FEW_CARDS = 6
"""With more than these, only the top and the bottom of each suit are considered."""
_ENDS = PATTERNS & -PATTERNS | (1 << bit_length(PATTERNS)) >> 1
_WORK_FACTOR = 3
"""A step takes this many times the usual work, as any card may be played."""


class AnarchySketch(Sketch):
    """`faced` is a card's number, `turned` a mask of at most one card, `won` a mask by seat.

    A sealed step is played one seat at a time: `choosers` counts the seats that have chosen, and
    `chosen` holds their actions. `left` counts the cards in each hand.
    """

    calls = MappingProxyType({bid.move: at for at, bid in enumerate(BIDS)} | {QUIT: _QUIT})
    is_guessing_game = True
    fallibility = 2

    def __init__(self, opening: View[Detail], pack: Cards) -> None:
        super().__init__(opening, pack)
        faced, self.rules = opening.detail.faced, opening.rules
        self.faced = NUMBERS[faced] if faced else NO_CARD
        self.face_down &= ~(1 << self.faced)
        self.live, self.turned, self.desires = one(self.face_down), one(0), one(0)
        self.bids, self.chosen, self.won = np.zeros((3, self.seats, 1), np.int64)
        self.is_bidding, self.is_over = True, faced is JOKER
        self.choosers, self.left = 0, cards_each(self.seats, self.rules)
        may_quit = opening.place.length is None and opening.place.number > 1
        self.offered = may_quit << _QUIT | sum(1 << BIDS.index(b) for b in bids_allowed(self.rules))

    def _options(self, hand: Masks) -> Masks:
        if self.is_bidding:
            return one(self.offered)
        return hand if self.left <= _FEW_CARDS else joined(_ENDS[patterns_of(hand)]) | hand & BOMB

    def traits(self, hand: Masks, at: Ints, actions: Ints) -> list[Trait]:
        return (judgement.bids if self.is_bidding else judgement.plays)(self, hand, at, actions)

    def _step(self, actions: Ints) -> None:
        self.chosen[self.turn, self.index] = actions
        self.turn, self.choosers = (self.turn + 1) % self.seats, (self.choosers + 1) % self.seats
        if self.choosers:
            return
        if self.is_bidding:
            self._reveal(self.chosen.copy())
        else:
            self._share_out(self.chosen)

    def finish(self, at: Ints, actions: Ints, pick: Picker) -> Sketch:
        """Play each deal out once, and try a card by swapping it with the seat's first one.

        Every card is played at some time. A new play-out for each card would cost ten times as
        much, and its noise would hide the difference between two cards.
        """
        if self.is_bidding:
            return super().finish(at, actions, pick)
        plans, deals = self._plans(pick)[:, :, at], self.picked(at)
        own = plans[:, deals.turn, deals.index]
        own = np.where(own == actions, own[0], own)
        own[0] = actions
        plans[:, deals.turn, deals.index] = own
        for cards in plans:
            deals._share_out(cards)
        return deals

    def price(self, moves: int) -> float:
        return _WORK_FACTOR * moves if self.is_bidding else _WORK_FACTOR + moves / 4

    def scores(self) -> Ints:
        quits = self.bids == _QUIT
        points = winnings.scores(self.bids * ~quits, self.won, self.rules)
        return np.where(self.idle | self.is_bidding, -QUITTING_COSTS * quits, points)

    def sensible(self, knowledge: Knowledge) -> tuple[Move, ...]:
        """Consider quitting only if it wins the match and the rule of thumb would quit too."""
        view = knowledge.view
        would_win = QUIT in view.legal and self.wins_outright(knowledge, QUIT)
        if would_win and player.choose(view, Random(0)) == QUIT:
            return (QUIT,)
        return tuple(move for move in view.legal if move != QUIT)

    def wins_outright(self, knowledge: Knowledge, move: Move) -> bool:
        return move == QUIT and lead_after_quitting(knowledge.view) > 0

    def catch_up(self, knowledge: Knowledge) -> list[Clue]:
        """Read the state from the view instead of replaying. Only the bids are clues."""
        table: Detail = knowledge.view.detail
        clues = []
        for seat, bid in enumerate(table.bids):
            played = mask_of(JOKER if t.anarchist == seat else t.cards[seat] for t in table.tricks)
            self.turn = one(seat)
            clues.append(Clue(self.picked(self.index), BIDS.index(bid), played))
        if table.bids:
            self._reveal(np.array([[BIDS.index(bid)] for bid in table.bids]))
        self.left = len(knowledge.view.hand)
        self.won = np.array([[mask_of(cards)] for cards in table.won])
        self.turned = one(mask_of([table.turned] if table.turned else []))
        self.live = self.live & ~(self.won.sum() | self.turned | BOMB * table.is_joker_turned)
        return clues

    def piles(self, knowledge: Knowledge) -> list[Pile]:
        view = knowledge.view
        unseen = int(self.live[0]) & ~mask_of(view.hand)
        others = [seat for seat in range(self.seats) if seat != knowledge.seat]
        hands = [Pile(seat, len(view.hand), unseen) for seat in others]
        return [*hands, Pile(NOBODY, view.detail.face_down, unseen)]

    def _reveal(self, bids: Ints) -> None:
        self.bids, self.desires, self.is_bidding = bids, judgement.desires_of(bids), False
        self.idle = (bids == _QUIT).any(axis=0)
        self.is_over = bool(self.idle.all())

    def _plans(self, pick: Picker) -> Ints:
        """Play the deals out, and return the cards played, by trick and by seat."""
        deals, plans = self.picked(self.index), []
        while not deals.is_over:
            deals.make(pick(deals))
            if not deals.choosers:
                plans.append(deals.chosen.copy())
        return np.array(plans)

    def _share_out(self, played: Ints) -> None:
        bits = 1 << played
        self.hands &= ~bits
        self.live = self.live & ~bits.sum(axis=0)
        is_bomb = played == FIRST_JOKER
        gains = winnings.gains(
            np.where(is_bomb, self.faced, played), is_bomb.any(axis=0), self.turned
        )
        self.won |= gains | BOMB * (gains >> self.faced & 1)
        self.left -= 1
        self.is_over = not self.left
        if self.turned.any() or self.undealt.any():
            self._turn_up(gains.sum(axis=0))

    def _turn_up(self, taken: Masks) -> None:
        self.turned = self.turned & ~taken
        is_due, (top, rest) = self.turned == 0, self.undealt
        self.live = self.live & ~(top * is_due)
        self.turned = np.where(is_due, np.where(top == BOMB, 1 << self.faced, top), self.turned)
        self.undealt = np.array((np.where(is_due, rest, top), rest * ~is_due))


def lead_after_quitting(view: View[Detail]) -> int:
    assert view.seat is not None
    others = list(view.place.totals)
    return others.pop(view.seat) - QUITTING_COSTS - max(others)
