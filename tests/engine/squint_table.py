"""Deals of Squint for tests. Seat 4 deals, so seat 0 is eldest."""

from tests.engine.tabletop import after, dealt

# Everybody holds every suit, and so can show any.
MIXED = (
    "AS KS QS AH KH AC KC AD KD QD",
    "JS TS QH JH TH QC JC JD TD 9D",
    "9S 8S 7S 9H 8H TC 9C 8C 8D 7D",
    "6S 5S 7H 6H 7C 6C 5C 6D 5D 4D",
    "4S 3S 5H 4H 3H 4C 3C 2C 3D 2D",
)
# The first four hold a suit each. Whoever gains the lead in their own suit is hard to stop.
ONE_SUIT_EACH = (
    "AS KS QS JS TS 9S 8S 7S 6S 5S",
    "AH KH QH JH TH 9H 8H 7H 6H 5H",
    "AC KC QC JC TC 9C 8C 7C 6C 5C",
    "AD KD QD JD TD 9D 8D 7D 6D 5D",
    "4S 3S 4H 3H 4C 3C 2C 4D 3D 2D",
)


def squint(hands=MIXED, table="2S 2H", **setup):
    return dealt("squint", *hands, dealer=4, table=table, **setup)


def shown(suits, hands=MIXED, **setup):
    """Deal, and let each seat show its highest card of a suit, as in "SSSSH"."""
    deal = squint(hands, **setup)
    bids = (next(c for c in deal.view(seat).hand if c.suit == s) for seat, s in enumerate(suits))
    return after(deal, *(f"show {card}" for card in bids))


def discarding(deal, *cards):
    return after(deal, *(f"discard {card}" for card in " ".join(cards).split()))
