"""Squint by rule of thumb: show the best suit, then shape the hand for the contract it makes."""

from engine.cards import Cards, Suit
from engine.deal import View
from engine.games.squint.cardplay import CardPlay
from engine.games.squint.contract import HAND_SIZE, Contract, Kind
from engine.games.squint.deal import MISERE, SQUINT, TRUMPS, show
from engine.games.squint.judgement import least_useful, length, likely_tricks, most_exposed, risk
from engine.games.squint.view import Detail, Phase
from engine.moves import Move, discard, play

_TRICKS_TO_DOUBLE = 4.5
_RISK_OF_MISERE = 2


def choose(view: View[Detail]) -> Move:
    hand, contract = view.hand, view.detail.contract
    if contract is None:
        held = (suit for suit in Suit if length(hand, suit))
        best = max(held, key=lambda suit: likely_tricks(hand, suit))
        # The lowest card names the suit as well as any, and gives least away.
        return show(view.ranking.following(hand, best)[-1])
    match view.detail.phase:
        case Phase.CHOOSE if likely_tricks(hand, contract.suit) >= _TRICKS_TO_DOUBLE:
            return TRUMPS
        case Phase.CHOOSE:
            return SQUINT if risk(hand, HAND_SIZE) else MISERE
        case Phase.ANNOUNCE:
            return MISERE if _shuns_tricks(hand, contract) else TRUMPS
        case Phase.DISCARD:
            among = tuple(move.card for move in view.legal if move.card)
            if _shuns_tricks(hand, contract):
                return discard(most_exposed(hand, among))
            return discard(least_useful(hand, among, contract.suit))
        case _:
            return play(CardPlay(view).choice())


def _shuns_tricks(hand: Cards, contract: Contract) -> bool:
    if contract.kind is Kind.SOLO:
        return risk(hand, HAND_SIZE) <= _RISK_OF_MISERE
    return contract.kind is Kind.NOLO
