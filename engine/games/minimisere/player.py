"""Minimisère by rule of thumb: stay out of the tricks, or go in for three or four of them."""

from collections.abc import Sequence

from engine.cards import Card, Cards, Rank, without
from engine.deal import View
from engine.games.minimisere.deal import BID_FIVE, winning
from engine.games.minimisere.pack import HAND_SIZE, PACKS, wins_when_led
from engine.games.minimisere.view import Detail
from engine.moves import Move, play
from engine.tricks import Play


def choose(view: View[Detail]) -> Move:
    reading = _Reading(view)
    if BID_FIVE in view.legal and reading.has_all_five():
        return BID_FIVE
    return play(reading.card_to_win() if reading.wants_trick() else reading.card_to_lose())


class _Reading:
    """A hand, seen against the cards that the others still hold."""

    def __init__(self, view: View[Detail]) -> None:
        assert view.seat is not None
        self.view, self.seat, self.detail = view, view.seat, view.detail
        self.playable = [move.card for move in view.legal if move.card]
        self.leads = not self.detail.trick and not self.detail.faced_leads
        played = [*self.detail.trick, *(p for trick in self.detail.tricks for p in trick.plays)]
        seen = {*view.hand, *(card for _, card in played), self.detail.faced}
        self.unseen = [card for card in PACKS[view.seats] if card not in seen]

    def has_all_five(self) -> bool:
        hand = self.view.hand
        return any(
            self._takes_trick(card) and self._winners(without(hand, card)) == HAND_SIZE - 1
            for card in self.playable
        )

    def wants_trick(self) -> bool:
        if self.detail.bidders or any(trick.winner == self.seat for trick in self.detail.tricks):
            return True
        # The first trick costs 4 points, which only a third wins back.
        return any(map(self._takes_trick, self.playable)) and self._winners(self.view.hand) >= 3

    def card_to_win(self) -> Card:
        if takers := [card for card in self.playable if self._takes_trick(card)]:
            return min(takers, key=self._worth)
        if heading := [card for card in self.playable if self._heads_trick(card)]:
            return max(heading, key=lambda card: card.rank)
        return min(self.playable, key=self._worth)

    def card_to_lose(self) -> Card:
        if losers := [card for card in self.playable if not self._heads_trick(card)]:
            return max(losers, key=self._danger)
        return max(self.playable, key=lambda card: (self._rivals(card), -card.rank))

    def _heads_trick(self, card: Card) -> bool:
        if self.leads:
            return True
        plays = (*self.detail.trick, Play(self.seat, card))
        best = winning(plays, self.view.led, self.detail.faced_leads)
        return best.seat == self.seat and card.suit is self.view.led

    def _takes_trick(self, card: Card) -> bool:
        is_last = len(self.detail.trick) == self.view.seats - 1
        return self._heads_trick(card) and (is_last or not self._rivals(card))

    def _rivals(self, card: Card) -> int:
        """Count the cards out that would beat this one in the trick under way."""
        return 0 if self.leads and wins_when_led(card) else len(self._higher(card))

    def _higher(self, card: Card) -> Sequence[Card]:
        return [
            rival for rival in self.unseen if rival.suit is card.suit and rival.rank > card.rank
        ]

    def _is_winner(self, card: Card) -> bool:
        return wins_when_led(card) or not self._higher(card)

    def _winners(self, cards: Cards) -> int:
        return sum(map(self._is_winner, cards))

    def _worth(self, card: Card) -> tuple[bool, int]:
        return self._is_winner(card), card.rank

    def _danger(self, card: Card) -> int:
        # A Joker takes nothing for a player who never gains the lead.
        return 0 if card.rank is Rank.JOKER else card.rank
