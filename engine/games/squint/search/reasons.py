"""Why a move is good at Squint, in a player's terms."""

from engine.games.squint.contract import Kind
from engine.games.squint.deal import MISERE, SQUINT
from engine.games.squint.search.sketch import SquintSketch
from engine.games.squint.view import Phase
from engine.moves import Move
from engine.players.bits import SUITS
from engine.players.knowledge import Knowledge
from engine.players.maxims import Maxims
from engine.players.model import Trials
from engine.players.motives import Explanation, Motive


def why(deal: SquintSketch, knowledge: Knowledge, move: Move, trials: Trials) -> Explanation | None:
    seat, contract = knowledge.seat, knowledge.view.detail.contract
    lengths = {suit: int(deal.hand[0] & cards).bit_count() for suit, cards in SUITS.items()}
    is_clear = (trials[move].tricks == 0).mean() > 0.5
    if move == SQUINT:
        return Explanation(Motive.NEEDS_THE_SQUINT)
    if move == MISERE:
        return Explanation(Motive.LOW_ENOUGH) if is_clear else None
    if move.card is None:
        if (trials[move].scores[seat] > 0).mean() <= 0.5:
            return None
        suit, tricks = contract.suit, trials[move].expected_tricks
        return Explanation(Motive.STRONG_ENOUGH, suit=suit, count=lengths[suit], tricks=tricks)
    if deal.phase is Phase.SHOW:
        shown, longest = move.card.suit, max(lengths.values())
        is_longest = shown and lengths[shown] == longest
        return Explanation(Motive.LONGEST_SUIT, suit=shown, count=longest) if is_longest else None

    maxims = Maxims(deal, knowledge, deal.action_of(move))
    may_duck = contract.kind in (Kind.NOLO, Kind.SOLO) and trials[move].expected_tricks < 1
    if deal.phase is Phase.DISCARD:
        trumps = 0 if contract.kind is Kind.NOLO else SUITS[contract.suit]
        return maxims.for_shedding() if may_duck else maxims.for_throwing(trumps)
    if contract.kind is Kind.MISERE or may_duck:
        return maxims.for_losing()
    side = contract.makers if seat in contract.makers else contract.opponents
    partners = side if contract.kind in (Kind.DUO, Kind.TRIO) else ()
    return maxims.for_winning(partners, contract.opponents if seat in contract.makers else ())
