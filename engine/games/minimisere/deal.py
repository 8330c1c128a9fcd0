"""A deal of Minimisère: five tricks, in the first of which anybody may bid for them all."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Self

from engine.cards import Cards, Rank, Suit, without
from engine.deal import Deal, Scores, Setup
from engine.errors import IllegalMove
from engine.events import EVERYONE, Events, Moved, TrickWon
from engine.games.minimisere.pack import HAND_SIZE, PACKS, wins_when_led
from engine.games.minimisere.scoring import score, unbeaten
from engine.games.minimisere.view import Detail
from engine.moves import Move, Seat, play
from engine.tricks import Play, Ranking, Trick, unplayed

BID_FIVE = Move("bid", word="five")
NO_TRUMPS = Ranking()


class MinimisereReason(StrEnum):
    ALREADY_BID = auto()
    TOO_LATE_TO_BID = auto()


def winning(plays: tuple[Play, ...], led: Suit | None, faced_leads: bool) -> Play:
    """Return the play that heads a trick, finished or not."""
    if not faced_leads and plays[0].card.rank in (Rank.TWO, Rank.JOKER):
        return plays[0]
    return NO_TRUMPS.best(plays, led)


@dataclass(frozen=True, slots=True)
class MinimisereDeal(Deal[Detail]):
    setup: Setup
    hands: tuple[Cards, ...]
    turn: Seat
    bidders: tuple[Seat, ...] = ()
    trick: tuple[Play, ...] = ()
    tricks: tuple[Trick, ...] = ()
    result: Scores | None = None
    sealed: None = None

    @classmethod
    def start(cls, setup: Setup) -> Self:
        return cls(setup, tuple(map(NO_TRUMPS.sorted, setup.hands)), setup.eldest)

    @property
    def awaited(self) -> frozenset[Seat]:
        return frozenset((self.turn,) if self.result is None else ())

    @property
    def scores(self) -> Scores | None:
        return self.result

    @property
    def ranking(self) -> Ranking:
        return NO_TRUMPS

    @property
    def led(self) -> Suit | None:
        if self._faced_leads:
            return self.setup.table[0].suit
        return self.trick[0].card.suit if self.trick else None

    @property
    def is_settled(self) -> bool:
        if self.result is not None or len(self.tricks) == HAND_SIZE - 1:
            return True
        # Without a bid every trick changes its winner's score. So does a bid yet to be made.
        waiting = set(range(self.setup.seats)).difference(dict(self.trick))
        may_bid = not self.tricks and not waiting.issubset(self.bidders)
        if not self.bidders or not self.trick or may_bid:
            return False
        head = winning(self.trick, self.led, self._faced_leads)
        contenders = {head.seat, *waiting} if self._can_be_beaten(head) else {head.seat}
        return contenders.isdisjoint(unbeaten(self.bidders, self.tricks))

    def _can_be_beaten(self, head: Play) -> bool:
        if head == self.trick[0] and not self._faced_leads and wins_when_led(head.card):
            return False
        unseen = unplayed(PACKS[self.setup.seats], self.tricks, self.trick)
        in_hands = tuple(card for card in unseen if card not in self.setup.table)
        return NO_TRUMPS.can_be_beaten(self.trick, self.led, in_hands)

    @property
    def _faced_leads(self) -> bool:
        return bool(self.setup.table) and not self.tricks

    def legal(self, seat: Seat) -> tuple[Move, ...]:
        if seat != self.turn or self.result is not None:
            return ()
        # Two Jokers in one hand are one move.
        plays = tuple(map(play, dict.fromkeys(NO_TRUMPS.playable(self.hands[seat], self.led))))
        return plays if self.tricks or seat in self.bidders else (*plays, BID_FIVE)

    def held(self, seat: Seat) -> Cards:
        return self.hands[seat]

    def detail(self, seat: Seat | None) -> Detail:
        faced = self.setup.table[0] if self.setup.table else None
        return Detail(faced, self.bidders, self.trick, self.tricks)

    def refusal(self, seat: Seat, move: Move) -> IllegalMove:
        if move == BID_FIVE and seat in self.awaited:
            if seat in self.bidders:
                return IllegalMove(MinimisereReason.ALREADY_BID)
            return IllegalMove(MinimisereReason.TOO_LATE_TO_BID)
        # A dataclass with slots is a new class, which a bare `super()` does not know.
        return Deal.refusal(self, seat, move)

    def advance(self, seat: Seat, move: Move) -> tuple[Self, Events]:
        moved = Moved(seat, move, audience=EVERYONE)
        if move.card is None:
            return replace(self, bidders=(*self.bidders, seat)), (moved,)
        seats = self.setup.seats
        hands = (*self.hands[:seat], without(self.hands[seat], move.card), *self.hands[seat + 1 :])
        plays = (*self.trick, Play(seat, move.card))
        if len(plays) < seats:
            return replace(self, hands=hands, trick=plays, turn=(seat + 1) % seats), (moved,)
        trick = Trick(plays, winning(plays, self.led, self._faced_leads).seat)
        tricks = (*self.tricks, trick)
        result = score(seats, self.bidders, tricks)
        deal = replace(self, hands=hands, trick=(), tricks=tricks, turn=trick.winner, result=result)
        return deal, (moved, TrickWon(len(tricks), trick, audience=EVERYONE))
