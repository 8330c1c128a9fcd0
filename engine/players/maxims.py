"""The coach's reasons for a card that apply to any game whose tricks are played in turn."""

from collections.abc import Collection
from functools import reduce
from operator import or_

from engine.moves import Move, Seat
from engine.players.bits import CARDS, NO_CARD, numbers_in
from engine.players.knowledge import Knowledge
from engine.players.model import Trials
from engine.players.motives import Explanation, Motive, Reasons
from engine.players.search import sure_mean
from engine.players.trick_sketch import TrickSketch

_MORE_TRICKS = 0.1


def by_tricks(
    trials: Trials, move: Move, rival: Move | None, *, wants_tricks: bool = True
) -> Explanation | None:
    """Tell a card from its rival by the tricks that they took, where no maxim does."""
    more = sure_mean(trials[move].tricks - trials[rival or move].tricks)
    motive, gain = (Motive.MORE_TRICKS, more) if wants_tricks else (Motive.FEWER_TRICKS, -more)
    return Explanation(motive, tricks=gain) if gain >= _MORE_TRICKS else None


class Maxims:
    """Lists the reasons that are true of playing or discarding one card, the weightiest first."""

    def __init__(self, deal: TrickSketch, knowledge: Knowledge, move: Move) -> None:
        card = deal.action_of(move)
        self._deal, self._card, self._hand = deal, card, int(deal.hand[0])
        self._following, self._beaters = int(deal.led[0]), int(deal.beaters[0])
        self._playable = self._hand & self._following or self._hand
        self._piles = deal.piles(knowledge)
        self._unseen = reduce(or_, (pile.allowed for pile in self._piles), 0)
        self._suit = knowledge.view.ranking.suit_of(CARDS[card])
        self._led = knowledge.view.led
        self._higher, self._lower = deal.order.above[card], deal.order.below[card]
        self._is_trump = bool(deal.order.trumps >> card & 1)
        self._behind = {(knowledge.seat + 1 + step) % deal.seats for step in range(deal.behind)}
        # A faced card may lead a trick without anybody heading it.
        head = int(deal.head[0])
        self._head = None if deal.is_lead or head == NO_CARD else CARDS[head]

    def for_winning(
        self, partners: Collection[Seat], opponents: Collection[Seat], *, is_maker: bool = False
    ) -> Reasons:
        """Explain the card of a seat that wants tricks. Leave out any seat that sits out."""
        if self._deal.is_lead:
            yield from self._lead(opponents if is_maker else ())
            if partners or not is_maker:
                yield from self._low_lead()
            return
        header, is_contested = int(self._deal.header[0]), not self._behind.isdisjoint(opponents)
        is_partners = self._head is not None and header in partners
        if not self._beaters >> self._card & 1:
            if is_partners:
                yield Explanation(Motive.PARTNER_HAS_TRICK, card=self._head, seat=header)
            yield from self._give_way(is_partners)
        elif not is_partners:
            yield from self._beat(is_contested)
        elif is_contested and self._unseen & self._beaters:
            yield from self._sure_winner()

    def for_losing(self) -> Reasons:
        """Explain the card of a seat that wants to avoid tricks."""
        if self._deal.is_lead:
            yield from self._low_lead()
        elif not self._beaters >> self._card & 1:
            if self._head and self._playable & self._beaters:
                yield Explanation(Motive.DUCKS, card=self._head)
                losers = self._playable & ~self._beaters
                if losers & self._lower and not losers & self._higher:
                    yield Explanation(Motive.DUCKS_HIGH, card=self._head)
            yield from self.for_shedding()

    def for_throwing(self, trumps: int) -> Reasons:
        """Explain a discard from a hand that wants tricks."""
        if trumps >> self._card & 1 or not self._suit:
            return
        is_last = not self._hand & (self._higher | self._lower)
        if is_last and self._hand & trumps and self._unseen & (self._higher | self._lower):
            yield Explanation(Motive.MAKES_VOID, suit=self._suit)
        if self._hand & self._higher and not self._hand & self._lower:
            yield Explanation(Motive.THROWS_LOW, suit=self._suit)
        if self._playable & trumps:
            yield Explanation(Motive.KEEPS_TRUMP)
        if self._unseen & self._higher and self._playable & self._tops() & ~trumps:
            yield Explanation(Motive.KEEPS_WINNER)

    def for_shedding(self) -> Reasons:
        """Explain a discard from a hand that wants to avoid tricks."""
        if not self._unseen & self._lower or self._hand & self._higher:
            return
        yield Explanation(Motive.SHEDS_DANGER, suit=self._suit)
        below = self._deal.order.below
        beaten = {card: (self._unseen & below[card]).bit_count() for card in numbers_in(self._hand)}
        if beaten[self._card] == max(beaten.values()):
            yield Explanation(Motive.SHEDS_WORST)
        if not self._hand & self._lower:
            yield Explanation(Motive.SHEDS_SUIT, suit=self._suit)

    def _tops(self) -> int:
        """Return the cards held that no unseen card of their suit beats."""
        order = self._deal.order
        held = (card for card in numbers_in(self._hand) if order.suit[card])
        return sum(1 << card for card in held if not self._unseen & order.above[card])

    def _lead(self, defenders: Collection[Seat]) -> Reasons:
        trumps = self._deal.order.trumps
        hands = (pile for pile in self._piles if pile.owner in defenders and not pile.laid)
        if self._is_trump and any(hand.allowed & trumps for hand in hands):
            count = (self._unseen & trumps).bit_count()
            yield Explanation(Motive.DRAWS_TRUMPS, suit=self._suit, count=count)
        yield from self._sure_winner()
        if not self._unseen & self._higher:
            yield Explanation(Motive.CASHES_WINNER)
        if self._hand & trumps and not self._is_trump and not defenders:
            yield Explanation(Motive.KEEPS_TRUMP)

    def _low_lead(self) -> Reasons:
        above, below = (self._unseen & self._higher), (self._unseen & self._lower)
        if above.bit_count() > below.bit_count() and not self._hand & self._lower:
            yield Explanation(Motive.LEADS_LOW, suit=self._suit)

    def _sure_winner(self) -> Reasons:
        if not self._unseen & self._deal.order.beaters[self._card]:
            yield Explanation(Motive.SURE_WINNER)

    def _give_way(self, is_partners: bool) -> Reasons:
        can_beat = self._playable & self._beaters
        if self._head and can_beat and not is_partners:
            yield Explanation(Motive.HOLDS_BACK, card=self._head)
        if not self._following >> self._card & 1:
            yield from self.for_throwing(self._deal.order.trumps)
        elif not self._hand & self._lower:
            if self._head and not can_beat and not is_partners:
                yield Explanation(Motive.CANNOT_WIN, card=self._head)
            if self._hand & self._higher:
                yield Explanation(Motive.THROWS_LOW, suit=self._suit)

    def _beat(self, is_contested: bool) -> Reasons:
        if not self._following >> self._card & 1:
            yield Explanation(Motive.TRUMPS_IN, suit=self._led)
        cheaper = self._hand & self._lower & self._beaters
        if self._head and not cheaper:
            yield Explanation(Motive.WINS_CHEAPLY, card=self._head)
        if is_contested:
            yield from self._sure_winner()
            between = self._unseen & self._lower
            above = self._deal.order.above
            if self._head and any(between & above[card] for card in numbers_in(cheaper)):
                yield Explanation(Motive.PLAYS_HIGH, card=self._head)
