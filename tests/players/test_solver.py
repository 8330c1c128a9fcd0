"""The solver finds what trying every line of play in the engine finds."""

from functools import cache
from random import Random

import pytest

from engine.games import GAMES
from engine.games.euchre.search import SKETCH
from tests.engine.random_deals import random_history

EUCHRE = GAMES["euchre"]


@cache
def by_brute_force(deal):
    if deal.scores is not None:
        return deal.scores
    (seat,) = deal.awaited
    ends = (by_brute_force(deal.apply(seat, move)[0]) for move in deal.legal(seat))
    return max(ends, key=lambda scores: scores[seat] - scores[(seat + 1) % 4])


@pytest.mark.parametrize(("cards_left", "deals"), [(3, 80), (4, 4)])
def test_the_solver_agrees_with_brute_force(cards_left, deals):
    results = set()
    for seed in range(deals):
        history = random_history(EUCHRE, 4, Random(seed))
        setup = history.deal.setup
        sketch = SKETCH(EUCHRE.start(setup).view(None), EUCHRE.pack(4, setup.rules))
        sketch.lay(setup)
        for step in history.steps():
            sketch.turn, action = step.seat, sketch.action_of(step.move)
            if step.move.verb == "play" and len(step.before.held(step.seat)) <= cards_left:
                scores, _ = sketch.solve(action)
                assert scores == by_brute_force(step.after)
                results.add(max(scores))
            sketch.make(action)
    by_brute_force.cache_clear()
    assert len(results) > 1
