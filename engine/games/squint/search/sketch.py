"""Squint's rules on bit masks."""

from collections.abc import Sequence

import numpy as np

from engine.cards import Cards, Suit
from engine.deal import View
from engine.games.squint.contract import HAND_SIZE, SEATS
from engine.games.squint.deal import MISERE, SQUINT, TRUMPS
from engine.games.squint.search import cardplay, contracts, shaping, whereabouts
from engine.games.squint.search.contracts import DUO, NOLO, SOLO, TRIO
from engine.games.squint.view import Detail, Phase
from engine.moves import Seat
from engine.players.arrays import SUIT_MASKS, SUIT_OF, Flags, Ints, Masks, count, one
from engine.players.knowledge import Knowledge
from engine.players.layouts import Limit, Pile
from engine.players.sketch import Action, Clue
from engine.players.traits import Trait
from engine.players.trick_sketch import Orders, TrickSketch
from engine.tricks import Ranking

_CALLS = {SQUINT: 0, TRUMPS: 1, MISERE: 2}
_NO_TRUMPS = len(Suit)
_WORK_OF_SHOWING = 1.4
"""Showing takes more work, as the play-outs go through the steps of every kind of contract."""
_TRICKS_RECALLED = 3
"""Cards played longer ago are not weighed as clues: there are too many, and they say little."""


class SquintSketch(TrickSketch):
    """`named` is the mask of the makers' suit or the penalty suit, `suit` its index in `Suit`.

    `steps` counts the steps taken in this phase. `laid` holds the two cards that pass from taker
    to taker, and `makers` is a mask of seats.
    """

    calls = _CALLS
    orders = Orders(*map(Ranking, (*Suit, None)))
    hand_size = HAND_SIZE
    fallibility = 0.7

    def __init__(self, opening: View[Detail], pack: Cards) -> None:
        super().__init__(opening, pack)
        self.rules = opening.rules
        self.eldest = int(self.turn[0])
        self.phase, self.steps = Phase.SHOW, 0
        self.kind = self.suit = self.named = self.makers = one(0)
        self.discards = self.laid = one(0)
        self.doubled = one(False)
        self.shown, self.takers, self.spoilt, self.penalties = np.zeros((4, SEATS, 1), np.int64)
        self._rank_by(one(_NO_TRUMPS))

    def _options(self, hand: Masks) -> Masks:
        if self.phase is Phase.PLAY:
            return self._playable(hand)
        if self.phase is Phase.SHOW:
            suits = hand & SUIT_MASKS[:, None]
            lowest: Masks = (suits & -suits).sum(axis=0)
            return lowest
        if self.phase is Phase.DISCARD:
            allowed = hand & ~(self.named * ((self.kind == NOLO) & (self.turn == self.dealer)))
            return np.where(allowed, allowed, hand)
        calls = _CALLS if self.phase is Phase.CHOOSE else (TRUMPS, MISERE)
        return one(sum(1 << _CALLS[call] for call in calls))

    def usual(self, action: Action, hand: Masks) -> Ints:
        if self.phase is not Phase.SHOW:
            return super().usual(action, hand)
        held = hand & SUIT_MASKS[SUIT_OF[action]]
        return count((held & -held) - 1)

    def traits(self, hand: Masks, at: Ints, actions: Ints) -> list[Trait]:
        if self.phase is Phase.PLAY:
            return (cardplay.leads if self.is_lead else cardplay.follows)(self, hand, at, actions)
        if self.phase is Phase.SHOW:
            return shaping.shows(self, hand, at, actions)
        if self.phase is Phase.DISCARD:
            return shaping.discards(self, hand, at, actions)
        return shaping.announcements(self, hand, at, actions)

    def _step(self, actions: Ints) -> None:
        if self.phase is Phase.PLAY:
            self._play(actions)
        elif self.phase is Phase.SHOW:
            self._show(actions)
        elif self.phase is Phase.DISCARD:
            self._discard(actions)
        else:
            announced = self._announce(actions)
            if self.phase is Phase.CHOOSE:
                self.doubled, self.discards = announced, self.discards * ~announced
                self._open_discards()
            else:
                self._begin_play()

    def price(self, moves: int) -> float:
        return moves * (_WORK_OF_SHOWING if self.phase is Phase.SHOW else 1)

    def scores(self) -> Ints:
        return contracts.scores(self)

    def tricks_of(self, seat: Seat) -> Ints:
        made = (self.won * contracts.by_seat(self.makers)).sum(axis=0)
        tricks: Ints = np.where(self.makers >> seat & 1, made, self.won[seat])
        return tricks

    def piles(self, knowledge: Knowledge) -> list[Pile]:
        sizes = [self._cards_left(seat) for seat in range(SEATS)]
        return whereabouts.piles(knowledge, int(self.live[0]), self.lacks[:, 0].tolist(), sizes)

    def limits(self, knowledge: Knowledge, piles: Sequence[Pile]) -> list[Limit]:
        return whereabouts.limits(knowledge, piles)

    def catch_up(self, knowledge: Knowledge) -> list[Clue]:
        clues = super().catch_up(knowledge)
        oldest = self.tricks - _TRICKS_RECALLED
        return [
            clue
            for clue in clues
            if isinstance(then := clue.sketch, SquintSketch)
            and (then.phase is not Phase.PLAY or then.tricks >= oldest)
        ]

    def clue(self, action: Action) -> Clue:
        # The hand that a taker was dealt is not sampled, so the hand it kept is used instead.
        shown = 1 << action if self.phase is Phase.SHOW else 0
        return Clue(self.picked(self.index), action, shown, self.phase is Phase.DISCARD)

    def _show(self, cards: Ints) -> None:
        self.shown[self.turn, self.index] = cards
        self.turn, self.steps = (self.turn + 1) % SEATS, self.steps + 1
        if self.steps == SEATS:
            made = contracts.made_by(self.shown, self.eldest, self.rules)
            self.kind, self.suit, self.makers, self.takers, self.discards = made
            self.named = SUIT_MASKS[self.suit]
            self.phase, self.turn, self.idle = Phase.CHOOSE, self.takers[0], self.kind != SOLO

    def _announce(self, calls: Ints) -> Flags:
        is_trumps, is_misere = calls == _CALLS[TRUMPS], calls == _CALLS[MISERE]
        self.kind = np.select(
            (is_trumps, is_misere), (contracts.TRUMP_SOLO, contracts.MISERE), self.kind
        )
        announced: Flags = is_trumps | is_misere
        return announced

    def _open_discards(self) -> None:
        is_duo = self.kind == DUO
        for takers, card in zip(self.takers, self.undealt, strict=False):
            self.hands[takers, self.index] |= card * is_duo
        self.laid = self.undealt.sum(axis=0)
        self.phase, self.steps = Phase.DISCARD, 0
        self._next_discard()

    def _discard(self, cards: Ints) -> None:
        self.hands[self.turn, self.index] &= ~(1 << cards)
        self.laid = self.laid | 1 << cards
        self.steps += 1
        self._next_discard()

    def _next_discard(self) -> None:
        """A taker lays two cards away. Partners in a duo lay one each, in either order."""
        self.idle, is_duo = self.steps >= self.discards, self.kind == DUO
        if self.idle.all():
            self.phase, self.turn, self.idle = Phase.ANNOUNCE, self.takers[0], self.kind != SOLO
        elif self.steps % 2:
            first, second = self.takers[:2]
            self.turn = np.where(
                is_duo & (self.turn == first), second, self.takers[self.steps // 2]
            )
        else:
            self.turn = self.takers[self.steps // 2]
            self.hands[self.turn, self.index] |= self.laid * ~(self.idle | is_duo)
            self.laid = np.zeros_like(self.laid)

    def _begin_play(self) -> None:
        self.phase, self.turn = Phase.PLAY, np.full_like(self.turn, self.eldest)
        self.idle = np.zeros_like(self.idle)
        has_none = (self.kind == NOLO) | (self.kind == contracts.MISERE)
        self._rank_by(np.where(has_none, _NO_TRUMPS, self.suit))

    def _take_trick(self) -> None:
        winner, worth = (self.header, self.index), ~self.idle * (1 + self.is_over)
        penalties = count(self.trick & self.named)
        self.won[winner] += worth
        self.spoilt[winner] += worth * (penalties > 0)
        self.penalties[winner] += penalties
        by_maker = self.makers >> self.header & 1 != 0
        self.idle = self.idle | np.where(by_maker, self.kind == contracts.MISERE, self.kind == TRIO)
        self.is_over = self.is_over or bool(self.idle.all())
