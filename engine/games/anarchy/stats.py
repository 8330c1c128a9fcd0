"""What the standings need to know of Anarchy: its luck, and what a profile counts."""

from engine.deal import Deal
from engine.games.anarchy.view import Detail
from engine.moves import Seat

LUCK = 30.0


def tally(deal: Deal[Detail], seat: Seat) -> dict[str, int]:
    bids, scores = deal.detail(None).bids, deal.scores
    if not bids or scores is None:
        return {}
    return {bids[seat].value: 1, f"{bids[seat]} points": scores[seat]}
