"""Deals laid out and played by hand, so that a test reads like a deal."""

from random import Random

import pytest

from engine.cards import Card
from engine.deal import Place, Setup
from engine.errors import IllegalMove
from engine.games import GAMES
from engine.moves import Move


def cards(text):
    return tuple(map(Card.parse, text.split()))


def dealt(game, *hands, dealer, table="", number=1, totals=None, length=None, **rules):
    """Start a deal from hands such as "JH AH KH AS 9C", which must be a possible deal."""
    game = GAMES[game]
    place = Place(number, tuple(totals or [0] * len(hands)), length)
    setup = Setup(
        game.rules(rules), game.revision, place, dealer, tuple(map(cards, hands)), cards(table)
    )
    game.check(setup)
    return game.start(setup)


def after(deal, *moves):
    """Make moves: "play JH" for the lowest awaited seat, or (2, "alone") for a given one."""
    for move in moves:
        seat, text = (min(deal.awaited), move) if isinstance(move, str) else move
        deal, _ = deal.apply(seat, Move.parse(text))
    return deal


def legal(deal, seat):
    return {str(move) for move in deal.legal(seat)}


def refusal(deal, seat, move):
    with pytest.raises(IllegalMove) as caught:
        deal.apply(seat, Move.parse(move))
    return caught.value.reason


def playing(deal, *tricks):
    """Play cards in turn, such as "JH JD QH 9S"."""
    return after(deal, *(f"play {card}" for card in " ".join(tricks).split()))


def played_out(deal):
    """Finish a deal whose outcome does not depend on how it is played."""
    while deal.awaited:
        seat = min(deal.awaited)
        deal, _ = deal.apply(seat, deal.legal(seat)[0])
    return deal


def advice(game, deal, seat=None):
    """Return the rule-of-thumb move of a seat, by default the lowest awaited."""
    view = deal.view(min(deal.awaited) if seat is None else seat)
    return str(GAMES[game].rule_of_thumb(view, Random(0)))
