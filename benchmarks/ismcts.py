"""OpenSpiel's ISMCTS as an opponent at Euchre. Each deal is played in both engines at once."""

from collections.abc import Sequence
from typing import Any

import pyspiel

from engine.cards import STANDARD_RANKS, Suit, pack_of
from engine.deal import Setup
from engine.games import GAMES
from engine.games.euchre.bidding import ORDER, PASS, goes_alone, name
from engine.games.euchre.view import Phase
from engine.history import History
from engine.moves import Move, Seat
from engine.players import Knowledge, choose

EUCHRE = GAMES["euchre"]
RULES = EUCHRE.rules({"idle_dealer_discards": True}, "american")
"""The options under which our Euchre is OpenSpiel's."""
SIMULATIONS = 1000

_EXPLORATION = 2.0
_CARDS = pack_of(STANDARD_RANKS[-6:])
_SUITS = tuple(Suit)
_PASS, _FIRST_SUIT, _ALONE, _PARTNER = 24, 25, 29, 30


def play_against_ismcts(setup: Setup, experts: Sequence[Seat], seed: int) -> History:
    """Play a deal with our experts in some seats and ISMCTS in the others."""
    seed %= 2**31
    rival = pyspiel.ISMCTSBot(
        seed,
        pyspiel.RandomRolloutEvaluator(1, seed),
        _EXPLORATION,
        SIMULATIONS,
        final_policy_type=pyspiel.ISMCTSFinalPolicyType.MAX_VISIT_COUNT,
    )
    state, history = _dealt(setup), History.of(EUCHRE, setup)
    while not state.is_terminal():
        seat = state.current_player()
        if _ALONE in state.legal_actions():
            # OpenSpiel asks this after the dealer's discard; for us it is part of the call.
            if seat in experts:
                action = _ALONE if any(goes_alone(m) for _, m in history.moves) else _PARTNER
            elif (action := rival.step(state)) == _ALONE:
                history = _gone_alone(history)
        else:
            if seat in experts:
                move = choose(Knowledge.of(history, seat), "expert", seed + len(history.moves))
                action = _action(move, history)
            else:
                move = _move(action := rival.step(state), history)
            history, _ = history.after(seat, move)
        state.apply_action(action)
    scores = history.deal.scores
    if scores is None or scores[0] - scores[1] != state.returns()[0]:
        raise RuntimeError(f"the two engines disagree on this deal:\n{state}")
    return history


def _dealt(setup: Setup) -> Any:
    state = pyspiel.load_game("euchre").new_initial_state()
    state.apply_action(setup.dealer)
    for number in range(20):
        state.apply_action(_CARDS.index(setup.hands[(setup.dealer + number) % 4][number // 4]))
    state.apply_action(_CARDS.index(setup.table[0]))
    return state


def _gone_alone(history: History) -> History:
    moves = tuple(
        (seat, move._replace(word="alone") if move.verb in ("order", "name") else move)
        for seat, move in history.moves
    )
    return History.of(EUCHRE, history.deal.setup, moves)


def _action(move: Move, history: History) -> int:
    if move.card:
        return _CARDS.index(move.card)
    if move == PASS:
        return _PASS
    return _FIRST_SUIT + _SUITS.index(move.suit or history.deal.setup.table[0].suit)


def _move(action: int, history: History) -> Move:
    phase = history.deal.detail(None).phase
    if action < _PASS:
        return Move("play" if phase is Phase.PLAY else "discard", _CARDS[action])
    if action == _PASS:
        return PASS
    return ORDER if phase is Phase.ROUND_ONE else name(_SUITS[action - _FIRST_SUIT])
