"""Deals of Anarchy laid out by their first tricks, so that a test names only what matters."""

from engine.games import GAMES
from tests.engine.tabletop import after, cards, dealt


def laid_out(*tricks, seats=4, table="", number=1, totals=None, length=None, **rules):
    """Deal so that tricks such as "AS KS 2H 3D", a card for each seat, can be played."""
    game = GAMES["anarchy"]
    seats = len(tricks[0].split()) if tricks else seats
    named = cards(" ".join(tricks))
    pack = game.pack(seats, game.rules(rules))
    order = [*named, *(card for card in pack if card not in named + cards(table))]
    hands = (" ".join(map(str, order[seat::seats])) for seat in range(seats))
    place = {"number": number, "totals": totals, "length": length}
    return dealt("anarchy", *hands, dealer=0, table=table, **place, **rules)


def bidden(deal, bids=None):
    """Make the bids; by default everybody bids cards."""
    return after(deal, *(f"bid {bid}" for bid in (bids or "cards " * deal.setup.seats).split()))


def played(*tricks, bids=None, finish=False, **setup):
    """Lay out, bid and play these tricks, and with `finish` the rest in any order."""
    deal = bidden(laid_out(*tricks, **setup), bids)
    deal = after(deal, *(f"play {card}" for card in " ".join(tricks).split()))
    while finish and deal.awaited:
        deal = after(deal, str(deal.legal(min(deal.awaited))[0]))
    return deal
