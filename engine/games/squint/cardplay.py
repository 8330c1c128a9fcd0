"""The rule-of-thumb player's tricks at Squint: winning, ducking, and breaking a misère."""

from engine.cards import STANDARD_RANKS, Card, Cards, Rank
from engine.deal import View
from engine.games.squint.contract import SEATS, Kind
from engine.games.squint.judgement import least_useful, length, most_exposed, risk
from engine.games.squint.scoring import taken
from engine.games.squint.view import Detail
from engine.moves import Seat
from engine.tricks import Play

_HOPELESS_RISK = 14


class CardPlay:
    """One seat's choice of a card for the trick under way."""

    def __init__(self, view: View[Detail]) -> None:
        detail = view.detail
        assert view.seat is not None
        assert detail.contract is not None
        self.view, self.seat, self.contract = view, view.seat, detail.contract
        self.hand, self.trick, self.counts = view.hand, detail.trick, taken(detail.tricks)
        self.playable = tuple(move.card for move in view.legal if move.card)
        played = (*detail.trick, *(play for trick in detail.tricks for play in trick.plays))
        self.seen = {*view.hand, *(card for _, card in played)}
        self.head = view.ranking.best(self.trick, view.led) if self.trick else None
        self.is_last = len(self.trick) == SEATS - 1

    def choice(self) -> Card:
        if self.contract.kind is Kind.MISERE:
            return self._duck() if self.seat in self.contract.makers else self._break_misere()
        if self.contract.kind is Kind.NOLO:
            return self._nolo()
        return self._follow(self.head) if self.head else self._lead()

    def _nolo(self) -> Card:
        if not self.counts[self.seat] and risk(self.hand, len(self.hand)) < _HOPELESS_RISK:
            return self._duck()
        # The 25 for no trick is gone, so clean tricks are all that is left to play for.
        penalty = self.contract.suit
        clean = tuple(card for card in self.playable if card.suit is not penalty)
        if self.head is None:
            return self._cash(clean or self.playable)
        if not self._beating():
            return _lowest(tuple(c for c in self.playable if c.suit is penalty) or self.playable)
        return self._follow(self.head)

    def _duck(self) -> Card:
        if self.head is None:
            return min(self.playable, key=lambda c: (not self._is_beatable(c), c.rank))
        beating = self._beating()
        if losers := tuple(card for card in self.playable if card not in beating):
            return most_exposed(self.hand, losers)
        return _highest(beating) if self.is_last else _lowest(beating)

    def _break_misere(self) -> Card:
        soloist = self.contract.makers[0]
        has_escaped = self.head and self.head.seat != soloist and soloist in dict(self.trick)
        return _highest(self.playable) if has_escaped else self._duck()

    def _lead(self) -> Card:
        trumps = tuple(card for card in self.playable if card.suit is self.contract.trumps)
        side = tuple(card for card in self.playable if card not in trumps)
        if self.seat in self.contract.makers and trumps and not self._is_beatable(_highest(trumps)):
            # The last trump is kept for the last trick, which counts two.
            are_trumps_out = sum(card.suit is self.contract.trumps for card in self.seen) < 13
            if are_trumps_out and len(trumps) > 1:
                return _highest(trumps)
        return self._cash(side or trumps)

    def _cash(self, cards: Cards) -> Card:
        """Lead a card that is the best of its suit, or else a low one from a long suit."""
        masters = tuple(card for card in cards if not self._is_beatable(card))
        return max(masters or cards, key=lambda card: (length(self.hand, card.suit), -card.rank))

    def _follow(self, head: Play) -> Card:
        beating = self._beating()
        is_secure = self.is_last or not self._is_beatable(head.card)
        if beating and not (is_secure and self._is_friend(head.seat)):
            if self.is_last or beating[0].suit is not self.view.led:
                return _lowest(beating)
            if masters := tuple(card for card in beating if not self._is_beatable(card)):
                return _lowest(masters)
            if self.contract.kind is Kind.TRIO and not self._is_friend(head.seat):
                return _highest(beating)
        return least_useful(self.hand, self.playable, self.contract.trumps)

    def _is_friend(self, other: Seat) -> bool:
        makers = self.contract.makers
        if not makers or (other in makers) != (self.seat in makers):
            return False
        # Against a solo only the best opponent's tricks count.
        is_solo = self.contract.kind is Kind.TRUMP_SOLO
        return not is_solo or self.counts[other] >= self.counts[self.seat]

    def _beating(self) -> Cards:
        best, led = self.view.ranking.best, self.view.led
        plays = (Play(self.seat, card) for card in self.playable)
        return tuple(play.card for play in plays if best((*self.trick, play), led) == play)

    def _is_beatable(self, card: Card) -> bool:
        """Tell whether a higher card of the same suit may still be in another hand."""
        assert card.suit is not None
        higher = (Card.of(rank, card.suit) for rank in STANDARD_RANKS if rank > card.rank)
        return any(other not in self.seen for other in higher)


def _rank(card: Card) -> Rank:
    return card.rank


def _lowest(cards: Cards) -> Card:
    return min(cards, key=_rank)


def _highest(cards: Cards) -> Card:
    return max(cards, key=_rank)
