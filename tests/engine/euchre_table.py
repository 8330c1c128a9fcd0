"""Deals of Euchre that many tests share. The last seat deals, so seat 0 is eldest."""

from dataclasses import replace

from engine.games.euchre.game import Euchre
from tests.engine.tabletop import after, dealt

HANDS = (
    "JH AH KH AS 9C",
    "JD AD QS TS KC",
    "QH TH KS TC 9D",
    "JS 9S AC QC KD",
)
POOR_HANDS = (
    "9C 9D 9S TC TD",
    "JH AH KH AS KS",
    "JD AD QS TS KC",
    "JS QH AC QC KD",
)
"""Eldest has a farmer's hand with three Nines, and no heart."""
BURIED = "9H QD JC TH"
"""The upcard and the buried cards that go with `POOR_HANDS`."""
ALL_PASS = ("pass",) * 4


def euchre(*hands, upcard="9H", **setup):
    hands = hands or HANDS
    return dealt("euchre", *hands, dealer=len(hands) - 1, table=upcard, **setup)


def poor(seats=4, **setup):
    return euchre(*POOR_HANDS[:seats], upcard=BURIED, **setup)


def stack(monkeypatch, *deals):
    """Have the next shuffles yield these deals, with their rules and dealers, and then others."""
    setups, shuffle = [deal.setup for deal in deals], Euchre.shuffle

    def stacked(game, rules, dealer, place, rng):
        if setups:
            return replace(setups.pop(0), place=place)
        return shuffle(game, rules, dealer, place, rng)

    monkeypatch.setattr(Euchre, "shuffle", stacked)


def hearts_ordered(*hands, **setup):
    """Eldest orders the 9H, the dealer declines it, and eldest is to lead."""
    return after(euchre(*hands, defend_alone="never", **setup), "order", "discard 9H")
