"""Why a move is good at Anarchy, in a player's terms.

A card is *high* if more of the unseen cards of its suit rank below it than above, and *low* if more
rank above.
"""

from engine.cards import JOKER, Card
from engine.games.anarchy.scoring import QUIT, Bid, score
from engine.games.anarchy.search.sketch import AnarchySketch, lead_after_quitting
from engine.moves import Move, Seat
from engine.players.bits import CARDS, numbers_in
from engine.players.knowledge import Knowledge
from engine.players.model import Trials
from engine.players.motives import Explanation, Motive, Reasons, telling
from engine.players.search import sure_mean

_FEWER_POINTS = 0.1


def why(
    deal: AnarchySketch, knowledge: Knowledge, move: Move, trials: Trials, rival: Move | None = None
) -> Explanation | None:
    if move.card:
        maxim = telling(_Cards(deal, knowledge).reasons, move, rival)
        return maxim or _by_scores(knowledge.seat, move, trials, rival)
    if move == QUIT:
        lead = lead_after_quitting(knowledge.view)
        return Explanation(Motive.QUITS_AHEAD, count=lead) if lead > 0 else None
    points = {bid: float(trials[bid].scores[knowledge.seat].mean()) for bid in trials}
    own = points.pop(move)
    return Explanation(Motive.BEST_BID, points=own) if own > max(points.values()) else None


def _by_scores(seat: Seat, move: Move, trials: Trials, rival: Move | None) -> Explanation | None:
    """Name the player who loses by a card, if that is more than the seat itself gains."""
    losses = trials[rival or move].scores - trials[move].scores
    loser = int(losses.mean(axis=1).argmax())
    loss, gain = sure_mean(losses[loser]), -float(losses[seat].mean())
    if loser == seat or loss < max(_FEWER_POINTS, gain):
        return None
    return Explanation(Motive.COSTS_OTHER, seat=loser, points=loss)


class _Cards:
    """Weighs a seat's cards against those that it cannot see, and against everybody's bid."""

    def __init__(self, deal: AnarchySketch, knowledge: Knowledge) -> None:
        self._seat, self._view = knowledge.seat, knowledge.view
        self._table = knowledge.view.detail
        self._hand = [card for card in knowledge.view.hand if card is not JOKER]
        self._others = [seat for seat in range(deal.seats) if seat != knowledge.seat]
        self._unseen = [CARDS[at] for at in numbers_in(int(deal.live[0] & ~deal.hand[0]))]

    def reasons(self, move: Move) -> Reasons:
        card, faced = move.card, self._table.faced
        assert card
        if card is not JOKER:
            yield from self._for_taking(card)
            yield from self._for_avoiding(card)
            yield from self._for_waiting(card)
            yield from self._against_others(card)
        elif self._height(faced) < 0 and self._can_score(self._seat, faced):
            yield Explanation(Motive.THROWS_BOMB, card=faced)

    def _for_taking(self, card: Card) -> Reasons:
        if self._height(card) <= 0:
            return
        turned = self._table.turned
        is_best_held = all(held.rank <= card.rank for held in self._hand if held.suit is card.suit)
        is_top = self._is_top(card)
        is_for_turned = turned and turned.suit is card.suit and (is_top or is_best_held)
        if is_for_turned and self._gain(self._seat, turned) > 0:
            yield Explanation(Motive.GOES_FOR_TURNED, card=turned)
        if self._can_score(self._seat, card):
            if is_top:
                yield Explanation(Motive.COLLECTS, suit=card.suit)
            yield Explanation(Motive.PLAYS_FOR_SUIT, suit=card.suit)

    def _for_avoiding(self, card: Card) -> Reasons:
        if self._gain(self._seat, card) >= 0:
            return
        if self._height(card) < 0:
            yield Explanation(Motive.STAYS_LOW, suit=card.suit)
        elif not self._is_top(card):
            yield Explanation(Motive.SHEDS_EARLY, suit=card.suit)

    def _for_waiting(self, card: Card) -> Reasons:
        scorers = [held for held in self._hand if self._can_score(self._seat, held)]
        if scorers and card not in scorers:
            yield Explanation(Motive.SAVES_SCORERS)
        if self._height(card) < 0 and any(self._height(held) > 0 for held in scorers):
            yield Explanation(Motive.SPENDS_LOW)
        if not self._is_top(card) and any(map(self._is_top, scorers)):
            yield Explanation(Motive.KEEPS_WINNER)

    def _against_others(self, card: Card) -> Reasons:
        height, bids = self._height(card), self._table.bids
        collectors = [seat for seat in self._others if self._can_score(seat, card)]
        if collectors and height > 0:
            keenest = max(collectors, key=lambda seat: self._gain(seat, card))
            yield Explanation(Motive.DENIES, suit=card.suit, seat=keenest)
        if not collectors:
            yield Explanation(Motive.GIVES_NOTHING, suit=card.suit)
        for seat in self._others:
            if height < 0 and bids[seat] is Bid.SHORTS and self._gain(seat, card) < 0:
                yield Explanation(Motive.FEEDS_SHORTS, seat=seat)

    def _fellows(self, card: Card) -> list[Card]:
        return [other for other in self._unseen if other.suit is card.suit]

    def _height(self, card: Card) -> int:
        """Return a number above 0 for a high card, and below 0 for a low one."""
        return sum(1 if other.rank < card.rank else -1 for other in self._fellows(card))

    def _is_top(self, card: Card) -> bool:
        return all(other.rank < card.rank for other in self._fellows(card))

    def _gain(self, seat: Seat, card: Card) -> int:
        """Return what winning a card would now add to a seat's score."""
        view, bid, won = self._view, self._table.bids[seat], self._table.won[seat]
        before, after = (score(bid, cards, view.seats, view.rules) for cards in (won, (*won, card)))
        return after - before

    def _can_score(self, seat: Seat, card: Card) -> bool:
        """Tell whether a card, or an unseen one of its suit, would add to a seat's score."""
        return any(self._gain(seat, other) > 0 for other in (card, *self._fellows(card)))
