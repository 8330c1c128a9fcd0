"""Why a move is good at Minimisère, in a player's terms."""

from functools import partial

from engine.games.minimisere.deal import BID_FIVE
from engine.games.minimisere.pack import HAND_SIZE, wins_when_led
from engine.games.minimisere.search.sketch import MinimisereSketch
from engine.moves import Move
from engine.players.knowledge import Knowledge
from engine.players.maxims import Maxims, by_tricks
from engine.players.model import Trials
from engine.players.motives import Explanation, Motive, Reasons, telling


def why(
    deal: MinimisereSketch,
    knowledge: Knowledge,
    move: Move,
    trials: Trials,
    rival: Move | None = None,
) -> Explanation | None:
    if BID_FIVE in (move, rival):
        takes_all = (trials[BID_FIVE].tricks == HAND_SIZE).mean() > 0.5
        if move == BID_FIVE:
            return Explanation(Motive.ALL_FIVE) if takes_all else None
        return None if takes_all else Explanation(Motive.NO_BID)
    has_trick = deal.won[knowledge.seat, 0]
    wants_tricks = bool(deal.bidders[0] or has_trick or trials[move].expected_tricks >= 1)
    maxim = telling(partial(_for_card, deal, knowledge, wants_tricks), move, rival)
    return maxim or by_tricks(trials, move, rival, wants_tricks=wants_tricks)


def _for_card(
    deal: MinimisereSketch, knowledge: Knowledge, wants_tricks: bool, move: Move
) -> Reasons:
    assert move.card
    if deal.is_lead and wins_when_led(move.card):
        yield Explanation(Motive.SURE_WINNER)
        return
    maxims = Maxims(deal, knowledge, move)
    if not wants_tricks:
        yield from maxims.for_losing()
        return
    reasons = maxims.for_winning(partners=(), opponents=range(deal.seats))
    # With no trump, a card that tops its suit is a sure winner, and that says it all.
    yield from (reason for reason in reasons if reason.motive is not Motive.CASHES_WINNER)
