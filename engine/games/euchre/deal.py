"""A deal of Euchre, from the first call to the last trick."""

from typing import NamedTuple, Self

from engine.cards import JOKER, Card, Cards, Suit, without
from engine.deal import Deal, Scores, Setup
from engine.errors import IllegalMove, Reason
from engine.events import EVERYONE, Events, PickedUp, Revealed, TrickWon, in_secret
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
from engine.games.euchre.cardplay import DISCARDS, LEADS, PLAYED, PLAYS, called, rotation
from engine.games.euchre.contract import SEATS, TRICKS, Contract, left_of, partner
from engine.games.euchre.scoring import makers_tricks, result_of, scores_of
from engine.games.euchre.view import Calls, Detail, Phase, TurnedDown
from engine.moves import Move, Seat, clockwise, discard
from engine.sealed import Sealed
from engine.tricks import Play, Ranking, Trick, unplayed

_ONLY: dict[Seat | None, frozenset[Seat]] = {s: frozenset((s,)) for s in range(SEATS)}
_ONLY[None] = frozenset()


class _State(NamedTuple):
    """A tuple, because that is the immutable value which Python builds fastest.

    `turn` is `None` while the defenders choose, and once the deal is over. During the play,
    `rotation` says who comes after each seat and `playable` holds the legal moves.
    """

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
    rotation: tuple[Seat, ...] = ()
    playable: tuple[Move, ...] = ()


class EuchreDeal(_State, Deal[Detail]):
    __slots__ = ()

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
        return self.sealed.awaited if self.sealed else _ONLY[self.turn]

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
        if self.playable:
            return self.playable if seat == self.turn else ()
        if self.sealed:
            return (TOGETHER, ALONE) if seat in self.sealed.seats else ()
        if seat != self.turn:
            return ()
        match self.phase:
            case Phase.ROUND_ONE:
                return first_round_calls(self.setup.rules, self.setup.dealer, seat)
            case Phase.ROUND_TWO:
                return second_round_calls(self.setup.rules, self.setup.dealer, seat, self.upcard)
            case Phase.BLIND_CALL:
                return BLIND_CALLS
            case Phase.EXCHANGE:
                kept = self.upcard if self.setup.rules["must_pick_up"] else None
                return tuple([DISCARDS[card] for card in self.hands[seat] if card is not kept])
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
        return super().refusal(seat, move)

    def apply(self, seat: Seat, move: Move) -> tuple[Self, Events]:
        # Nearly all moves are legal cards, which this saves two calls.
        if seat == self.turn and move in self.playable and move.card:
            return self._play(seat, move.card)
        return super().apply(seat, move)

    def advance(self, seat: Seat, move: Move) -> tuple[Self, Events]:
        card = move.card
        if card and self.playable:
            return self._play(seat, card)
        if card:
            return self._discard(card), in_secret(seat, move)
        if self.sealed:
            return self._defend(self.sealed.choose(seat, move), in_secret(seat, move))
        deal, events = self._call(seat, move, (*self.calls, (seat, move)))
        return deal, (called(seat, move), *events)

    @property
    def _made(self) -> Contract:
        assert self.contract is not None
        return self.contract

    def _call(self, seat: Seat, move: Move, calls: Calls) -> tuple[Self, Events]:
        if move == PASS:
            return self._pass(seat, calls)
        setup, phase = self.setup, self.phase
        if phase is Phase.LONE_CALL:
            contract = self._made._replace(alone=move == ALONE)
            return self._replace(calls=calls, contract=contract)._defence(), ()
        trumps = move.suit or self.upcard.suit
        assert trumps is not None
        contract = Contract(seat, trumps, goes_alone(move))
        is_idle = contract.alone and seat == partner(setup.dealer)
        if phase is Phase.ROUND_TWO or (is_idle and not setup.rules["idle_dealer_discards"]):
            return self._replace(calls=calls, contract=contract)._defence(), ()
        dealer, upcard = setup.dealer, setup.table[:1]
        hands = self._hands_with(dealer, self.hands[dealer] + upcard)
        deal = type(self)(setup, hands, Phase.EXCHANGE, dealer, calls, contract)
        return deal, (PickedUp(dealer, upcard, audience=EVERYONE),)

    def _pass(self, seat: Seat, calls: Calls) -> tuple[Self, Events]:
        if seat != self.setup.dealer:
            return type(self)(self.setup, self.hands, self.phase, left_of(seat), calls), ()
        if self.phase is Phase.ROUND_TWO:
            return self._replace(calls=calls, phase=Phase.OVER, turn=None), ()
        deal = self._replace(calls=calls, phase=Phase.ROUND_TWO, turn=self.setup.eldest)
        return deal, (TurnedDown(self.upcard, audience=EVERYONE),)

    def _discard(self, card: Card) -> Self:
        dealer = self.setup.dealer
        hands = self._hands_with(dealer, without(self.hands[dealer], card))
        deal = type(self)(
            self.setup, hands, Phase.LONE_CALL, dealer, self.calls, self.contract, card
        )
        return deal if self.upcard is JOKER else deal._defence()

    def _defence(self) -> Self:
        """Ask the defenders whether they go alone, where the options let them."""
        allowed = self.setup.rules["defend_alone"]
        if allowed == "always" or (allowed == "against_loner" and self._made.alone):
            sealed = Sealed(frozenset(self._made.defenders))
            return self._replace(phase=Phase.DEFENCE, turn=None, sealed=sealed)
        return self._lead()

    def _defend(self, sealed: Sealed, events: Events) -> tuple[Self, Events]:
        if not sealed.is_complete:
            return self._replace(sealed=sealed), events
        willing = (s for s in clockwise(self._made.maker, SEATS) if sealed.choice_of(s) == ALONE)
        contract = self._made._replace(lone_defender=next(willing, None))
        deal = self._replace(sealed=None, calls=self.calls + sealed.choices, contract=contract)
        return deal._lead(), (*events, Revealed(sealed.choices, audience=EVERYONE))

    def _lead(self) -> Self:
        contract = self._made
        follows_loner = contract.alone and self.setup.rules["lone_lead"] == "left_of_loner"
        order = rotation(contract)
        leader = order[contract.maker if follows_loner else self.setup.dealer]
        playable = tuple(map(PLAYS.__getitem__, self.hands[leader]))
        return self._replace(phase=Phase.PLAY, turn=leader, rotation=order, playable=playable)

    def _play(self, seat: Seat, card: Card) -> tuple[Self, Events]:
        setup, before, phase, _, calls, contract, discarded, _, plays, tricks, order, _ = self
        assert contract is not None
        hands = list(before)
        hands[seat] = without(hands[seat], card)
        played, events = PLAYED[seat][card]
        plays += (played,)
        leader, led = plays[0]
        following, heights = LEADS[contract.trumps][led]
        turn = order[seat]
        if turn == leader:
            best = heights[led]
            for player, rival in plays:
                if heights[rival] > best:
                    turn, best = player, heights[rival]
            trick = Trick(plays, turn)
            plays, tricks, following = (), (*tricks, trick), PLAYS
            events += (TrickWon(len(tricks), trick, audience=EVERYONE),)
        hand = hands[turn]
        playable = tuple([following[c] for c in hand if c in following] or [PLAYS[c] for c in hand])
        state = (
            setup,
            tuple(hands),
            phase if playable else Phase.OVER,
            turn if playable else None,
            calls,
            contract,
            discarded,
            None,
            plays,
            tricks,
            order,
            playable,
        )
        return tuple.__new__(type(self), state), events

    def _hands_with(self, seat: Seat, hand: Cards) -> tuple[Cards, ...]:
        return (*self.hands[:seat], hand, *self.hands[seat + 1 :])
