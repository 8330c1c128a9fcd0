"""One deal of Euchre that many tests share. Seat 3 deals, so seat 0 is eldest."""

from tests.engine.tabletop import after, dealt

HANDS = (
    "JH AH KH AS 9C",
    "JD AD QS TS KC",
    "QH TH KS TC 9D",
    "JS 9S AC QC KD",
)
ALL_PASS = ("pass",) * 4


def euchre(*hands, upcard="9H", **setup):
    return dealt("euchre", *(hands or HANDS), dealer=3, table=upcard, **setup)


def hearts_ordered(*hands, **setup):
    """Eldest orders the 9H, the dealer declines it, and eldest is to lead."""
    return after(euchre(*hands, defend_alone="never", **setup), "order", "discard 9H")
