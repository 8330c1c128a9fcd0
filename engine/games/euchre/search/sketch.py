"""Euchre's rules on bit masks."""

from collections.abc import Hashable, Sequence
from functools import cache
from itertools import product

import numpy as np

from engine.cards import JOKER, Cards, Suit
from engine.deal import View
from engine.games.euchre.bidding import (
    ALONE,
    ORDER,
    ORDER_ALONE,
    PASS,
    REDEAL,
    SWAPPED,
    TOGETHER,
    UNDER,
    goes_alone,
)
from engine.games.euchre.contract import SEATS, TRICKS, Contract, partner
from engine.games.euchre.player import four_points_help
from engine.games.euchre.scoring import scores_for
from engine.games.euchre.search import calling, cardplay
from engine.games.euchre.search.calls import (
    CALLS,
    IS_ALONE,
    LONE_CALLS,
    MAKES_TRUMPS,
    NAMED,
    NAMING,
    ORDERS,
    low_set,
    mask_of_calls,
    may_call,
    may_redeal,
    second_round,
)
from engine.games.euchre.view import Detail, Phase
from engine.moves import Move, Seat
from engine.players.arrays import SUIT_OF, WIDTH, Flags, Ints, Masks, count, one
from engine.players.bits import ALL_CARDS, JOKERS, NUMBERS, SUITS, mask_of
from engine.players.knowledge import Knowledge
from engine.players.layouts import NOBODY, Limit, Pile
from engine.players.sketch import Action, Clue
from engine.players.traits import Trait
from engine.players.trick_sketch import TrickSketch

_ENDGAME_HUNCH_SCALE = 0.5
"""Hunches about calls are scaled by this once a side is within a march of winning."""
_ROUNDS = (Phase.ROUND_ONE, Phase.ROUND_TWO)
_BEFORE_DISCARD = (Phase.ROUND_ONE, Phase.EXCHANGE)


@cache
def _scores(seats: int) -> Ints:
    """Tabulate by seat, maker, whether the maker and a defender are alone, and makers' tricks."""
    cases = product(range(seats), (False, True), (None, 0), range(TRICKS + 1))
    scores = [
        scores_for(Contract(maker, Suit.SPADES, alone, defender, seats), taken)
        for maker, alone, defender, taken in cases
    ]
    return np.array(scores).T.reshape(seats, seats, 2, 2, TRICKS + 1)


class EuchreSketch(TrickSketch):
    """`suit` is the index of trumps in `TRUMPS`, and `up` is the upcard's bit.

    `sitting_out` and `lone_pays`, the seats that can gain by going alone, are masks of seats. The
    `maker`, the `lone_defender` and the seat that went `under` are `NOBODY` until there is one.
    `laid_down` holds the cards which that seat gave up.
    """

    calls = CALLS
    orders = ORDERS
    hand_size = TRICKS
    is_tuned_by_seats = True

    def __init__(self, opening: View[Detail], pack: Cards) -> None:
        super().__init__(opening, pack)
        self.rules = opening.rules
        self.upcard = opening.detail.upcard
        self.up = 1 << NUMBERS[self.upcard]
        self.pack = self.face_down
        self.face_down ^= self.up
        self.phase = opening.detail.phase
        self.maker = self.lone_defender = self.under = one(NOBODY)
        self.suit = one(SUIT_OF[NUMBERS[self.upcard]])
        self.alone = self.takes_upcard = one(False)
        self.sitting_out = self.laid_down = one(0)
        self.defenders_asked = 0
        if self.upcard is JOKER:
            self.turn = one(self.dealer)
        if self.rules["going_under"]:
            self.top_size = SWAPPED
        self.everybody = (1 << self.seats) - 1
        self.lone_pays = sum(four_points_help(opening, seat) << seat for seat in range(self.seats))

    def _options(self, hand: Masks) -> Masks:
        if self.phase is Phase.PLAY:
            return self._playable(hand)
        if self.phase is Phase.EXCHANGE:
            return hand & ~self.up if self.rules["must_pick_up"] else hand
        if self.phase is Phase.UNDER:
            return hand & low_set(hand | self.laid_down)
        seat, has_partners = int(self.turn[0]), self.seats == SEATS
        match self.phase:
            case Phase.BLIND_CALL:
                return one(sum(NAMING.values()) & ~LONE_CALLS)
            case Phase.ROUND_ONE:
                calls = self._first_round(hand)
                is_partner = has_partners and seat == partner(self.dealer)
                if is_partner and self.rules["partner_goes_alone"]:
                    return calls & ~mask_of_calls(ORDER)
            case Phase.ROUND_TWO:
                calls = second_round(self.rules, hand, self._turned, is_stuck=self._is_stuck(seat))
            case _:
                calls = one(mask_of_calls(TOGETHER, ALONE))
        return np.where(self.lone_pays * has_partners >> self.turn & 1, calls, calls & ~LONE_CALLS)

    def _first_round(self, hand: Masks) -> Masks:
        rules, calls = self.rules, np.full_like(hand, mask_of_calls(PASS))
        calls |= mask_of_calls(ORDER, ORDER_ALONE) * may_call(rules, hand, self._turned)
        if rules["farmers_hand"] or rules["ace_no_face"]:
            calls |= mask_of_calls(REDEAL) * (may_redeal(rules, hand) & (self.under != self.turn))
        if rules["going_under"]:
            calls |= mask_of_calls(UNDER) * ((low_set(hand) != 0) & (self.under == NOBODY))
        return calls

    def traits(self, hand: Masks, at: Ints, actions: Ints) -> list[Trait]:
        if self.phase is Phase.PLAY:
            return (cardplay.leads if self.is_lead else cardplay.follows)(self, hand, at, actions)
        if self.phase is Phase.EXCHANGE:
            return calling.discards(self, hand, at, actions)
        if self.phase is Phase.UNDER:
            return calling.going_under(self, hand, at, actions)
        return calling.calls(self, hand, at, actions)

    def _step(self, actions: Ints) -> None:
        if self.phase is Phase.PLAY:
            self._play(actions)
            self.idle = self._sits_out(self.turn)
        elif self.phase is Phase.EXCHANGE:
            self.hands[self.dealer] &= ~(1 << actions)
            if self.upcard is JOKER and self.seats == SEATS:
                self.phase = Phase.LONE_CALL
            else:
                self._defence()
        elif self.phase is Phase.UNDER:
            self._lay_down(actions)
        elif self.phase is Phase.LONE_CALL:
            self.alone = IS_ALONE[actions]
            self._defence()
        elif self.phase is Phase.DEFENCE:
            self._defend(IS_ALONE[actions])
        else:
            self._call(actions)

    def scores(self) -> Ints:
        alone, is_defended_alone = 1 * self.alone, 1 * (self.lone_defender != NOBODY)
        scores = _scores(self.seats)[:, self.maker, alone, is_defended_alone, self.makers_tricks]
        return np.where(self.maker == NOBODY, 0, scores)

    @property
    def makers_tricks(self) -> Ints:
        partners = self.won[self.maker ^ 2, self.index] if self.seats == SEATS else 0
        tricks: Ints = self.won[self.maker, self.index] + partners
        return tricks

    def tricks_of(self, seat: Seat) -> Ints:
        """With three players, the two defenders count their tricks together."""
        taken = self.makers_tricks
        return np.where(self.are_allies(one(seat), self.maker), taken, self.tricks - taken)

    def are_allies(self, seats: Ints, others: Ints) -> Flags:
        """Tell whether seats are on the same side in this deal."""
        allied: Flags = (
            (seats ^ others) & 1 == 0
            if self.seats == SEATS
            else (seats == self.maker) == (others == self.maker)
        )
        return allied

    def steps_to(self, seats: Ints | Seat) -> Ints:
        """Count the seats clockwise from the one to move."""
        ahead = seats - self.turn
        steps: Ints = ahead + self.seats * (ahead < 0)
        return steps

    def piles(self, knowledge: Knowledge) -> list[Pile]:
        view, dealer = knowledge.view, self.dealer
        discarded = view.detail.discarded
        unseen = int(self.live[0]) & ~mask_of((*view.hand, *([discarded] if discarded else [])))
        was_exchanged = self.takes_upcard[0] and self.phase not in _BEFORE_DISCARD
        # The upcard stays with the dealer, in hand or, where it may be declined, face down.
        upcard = unseen & self.up if was_exchanged else 0
        unseen &= ~self.up
        piles = []
        for seat in range(self.seats):
            if seat != knowledge.seat or self.phase is Phase.BLIND_CALL:
                size = TRICKS if self.sitting_out[0] >> seat & 1 else self._cards_left(seat)
                allowed = (unseen | (upcard if seat == dealer else 0)) & ~int(self.lacks[seat, 0])
                piles.append(Pile(seat, size, allowed))
        if was_exchanged and knowledge.seat != dealer:
            declined = 0 if self.rules["must_pick_up"] else upcard
            piles.append(Pile(dealer, 1, unseen | declined, laid=True))
        buried = (unseen | upcard).bit_count() - sum(pile.size for pile in piles)
        return [*piles, Pile(NOBODY, buried, unseen)]

    def limits(self, knowledge: Knowledge, piles: Sequence[Pile]) -> list[Limit]:
        """Where a call needs a natural trump, the maker has one until it has been played."""
        detail: Detail = knowledge.view.detail
        contract = detail.contract
        if not (self.rules["natural_trump"] and contract and contract.trumps and self.upcard.suit):
            return []
        maker, naturals = contract.maker, SUITS[contract.trumps] & ~self.up
        plays = (*(play for trick in detail.tricks for play in trick.plays), *detail.current)
        played = mask_of(card for seat, card in plays if seat == maker)
        own = tuple(at for at, pile in enumerate(piles) if pile.owner == maker)
        if played & naturals or not own:
            return []
        if self._is_stuck(maker) and contract.trumps is not self._turned:
            # A stuck dealer needs none with a hand of nothing but cards that name no suit.
            useless = SUITS[self._turned] | JOKERS
            possible = (played | piles[own[0]].allowed) & useless
            if not played & ~useless and possible.bit_count() >= TRICKS:
                return []
        return [Limit(ALL_CARDS & ~naturals, own, sum(piles[at].size for at in own) - 1)]

    def at_this_score(self, hunches: dict[Move, float]) -> dict[Move, float]:
        if self.lone_pays == self.everybody or self.phase not in _ROUNDS:
            return hunches
        if not self.lone_pays >> self.turn[0] & 1:
            # A hand good enough to go alone should call and win, not pass and hope to euchre.
            hunches = {
                call: max(value, hunches.get(call._replace(word="alone"), value))
                for call, value in hunches.items()
            }
        return {call: value * _ENDGAME_HUNCH_SCALE for call, value in hunches.items()}

    def extravagance(self, move: Move) -> int:
        """Keep a partner in. Follow with the cheapest card that beats a rival, or the lowest."""
        if move.verb != "play" or self.is_lead:
            return int(goes_alone(move))
        card, order = self.action_of(move), self.order
        beats_rival = self.beaters[0] >> card & 1 and not self.are_allies(self.header, self.turn)[0]
        is_trump, higher = order.trumps >> card & 1, (order.above[card] & self.pack).bit_count()
        return 2 * WIDTH * (not beats_rival) + WIDTH * is_trump - higher

    def is_overkill(self, move: Move, other: Move) -> bool:
        if move.verb != "play" or self.behind:
            return False
        lower_winners = self.order.below[self.action_of(move)] & int(self.beaters[0])
        return bool(lower_winners >> self.action_of(other) & 1)

    def is_pass(self, move: Move) -> bool:
        return move == PASS

    def likeness(self, move: Move) -> Hashable:
        if self.phase is Phase.UNDER and count(low_set(self.hand | self.laid_down)) == SWAPPED:
            return Phase.UNDER
        return super().likeness(move)

    def is_telling(self, action: Action) -> bool:
        """Nobody learns which two cards a seat kept when it went under."""
        goes_under = self.phase is Phase.ROUND_ONE and action == CALLS[UNDER]
        return not goes_under and self.phase is not Phase.UNDER

    def clue(self, action: Action) -> Clue:
        gained = {Phase.ROUND_ONE: self.up, Phase.BLIND_CALL: ALL_CARDS}.get(self.phase, 0)
        return Clue(self.picked(self.index), action, 0, self.phase in _BEFORE_DISCARD, gained)

    def _call(self, actions: Ints) -> None:
        seat, makes = int(self.turn[0]), MAKES_TRUMPS[actions]
        self.maker = np.where(makes, seat, self.maker)
        self.alone = self.alone | IS_ALONE[actions]
        self.thrown_in = self.thrown_in | (actions == CALLS[REDEAL])
        if self.phase is not Phase.ROUND_ONE:
            self.suit = np.where(makes, NAMED[actions], self.suit)
        if self.phase is not Phase.ROUND_TWO:
            spares_dealer = seat == partner(self.dealer) and not self.rules["idle_dealer_discards"]
            self.takes_upcard = self.takes_upcard | makes & ~(self.alone & spares_dealer)
        if (goes_under := actions == CALLS[UNDER]).any():
            # The other deals wait while these lay their cards down and call again.
            self.under = np.where(goes_under, seat, self.under)
            self.phase, self.idle = Phase.UNDER, ~goes_under
            return
        self.idle = (self.maker != NOBODY) | self.thrown_in
        if self.idle.all() or (seat == self.dealer and self.phase is Phase.ROUND_TWO):
            self._exchange()
            return
        if seat == self.dealer:
            self.phase = Phase.ROUND_TWO
        self.turn = (self.turn + 1) % self.seats

    def _lay_down(self, cards: Ints) -> None:
        seat, bits = int(self.turn[0]), (1 << cards) * ~self.idle
        self.hands[seat] &= ~bits
        self.live, self.laid_down = self.live & ~bits, self.laid_down | bits
        if (count(self.laid_down[~self.idle]) == SWAPPED).all():
            self.hands[seat] |= self.undealt[0] * ~self.idle
            self.phase = Phase.ROUND_ONE

    def _exchange(self) -> None:
        self._rank_by(self.suit)
        self.hands[self.dealer] |= self.up * self.takes_upcard
        self.live = self.live & ~(self.up * ~self.takes_upcard)
        self.phase, self.turn = Phase.EXCHANGE, np.full_like(self.turn, self.dealer)
        self.idle = ~self.takes_upcard
        self.is_over = bool((self.maker == NOBODY).all())

    def _defence(self) -> None:
        if self.seats < SEATS:
            self._begin_play()
            return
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
        self.sitting_out = (
            makers_partner | defenders_partner | self.everybody * (self.maker == NOBODY)
        )
        follows_loner = self.alone & (self.rules["lone_lead"] == "left_of_loner")
        self.turn = (np.where(follows_loner, self.maker, self.dealer) + 1) % self.seats
        for _ in range(2):
            self.turn = (self.turn + self._sits_out(self.turn)) % self.seats
        self.phase, self.idle = Phase.PLAY, self._sits_out(self.turn)

    @property
    def _turned(self) -> Suit:
        assert self.upcard.suit is not None
        return self.upcard.suit

    def _is_stuck(self, seat: Seat) -> bool:
        return seat == self.dealer and bool(self.rules["stick_the_dealer"])

    def _sits_out(self, seats: Ints) -> Flags:
        sits_out: Flags = self.sitting_out >> seats & 1 != 0
        return sits_out
