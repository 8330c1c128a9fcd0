"""A deal of Euchre, from the first call to the last trick."""

from dataclasses import dataclass, replace
from typing import Self

from engine.cards import JOKER, Card, Cards, Suit, without
from engine.deal import Deal, Scores, Setup
from engine.errors import IllegalMove, Reason
from engine.events import EVERYONE, Events, Moved, PickedUp, Revealed, TrickWon, in_secret, only
from engine.games.euchre.bidding import (
    ALONE,
    BLIND_CALLS,
    LONE_CALLS,
    NO_TRUMP,
    ORDER,
    PASS,
    REDEAL,
    SWAPPED,
    UNDER,
    Caller,
    EuchreReason,
    goes_alone,
    low_set,
)
from engine.games.euchre.bowers import RANKINGS, euchre_pack
from engine.games.euchre.contract import SEATS, TRICKS, Contract
from engine.games.euchre.scoring import makers_tricks, result_of, scores_for
from engine.games.euchre.view import Calls, Detail, FaceUp, Phase, ThrewIn, TurnedDown, WentUnder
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
    under: FaceUp | None = None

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
        if self.contract is None:
            return (0,) * self.setup.seats
        return scores_for(self.contract, makers_tricks(self.contract, self.tricks))

    @property
    def is_thrown_in(self) -> bool:
        return bool(self.calls) and self.calls[-1][1] == REDEAL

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
        contract, later = self._contract, TRICKS - len(self.tricks) - 1
        taken = makers_tricks(contract, self.tricks)
        gains = [seat in contract.makers for seat in self._contenders()]
        least, most = taken + min(gains), taken + max(gains) + later
        return not later or result_of(contract, least) is result_of(contract, most)

    def _contenders(self) -> set[Seat]:
        """Return the seats that may yet take this trick, for all that a spectator knows."""
        waiting = set(self._playing_after(self.setup.dealer)).difference(dict(self.current))
        if not self.current:
            return waiting
        unseen = unplayed(euchre_pack(self.setup.rules), self.tricks, self.current)
        if self.discarded is None:
            # The dealer never took the upcard, so it is in nobody's hand.
            unseen = without(unseen, self.upcard)
        if self.under:
            unseen = tuple(card for card in unseen if card not in self.under.cards)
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
            under=self.under,
            redeal=self._redeal(),
        )

    def _redeal(self) -> FaceUp | None:
        if self.is_thrown_in:
            seat = self.calls[-1][0]
            return FaceUp(seat, self.hands[seat])
        if not self.setup.thrown_in:
            return None
        hands, _, moves = self.setup.thrown_in[-1]
        seat = moves[-1][0]
        return FaceUp(seat, hands[seat])

    def legal(self, seat: Seat) -> tuple[Move, ...]:
        if self.sealed:
            return LONE_CALLS if seat in self.sealed.seats else ()
        if seat != self.turn:
            return ()
        rules, hand = self.setup.rules, self.hands[seat]
        match self.phase:
            case Phase.ROUND_ONE:
                return self._caller(seat).first_round()
            case Phase.UNDER:
                cards = low_set((*self._laid_down, *hand))
                return tuple(discard(card) for card in cards if card in hand)
            case Phase.ROUND_TWO:
                return self._caller(seat).second_round()
            case Phase.BLIND_CALL:
                return BLIND_CALLS
            case Phase.EXCHANGE:
                cards = without(hand, self.upcard) if rules["must_pick_up"] else hand
                return tuple(map(discard, cards))
            case Phase.LONE_CALL:
                return LONE_CALLS
            case _:
                return tuple(map(play, self.ranking.playable(hand, self.led)))

    def _caller(self, seat: Seat) -> Caller:
        setup, under = self.setup, self.under.seat if self.under else None
        hand = self.hands[seat]
        return Caller(setup.rules, setup.seats, setup.dealer, seat, hand, self.upcard, under)

    def refusal(self, seat: Seat, move: Move) -> IllegalMove:
        if seat == self.turn:
            if objection := self._objection(seat, move):
                return objection
        elif self.phase is not Phase.OVER and self.contract and seat in self.contract.sitting_out:
            return IllegalMove(Reason.SITTING_OUT)
        # A dataclass with slots is a new class, which a bare `super()` does not know.
        return Deal.refusal(self, seat, move)

    def _objection(self, seat: Seat, move: Move) -> IllegalMove | None:
        """Say which rule of the bidding or the exchange forbids a move, if one does."""
        turned, may_call = self.upcard.suit, self._caller(seat).may_call
        match self.phase:
            case Phase.ROUND_ONE if move.verb == ORDER.verb and not may_call(turned):
                return IllegalMove(EuchreReason.NEEDS_NATURAL_TRUMP, suit=turned)
            case Phase.ROUND_ONE if move == ORDER:
                return IllegalMove(EuchreReason.DEALERS_PARTNER_MUST_GO_ALONE)
            case Phase.ROUND_TWO if move == PASS:
                return IllegalMove(EuchreReason.DEALER_IS_STUCK)
            case Phase.ROUND_TWO if move == ORDER or move.suit is turned:
                return IllegalMove(EuchreReason.SUIT_WAS_TURNED_DOWN, suit=turned)
            case Phase.ROUND_TWO if move.suit and not may_call(move.suit):
                return IllegalMove(EuchreReason.NEEDS_NATURAL_TRUMP, suit=move.suit)
            case Phase.UNDER if move.verb == "discard" and move.card in self.hands[seat]:
                return IllegalMove(EuchreReason.MUST_DISCARD_THE_SET, move.card)
            case Phase.EXCHANGE if move == discard(self.upcard):
                return IllegalMove(EuchreReason.MUST_KEEP_UPCARD, self.upcard)
        return None

    def advance(self, seat: Seat, move: Move) -> tuple[Self, Events]:
        if self.sealed:
            deal, events = self._defend(self.sealed.choose(seat, move))
            return deal, (*in_secret(seat, move), *events)
        if move == UNDER:
            deal, events = replace(self, phase=Phase.UNDER, under=FaceUp(seat, ())), ()
        elif move.card is None:
            deal, events = replace(self, calls=(*self.calls, (seat, move)))._call(seat, move)
        elif self.phase is Phase.EXCHANGE:
            return self._discard(seat, move.card), in_secret(seat, move)
        elif self.phase is Phase.UNDER:
            deal, events = self._lay_down(seat, move.card)
        else:
            deal, events = self._play(seat, move.card)
        return deal, (Moved(seat, move, audience=EVERYONE), *events)

    def _call(self, seat: Seat, call: Move) -> tuple[Self, Events]:
        if call == PASS:
            return self._pass(seat)
        if call == REDEAL:
            shown = ThrewIn(seat, self.hands[seat], audience=EVERYONE)
            return replace(self, phase=Phase.OVER, turn=None), (shown,)
        if self.phase is Phase.LONE_CALL:
            contract = self._contract._replace(alone=call == ALONE)
            return replace(self, contract=contract)._ask_defenders(), ()
        trumps = None if call.verb == NO_TRUMP.verb else call.suit or self.upcard.suit
        contract = Contract(seat, trumps, goes_alone(call), seats=self.setup.seats)
        return replace(self, contract=contract)._offer_upcard()

    def _lay_down(self, seat: Seat, card: Card) -> tuple[Self, Events]:
        """With the third card, a player who goes under takes those below the upcard."""
        under, kept = FaceUp(seat, (*self._laid_down, card)), without(self.hands[seat], card)
        if len(under.cards) < SWAPPED:
            return replace(self, hands=self._hands_with(seat, kept), under=under), ()
        taken = self.setup.table[1 : 1 + SWAPPED]
        hands = self._hands_with(seat, (*kept, *taken))
        return replace(self, hands=hands, under=under, phase=Phase.ROUND_ONE), (
            WentUnder(seat, under.cards, audience=EVERYONE),
            PickedUp(seat, taken, audience=only(seat)),
        )

    def _pass(self, seat: Seat) -> tuple[Self, Events]:
        if seat != self.setup.dealer:
            return replace(self, turn=(seat + 1) % self.setup.seats), ()
        if self.phase is Phase.ROUND_TWO:
            return replace(self, phase=Phase.OVER, turn=None), ()
        deal = replace(self, phase=Phase.ROUND_TWO, turn=self.setup.eldest)
        return deal, (TurnedDown(self.upcard, audience=EVERYONE),)

    def _offer_upcard(self) -> tuple[Self, Events]:
        """Give the dealer the upcard, unless it was turned down or the dealer is left out."""
        dealer, rules = self.setup.dealer, self.setup.rules
        is_left_out = dealer in self._contract.sitting_out and not rules["idle_dealer_discards"]
        if self.phase is Phase.ROUND_TWO or is_left_out:
            return self._ask_defenders(), ()
        hands = self._hands_with(dealer, (*self.hands[dealer], self.upcard))
        deal = replace(self, hands=hands, phase=Phase.EXCHANGE, turn=dealer)
        return deal, (PickedUp(dealer, (self.upcard,), audience=EVERYONE),)

    def _discard(self, dealer: Seat, card: Card) -> Self:
        hands = self._hands_with(dealer, without(self.hands[dealer], card))
        deal = replace(self, hands=hands, discarded=card)
        if self.upcard is JOKER and self.setup.seats == SEATS:
            return replace(deal, phase=Phase.LONE_CALL)
        return deal._ask_defenders()

    def _ask_defenders(self) -> Self:
        """Ask the defenders whether they go alone, where the options let them."""
        allowed = self.setup.rules["defend_alone"] if self.setup.seats == SEATS else "never"
        if allowed == "always" or (allowed == "against_loner" and self._contract.alone):
            sealed = Sealed(frozenset(self._contract.defenders))
            return replace(self, phase=Phase.DEFENCE, turn=None, sealed=sealed)
        return self._begin_play()

    def _defend(self, sealed: Sealed) -> tuple[Self, Events]:
        """Of two defenders who are willing, the one on the maker's left goes alone."""
        if not sealed.is_complete:
            return replace(self, sealed=sealed), ()
        seats = clockwise(self._contract.maker, self.setup.seats)
        willing = (seat for seat in seats if sealed.choice_of(seat) == ALONE)
        contract = self._contract._replace(lone_defender=next(willing, None))
        deal = replace(self, calls=self.calls + sealed.choices, contract=contract, sealed=None)
        return deal._begin_play(), (Revealed(sealed.choices, audience=EVERYONE),)

    def _begin_play(self) -> Self:
        follows_loner = self._contract.alone and self.setup.rules["lone_lead"] == "left_of_loner"
        playing = self._playing_after(self._contract.maker if follows_loner else self.setup.dealer)
        return replace(self, phase=Phase.PLAY, turn=playing[0])

    def _play(self, seat: Seat, card: Card) -> tuple[Self, Events]:
        hands = self._hands_with(seat, without(self.hands[seat], card))
        plays, playing = (*self.current, Play(seat, card)), self._playing_after(seat)
        if len(plays) < len(playing):
            return replace(self, hands=hands, current=plays, turn=playing[0]), ()
        trick = Trick(plays, self.ranking.best(plays, self.led).seat)
        tricks = (*self.tricks, trick)
        deal = replace(self, hands=hands, current=(), tricks=tricks, turn=trick.winner)
        if len(tricks) == TRICKS:
            deal = replace(deal, phase=Phase.OVER, turn=None)
        return deal, (TrickWon(len(tricks), trick, audience=EVERYONE),)

    @property
    def _contract(self) -> Contract:
        assert self.contract is not None
        return self.contract

    @property
    def _laid_down(self) -> Cards:
        return self.under.cards if self.under else ()

    def _playing_after(self, seat: Seat) -> list[Seat]:
        """List the seats that do not sit out, clockwise from the left of this one."""
        sitting_out = self._contract.sitting_out
        return [s for s in clockwise(seat + 1, self.setup.seats) if s not in sitting_out]

    def _hands_with(self, seat: Seat, hand: Cards) -> tuple[Cards, ...]:
        return (*self.hands[:seat], hand, *self.hands[seat + 1 :])
