"""Squint's rules on bit masks."""

from collections.abc import Sequence
from dataclasses import replace

from engine.cards import Cards, Suit
from engine.deal import Scores, View
from engine.games.squint.contract import HAND_SIZE, SEATS, Contract, Kind, contract_of
from engine.games.squint.deal import MISERE, SQUINT, TRUMPS
from engine.games.squint.scoring import PENALTY_CARDS, is_broken, nolo_scores, side_scores
from engine.games.squint.search import cardplay, shaping, whereabouts
from engine.games.squint.view import Detail, Phase
from engine.moves import Seat
from engine.players.bits import CARDS, SUITS, numbers_in, order_of
from engine.players.knowledge import Knowledge
from engine.players.sketch import CALL, Action, Clue, Limit, Pile, Traits, TrickSketch
from engine.tricks import Ranking

_SQUINT, _TRUMPS, _MISERE = range(CALL, CALL + 3)
_TRICKS_RECALLED = 3
"""Cards played longer ago are not weighed as clues: there are too many, and they say little."""


class SquintSketch(TrickSketch):
    """`suit` is the makers' suit or the penalty suit. `laying` holds this turn's discards."""

    calls = (SQUINT, TRUMPS, MISERE)

    def __init__(self, opening: View[Detail], pack: Cards) -> None:
        super().__init__(opening, pack)
        self.rules = opening.rules
        self.eldest = self.turn
        self.phase = Phase.SHOW
        self.in_play = False
        self.contract = Contract(Kind.SOLO, Suit.SPADES, ())
        self.suit = 0
        self.laying: tuple[Action, ...] = ()
        self.roles: tuple[int, ...] = ()
        self.friends: tuple[int, ...] = ()
        self.spoilt = [0] * SEATS
        self.penalties = [0] * SEATS
        self._open_step(range(SEATS))

    def options(self, hand: int) -> Sequence[Action]:
        if self.in_play:
            return numbers_in(hand & self.led or hand)
        if self.phase is Phase.SHOW:
            return [_lowest(hand & suit) for suit in SUITS.values() if hand & suit]
        if self.phase is Phase.DISCARD:
            is_barred = self.contract.kind is Kind.NOLO and self.turn == self.dealer
            return numbers_in((hand & ~self.suit or hand) if is_barred else hand)
        return (_SQUINT, _TRUMPS, _MISERE) if self.phase is Phase.CHOOSE else (_TRUMPS, _MISERE)

    def usual(self, action: Action, hand: int) -> Action:
        held = hand & self.order.suit[action] if self.phase is Phase.SHOW else 0
        return _lowest(held) if held else action

    def traits(self, hand: int, actions: Sequence[Action]) -> list[Traits]:
        if self.in_play:
            return (cardplay.follows if self.trick else cardplay.leads)(self, hand, actions)
        if self.phase is Phase.SHOW:
            return shaping.shows(self, hand, actions)
        if self.phase is Phase.DISCARD:
            return shaping.discards(self, hand, actions)
        return shaping.announcements(self, hand, actions)

    def make(self, action: Action) -> None:
        if self.in_play:
            self._play(action)
        elif self.phase is Phase.SHOW:
            if self._seal(action):
                self._open_contract(tuple(CARDS[card] for _, card in sorted(self.chosen)))
        elif self.phase is Phase.DISCARD:
            self._discard(action)
        elif action == _SQUINT:
            self._pick_up(self.turn, self.undealt)
        else:
            kind = Kind.TRUMP_SOLO if action == _TRUMPS else Kind.MISERE
            self.contract = replace(self.contract, kind=kind, doubled=self.phase is Phase.CHOOSE)
            self._begin_play()

    def scores(self) -> Scores:
        if self.contract.kind is not Kind.NOLO:
            return side_scores(self.contract, self.won)
        clean = [won - spoilt for won, spoilt in zip(self.won, self.spoilt, strict=True)]
        is_swept = PENALTY_CARDS in self.penalties
        return nolo_scores(
            self.won, clean, self.penalties.index(PENALTY_CARDS) if is_swept else None
        )

    def tricks_of(self, seat: Seat) -> int:
        makers = self.contract.makers
        return sum(self.won[maker] for maker in makers) if seat in makers else self.won[seat]

    def piles(self, knowledge: Knowledge) -> list[Pile]:
        sizes = [HAND_SIZE] * SEATS
        if self.in_play:
            sizes = [self._cards_left(seat, HAND_SIZE) for seat in range(SEATS)]
        return whereabouts.piles(knowledge, self.live, self.lacks, sizes)

    def limits(self, knowledge: Knowledge, piles: Sequence[Pile]) -> list[Limit]:
        return whereabouts.limits(knowledge, piles)

    def catch_up(self, knowledge: Knowledge) -> list[Clue]:
        clues = super().catch_up(knowledge)
        oldest = self.tricks - _TRICKS_RECALLED
        return [
            clue
            for clue in clues
            if isinstance(then := clue.sketch, SquintSketch)
            and (not then.in_play or then.tricks >= oldest)
        ]

    def clue(self, action: Action) -> Clue:
        # Which cards a taker was dealt is not imagined, so the hand kept stands in for them.
        shown = 1 << action if self.phase is Phase.SHOW else 0
        return Clue(self.copy(), action, shown, before_laying=self.phase is Phase.DISCARD)

    def _open_contract(self, shown: Cards) -> None:
        contract = self.contract = contract_of(shown, self.eldest, self.rules)
        self.suit = SUITS[contract.suit]
        first = contract.takers[0]
        if contract.kind is Kind.SOLO:
            self.phase, self.turn = Phase.CHOOSE, first
        elif contract.kind is Kind.DUO:
            self._pick_up(first, self.undealt[:1])
            self._pick_up(contract.takers[1], self.undealt[1:])
            self._open_step(contract.takers)
        else:
            self._pick_up(first, self.undealt)

    def _pick_up(self, seat: Seat, cards: Sequence[Action]) -> None:
        for card in cards:
            self.hands[seat] |= 1 << card
        self.phase, self.turn, self.laying = Phase.DISCARD, seat, ()

    def _discard(self, card: Action) -> None:
        self.hands[self.turn] &= ~(1 << card)
        if self.contract.kind is Kind.DUO:
            if self._seal(card):
                self._begin_play()
            return
        self.laying += (card,)
        if len(self.laying) < 2:
            return
        if (taker := self.contract.passes_to(self.turn)) is not None:
            self._pick_up(taker, self.laying)
        elif self.contract.kind is Kind.SOLO:
            self.phase = Phase.ANNOUNCE
        else:
            self._begin_play()

    def _begin_play(self) -> None:
        self.phase, self.in_play, self.turn = Phase.PLAY, True, self.eldest
        self.order = order_of(Ranking(self.contract.trumps))
        self.roles, self.friends = cardplay.casting(self.contract.kind, self.contract.makers)

    def _take_trick(self, winner: Seat) -> bool:
        is_last = self.tricks == HAND_SIZE
        self.won[winner] += is_last
        if self.trick & self.suit:
            self.spoilt[winner] += 1 + is_last
            self.penalties[winner] += (self.trick & self.suit).bit_count()
        return is_last or is_broken(self.contract, winner)


def _lowest(cards: int) -> Action:
    return (cards & -cards).bit_length() - 1
