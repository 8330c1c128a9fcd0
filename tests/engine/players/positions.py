"""Positions for the computer players, laid out by hand or drawn from random deals."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import numpy as np

from engine.errors import BadInput, IllegalMove
from engine.games import GAMES
from engine.history import History
from engine.moves import Move
from engine.players import Knowledge
from engine.players.bits import CARDS, mask_of, number_of, numbers_in
from engine.players.sketched import Sketched, sketch_of
from tests.engine import secrecy
from tests.engine.random_deals import moments
from tests.engine.tabletop import dealt

AMERICAN = {"dealer": 3, "table": "9H", **GAMES["euchre"].presets["american"]}


def played(game, hands, *moves, **setting):
    """Deal these hands and make these moves, each for the lowest awaited seat."""
    history = History.of(GAMES[game], dealt(game, *hands, **setting).setup)
    for move in moves:
        history, _ = history.after(min(history.deal.awaited), Move.parse(move))
    return history


def to_move(history):
    return Knowledge.of(history, min(history.deal.awaited))


def seated_moments(history, rng, count):
    """Yield the knowledge of some seats at their turns, with the deal as it really was."""
    steps = list(history.steps())
    for index in rng.sample(range(len(steps)), min(count, len(steps))):
        then = History(history.game, history.moves[:index], steps[index].before)
        yield Knowledge.of(then, steps[index].seat), then


def disguises(history, seat, rng):
    """Return deals that differ from this one only in cards and choices hidden from the seat."""
    game, setup = history.game, history.deal.setup
    held = [deal.held(seat) for deal in moments(history)]
    seen = secrecy._seen(history, held)
    redeals = [secrecy._redealt(history, seen, share, rng) for share in (1, 0.3, 0, 0)]
    secrets = [(setup, moves) for moves in secrecy._other_secrets(history, seat, rng)]
    found = []
    for other_setup, moves in redeals + secrets:
        with suppress(BadInput, IllegalMove):
            game.check(other_setup)
            other = History.of(game, other_setup, tuple(moves))
            if other != history and [deal.held(seat) for deal in moments(other)] == held:
                found.append(other)
    return found


def imagined_hands(history, seat, count=300):
    model = Sketched(Knowledge.of(history, seat), Random(0), sketch_of(history.game))
    for masks in model.belief.draw(count).hands.T.tolist():
        yield [{str(CARDS[n]) for n in numbers_in(hand)} for hand in masks]


def opening_sketch(game, setup):
    return sketch_of(game)(game.start(setup).view(None), game.pack(setup.seats, setup.rules))


def reshuffled(game, setup, rng, count):
    """Return setups that share only their options and any card face up with this one."""
    face_down = opening_sketch(game, setup).face_down
    face_up = tuple(card for card in setup.table if not face_down >> number_of(card) & 1)
    cards = [card for cards in (*setup.hands, setup.table[len(face_up) :]) for card in cards]
    size, setups = len(setup.hands[0]), []
    for _ in range(count):
        rng.shuffle(cards)
        hands = tuple(tuple(cards[seat * size :][:size]) for seat in range(setup.seats))
        setups.append(replace(setup, hands=hands, table=(*face_up, *cards[setup.seats * size :])))
    return setups


def laid_out(game, setups):
    """Return a sketch of these deals with the cards as they really lie."""
    sketch = opening_sketch(game, setups[0]).picked(np.zeros(len(setups), int))
    for at, setup in enumerate(setups):
        rest = sketch.face_down
        for seat, hand in enumerate(setup.hands):
            sketch.hands[seat, at] = mask = mask_of(hand, rest)
            rest &= ~mask
        undealt = [card for card in setup.table if mask_of([card]) & rest]
        top = mask_of(undealt[: sketch.top_size])
        sketch.undealt[:, at] = top, rest ^ top
    return sketch


def action_of(sketch, at, move):
    """Of two Jokers, a card's move takes the one that the hand holds."""
    return number_of(move.card, int(sketch.hand[at])) if move.card else sketch.calls[move]
