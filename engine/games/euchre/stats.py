"""What the standings need to know of Euchre: its luck, its side boards, and what is counted."""

from engine.deal import Deal
from engine.games.euchre.scoring import Result, makers_tricks, result_of
from engine.games.euchre.view import Detail
from engine.moves import Seat

LUCK = 21.0
LUCK_BY_SEATS = {2: 15.0, 3: 10.0}
PAR_HELPS = True
SIDE_BOARDS = {"loners": "loners made", "euchres": "euchres"}
SIDE_BOARDS_BY_SEATS = {seats: {"euchres": "euchres"} for seats in (2, 3)}


def tally(deal: Deal[Detail], seat: Seat) -> dict[str, int]:
    detail = deal.detail(None)
    if (contract := detail.contract) is None:
        return {}
    result = result_of(contract, makers_tricks(contract, detail.tricks))
    if seat != contract.maker:
        return {"euchres": int(seat in contract.defenders and result.is_euchre)}
    return {
        "calls": 1,
        "calls made": int(not result.is_euchre),
        "loners": int(contract.alone),
        "loners made": int(result is Result.LONE_MARCH),
    }
