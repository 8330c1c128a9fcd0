"""Why a move is good at Anarchy, in a player's terms."""

from engine.cards import JOKER, Card
from engine.games.anarchy.scoring import QUIT, Bid, counting, score
from engine.games.anarchy.search.sketch import AnarchySketch, lead_after_quitting
from engine.moves import Move
from engine.players.bits import NO_TRUMPS
from engine.players.knowledge import Knowledge
from engine.players.model import Trials
from engine.players.motives import Explanation, Motive


def why(
    deal: AnarchySketch, knowledge: Knowledge, move: Move, trials: Trials
) -> Explanation | None:
    seat, view, card = knowledge.seat, knowledge.view, move.card
    if move == QUIT:
        return Explanation(Motive.QUITS_AHEAD, count=lead_after_quitting(view))
    if card is None:
        return Explanation(Motive.BEST_BID, points=float(trials[move].scores[seat].mean()))
    if card is JOKER:
        return None
    bid, won, turned = view.detail.bids[seat], view.detail.won[seat], view.detail.turned

    def adds(taken: Card) -> bool:
        before, after = (
            score(bid, cards, view.seats, view.rules) for cards in (won, (*won, taken))
        )
        return after > before

    if turned and turned.suit is card.suit and adds(turned):
        return Explanation(Motive.GOES_FOR_TURNED, card=turned)
    (unseen,) = deal.live & ~deal.hand
    if adds(card) and not unseen & NO_TRUMPS.above[deal.action_of(move)]:
        return Explanation(Motive.COLLECTS, suit=card.suit)
    scorers = counting(bid, tuple(held for held in view.hand if held is not JOKER), view.rules)
    is_by_suit = bid not in (Bid.UPPERS, Bid.DOWNERS)
    return (
        Explanation(Motive.SAVES_SCORERS)
        if is_by_suit and scorers and card not in scorers
        else None
    )
