"""Why a move is good at Squint, in a player's terms."""

from collections import Counter
from functools import partial

from engine.games.squint.contract import SEATS, Kind
from engine.games.squint.deal import MISERE, SQUINT
from engine.games.squint.search.sketch import SquintSketch
from engine.games.squint.view import Phase
from engine.moves import Move
from engine.players.bits import SUITS
from engine.players.knowledge import Knowledge
from engine.players.maxims import Maxims, by_tricks
from engine.players.model import Trials
from engine.players.motives import Explanation, Motive, Reasons, telling


def why(
    deal: SquintSketch, knowledge: Knowledge, move: Move, trials: Trials, rival: Move | None = None
) -> Explanation | None:
    if move.card is None:
        return _for_call(knowledge, move, trials, rival)
    if deal.phase is Phase.SHOW:
        return telling(partial(_for_showing, knowledge), move, rival)
    kind = knowledge.view.detail.contract.kind
    may_duck = kind in (Kind.NOLO, Kind.SOLO) and trials[move].expected_tricks < 1
    wants_tricks = kind is not Kind.MISERE and not may_duck
    maxim = telling(partial(_for_card, deal, knowledge, wants_tricks), move, rival)
    return maxim or by_tricks(trials, move, rival, wants_tricks=wants_tricks)


def _for_call(
    knowledge: Knowledge, call: Move, trials: Trials, rival: Move | None = None
) -> Explanation | None:
    if call == SQUINT:
        return Explanation(Motive.NEEDS_THE_SQUINT)
    if (trials[call].scores[knowledge.seat] > 0).mean() <= 0.5:
        return None
    if rival == SQUINT:
        return Explanation(Motive.PLAYS_FOR_DOUBLE)
    if call == MISERE:
        return Explanation(Motive.LOW_ENOUGH)
    suit, tricks = knowledge.view.detail.contract.suit, trials[call].expected_tricks
    count = sum(card.suit is suit for card in knowledge.view.hand)
    return Explanation(Motive.STRONG_ENOUGH, suit=suit, count=count, tricks=tricks)


def _for_showing(knowledge: Knowledge, move: Move) -> Reasons:
    assert move.card
    lengths = Counter(card.suit for card in knowledge.view.hand)
    if (count := lengths[move.card.suit]) == max(lengths.values()):
        yield Explanation(Motive.LONGEST_SUIT, suit=move.card.suit, count=count)


def _for_card(deal: SquintSketch, knowledge: Knowledge, wants_tricks: bool, move: Move) -> Reasons:
    seat, contract = knowledge.seat, knowledge.view.detail.contract
    maxims = Maxims(deal, knowledge, move)
    if deal.phase is Phase.DISCARD:
        trumps = 0 if contract.kind is Kind.NOLO else SUITS[contract.suit]
        return maxims.for_throwing(trumps) if wants_tricks else maxims.for_shedding()
    if not wants_tricks:
        return maxims.for_losing()
    is_maker = seat in contract.makers
    side = contract.makers if is_maker else contract.opponents
    partners = side if contract.kind in (Kind.DUO, Kind.TRIO) else ()
    opponents = set(range(SEATS)) - {seat, *partners}
    return maxims.for_winning(partners, opponents, is_maker=is_maker)
