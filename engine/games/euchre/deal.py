"""A deal of Euchre, from the first call to the last trick."""

from typing import NamedTuple, Self

from engine.cards import JOKER, Card, Cards, Suit, without
from engine.deal import Deal, Scores, Setup
from engine.errors import IllegalMove, Reason
from engine.events import EVERYONE, Events, Moved, Revealed, in_secret, trick_won
from engine.games.euchre.bidding import (
    ALONE,
    BLIND_CALLS,
    LONE_CALLS,
    ORDER,
    PASS,
    EuchreReason,
    first_round_calls,
    goes_alone,
    second_round_calls,
)
from engine.games.euchre.bowers import RANKINGS, euchre_pack
from engine.games.euchre.cardplay import (
    DISCARDS,
    LEADS,
    PLAYED,
    PLAYS,
    called,
    picked_up,
    rotation,
    turned_down,
)
from engine.games.euchre.contract import SEATS, TRICKS, Contract, left_of, partner
from engine.games.euchre.scoring import makers_tricks, result_of, scores_of
from engine.games.euchre.view import Calls, Detail, Phase
from engine.moves import Move, Seat, clockwise, discard
from engine.sealed import Sealed
from engine.tricks import Play, Ranking, Trick, unplayed

_ONLY = tuple(frozenset((seat,)) for seat in range(SEATS))
_NOBODY: frozenset[Seat] = frozenset()

# Builds a named tuple from all of its fields, in half the time that calling its class takes.
_build = tuple.__new__


class _State(NamedTuple):
    """A tuple, because that is the immutable value which Python builds fastest.

    `turn` is `None` while the defenders choose, and once the deal is over. `offered` holds the
    legal moves of the seat whose turn it is. From the first lead on, `rotation` says who plays
    after each seat.
    """

    setup: Setup
    hands: tuple[Cards, ...]
    phase: Phase
    turn: Seat | None
    awaited: frozenset[Seat]
    offered: tuple[Move, ...]
    calls: Calls = ()
    contract: Contract | None = None
    discarded: Card | None = None
    sealed: Sealed | None = None
    current: tuple[Play, ...] = ()
    tricks: tuple[Trick, ...] = ()
    rotation: tuple[Seat, ...] = ()


class EuchreDeal(_State, Deal[Detail]):
    __slots__ = ()

    @classmethod
    def start(cls, setup: Setup) -> Self:
        dealer = setup.dealer
        if setup.table[0] is JOKER:
            return cls(setup, setup.hands, Phase.BLIND_CALL, dealer, _ONLY[dealer], BLIND_CALLS)
        eldest = left_of(dealer)
        offered = first_round_calls(setup.rules, dealer, eldest)
        return cls(setup, setup.hands, Phase.ROUND_ONE, eldest, _ONLY[eldest], offered)

    @property
    def upcard(self) -> Card:
        return self.setup.table[0]

    @property
    def scores(self) -> Scores | None:
        if self.awaited:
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
        if seat == self.turn:
            return self.offered
        return LONE_CALLS if self.sealed and seat in self.sealed.seats else ()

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
        # Nearly all moves are cards. They are played here, and with plain loops, because calls
        # and comprehensions would take much of the time.
        setup, held, phase, turn, _, legal, calls, contract, spare, _, plays, tricks, order = self
        if seat != turn or move not in legal:
            return super().apply(seat, move)
        if not order:
            return self.advance(seat, move)
        card = move.card
        assert card is not None
        assert contract is not None
        hands, rest = [*held], [*held[seat]]
        rest.remove(card)
        hands[seat] = tuple(rest)
        played, events = PLAYED[seat][card]
        plays += (played,)
        first, turn, legal = plays[0], order[seat], ()
        lead = LEADS[contract.trumps][first.card]
        if turn == first.seat:
            trick = lead.trick(plays)
            turn, plays, tricks = trick.winner, (), (*tricks, trick)
            events += (trick_won(len(tricks), trick),)
        else:
            following = lead.following
            for card in hands[turn]:
                if card in following:
                    legal += (following[card],)
        if not legal:
            for card in hands[turn]:
                legal += (PLAYS[card],)
        if legal:
            awaited = _ONLY[turn]
        else:
            phase, turn, awaited = Phase.OVER, None, _NOBODY
        state = (
            setup,
            tuple(hands),
            phase,
            turn,
            awaited,
            legal,
            calls,
            contract,
            spare,
            None,
            plays,
            tricks,
            order,
        )
        return _build(type(self), state), events

    def advance(self, seat: Seat, move: Move) -> tuple[Self, Events]:
        if self.rotation:
            return self.apply(seat, move)
        if move.card:
            return self._discard(seat, move.card), in_secret(seat, move)
        if self.sealed:
            return self._defend(self.sealed.choose(seat, move), in_secret(seat, move))
        calls, event = (*self.calls, (seat, move)), called(seat, move)
        if move == PASS:
            return self._pass(seat, calls, event)
        return self._call(seat, move, calls, event)

    @property
    def _made(self) -> Contract:
        assert self.contract is not None
        return self.contract

    def _pass(self, seat: Seat, calls: Calls, event: Moved) -> tuple[Self, Events]:
        setup, hands, phase, turn = self.setup, self.hands, self.phase, left_of(seat)
        events: Events = (event,)
        if seat == setup.dealer:
            if phase is Phase.ROUND_TWO:
                return type(self)(setup, hands, Phase.OVER, None, _NOBODY, (), calls), events
            phase, events = Phase.ROUND_TWO, (event, turned_down(self.upcard))
        if phase is Phase.ROUND_ONE:
            offered = first_round_calls(setup.rules, setup.dealer, turn)
        else:
            offered = second_round_calls(setup.rules, setup.dealer, turn, self.upcard)
        return type(self)(setup, hands, phase, turn, _ONLY[turn], offered, calls), events

    def _call(self, seat: Seat, move: Move, calls: Calls, event: Moved) -> tuple[Self, Events]:
        if self.phase is Phase.LONE_CALL:
            contract = self._made._replace(alone=move == ALONE)
            return self._defence(self.hands, calls, contract, self.discarded), (event,)
        setup = self.setup
        dealer, upcard = setup.dealer, setup.table[0]
        trumps = move.suit or upcard.suit
        assert trumps is not None
        contract = Contract(seat, trumps, goes_alone(move))
        is_idle = contract.alone and seat == partner(dealer)
        if self.phase is Phase.ROUND_TWO or (is_idle and not setup.rules["idle_dealer_discards"]):
            return self._defence(self.hands, calls, contract, None), (event,)
        dealt = self.hands[dealer]
        hand = (*dealt, upcard)
        offered = tuple([DISCARDS[c] for c in (dealt if setup.rules["must_pick_up"] else hand)])
        hands = self._hands_with(dealer, hand)
        deal = type(self)(
            setup, hands, Phase.EXCHANGE, dealer, _ONLY[dealer], offered, calls, contract
        )
        return deal, (event, picked_up(dealer, upcard))

    def _discard(self, dealer: Seat, card: Card) -> Self:
        hands = self._hands_with(dealer, without(self.hands[dealer], card))
        if self.upcard is JOKER:
            return self._replace(
                hands=hands, phase=Phase.LONE_CALL, offered=LONE_CALLS, discarded=card
            )
        return self._defence(hands, self.calls, self._made, card)

    def _defence(
        self, hands: tuple[Cards, ...], calls: Calls, contract: Contract, discarded: Card | None
    ) -> Self:
        """Ask the defenders whether they go alone, where the options let them."""
        allowed = self.setup.rules["defend_alone"]
        if allowed == "always" or (allowed == "against_loner" and contract.alone):
            asked = frozenset(contract.defenders)
            state = self.setup, hands, Phase.DEFENCE, None, asked, (), calls, contract, discarded
            return type(self)(*state, Sealed(asked))
        return self._lead(hands, calls, contract, discarded)

    def _defend(self, sealed: Sealed, events: Events) -> tuple[Self, Events]:
        if not sealed.is_complete:
            return self._replace(awaited=sealed.awaited, sealed=sealed), events
        willing = (s for s in clockwise(self._made.maker, SEATS) if sealed.choice_of(s) == ALONE)
        contract = self._made._replace(lone_defender=next(willing, None))
        deal = self._lead(self.hands, self.calls + sealed.choices, contract, self.discarded)
        return deal, (*events, Revealed(sealed.choices, audience=EVERYONE))

    def _lead(
        self, hands: tuple[Cards, ...], calls: Calls, contract: Contract, discarded: Card | None
    ) -> Self:
        setup, order = self.setup, rotation(contract)
        follows_loner = contract.alone and setup.rules["lone_lead"] == "left_of_loner"
        leader = order[contract.maker if follows_loner else setup.dealer]
        offered = tuple([PLAYS[card] for card in hands[leader]])
        state = setup, hands, Phase.PLAY, leader, _ONLY[leader], offered, calls, contract, discarded
        return _build(type(self), (*state, None, (), (), order))

    def _hands_with(self, seat: Seat, hand: Cards) -> tuple[Cards, ...]:
        hands = [*self.hands]
        hands[seat] = hand
        return tuple(hands)
