"""A deal of Anarchy: one sealed step for the bids, then one for each trick."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cache

from engine.cards import JOKER, Cards, without
from engine.deal import Deal, Scores, Setup
from engine.errors import IllegalMove
from engine.events import EVERYONE, Events, Revealed, in_secret
from engine.games.anarchy.scoring import (
    GAMBLING_BIDS,
    QUIT,
    QUITTING_COSTS,
    Bid,
    bids_allowed,
    is_fixed,
    score,
    suited_cards,
)
from engine.games.anarchy.tricks import Claim, share_out
from engine.games.anarchy.view import Detail, TrickShared, TurnedUp
from engine.moves import Move, Seat, play
from engine.sealed import Sealed
from engine.tricks import Ranking

_RANKING = Ranking()
_play = cache(play)


class AnarchyReason(StrEnum):
    NO_QUITTING_THE_FIRST_DEAL = auto()
    NO_QUITTING_A_FIXED_MATCH = auto()
    GAMBLING_IS_OFF = auto()


@dataclass(frozen=True, slots=True)
class AnarchyDeal(Deal[Detail]):
    """The hands, the undealt cards still face down, and the table that all can see."""

    setup: Setup
    sealed: Sealed | None
    hands: tuple[Cards, ...]
    undealt: Cards
    table: Detail

    @staticmethod
    def start(setup: Setup) -> "AnarchyDeal":
        faced, undealt = None, setup.table
        if setup.rules["bomb"]:
            faced, undealt = setup.table[0], setup.table[1:]
        table = Detail(
            bids=(),
            quitters=(),
            tricks=(),
            won=((),) * setup.seats,
            faced=faced,
            turned=None,
            face_down=len(undealt),
        )
        sealed = None if table.is_joker_faced else Sealed(frozenset(range(setup.seats)))
        return AnarchyDeal(setup, sealed, tuple(map(_RANKING.sorted, setup.hands)), undealt, table)

    @property
    def awaited(self) -> frozenset[Seat]:
        return self.sealed.awaited if self.sealed else frozenset()

    @property
    def scores(self) -> Scores | None:
        if self.sealed:
            return None
        table, seats = self.table, self.setup.seats
        if not table.bids:
            return tuple(-QUITTING_COSTS if seat in table.quitters else 0 for seat in range(seats))
        return tuple(
            score(bid, won, seats, self.setup.rules)
            for bid, won in zip(table.bids, table.won, strict=True)
        )

    @property
    def ranking(self) -> Ranking:
        return _RANKING

    @property
    def is_settled(self) -> bool:
        table, rules = self.table, self.setup.rules
        if not self.sealed or len(self.hands[0]) == 1:
            return True
        gone = {card for won in table.won for card in won}
        unwon = tuple(card for card in suited_cards(rules) if card not in gone)
        if table.faced:
            unwon += (JOKER,)
        return bool(table.bids) and all(
            is_fixed(bid, won, unwon, self.setup.seats, rules)
            for bid, won in zip(table.bids, table.won, strict=True)
        )

    def legal(self, seat: Seat) -> tuple[Move, ...]:
        if not self.sealed:
            return ()
        if self.table.bids:
            return tuple(map(_play, self.hands[seat]))
        bids = tuple(bid.move for bid in bids_allowed(self.setup.rules))
        return bids if self._bar_to_quitting() else (*bids, QUIT)

    def held(self, seat: Seat) -> Cards:
        return self.hands[seat]

    def detail(self, seat: Seat | None) -> Detail:
        return self.table

    def refusal(self, seat: Seat, move: Move) -> IllegalMove:
        if self.sealed and not self.table.bids:
            if move == QUIT and (reason := self._bar_to_quitting()):
                return IllegalMove(reason)
            if any(move == bid.move for bid in GAMBLING_BIDS):
                return IllegalMove(AnarchyReason.GAMBLING_IS_OFF)
        return Deal.refusal(self, seat, move)

    def advance(self, seat: Seat, move: Move) -> tuple["AnarchyDeal", Events]:
        assert self.sealed
        step, events = self.sealed.choose(seat, move), in_secret(seat, move)
        if not step.is_complete:
            return AnarchyDeal(self.setup, step, self.hands, self.undealt, self.table), events
        events = (*events, Revealed(step.choices, audience=EVERYONE))
        if not self.table.bids:
            return self._after_bids(step), events
        deal, outcome = self._after_trick(step)
        return deal, events + outcome

    def _bar_to_quitting(self) -> AnarchyReason | None:
        if self.setup.place.length is not None:
            return AnarchyReason.NO_QUITTING_A_FIXED_MATCH
        if self.setup.place.number == 1:
            return AnarchyReason.NO_QUITTING_THE_FIRST_DEAL
        return None

    def _after_bids(self, step: Sealed) -> "AnarchyDeal":
        if quitters := tuple(seat for seat, move in step.choices if move == QUIT):
            return replace(self, sealed=None, table=replace(self.table, quitters=quitters))
        bids = tuple(Bid(str(move.word)) for _, move in step.choices)
        return replace(self, sealed=Sealed(step.seats), table=replace(self.table, bids=bids))

    def _after_trick(self, step: Sealed) -> tuple["AnarchyDeal", Events]:
        table, undealt = self.table, self.undealt
        faced, turned, won = table.faced, table.turned, list(table.won)
        played = tuple(move.card for _, move in step.choices if move.card)
        trick = share_out(played, faced, turned)
        for haul in trick.hauls:
            won[haul.seat] += haul.cards
            if haul.claim is Claim.TURNED:
                turned = None
            if JOKER in haul.cards:
                faced = None
        tricks = (*table.tricks, trick)
        events: Events = (TrickShared(len(tricks), trick, audience=EVERYONE),)

        if turned is None and undealt:
            card, undealt = undealt[0], undealt[1:]
            replacement = faced if card is JOKER else None
            turned = replacement or card
            events += (TurnedUp(card, replacement, audience=EVERYONE),)

        hands = tuple(map(without, self.hands, played))
        table = Detail(table.bids, (), tricks, tuple(won), faced, turned, len(undealt))
        sealed = Sealed(step.seats) if hands[0] else None
        return AnarchyDeal(self.setup, sealed, hands, undealt, table), events
