"""A deal of Euchre, from the first call to the last trick."""

from dataclasses import dataclass, replace
from typing import Self

from engine.cards import JOKER, Card, Cards, Suit, without
from engine.deal import Deal, Scores, Setup
from engine.errors import IllegalMove, Reason
from engine.events import EVERYONE, Events, Moved, PickedUp, Revealed, TrickWon, in_secret
from engine.games.euchre.bidding import (
    ALONE,
    BLIND_CALLS,
    ORDER,
    PASS,
    TOGETHER,
    EuchreReason,
    first_round_calls,
    goes_alone,
    second_round_calls,
)
from engine.games.euchre.bowers import RANKINGS, euchre_pack
from engine.games.euchre.contract import SEATS, TRICKS, Contract, left_of
from engine.games.euchre.scoring import makers_tricks, result_of, scores_of
from engine.games.euchre.view import Calls, Detail, Phase, TurnedDown
from engine.moves import Move, Seat, clockwise, discard, play
from engine.sealed import Sealed
from engine.tricks import Play, Ranking, Trick, unplayed


@dataclass(frozen=True, slots=True)
class EuchreDeal(Deal[Detail]):
    """`turn` is `None` while the defenders choose, and once the deal is over."""

    setup: Setup
    hands: tuple[Cards, ...]
    phase: Phase
    turn: Seat | None
    calls: Calls = ()
    contract: Contract | None = None
    discarded: Card | None = None
    sealed: Sealed | None = None
    current: tuple[Play, ...] = ()
    tricks: tuple[Trick, ...] = ()

    @classmethod
    def start(cls, setup: Setup) -> Self:
        if setup.table[0] is JOKER:
            return cls(setup, setup.hands, Phase.BLIND_CALL, setup.dealer)
        return cls(setup, setup.hands, Phase.ROUND_ONE, setup.eldest)

    @property
    def upcard(self) -> Card:
        return self.setup.table[0]

    @property
    def awaited(self) -> frozenset[Seat]:
        if self.sealed:
            return self.sealed.awaited
        return frozenset(() if self.turn is None else (self.turn,))

    @property
    def scores(self) -> Scores | None:
        if self.phase is not Phase.OVER:
            return None
        return scores_of(self.contract, self.tricks) if self.contract else (0,) * SEATS

    @property
    def ranking(self) -> Ranking:
        return RANKINGS[self.contract.trumps if self.contract else None]

    @property
    def led(self) -> Suit | None:
        return self.ranking.suit_of(self.current[0].card) if self.current else None

    @property
    def is_settled(self) -> bool:
        if self.phase is not Phase.PLAY:
            return self.phase is Phase.OVER
        contract, later = self._made, TRICKS - len(self.tricks) - 1
        taken = makers_tricks(contract, self.tricks)
        gains = [seat in contract.makers for seat in self._contenders()]
        least, most = taken + min(gains), taken + max(gains) + later
        return not later or result_of(contract, least) is result_of(contract, most)

    def _contenders(self) -> set[Seat]:
        """Return the seats that may yet take this trick, for all that a spectator knows."""
        waiting = set(range(SEATS)).difference(self._made.sitting_out, dict(self.current))
        if not self.current:
            return waiting
        unseen = unplayed(euchre_pack(self.setup.rules), self.tricks, self.current)
        if self.discarded is None:
            # The dealer never took the upcard, so it is in nobody's hand.
            unseen = without(unseen, self.upcard)
        head = {self.ranking.best(self.current, self.led).seat}
        is_open = self.ranking.can_be_beaten(self.current, self.led, unseen)
        return head | waiting if is_open else head

    def held(self, seat: Seat) -> Cards:
        if self.phase is Phase.BLIND_CALL and seat == self.setup.dealer:
            return ()
        return self.hands[seat]

    def detail(self, seat: Seat | None) -> Detail:
        return Detail(
            phase=self.phase,
            upcard=self.upcard,
            calls=self.calls,
            contract=self.contract,
            dealer_took_upcard=self.phase is Phase.EXCHANGE or self.discarded is not None,
            discarded=self.discarded if seat == self.setup.dealer else None,
            current=self.current,
            tricks=self.tricks,
        )

    def legal(self, seat: Seat) -> tuple[Move, ...]:
        if self.sealed:
            return (TOGETHER, ALONE) if seat in self.sealed.seats else ()
        if seat != self.turn:
            return ()
        match self.phase:
            case Phase.PLAY:
                return tuple(map(play, self.ranking.playable(self.hands[seat], self.led)))
            case Phase.ROUND_ONE:
                return first_round_calls(self.setup.rules, self.setup.dealer, seat)
            case Phase.ROUND_TWO:
                return second_round_calls(self.setup.rules, self.setup.dealer, seat, self.upcard)
            case Phase.BLIND_CALL:
                return BLIND_CALLS
            case Phase.EXCHANGE:
                kept = self.upcard if self.setup.rules["must_pick_up"] else None
                return tuple(discard(card) for card in self.hands[seat] if card is not kept)
        return TOGETHER, ALONE

    def refusal(self, seat: Seat, move: Move) -> IllegalMove:
        if seat == self.turn:
            if self.phase is Phase.ROUND_ONE and move == ORDER:
                return IllegalMove(EuchreReason.DEALERS_PARTNER_MUST_GO_ALONE)
            if self.phase is Phase.ROUND_TWO and move == PASS:
                return IllegalMove(EuchreReason.DEALER_IS_STUCK)
            if self.phase is Phase.ROUND_TWO and (move == ORDER or move.suit is self.upcard.suit):
                return IllegalMove(EuchreReason.SUIT_WAS_TURNED_DOWN, suit=self.upcard.suit)
            if self.phase is Phase.EXCHANGE and move == discard(self.upcard):
                return IllegalMove(EuchreReason.MUST_KEEP_UPCARD, self.upcard)
        elif self.phase is not Phase.OVER and self.contract and seat in self.contract.sitting_out:
            return IllegalMove(Reason.SITTING_OUT)
        return Deal.refusal(self, seat, move)

    def advance(self, seat: Seat, move: Move) -> tuple[Self, Events]:
        if self.sealed:
            return self._defend(self.sealed.choose(seat, move), in_secret(seat, move))
        moved = Moved(seat, move, audience=EVERYONE)
        if move.card is None:
            deal, events = replace(self, calls=(*self.calls, (seat, move)))._call(seat, move)
        elif self.phase is Phase.PLAY:
            deal, events = self._play(seat, move.card)
        else:
            return self._discard(move.card), in_secret(seat, move)
        return deal, (moved, *events)

    @property
    def _made(self) -> Contract:
        assert self.contract is not None
        return self.contract

    def _call(self, seat: Seat, move: Move) -> tuple[Self, Events]:
        if move == PASS:
            return self._pass(seat)
        if self.phase is Phase.LONE_CALL:
            return replace(self, contract=replace(self._made, alone=move == ALONE))._defence(), ()
        trumps = move.suit or self.upcard.suit
        assert trumps is not None
        contract = Contract(seat, trumps, goes_alone(move))
        deal = replace(self, contract=contract)
        is_idle = self.setup.dealer in contract.sitting_out
        if self.phase is Phase.ROUND_TWO or (
            is_idle and not self.setup.rules["idle_dealer_discards"]
        ):
            return deal._defence(), ()
        return deal._pick_up()

    def _pass(self, seat: Seat) -> tuple[Self, Events]:
        if seat != self.setup.dealer:
            return replace(self, turn=left_of(seat)), ()
        if self.phase is Phase.ROUND_TWO:
            return replace(self, phase=Phase.OVER, turn=None), ()
        turned_down = TurnedDown(self.upcard, audience=EVERYONE)
        return replace(self, phase=Phase.ROUND_TWO, turn=self.setup.eldest), (turned_down,)

    def _pick_up(self) -> tuple[Self, Events]:
        dealer = self.setup.dealer
        hands = self._hands_with(dealer, (*self.hands[dealer], self.upcard))
        picked_up = PickedUp(dealer, (self.upcard,), audience=EVERYONE)
        return replace(self, hands=hands, phase=Phase.EXCHANGE, turn=dealer), (picked_up,)

    def _discard(self, card: Card) -> Self:
        dealer = self.setup.dealer
        hands = self._hands_with(dealer, without(self.hands[dealer], card))
        deal = replace(self, hands=hands, discarded=card)
        return replace(deal, phase=Phase.LONE_CALL) if self.upcard is JOKER else deal._defence()

    def _defence(self) -> Self:
        """Ask the defenders whether they go alone, where the options let them."""
        allowed = self.setup.rules["defend_alone"]
        if allowed == "always" or (allowed == "against_loner" and self._made.alone):
            sealed = Sealed(frozenset(self._made.defenders))
            return replace(self, phase=Phase.DEFENCE, turn=None, sealed=sealed)
        return self._lead()

    def _defend(self, sealed: Sealed, events: Events) -> tuple[Self, Events]:
        if not sealed.is_complete:
            return replace(self, sealed=sealed), events
        willing = (s for s in clockwise(self._made.maker, SEATS) if sealed.choice_of(s) == ALONE)
        contract = replace(self._made, lone_defender=next(willing, None))
        deal = replace(self, sealed=None, calls=self.calls + sealed.choices, contract=contract)
        return deal._lead(), (*events, Revealed(sealed.choices, audience=EVERYONE))

    def _lead(self) -> Self:
        contract = self._made
        follows_loner = contract.alone and self.setup.rules["lone_lead"] == "left_of_loner"
        leader = left_of(contract.maker) if follows_loner else self.setup.eldest
        return replace(self, phase=Phase.PLAY, turn=contract.first_playing(leader))

    def _play(self, seat: Seat, card: Card) -> tuple[Self, Events]:
        hands = self._hands_with(seat, without(self.hands[seat], card))
        plays = (*self.current, Play(seat, card))
        turn = self._made.first_playing(left_of(seat))
        if turn != plays[0].seat:
            return replace(self, hands=hands, current=plays, turn=turn), ()
        trick = Trick(plays, self.ranking.best(plays, self.led).seat)
        tricks = (*self.tricks, trick)
        phase, leader = (Phase.OVER, None) if len(tricks) == TRICKS else (Phase.PLAY, trick.winner)
        deal = replace(self, hands=hands, current=(), tricks=tricks, phase=phase, turn=leader)
        return deal, (TrickWon(len(tricks), trick, audience=EVERYONE),)

    def _hands_with(self, seat: Seat, hand: Cards) -> tuple[Cards, ...]:
        return (*self.hands[:seat], hand, *self.hands[seat + 1 :])
