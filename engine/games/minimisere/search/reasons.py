"""Why a move is good at Minimisère, in a player's terms."""

from engine.games.minimisere.pack import wins_when_led
from engine.games.minimisere.search.sketch import MinimisereSketch
from engine.moves import Move
from engine.players.knowledge import Knowledge
from engine.players.maxims import Maxims
from engine.players.model import Trials
from engine.players.motives import Explanation, Motive


def why(
    deal: MinimisereSketch, knowledge: Knowledge, move: Move, trials: Trials
) -> Explanation | None:
    tricks = trials[move].expected_tricks
    if move.card is None:
        return Explanation(Motive.ALL_FIVE, tricks=tricks)
    if sum(legal.card is not None for legal in knowledge.view.legal) == 1:
        return Explanation(Motive.NO_BID) if len(knowledge.view.legal) > 1 else None
    if deal.is_lead and wins_when_led(move.card):
        return Explanation(Motive.SURE_WINNER)
    maxims = Maxims(deal, knowledge, deal.action_of(move))
    if deal.bidders[0] or deal.won[knowledge.seat, 0] or tricks >= 1:
        return maxims.for_winning(partners=(), defenders=())
    return maxims.for_losing()
