"""Anarchy's rules on bit masks."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from random import Random

from engine.cards import JOKER, Cards
from engine.deal import Scores, View
from engine.games.anarchy import player
from engine.games.anarchy.scoring import QUIT, QUITTING_COSTS, Bid, bids_allowed, score
from engine.games.anarchy.search import judgement
from engine.games.anarchy.view import Detail
from engine.moves import Move, Seat
from engine.options import Rules
from engine.players.bits import CARDS, FIRST_JOKER, NUMBERS, SUITS, mask_of, numbers_in
from engine.players.knowledge import Knowledge
from engine.players.sketch import CALL, NOBODY, Action, Clue, Pile, Sketch, Traits

_BIDS = tuple(Bid)
_QUIT = CALL + len(_BIDS)
_BOMB = 1 << FIRST_JOKER
_RANKS = FIRST_JOKER // len(SUITS)
_FEW_CARDS = 6
"""With more than these, only the top and the bottom of each suit are considered."""


class AnarchySketch(Sketch):
    """`faced` and `turned` hold a card's bit or nothing, and `won` the cards each seat has won."""

    calls = (*(bid.move for bid in _BIDS), QUIT)
    toil = 2
    is_guessing_game = True

    def __init__(self, opening: View[Detail], pack: Cards) -> None:
        super().__init__(opening, pack)
        self.rules = opening.rules
        self.bids: tuple[Bid, ...] = ()
        self.quitters: tuple[Seat, ...] = ()
        self.won = [0] * self.seats
        self.faced = 1 << NUMBERS[opening.detail.faced] if opening.detail.faced else 0
        self.turned = 0
        self.plans: tuple[list[Action], ...] = ()
        self.offered = [CALL + _BIDS.index(bid) for bid in bids_allowed(opening.rules)]
        self.live &= ~self.faced
        if opening.place.length is None and opening.place.number > 1:
            self.offered.append(_QUIT)
        self._open_step(range(self.seats))
        if opening.detail.faced is JOKER:
            self.turn = NOBODY

    def options(self, hand: int) -> Sequence[Action]:
        if not self.bids:
            return self.offered
        if hand.bit_count() <= _FEW_CARDS:
            return numbers_in(hand)
        ends = hand & _BOMB
        for suit in SUITS.values():
            if held := hand & suit:
                ends |= held & -held | 1 << held.bit_length() - 1
        return numbers_in(ends)

    def traits(self, hand: int, actions: Sequence[Action]) -> list[Traits]:
        if self.bids:
            return judgement.plays(self, hand, actions)
        bids = [None if action == _QUIT else _BIDS[action - CALL] for action in actions]
        return judgement.bids(self, hand, bids)

    def make(self, action: Action) -> None:
        self.plans = ()
        if not self._seal(action):
            return
        choices = [choice for _, choice in sorted(self.chosen)]
        if self.bids:
            self._share_out(choices)
        elif _QUIT in choices:
            self.quitters = tuple(seat for seat, choice in self.chosen if choice == _QUIT)
        else:
            self.bids = tuple(_BIDS[choice - CALL] for choice in choices)
        self._open_step(range(self.seats))
        if not self.bids or not self.hands[0]:
            self.turn = NOBODY

    def finish(self, action: Action, pick: Callable[[Sketch], Action]) -> Sketch:
        """Keep to one play-out for all of a seat's cards, exchanging just two in its order.

        Every card is played some time. Letting all the others choose anew after each would cost
        ten times as much, and drown the difference between two cards in chance.
        """
        if not self.bids:
            return super().finish(action, pick)
        self.plans = self.plans or self._plan(pick)
        plans = list(self.plans)
        own = plans[self.turn] = plans[self.turn][:]
        at = own.index(action)
        own[0], own[at] = action, own[0]
        deal = self.copy()
        for cards in zip(*plans, strict=True):
            deal._share_out(cards)
        return deal

    def scores(self) -> Scores:
        if not self.bids:
            return tuple(-QUITTING_COSTS * (seat in self.quitters) for seat in range(self.seats))
        pairs = zip(self.bids, self.won, strict=True)
        return tuple([_score(bid, won, self.seats, self.rules) for bid, won in pairs])

    def sensible(self, knowledge: Knowledge) -> tuple[Move, ...]:
        """Quit only to win, and not before the rule of thumb would: people came to play."""
        view = knowledge.view
        would_win = QUIT in view.legal and lead_after_quitting(view) > 0
        if would_win and player.choose(view, Random(0)) == QUIT:
            return (QUIT,)
        return tuple(move for move in view.legal if move != QUIT)

    def catch_up(self, knowledge: Knowledge) -> list[Clue]:
        """All that has happened lies on the table. Only the bids are taken as clues."""
        table: Detail = knowledge.view.detail
        clues = []
        for seat, bid in enumerate(table.bids):
            played = mask_of(JOKER if t.anarchist == seat else t.cards[seat] for t in table.tricks)
            self.turn = seat
            clues.append(Clue(self.copy(), self.action_of(bid.move), played))
        self.bids = table.bids
        self.won = [mask_of(cards) for cards in table.won]
        self.faced = mask_of([table.faced] if table.faced else [])
        self.turned = mask_of([table.turned] if table.turned else [])
        self.live &= ~(sum(self.won) | self.turned | _BOMB * table.is_joker_turned)
        return clues

    def piles(self, knowledge: Knowledge) -> list[Pile]:
        view = knowledge.view
        unseen = self.live & ~mask_of(view.hand)
        others = [seat for seat in range(self.seats) if seat != knowledge.seat]
        hands = [Pile(seat, len(view.hand), unseen) for seat in others]
        return [*hands, Pile(NOBODY, view.detail.face_down, unseen)]

    def _plan(self, pick: Callable[[Sketch], Action]) -> tuple[list[Action], ...]:
        """Play the deal out, and return the order in which each seat played its cards."""
        deal = self.copy()
        plans: tuple[list[Action], ...] = tuple([] for _ in range(self.seats))
        for seat, card in self.chosen:
            plans[seat].append(card)
        while deal.turn != NOBODY:
            plans[deal.turn].append(card := pick(deal))
            deal.make(card)
        return plans

    def _share_out(self, played: Sequence[Action]) -> None:
        won, direction = self.won, -1 if FIRST_JOKER in played else 1
        # For each suit played: the height and the seat of its best card, and all its cards.
        suits: dict[int, tuple[int, Seat, int]] = {}
        for seat, card in enumerate(played):
            self.hands[seat] &= ~(1 << card)
            self.live &= ~(1 << card)
            if card == FIRST_JOKER:
                card = self.faced.bit_length() - 1
            suit, height = card // _RANKS, card % _RANKS * direction
            best, holder, cards = suits.get(suit) or (height, seat, 0)
            if height > best:
                best, holder = height, seat
            suits[suit] = best, holder, cards | 1 << card

        odd = []
        for best, holder, cards in suits.values():
            if cards & cards - 1:
                won[holder] |= cards
            else:
                odd.append((best, holder, cards))
        odd.sort(reverse=True)
        is_tie = len(odd) > 1 and odd[0][0] == odd[1][0]
        for _, holder, cards in odd:
            won[holder if is_tie else odd[0][1]] |= cards

        if self.turned and (taking := suits.get((self.turned.bit_length() - 1) // _RANKS)):
            won[taking[1]] |= self.turned
            self.turned = 0
        if self.faced:
            for seat, cards in enumerate(won):
                if cards & self.faced:
                    won[seat] |= _BOMB
                    self.faced = 0
        if self.undealt and not self.turned:
            card, self.undealt = self.undealt[0], self.undealt[1:]
            self.live &= ~(1 << card)
            self.turned = self.faced if card == FIRST_JOKER else 1 << card


def lead_after_quitting(view: View[Detail]) -> int:
    assert view.seat is not None
    others = list(view.place.totals)
    return others.pop(view.seat) - QUITTING_COSTS - max(others)


@lru_cache(maxsize=256)
def _score(bid: Bid, won: int, seats: int, rules: Rules) -> int:
    return score(bid, tuple([CARDS[card] for card in numbers_in(won)]), seats, rules)
