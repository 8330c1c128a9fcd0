"""An Anarchy player's statistics: the bids that have paid them best."""

from collections import Counter

from bot.present.games.anarchy.bids import title
from bot.present.reader import ngettext
from engine.games.anarchy.scoring import Bid

_BIDS_SHOWN = 3


def lines(counts: Counter[str]) -> list[str]:
    averages = {bid: counts[f"{bid} points"] / counts[bid] for bid in Bid if counts[bid]}
    return [
        ngettext(
            "{bid}: bid once, scoring {points}",
            "{bid}: bid {n} times, averaging {points}",
            counts[bid],
            bid=title(bid.move),
            points=round(averages[bid]),
        )
        for bid in sorted(averages, key=lambda bid: -averages[bid])[:_BIDS_SHOWN]
    ]
