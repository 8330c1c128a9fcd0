"""Why a move is good at Euchre, in a player's terms."""

from functools import partial

from engine.cards import Suit
from engine.games.euchre.bidding import PASS, TOGETHER, goes_alone
from engine.games.euchre.bowers import RANKINGS
from engine.games.euchre.contract import partner
from engine.games.euchre.scoring import TRICKS_TO_MAKE
from engine.games.euchre.search.sketch import EuchreSketch
from engine.games.euchre.view import Phase
from engine.moves import Move
from engine.players.bits import order_of
from engine.players.knowledge import Knowledge
from engine.players.maxims import Maxims, by_tricks
from engine.players.model import Trials
from engine.players.motives import Explanation, Motive, Reasons, telling

_ENOUGH = TRICKS_TO_MAKE - 0.05
_ENOUGH_ALONE = 4.5
_MORE_TRICKS = 0.1


def why(
    deal: EuchreSketch, knowledge: Knowledge, move: Move, trials: Trials, rival: Move | None = None
) -> Explanation | None:
    if move.card:
        maxim = telling(partial(_for_card, deal, knowledge), move, rival)
        return maxim or by_tricks(trials, move, rival)
    if deal.phase is Phase.BLIND_CALL:
        return None
    if move not in (PASS, TOGETHER):
        return _for_call(deal, knowledge, move, trials, rival)
    calls = (call for call in trials if call != move)
    call = rival or max(calls, key=lambda call: trials[call].expected_tricks)
    tricks = trials[call].expected_tricks
    if goes_alone(call):
        return _against_loner(tricks)
    suit = _suit_of(deal, knowledge, call)
    if tricks < _ENOUGH:
        return Explanation(Motive.TOO_WEAK, suit=suit, tricks=tricks)
    in_ten = round(10 * float((trials[call].tricks < TRICKS_TO_MAKE).mean()))
    return Explanation(Motive.TOO_RISKY, suit=suit, count=in_ten) if in_ten > 1 else None


def _for_card(deal: EuchreSketch, knowledge: Knowledge, move: Move) -> Reasons:
    maxims, seat = Maxims(deal, knowledge, move), knowledge.seat
    if deal.phase is Phase.EXCHANGE:
        return maxims.for_throwing(deal.order.trumps)
    contract = knowledge.view.detail.contract
    idle, is_maker = set(contract.sitting_out), seat in contract.makers
    opponents = set(contract.defenders if is_maker else contract.makers)
    return maxims.for_winning({partner(seat)} - idle, opponents - idle, is_maker=is_maker)


def _for_call(
    deal: EuchreSketch, knowledge: Knowledge, call: Move, trials: Trials, rival: Move | None = None
) -> Explanation | None:
    suit, tricks = _suit_of(deal, knowledge, call), trials[call].expected_tricks
    if rival and rival not in (PASS, TOGETHER):
        theirs = trials[rival].expected_tricks
        if _suit_of(deal, knowledge, rival) is not suit:
            is_more = tricks >= theirs + _MORE_TRICKS
            return Explanation(Motive.BETTER_SUIT, suit=suit, tricks=tricks) if is_more else None
        if goes_alone(rival):
            return _against_loner(theirs)
    if suit is None or tricks < _ENOUGH:
        return None
    hand = int(deal.hand[0])
    if deal.phase is Phase.ROUND_ONE and knowledge.seat == deal.dealer:
        hand |= deal.up
    motive = Motive.STRONG_ENOUGH_ALONE if goes_alone(call) else Motive.STRONG_ENOUGH
    count = min((hand & order_of(RANKINGS[suit]).trumps).bit_count(), len(knowledge.view.hand))
    return Explanation(motive, suit=suit, count=count, tricks=tricks)


def _against_loner(tricks: float) -> Explanation | None:
    return Explanation(Motive.KEEPS_PARTNER, tricks=tricks) if tricks < _ENOUGH_ALONE else None


def _suit_of(deal: EuchreSketch, knowledge: Knowledge, call: Move) -> Suit | None:
    return call.suit or knowledge.view.ranking.trumps or deal.upcard.suit
