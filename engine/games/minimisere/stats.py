"""What the standings need to know of Minimisère: its luck, and what a profile counts."""

from engine.deal import Deal
from engine.games.minimisere.scoring import unbeaten
from engine.games.minimisere.view import Detail
from engine.moves import Seat

LUCK = 30.0


def tally(deal: Deal[Detail], seat: Seat) -> dict[str, int]:
    detail = deal.detail(None)
    won = sum(trick.winner == seat for trick in detail.tricks)
    return {
        "fives": int(seat in detail.bidders),
        "fives made": int(seat in unbeaten(detail.bidders, detail.tricks)),
        "no tricks": int(not detail.bidders and won == 0),
        "four tricks": int(not detail.bidders and won == 4),
    }
