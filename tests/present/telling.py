"""What a table reads of a deal, with the same names in every test."""

import pytest

from engine.errors import IllegalMove
from engine.moves import Move
from tests.engine.tabletop import after

NAMES = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus"]


class Teller:
    def __init__(self, presenter):
        self.presenter = presenter

    def situation(self, deal, seat=None):
        return self.presenter.situation(deal.view(seat), NAMES)

    def summary(self, deal, seat=None):
        return self.presenter.summary(deal.view(seat), NAMES)

    def ask(self, deal):
        return self.presenter.ask(_awaited(deal), NAMES)

    def question(self, deal, seat=None):
        return self.presenter.question(_awaited(deal, seat), NAMES)

    def labels(self, deal):
        view = _awaited(deal)
        return [self.presenter.label(view, move) for move in view.legal if not move.card]

    def cautions(self, deal):
        view = _awaited(deal)
        cautions = {str(move): self.presenter.caution(view, move) for move in view.legal}
        return {move: caution for move, caution in cautions.items() if caution}

    def why(self, deal):
        return self.presenter.why_trick(deal.view(None), NAMES)

    def why_not(self, deal, move):
        view = _awaited(deal)
        with pytest.raises(IllegalMove) as caught:
            deal.apply(view.seat, Move.parse(move))
        return self.presenter.why_not(view, caught.value)

    def reckoning(self, deal):
        return self.presenter.reckoning(deal.view(None), NAMES)

    def news(self, deal, *moves):
        """Make the moves, and return what the last of them posts in the channel."""
        deal = after(deal, *moves[:-1])
        deal, events = deal.apply(min(deal.awaited), Move.parse(moves[-1]))
        public = (e for e in events if e.is_seen_by(None) and self.presenter.is_news(e))
        return [self.presenter.narrate(event, deal.view(None), NAMES) for event in public]


def plays(cards):
    return [f"play {card}" for card in cards.split()]


def played_out(deal):
    """Finish a deal, each seat making its first legal move."""
    while deal.awaited:
        deal = after(deal, str(deal.legal(min(deal.awaited))[0]))
    return deal


def _awaited(deal, seat=None):
    return deal.view(min(deal.awaited) if seat is None else seat)
