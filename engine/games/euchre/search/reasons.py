"""Why a move is good at Euchre, in a player's terms."""

from engine.games.euchre.bidding import ALONE, PASS, TOGETHER, goes_alone
from engine.games.euchre.bowers import RANKINGS
from engine.games.euchre.contract import partner
from engine.games.euchre.scoring import TRICKS_TO_MAKE
from engine.games.euchre.search.sketch import EuchreSketch
from engine.games.euchre.view import Phase
from engine.moves import Move
from engine.players.bits import order_of
from engine.players.knowledge import Knowledge
from engine.players.maxims import Maxims
from engine.players.model import Trials
from engine.players.motives import Explanation, Motive

_ENOUGH = TRICKS_TO_MAKE - 0.15


def why(deal: EuchreSketch, knowledge: Knowledge, move: Move, trials: Trials) -> Explanation | None:
    seat = knowledge.seat
    if move.card:
        maxims = Maxims(deal, knowledge, deal.action_of(move))
        if deal.phase is Phase.EXCHANGE:
            return maxims.for_throwing(deal.order.trumps)
        contract = knowledge.view.detail.contract
        idle = set(contract.sitting_out)
        defenders = set(contract.defenders) - idle if seat in contract.makers else ()
        return maxims.for_winning({partner(seat)} - idle, defenders)
    if deal.phase is Phase.BLIND_CALL:
        return None
    if move == TOGETHER:
        return Explanation(Motive.KEEPS_PARTNER, tricks=trials[ALONE].expected_tricks)
    if move == PASS:
        tricks = {call: trials[call].expected_tricks for call in trials if call != PASS}
        call = max(tricks, key=tricks.__getitem__)
        is_weak = tricks[call] < _ENOUGH and len(trials) == len(knowledge.view.legal)
        suit = call.suit or deal.upcard.suit
        return Explanation(Motive.TOO_WEAK, suit=suit, tricks=tricks[call]) if is_weak else None
    return _strength(deal, knowledge, move, trials[move].expected_tricks)


def _strength(
    deal: EuchreSketch, knowledge: Knowledge, call: Move, tricks: float
) -> Explanation | None:
    suit = call.suit or knowledge.view.ranking.trumps or deal.upcard.suit
    if suit is None or tricks < _ENOUGH:
        return None
    hand = int(deal.hand[0])
    if deal.phase is Phase.ROUND_ONE and knowledge.seat == deal.dealer:
        hand |= deal.up
    motive = Motive.STRONG_ENOUGH_ALONE if goes_alone(call) else Motive.STRONG_ENOUGH
    count = min((hand & order_of(RANKINGS[suit]).trumps).bit_count(), len(knowledge.view.hand))
    return Explanation(motive, suit=suit, count=count, tricks=tricks)
