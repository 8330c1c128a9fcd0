"""Euchre's rules on bit masks."""

from collections.abc import Sequence
from functools import cache

from engine.cards import JOKER, Cards, Suit
from engine.deal import Scores, View
from engine.games.euchre.bidding import ALONE, ORDER, ORDER_ALONE, PASS, TOGETHER, name
from engine.games.euchre.cardplay import rotation
from engine.games.euchre.contract import SEATS, TRICKS, Contract, left_of, partner
from engine.games.euchre.scoring import TRICKS_TO_MAKE, Result, scores_for
from engine.games.euchre.search import calling, cardplay
from engine.games.euchre.search.calling import ORDERS
from engine.games.euchre.view import Detail, Phase
from engine.moves import Move, Seat, clockwise
from engine.players.bits import ALL_CARDS, NUMBERS, mask_of, numbers_in
from engine.players.knowledge import Knowledge
from engine.players.sketch import CALL, NOBODY, Action, Clue, Pile, Traits, TrickSketch
from engine.players.solver import Solver

_CALLS = (
    PASS,
    ORDER,
    ORDER_ALONE,
    TOGETHER,
    ALONE,
    *(name(suit, alone=alone) for alone in (False, True) for suit in Suit),
)
_PASS, _ORDER, _ORDER_ALONE, _TOGETHER, _ALONE = range(CALL, CALL + 5)
_TRUST_NEAR_THE_END = 0.5
_BEFORE_DISCARD = (Phase.ROUND_ONE, Phase.EXCHANGE)


class EuchreSketch(TrickSketch):
    calls = _CALLS

    def __init__(self, opening: View[Detail], pack: Cards) -> None:
        super().__init__(opening, pack)
        self.rules = opening.rules
        self.upcard = opening.detail.upcard
        self.up = 1 << NUMBERS[self.upcard]
        self.phase = opening.detail.phase
        self.in_play = False
        self.contract: Contract | None = None
        self.maker = NOBODY
        self.trumps = Suit.SPADES
        self.alone = False
        self.was_exchanged = False
        if self.upcard is JOKER:
            self.turn = self.dealer
        place, target = opening.place, opening.rules.number("target")
        # When a march with a partner wins the game, going alone has nothing to gain.
        self.lone_pays = tuple(
            place.length is not None or target - total > Result.MARCH.points
            for total in place.totals
        )

    def options(self, hand: int) -> Sequence[Action]:
        if self.in_play:
            return numbers_in(hand & self.led or hand)
        seat, lone_pays = self.turn, self.lone_pays[self.turn]
        match self.phase:
            case Phase.ROUND_ONE if (
                seat == partner(self.dealer) and self.rules["partner_goes_alone"]
            ):
                return _PASS, _ORDER_ALONE
            case Phase.ROUND_ONE:
                return (_PASS, _ORDER, _ORDER_ALONE) if lone_pays else (_PASS, _ORDER)
            case Phase.ROUND_TWO:
                is_stuck = seat == self.dealer and self.rules["stick_the_dealer"]
                names = _names(self.upcard.suit, lone_pays)
                return names if is_stuck else (_PASS, *names)
            case Phase.BLIND_CALL:
                return _names(None, False)
            case Phase.EXCHANGE:
                return numbers_in(hand & ~self.up if self.rules["must_pick_up"] else hand)
        return (_TOGETHER, _ALONE) if lone_pays else (_TOGETHER,)

    def traits(self, hand: int, actions: Sequence[Action]) -> list[Traits]:
        if self.in_play:
            return (cardplay.follows if self.trick else cardplay.leads)(self, hand, actions)
        if self.phase is Phase.EXCHANGE:
            return calling.discards(self, hand, actions)
        return calling.calls(self, hand, [_CALLS[action - CALL] for action in actions])

    def make(self, action: Action) -> None:
        if self.in_play:
            self._play(action)
        elif action == _PASS:
            self._pass()
        elif self.phase is Phase.EXCHANGE:
            self.hands[self.dealer] &= ~(1 << action)
            self.was_exchanged = True
            if self.upcard is JOKER:
                self.phase = Phase.LONE_CALL
            else:
                self._defence()
        elif self.phase is Phase.DEFENCE:
            if self._seal(action):
                willing = [seat for seat, choice in self.chosen if choice == _ALONE]
                self._begin_play(min(willing, key=clockwise(self.maker, SEATS).index, default=None))
        elif self.phase is Phase.LONE_CALL:
            self.alone = action == _ALONE
            self._defence()
        else:
            self._call(_CALLS[action - CALL])

    def scores(self) -> Scores:
        if self.contract is None:
            return (0,) * SEATS
        return scores_for(self.contract, self.tricks_of(self.maker))

    def solve(self, action: Action) -> tuple[Scores, int] | None:
        if self.contract is None:
            return None
        deal = self.copy()
        deal.make(action)
        if deal.turn == NOBODY:
            return deal.scores(), 0
        solver = Solver(deal, 0b101 << self.maker % 2)
        taken = deal.tricks_of(self.maker)
        if not solver.can_take(TRICKS_TO_MAKE - taken):
            return scores_for(self.contract, 0), solver.work
        is_march = solver.can_take(TRICKS - taken)
        return scores_for(self.contract, TRICKS if is_march else TRICKS_TO_MAKE), solver.work

    def tricks_of(self, seat: Seat) -> int:
        return self.won[seat] + self.won[seat ^ 2]

    def piles(self, knowledge: Knowledge) -> list[Pile]:
        view, dealer = knowledge.view, self.dealer
        discarded = view.detail.discarded
        unseen = self.live & ~mask_of((*view.hand, *([discarded] if discarded else [])))
        # The upcard stays with the dealer, in hand or, where it may be declined, face down.
        upcard = unseen & self.up if self.was_exchanged else 0
        unseen &= ~self.up
        idle = self.contract.sitting_out if self.contract else ()
        piles = []
        for seat in range(SEATS):
            if seat != knowledge.seat or self.phase is Phase.BLIND_CALL:
                size = (
                    self._cards_left(seat, TRICKS) if self.in_play and seat not in idle else TRICKS
                )
                allowed = (unseen | (upcard if seat == dealer else 0)) & ~self.lacks[seat]
                piles.append(Pile(seat, size, allowed))
        if self.was_exchanged and knowledge.seat != dealer:
            declined = 0 if self.rules["must_pick_up"] else upcard
            piles.append(Pile(dealer, 1, unseen | declined, laid=True))
        buried = (unseen | upcard).bit_count() - sum(pile.size for pile in piles)
        return [*piles, Pile(NOBODY, buried, unseen)]

    def at_this_score(self, hunches: dict[Move, float]) -> dict[Move, float]:
        if all(self.lone_pays) or self.phase not in (Phase.ROUND_ONE, Phase.ROUND_TWO):
            return hunches
        if not self.lone_pays[self.turn]:
            # A hand good enough to go alone should call and win, not lie in wait for a euchre.
            hunches = {
                call: max(value, hunches.get(call._replace(word="alone"), value))
                for call, value in hunches.items()
            }
        return {call: value * _TRUST_NEAR_THE_END for call, value in hunches.items()}

    def clue(self, action: Action) -> Clue:
        gained = {Phase.ROUND_ONE: self.up, Phase.BLIND_CALL: ALL_CARDS}.get(self.phase, 0)
        return Clue(self.copy(), action, 0, self.phase in _BEFORE_DISCARD, gained)

    def _pass(self) -> None:
        if self.turn != self.dealer:
            self.turn = left_of(self.turn)
        elif self.phase is Phase.ROUND_TWO:
            self.turn = NOBODY
        else:
            self.phase, self.turn = Phase.ROUND_TWO, left_of(self.dealer)
            self.live &= ~self.up

    def _call(self, call: Move) -> None:
        trumps = call.suit or self.upcard.suit
        assert trumps is not None
        self.maker, self.alone, self.trumps = self.turn, call.word is not None, trumps
        self.order = ORDERS[trumps]
        is_idle = self.alone and self.maker == partner(self.dealer)
        if self.phase is Phase.ROUND_TWO or (is_idle and not self.rules["idle_dealer_discards"]):
            self.live &= ~self.up
            self._defence()
        else:
            self.hands[self.dealer] |= self.up
            self.phase, self.turn = Phase.EXCHANGE, self.dealer

    def _defence(self) -> None:
        allowed = self.rules["defend_alone"]
        if allowed == "always" or (allowed == "against_loner" and self.alone):
            self.phase = Phase.DEFENCE
            self._open_step((left_of(self.maker), partner(left_of(self.maker))))
        else:
            self._begin_play(None)

    def _begin_play(self, lone_defender: Seat | None) -> None:
        self.contract = Contract(self.maker, self.trumps, self.alone, lone_defender)
        self.next = rotation(self.contract)
        follows_loner = self.alone and self.rules["lone_lead"] == "left_of_loner"
        self.turn = self.next[self.maker if follows_loner else self.dealer]
        self.playing = self.to_play = len(set(self.next))
        self.phase, self.in_play = Phase.PLAY, True

    def _take_trick(self, winner: Seat) -> bool:
        return self.tricks == TRICKS


@cache
def _names(turned_down: Suit | None, lone_pays: bool) -> tuple[Action, ...]:
    return tuple(
        action
        for action, call in enumerate(_CALLS, CALL)
        if call.suit not in (None, turned_down) and (lone_pays or not call.word)
    )
