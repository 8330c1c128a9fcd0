"""The coach's reasons for a card that apply to any game whose tricks are played in turn."""

from collections.abc import Collection
from functools import reduce
from operator import or_

from engine.moves import Seat
from engine.players.bits import CARDS, NO_CARD
from engine.players.knowledge import Knowledge
from engine.players.motives import Explanation, Motive
from engine.players.trick_sketch import TrickSketch


class Maxims:
    """Finds a reason for playing or discarding one card, or `None` if no reason is true."""

    def __init__(self, deal: TrickSketch, knowledge: Knowledge, card: int) -> None:
        self._deal, self._card, self._hand = deal, card, int(deal.hand[0])
        self._following, self._beaters = int(deal.led[0]), int(deal.beaters[0])
        self._piles = deal.piles(knowledge)
        self._unseen = reduce(or_, (pile.allowed for pile in self._piles), 0)
        self._suit = knowledge.view.ranking.suit_of(CARDS[card])
        self._led = knowledge.view.led
        self._higher, self._lower = deal.order.above[card], deal.order.below[card]
        self._is_trump = bool(deal.order.trumps >> card & 1)
        # A faced card may lead a trick without anybody heading it.
        head = int(deal.head[0])
        self._head = None if deal.is_lead or head == NO_CARD else CARDS[head]

    def for_winning(
        self, partners: Collection[Seat], defenders: Collection[Seat]
    ) -> Explanation | None:
        """Explain the card of a seat that wants tricks. Give `defenders` only for a maker."""
        deal = self._deal
        if deal.is_lead:
            return self._lead(partners, defenders)
        header = int(deal.header[0])
        if self._beaters >> self._card & 1:
            return None if header in partners else self._beat()
        if self._head and header in partners:
            return Explanation(Motive.PARTNER_HAS_TRICK, card=self._head, seat=header)
        if self._head and self._can_beat():
            return Explanation(Motive.HOLDS_BACK, card=self._head)
        if not self._following >> self._card & 1:
            return self.for_throwing(deal.order.trumps)
        is_lowest = self._head and not self._hand & self._lower
        return Explanation(Motive.CANNOT_WIN, card=self._head) if is_lowest else None

    def for_losing(self) -> Explanation | None:
        """Explain the card of a seat that wants to avoid tricks."""
        if self._deal.is_lead:
            return self._low_lead()
        if self._beaters >> self._card & 1:
            return None
        if self._head and self._can_beat():
            return Explanation(Motive.DUCKS, card=self._head)
        return self.for_shedding()

    def for_throwing(self, trumps: int) -> Explanation | None:
        """Explain a discard from a hand that wants tricks."""
        if self._hand & self._lower or trumps >> self._card & 1 or not self._suit:
            return None
        if not self._hand & self._higher:
            return Explanation(Motive.MAKES_VOID, suit=self._suit) if self._hand & trumps else None
        return (
            Explanation(Motive.THROWS_LOW, suit=self._suit) if self._unseen & self._higher else None
        )

    def for_shedding(self) -> Explanation | None:
        """Explain a discard from a hand that wants to avoid tricks."""
        is_danger = self._unseen & self._lower and not self._hand & self._higher
        return Explanation(Motive.SHEDS_DANGER, suit=self._suit) if is_danger else None

    def _can_beat(self) -> bool:
        return bool((self._hand & self._following or self._hand) & self._beaters)

    def _lead(self, partners: Collection[Seat], defenders: Collection[Seat]) -> Explanation | None:
        order = self._deal.order
        hands = (pile for pile in self._piles if pile.owner in defenders and not pile.laid)
        if self._is_trump and any(hand.allowed & order.trumps for hand in hands):
            trumps_out = (self._unseen & order.trumps).bit_count()
            return Explanation(Motive.DRAWS_TRUMPS, suit=self._suit, count=trumps_out)
        if not self._unseen & order.beaters[self._card]:
            return Explanation(Motive.SURE_WINNER)
        if not self._unseen & self._higher:
            return Explanation(Motive.CASHES_WINNER)
        is_alone = defenders and not partners
        return None if is_alone else self._low_lead()

    def _low_lead(self) -> Explanation | None:
        above, below = (self._unseen & self._higher), (self._unseen & self._lower)
        is_low = above.bit_count() > below.bit_count() and not self._hand & self._lower
        return Explanation(Motive.LEADS_LOW, suit=self._suit) if is_low else None

    def _beat(self) -> Explanation | None:
        deal = self._deal
        if not self._following >> self._card & 1:
            return Explanation(Motive.TRUMPS_IN, suit=self._led)
        if self._head and not self._hand & self._lower & self._beaters:
            return Explanation(Motive.WINS_CHEAPLY, card=self._head)
        if not self._unseen & deal.order.beaters[self._card]:
            return Explanation(Motive.SURE_WINNER)
        return (
            Explanation(Motive.PLAYS_HIGH, card=self._head) if self._head and deal.behind else None
        )
