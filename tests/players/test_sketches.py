"""A sketch plays by the same rules as its game, and imagines only deals that could be."""

from random import Random

import pytest

from engine.history import History
from engine.players import Knowledge
from engine.players.bits import CARDS, mask_of, numbers_in
from engine.players.sketch import NOBODY
from engine.players.sketched import sketch_of
from tests.engine.random_deals import every_table, random_history


def laid_out(history):
    game, setup = history.game, history.deal.setup
    sketch = sketch_of(game)(game.start(setup).view(None), game.pack(setup.seats, setup.rules))
    sketch.lay(setup)
    return sketch


@every_table
def test_a_sketch_follows_the_engine_move_by_move(game, seats):
    for seed in range(60):
        history = random_history(game, seats, Random(seed))
        sketch = laid_out(history)
        for step in history.steps():
            if not step.before.sealed:
                assert sketch.turn == step.seat
            sketch.turn = step.seat
            hand = sketch.hands[step.seat]
            legal = {move.card or sketch.action_of(move) for move in step.before.legal(step.seat)}
            options = sketch.options(hand)
            assert options
            assert {CARDS[o] if o < len(CARDS) else o for o in options} <= legal
            assert len(sketch.traits(hand, options)) == len(options)
            card = step.move.card
            sketch.make(
                numbers_in(mask_of([card], hand))[0] if card else sketch.action_of(step.move)
            )
        assert sketch.turn == NOBODY
        assert sketch.scores() == history.deal.scores
