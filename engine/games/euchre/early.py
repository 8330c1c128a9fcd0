"""The stages of a deal of Euchre, and what a seat can decide ahead of its turn."""

from engine.cards import JOKER
from engine.deal import View
from engine.early import OVER, Prospect, next_card, trick_stage
from engine.games.euchre.bidding import ALONE, TOGETHER, Caller
from engine.games.euchre.contract import SEATS, TRICKS
from engine.games.euchre.view import Detail, Phase
from engine.moves import Seat, clockwise, discard

ROUND_ONE = "round one"
ROUND_TWO = "round two"
DISCARD = "discard"
DEFENCE = "defence"

_STAGES = {
    Phase.ROUND_ONE: ROUND_ONE,
    Phase.UNDER: "under",
    Phase.ROUND_TWO: ROUND_TWO,
    Phase.BLIND_CALL: "blind call",
    Phase.EXCHANGE: DISCARD,
    Phase.LONE_CALL: "lone call",
    Phase.DEFENCE: DEFENCE,
    Phase.OVER: OVER,
}


def stage(view: View[Detail]) -> str:
    return _STAGES.get(view.detail.phase) or trick_stage(len(view.detail.tricks) + 1)


def prospects(view: View[Detail]) -> tuple[Prospect, ...]:
    seat, contract = view.seat, view.detail.contract
    if seat is None or view.scores is not None:
        return ()
    defence = (Prospect(DEFENCE, (TOGETHER, ALONE)),) if _may_be_asked(view, seat) else ()
    if contract is None:
        return (*_bidding(view, seat), *defence)
    return () if seat in contract.sitting_out else (*defence, *next_card(view, TRICKS))


def _yet_to_call(view: View[Detail]) -> tuple[Seat, ...]:
    """Return the seats that have not spoken in this round, the awaited one first."""
    return clockwise(view.dealer + 1, view.seats)[len(view.detail.calls) % view.seats :]


def _bidding(view: View[Detail], seat: Seat) -> tuple[Prospect, ...]:
    phase, upcard, rules = view.detail.phase, view.detail.upcard, view.rules
    if phase is Phase.BLIND_CALL:
        return ()
    is_waiting = seat in _yet_to_call(view)[1:]
    under = view.detail.under.seat if view.detail.under else None
    caller = Caller(rules, view.seats, view.dealer, seat, view.hand, upcard, under)
    second = Prospect(ROUND_TWO, caller.second_round())
    if phase is Phase.ROUND_TWO:
        return (second,) if is_waiting else ()
    ahead = []
    if is_waiting:
        ahead.append(Prospect(ROUND_ONE, caller.first_round()))
    if seat == view.dealer:
        cards = view.hand if rules["must_pick_up"] else (*view.hand, upcard)
        ahead.append(Prospect(DISCARD, tuple(map(discard, cards))))
    return (*ahead, second)


def _may_be_asked(view: View[Detail], seat: Seat) -> bool:
    """Tell whether the question of defending alone can still come to a seat."""
    phase, contract, allowed = view.detail.phase, view.detail.contract, view.rules["defend_alone"]
    if allowed == "never" or view.seats < SEATS or phase in (Phase.DEFENCE, Phase.PLAY):
        return False
    if view.detail.upcard is JOKER:
        return _are_opponents(seat, view.dealer)
    if contract:
        return seat in contract.defenders and (allowed == "always" or contract.alone)
    return phase is not Phase.ROUND_TWO or any(_are_opponents(seat, s) for s in _yet_to_call(view))


def _are_opponents(seat: Seat, other: Seat) -> bool:
    return seat % 2 != other % 2
