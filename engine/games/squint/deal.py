"""A deal of Squint: the sealed bid, the journey of the squint, and ten tricks."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Self

from engine.cards import Card, Cards, Suit, without
from engine.deal import Deal, Scores, Setup
from engine.errors import IllegalMove
from engine.events import (
    EVERYONE,
    Event,
    Events,
    Moved,
    PickedUp,
    Revealed,
    TrickWon,
    in_secret,
    only,
)
from engine.games.squint.contract import HAND_SIZE, PACK, SEATS, Contract, Kind, contract_of
from engine.games.squint.scoring import score, sweeper
from engine.games.squint.view import Detail, Phase
from engine.moves import Move, Seat, discard, play
from engine.sealed import Sealed
from engine.tricks import Play, Ranking, Trick, unplayed

SQUINT = Move("squint")
TRUMPS = Move("trumps")
MISERE = Move("misere")

_NO_TRUMPS = Ranking()
_NOTHING_EACH: tuple[Cards, ...] = ((),) * SEATS


class SquintReason(StrEnum):
    DEALER_KEEPS_PENALTY_SUIT = auto()


@dataclass(frozen=True, slots=True)
class LaidAway(Event):
    """A seat has finished discarding. Its cards go face down to seat `to`, or out of play."""

    seat: Seat
    to: Seat | None


def show(card: Card) -> Move:
    return Move("show", card)


@dataclass(frozen=True, slots=True)
class SquintDeal(Deal[Detail]):
    setup: Setup
    hands: tuple[Cards, ...]
    turn: Seat
    sealed: Sealed | None
    phase: Phase = Phase.SHOW
    shown: Cards = ()
    contract: Contract | None = None
    picked_up: tuple[Cards, ...] = _NOTHING_EACH
    discarded: tuple[Cards, ...] = _NOTHING_EACH
    trick: tuple[Play, ...] = ()
    tricks: tuple[Trick, ...] = ()
    result: Scores | None = None

    @classmethod
    def start(cls, setup: Setup) -> Self:
        hands = tuple(map(_NO_TRUMPS.sorted, setup.hands))
        return cls(setup, hands, setup.eldest, Sealed(frozenset(range(SEATS))))

    @property
    def awaited(self) -> frozenset[Seat]:
        if self.sealed:
            return self.sealed.awaited
        return frozenset((self.turn,) if self.result is None else ())

    @property
    def scores(self) -> Scores | None:
        return self.result

    @property
    def ranking(self) -> Ranking:
        return Ranking(self.contract.trumps) if self.contract else _NO_TRUMPS

    @property
    def led(self) -> Suit | None:
        return self.trick[0].card.suit if self.trick else None

    @property
    def is_settled(self) -> bool:
        if self.phase is not Phase.PLAY:
            return self.phase is Phase.OVER
        if len(self.tricks) == HAND_SIZE - 1:
            return True
        contract = self._contract
        match contract.kind:
            case Kind.MISERE:
                return self._contenders().issubset(contract.makers)
            case Kind.TRIO:
                return self._contenders().isdisjoint(contract.makers)
            case Kind.NOLO if (seat := sweeper(self.tricks, contract.suit)) is not None:
                # A sweep is worth more with every trick, so it is open until one is lost.
                has_lost = any(trick.winner != seat for trick in self.tricks)
                return has_lost or seat not in self._contenders()
        # The other contracts pay by the trick.
        return False

    def _contenders(self) -> set[Seat]:
        """Return the seats that may yet take this trick, for all that a spectator knows."""
        waiting = set(range(SEATS)).difference(dict(self.trick))
        if not self.trick:
            return waiting
        head = {self.ranking.best(self.trick, self.led).seat}
        unseen = unplayed(PACK, self.tricks, self.trick)
        return head | waiting if self.ranking.can_be_beaten(self.trick, self.led, unseen) else head

    @property
    def _contract(self) -> Contract:
        assert self.contract is not None
        return self.contract

    def legal(self, seat: Seat) -> tuple[Move, ...]:
        if seat not in (self.sealed.seats if self.sealed else (self.turn,)):
            return ()
        match self.phase:
            case Phase.PLAY:
                return tuple(map(play, _NO_TRUMPS.playable(self.hands[seat], self.led)))
            case Phase.SHOW:
                return tuple(map(show, self.hands[seat]))
            case Phase.DISCARD:
                return tuple(map(discard, self._discardable(seat)))
            case Phase.CHOOSE:
                return SQUINT, TRUMPS, MISERE
            case Phase.ANNOUNCE:
                return TRUMPS, MISERE
            case Phase.OVER:
                return ()

    def _discardable(self, seat: Seat) -> Cards:
        hand, contract = self.hands[seat], self._contract
        if contract.kind is Kind.NOLO and seat == self.setup.dealer:
            return tuple(card for card in hand if card.suit is not contract.suit) or hand
        return hand

    def held(self, seat: Seat) -> Cards:
        return self.hands[seat]

    def detail(self, seat: Seat | None) -> Detail:
        return Detail(
            phase=self.phase,
            shown=self.shown,
            contract=self.contract,
            picked_up=() if seat is None else self.picked_up[seat],
            discarded=() if seat is None else self.discarded[seat],
            trick=self.trick,
            tricks=self.tricks,
        )

    def refusal(self, seat: Seat, move: Move) -> IllegalMove:
        is_discarding = self.phase is Phase.DISCARD and bool(self.legal(seat))
        if is_discarding and move in map(discard, self.hands[seat]):
            reason = SquintReason.DEALER_KEEPS_PENALTY_SUIT
            return IllegalMove(reason, move.card, self._contract.suit)
        # A dataclass with slots is a new class, which a bare `super()` does not know.
        return Deal.refusal(self, seat, move)

    def advance(self, seat: Seat, move: Move) -> tuple[Self, Events]:
        if self.sealed:
            events = in_secret(seat, move)
            deal, caused = self._choose(self.sealed.choose(seat, move))
        elif move.card is None:
            events = (Moved(seat, move, audience=EVERYONE),)
            deal, caused = self._call(seat, move)
        elif self.phase is Phase.DISCARD:
            events = in_secret(seat, move)
            deal, caused = self._discard(seat, move.card)
        else:
            events = (Moved(seat, move, audience=EVERYONE),)
            deal, caused = self._play(seat, move.card)
        return deal, events + caused

    def _choose(self, sealed: Sealed) -> tuple[Self, Events]:
        if not sealed.is_complete:
            return replace(self, sealed=sealed), ()
        deal = replace(self, sealed=None)
        cards = {seat: move.card for seat, move in sealed.choices if move.card}
        if self.phase is Phase.SHOW:
            deal, events = deal._open_contract(tuple(cards.values()))
            return deal, (Revealed(sealed.choices, audience=EVERYONE), *events)
        for seat, card in cards.items():
            deal = deal._put_down(seat, card)
        return deal._begin_play(), tuple(LaidAway(seat, None, audience=EVERYONE) for seat in cards)

    def _open_contract(self, shown: Cards) -> tuple[Self, Events]:
        contract = contract_of(shown, self.setup.eldest, self.setup.rules)
        first, squint = contract.takers[0], self.setup.table
        deal = replace(self, shown=shown, contract=contract, phase=Phase.CHOOSE, turn=first)
        if contract.kind is Kind.SOLO:
            return deal, ()
        if contract.kind is not Kind.DUO:
            return deal._pick_up(first, squint)
        deal, one = deal._pick_up(first, squint[:1])
        deal, other = deal._pick_up(contract.takers[1], squint[1:])
        return replace(deal, sealed=Sealed(frozenset(contract.takers))), one + other

    def _call(self, seat: Seat, move: Move) -> tuple[Self, Events]:
        if move == SQUINT:
            return self._pick_up(seat, self.setup.table)
        kind = Kind.TRUMP_SOLO if move == TRUMPS else Kind.MISERE
        contract = replace(self._contract, kind=kind, doubled=self.phase is Phase.CHOOSE)
        return replace(self, contract=contract)._begin_play(), ()

    def _pick_up(self, seat: Seat, cards: Cards) -> tuple[Self, Events]:
        # Sorted, so that the taker does not learn which card the last player parted with first.
        cards = _NO_TRUMPS.sorted(cards)
        deal = replace(
            self,
            hands=_with(self.hands, seat, _NO_TRUMPS.sorted(self.hands[seat] + cards)),
            picked_up=_with(self.picked_up, seat, cards),
            phase=Phase.DISCARD,
            turn=seat,
        )
        return deal, (PickedUp(seat, cards, audience=only(seat)),)

    def _put_down(self, seat: Seat, card: Card) -> Self:
        return replace(
            self,
            hands=_with(self.hands, seat, without(self.hands[seat], card)),
            discarded=_with(self.discarded, seat, (*self.discarded[seat], card)),
        )

    def _discard(self, seat: Seat, card: Card) -> tuple[Self, Events]:
        deal = self._put_down(seat, card)
        if len(deal.hands[seat]) > HAND_SIZE:
            return deal, ()
        taker = self._contract.passes_to(seat)
        laid = LaidAway(seat, taker, audience=EVERYONE)
        if taker is not None:
            deal, events = deal._pick_up(taker, deal.discarded[seat])
            return deal, (laid, *events)
        if self._contract.kind is Kind.SOLO:
            return replace(deal, phase=Phase.ANNOUNCE), (laid,)
        return deal._begin_play(), (laid,)

    def _begin_play(self) -> Self:
        return replace(self, phase=Phase.PLAY, turn=self.setup.eldest)

    def _play(self, seat: Seat, card: Card) -> tuple[Self, Events]:
        hands = _with(self.hands, seat, without(self.hands[seat], card))
        plays = (*self.trick, Play(seat, card))
        if len(plays) < SEATS:
            return replace(self, hands=hands, trick=plays, turn=(seat + 1) % SEATS), ()
        trick = Trick(plays, self.ranking.best(plays, self.led).seat)
        tricks = (*self.tricks, trick)
        result = score(self._contract, tricks)
        deal = replace(
            self,
            hands=hands,
            trick=(),
            tricks=tricks,
            turn=trick.winner,
            phase=Phase.PLAY if result is None else Phase.OVER,
            result=result,
        )
        return deal, (TrickWon(len(tricks), trick, audience=EVERYONE),)


def _with(piles: tuple[Cards, ...], seat: Seat, cards: Cards) -> tuple[Cards, ...]:
    return (*piles[:seat], cards, *piles[seat + 1 :])
