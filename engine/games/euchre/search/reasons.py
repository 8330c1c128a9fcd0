"""Why a move is good at Euchre, in a player's terms."""

from dataclasses import replace
from functools import partial

from engine.cards import Rank, Suit
from engine.games.euchre.bidding import NO_TRUMP, PASS, REDEAL, TOGETHER, UNDER, goes_alone
from engine.games.euchre.bowers import RANKINGS
from engine.games.euchre.contract import SEATS
from engine.games.euchre.scoring import TRICKS_TO_MAKE
from engine.games.euchre.search.sketch import EuchreSketch
from engine.games.euchre.view import Phase
from engine.moves import Move
from engine.players.bits import order_of
from engine.players.knowledge import Knowledge
from engine.players.maxims import Maxims, by_tricks
from engine.players.model import Outcomes, Trials
from engine.players.motives import Explanation, Motive, Reasons, telling
from engine.players.search import sure_mean

_ENOUGH = TRICKS_TO_MAKE - 0.05
_ENOUGH_ALONE = 4.5
_MORE_TRICKS = 0.1
_DECLINES = (PASS, TOGETHER)
_NEW_CARDS = {REDEAL: Motive.NEW_DEAL, UNDER: Motive.NEW_CARDS}


def why(
    deal: EuchreSketch, knowledge: Knowledge, move: Move, trials: Trials, rival: Move | None = None
) -> Explanation | None:
    if deal.phase in (Phase.BLIND_CALL, Phase.UNDER):
        return None
    if move.card:
        maxim = telling(partial(_for_card, deal, knowledge), move, rival)
        return maxim or by_tricks(trials, move, rival)
    scores_more_than = partial(_scores_more_often, knowledge, trials, move)
    if move in _NEW_CARDS:
        return scores_more_than(rival or PASS, _NEW_CARDS[move])
    if rival in _NEW_CARDS:
        return scores_more_than(rival, Motive.KEEPS_CARDS)
    if move in _DECLINES:
        return _for_declining(knowledge, trials, rival)
    if rival == PASS and trials[move].expected_tricks < _ENOUGH:
        return scores_more_than(PASS, Motive.BETTER_THAN_PASSING)
    return _for_call(deal, knowledge, move, trials, rival)


def _for_card(deal: EuchreSketch, knowledge: Knowledge, move: Move) -> Reasons:
    maxims, seat = Maxims(deal, knowledge, move), knowledge.seat
    if deal.phase is Phase.EXCHANGE:
        # An upcard that has to be kept is no reason to discard one card or another.
        has_spare_trump = int(deal.options(deal.hand)[0]) & deal.order.trumps
        reasons = maxims.for_throwing(deal.order.trumps)
        yield from (r for r in reasons if has_spare_trump or r.motive is not Motive.KEEPS_TRUMP)
        return
    contract = knowledge.view.detail.contract
    playing, is_maker = set(range(deal.seats)) - set(contract.sitting_out), seat in contract.makers
    side = set(contract.makers if is_maker else contract.defenders)
    for reason in maxims.for_winning(playing & side - {seat}, playing - side, is_maker=is_maker):
        if reason.motive is Motive.PARTNER_HAS_TRICK and deal.seats < SEATS:
            yield replace(reason, motive=Motive.DEFENDER_HAS_TRICK)
        # With two players, a trick that is left to others is simply lost.
        elif reason.motive is not Motive.LEADS_LOW or deal.seats > 2:
            yield reason


def _scores_more_often(
    knowledge: Knowledge, trials: Trials, move: Move, rival: Move, motive: Motive
) -> Explanation | None:
    own, other = (1 * (trials[each].scores[knowledge.seat] > 0) for each in (move, rival))
    is_more = sure_mean(own - other) > 0
    return Explanation(motive, count=round(10 * float(own.mean()))) if is_more else None


def _for_declining(knowledge: Knowledge, trials: Trials, rival: Move | None) -> Explanation | None:
    """Say what is wrong with the rival call, or else with the one that took most tricks."""
    calls = (call for call in trials if call not in (*_DECLINES, *_NEW_CARDS))
    call = rival or max(calls, key=lambda call: trials[call].expected_tricks, default=None)
    if call is None:
        return None
    suit, tricks = _trumps_after(knowledge, call), trials[call].expected_tricks
    if goes_alone(call):
        return _against_loner(tricks)
    if tricks < _ENOUGH:
        motive = Motive.TOO_WEAK if suit else Motive.TOO_WEAK_AT_NO_TRUMP
        return Explanation(motive, suit=suit, tricks=tricks)
    return _too_risky(trials[call], suit)


def _too_risky(outcomes: Outcomes, suit: Suit | None) -> Explanation | None:
    in_ten = round(10 * float((outcomes.tricks < TRICKS_TO_MAKE).mean()))
    motive = Motive.TOO_RISKY if suit else Motive.TOO_RISKY_AT_NO_TRUMP
    return Explanation(motive, suit=suit, count=in_ten) if in_ten > 1 else None


def _for_call(
    deal: EuchreSketch, knowledge: Knowledge, call: Move, trials: Trials, rival: Move | None
) -> Explanation | None:
    suit, tricks = _trumps_after(knowledge, call), trials[call].expected_tricks
    if rival and rival not in _DECLINES:
        theirs = trials[rival].expected_tricks
        if _trumps_after(knowledge, rival) is not suit:
            motive = Motive.BETTER_SUIT if suit else Motive.BETTER_AT_NO_TRUMP
            is_more = tricks >= theirs + _MORE_TRICKS
            return Explanation(motive, suit=suit, tricks=tricks) if is_more else None
        if goes_alone(rival):
            return _against_loner(theirs)
    if tricks < _ENOUGH:
        return None
    if suit is None:
        motive = Motive.STRONG_ALONE_AT_NO_TRUMP if goes_alone(call) else Motive.STRONG_AT_NO_TRUMP
        aces = sum(card.rank is Rank.ACE for card in knowledge.view.hand)
        return Explanation(motive, count=aces, tricks=tricks) if aces else None
    hand = int(deal.hand[0])
    if deal.phase is Phase.ROUND_ONE and knowledge.seat == deal.dealer:
        hand |= deal.up
    motive = Motive.STRONG_ENOUGH_ALONE if goes_alone(call) else Motive.STRONG_ENOUGH
    count = min((hand & order_of(RANKINGS[suit]).trumps).bit_count(), len(knowledge.view.hand))
    return Explanation(motive, suit=suit, count=count, tricks=tricks)


def _against_loner(tricks: float) -> Explanation | None:
    return Explanation(Motive.KEEPS_PARTNER, tricks=tricks) if tricks < _ENOUGH_ALONE else None


def _trumps_after(knowledge: Knowledge, call: Move) -> Suit | None:
    """Return the suit that is trumps once a call is made, or `None` for no trump."""
    view = knowledge.view
    if view.detail.contract or call.verb == NO_TRUMP.verb:
        return view.ranking.trumps
    suit: Suit | None = call.suit or view.detail.upcard.suit
    return suit
