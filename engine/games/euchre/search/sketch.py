"""Euchre's rules on bit masks."""

from itertools import product

import numpy as np

from engine.cards import JOKER, Cards, Suit
from engine.deal import View
from engine.games.euchre.bidding import ALONE, ORDER, ORDER_ALONE, PASS, TOGETHER
from engine.games.euchre.contract import SEATS, TRICKS, Contract, partner
from engine.games.euchre.scoring import Result, scores_for
from engine.games.euchre.search import calling, cardplay
from engine.games.euchre.search.calling import CALLS, IS_ALONE, NAMED, ORDERS
from engine.games.euchre.view import Detail, Phase
from engine.moves import Move, Seat
from engine.players.arrays import SUIT_OF, WIDTH, Flags, Ints, Masks, one
from engine.players.bits import ALL_CARDS, NUMBERS, mask_of
from engine.players.knowledge import Knowledge
from engine.players.layouts import NOBODY, Pile
from engine.players.sketch import Action, Clue
from engine.players.traits import Trait
from engine.players.trick_sketch import TrickSketch

_ENDGAME_HUNCH_SCALE = 0.5
"""Hunches about calls are scaled by this once a side is within a march of winning."""
_ROUNDS = (Phase.ROUND_ONE, Phase.ROUND_TWO)
_BEFORE_DISCARD = (Phase.ROUND_ONE, Phase.EXCHANGE)
_EVERYBODY = (1 << SEATS) - 1
_SCORES = np.array(
    [
        scores_for(Contract(maker, Suit.SPADES, alone, defender), taken)
        for maker, alone, defender, taken in product(
            (0, 1), (False, True), (None, 0), range(TRICKS + 1)
        )
    ]
).T.reshape(SEATS, 2, 2, 2, TRICKS + 1)
"""By seat, the makers' side, whether the maker and a defender are alone, and the makers' tricks."""


def _mask_of(*calls: Move) -> int:
    return sum(1 << CALLS[call] for call in calls)


_LONE_CALLS = _mask_of(*(call for call in CALLS if IS_ALONE[CALLS[call]]))
_NAMING = {suit: _mask_of(*(call for call in CALLS if call.suit is suit)) for suit in Suit}
_NAMES = sum(_NAMING.values())


class EuchreSketch(TrickSketch):
    """`suit` is the index of trumps in `Suit`, and `up` is the upcard's bit.

    `sitting_out` and `lone_pays`, the seats that can gain by going alone, are masks of seats. The
    `maker` and the `lone_defender` are `NOBODY` until there is one.
    """

    calls = CALLS
    orders = ORDERS
    hand_size = TRICKS

    def __init__(self, opening: View[Detail], pack: Cards) -> None:
        super().__init__(opening, pack)
        self.rules = opening.rules
        self.upcard = opening.detail.upcard
        self.up = 1 << NUMBERS[self.upcard]
        self.pack = self.face_down
        self.face_down ^= self.up
        self.phase = opening.detail.phase
        self.maker = self.lone_defender = one(NOBODY)
        self.suit = one(SUIT_OF[NUMBERS[self.upcard]])
        self.alone = self.takes_upcard = one(False)
        self.sitting_out = one(0)
        self.defenders_asked = 0
        if self.upcard is JOKER:
            self.turn = one(self.dealer)
        place, target = opening.place, opening.rules.number("target")
        # When a march with a partner wins the game, going alone has nothing to gain.
        self.lone_pays = sum(
            1 << seat
            for seat, total in enumerate(place.totals)
            if place.length is not None or target - total > Result.MARCH.points
        )

    def _options(self, hand: Masks) -> Masks:
        if self.phase is Phase.PLAY:
            return self._playable(hand)
        if self.phase is Phase.EXCHANGE:
            return hand & ~self.up if self.rules["must_pick_up"] else hand
        seat = int(self.turn[0])
        match self.phase:
            case Phase.BLIND_CALL:
                return one(_NAMES & ~_LONE_CALLS)
            case Phase.ROUND_ONE if (
                seat == partner(self.dealer) and self.rules["partner_goes_alone"]
            ):
                return one(_mask_of(PASS, ORDER_ALONE))
            case Phase.ROUND_ONE:
                calls = _mask_of(PASS, ORDER, ORDER_ALONE)
            case Phase.ROUND_TWO:
                assert self.upcard.suit is not None
                is_stuck = seat == self.dealer and self.rules["stick_the_dealer"]
                calls = _NAMES & ~_NAMING[self.upcard.suit] | (0 if is_stuck else _mask_of(PASS))
            case _:
                calls = _mask_of(TOGETHER, ALONE)
        return np.where(self.lone_pays >> self.turn & 1, calls, calls & ~_LONE_CALLS)

    def traits(self, hand: Masks, at: Ints, actions: Ints) -> list[Trait]:
        if self.phase is Phase.PLAY:
            return (cardplay.leads if self.is_lead else cardplay.follows)(self, hand, at, actions)
        if self.phase is Phase.EXCHANGE:
            return calling.discards(self, hand, at, actions)
        return calling.calls(self, hand, at, actions)

    def _step(self, actions: Ints) -> None:
        if self.phase is Phase.PLAY:
            self._play(actions)
            self.idle = self._sits_out(self.turn)
        elif self.phase is Phase.EXCHANGE:
            self.hands[self.dealer] &= ~(1 << actions)
            if self.upcard is JOKER:
                self.phase = Phase.LONE_CALL
            else:
                self._defence()
        elif self.phase is Phase.LONE_CALL:
            self.alone = IS_ALONE[actions]
            self._defence()
        elif self.phase is Phase.DEFENCE:
            self._defend(IS_ALONE[actions])
        else:
            self._call(actions)

    def scores(self) -> Ints:
        side, taken = self.maker & 1, self.tricks_of(0)
        taken = np.where(side, TRICKS - taken, taken)
        is_defended_alone = self.lone_defender != NOBODY
        scores: Ints = _SCORES[:, side, 1 * self.alone, 1 * is_defended_alone, taken]
        return np.where(self.maker == NOBODY, 0, scores)

    def tricks_of(self, seat: Seat) -> Ints:
        tricks: Ints = self.won[seat] + self.won[partner(seat)]
        return tricks

    def piles(self, knowledge: Knowledge) -> list[Pile]:
        view, dealer = knowledge.view, self.dealer
        discarded = view.detail.discarded
        unseen = int(self.live[0]) & ~mask_of((*view.hand, *([discarded] if discarded else [])))
        was_exchanged = self.takes_upcard[0] and self.phase not in _BEFORE_DISCARD
        # The upcard stays with the dealer, in hand or, where it may be declined, face down.
        upcard = unseen & self.up if was_exchanged else 0
        unseen &= ~self.up
        piles = []
        for seat in range(SEATS):
            if seat != knowledge.seat or self.phase is Phase.BLIND_CALL:
                size = TRICKS if self.sitting_out[0] >> seat & 1 else self._cards_left(seat)
                allowed = (unseen | (upcard if seat == dealer else 0)) & ~int(self.lacks[seat, 0])
                piles.append(Pile(seat, size, allowed))
        if was_exchanged and knowledge.seat != dealer:
            declined = 0 if self.rules["must_pick_up"] else upcard
            piles.append(Pile(dealer, 1, unseen | declined, laid=True))
        buried = (unseen | upcard).bit_count() - sum(pile.size for pile in piles)
        return [*piles, Pile(NOBODY, buried, unseen)]

    def at_this_score(self, hunches: dict[Move, float]) -> dict[Move, float]:
        if self.lone_pays == _EVERYBODY or self.phase not in _ROUNDS:
            return hunches
        if not self.lone_pays >> self.turn[0] & 1:
            # A hand good enough to go alone should call and win, not pass and hope to euchre.
            hunches = {
                call: max(value, hunches.get(call._replace(word="alone"), value))
                for call, value in hunches.items()
            }
        return {call: value * _ENDGAME_HUNCH_SCALE for call, value in hunches.items()}

    def extravagance(self, move: Move) -> int:
        """In following, prefer the cheapest card that beats a rival, or else the lowest card."""
        if move.verb != "play" or self.is_lead:
            return 0
        card, order = self.action_of(move), self.order
        beats_rival = self.beaters[0] >> card & 1 and (self.header[0] - self.turn[0]) % 2
        is_trump, higher = order.trumps >> card & 1, (order.above[card] & self.pack).bit_count()
        return 2 * WIDTH * (not beats_rival) + WIDTH * is_trump - higher

    def clue(self, action: Action) -> Clue:
        gained = {Phase.ROUND_ONE: self.up, Phase.BLIND_CALL: ALL_CARDS}.get(self.phase, 0)
        return Clue(self.picked(self.index), action, 0, self.phase in _BEFORE_DISCARD, gained)

    def _call(self, actions: Ints) -> None:
        seat, makes = int(self.turn[0]), ~self.idle & (actions != CALLS[PASS])
        self.maker = np.where(makes, seat, self.maker)
        self.alone = self.alone | IS_ALONE[actions]
        self.idle = self.idle | makes
        if self.phase is not Phase.ROUND_ONE:
            self.suit = np.where(makes, NAMED[actions], self.suit)
        if self.phase is not Phase.ROUND_TWO:
            spares_dealer = seat == partner(self.dealer) and not self.rules["idle_dealer_discards"]
            self.takes_upcard = self.takes_upcard | makes & ~(self.alone & spares_dealer)
        if self.idle.all() or (seat == self.dealer and self.phase is Phase.ROUND_TWO):
            self._exchange()
            return
        if seat == self.dealer:
            self.phase = Phase.ROUND_TWO
        self.turn = (self.turn + 1) % SEATS

    def _exchange(self) -> None:
        self._rank_by(self.suit)
        self.hands[self.dealer] |= self.up * self.takes_upcard
        self.live = self.live & ~(self.up * ~self.takes_upcard)
        self.phase, self.turn = Phase.EXCHANGE, np.full_like(self.turn, self.dealer)
        self.idle = ~self.takes_upcard
        self.is_over = bool((self.maker == NOBODY).all())

    def _defence(self) -> None:
        allowed = self.rules["defend_alone"]
        is_asked = self.alone & (allowed == "against_loner") | (allowed == "always")
        self.phase, self.turn = Phase.DEFENCE, (self.maker + 1) % SEATS
        self.idle = ~is_asked | (self.maker == NOBODY)

    def _defend(self, is_willing: Flags) -> None:
        """Of two who are willing, the one on the maker's left goes alone."""
        has_right = (self.lone_defender == NOBODY) | (self.turn == (self.maker + 1) % SEATS)
        self.lone_defender = np.where(is_willing & has_right, self.turn, self.lone_defender)
        self.turn = self.turn ^ 2
        self.defenders_asked += 1
        if self.defenders_asked == 2:
            self._begin_play()

    def _begin_play(self) -> None:
        makers_partner = self.alone << (self.maker % SEATS ^ 2)
        defenders_partner = (self.lone_defender != NOBODY) << (self.lone_defender % SEATS ^ 2)
        self.sitting_out = makers_partner | defenders_partner | _EVERYBODY * (self.maker == NOBODY)
        follows_loner = self.alone & (self.rules["lone_lead"] == "left_of_loner")
        self.turn = (np.where(follows_loner, self.maker, self.dealer) + 1) % SEATS
        for _ in range(2):
            self.turn = (self.turn + self._sits_out(self.turn)) % SEATS
        self.phase, self.idle = Phase.PLAY, self._sits_out(self.turn)

    def _sits_out(self, seats: Ints) -> Flags:
        sits_out: Flags = self.sitting_out >> seats & 1 != 0
        return sits_out
