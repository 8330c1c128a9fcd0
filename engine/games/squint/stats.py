"""What the standings need to know of Squint: its luck, and what a profile counts."""

from engine.deal import Deal
from engine.games.squint.contract import Kind
from engine.games.squint.view import Detail
from engine.moves import Seat

LUCK = 60.0


def tally(deal: Deal[Detail], seat: Seat) -> dict[str, int]:
    contract, scores = deal.detail(None).contract, deal.scores
    assert contract is not None
    assert scores is not None
    if contract.kind is Kind.NOLO:
        return {"nolo": 1, "nolo points": scores[seat]}
    if seat not in contract.makers:
        return {}
    return {contract.kind.value: 1, f"{contract.kind} made": int(scores[seat] > 0)}
