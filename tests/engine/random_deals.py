"""Seeded deals of any registered game, under random options, for the tests over the registry."""

import pytest

from engine.deal import Place
from engine.errors import BadInput
from engine.games import GAMES
from engine.history import History

every_table = pytest.mark.parametrize(
    ("game", "seats"),
    [
        pytest.param(game, seats, id=f"{game.key}-{seats}")
        for game in GAMES.values()
        for seats in game.seat_counts
    ],
)


def random_rules(game, seats, rng):
    while True:
        rules = game.rules({option.key: _random_value(option, rng) for option in game.options})
        try:
            game.check_seats(seats, rules)
        except BadInput:
            continue
        return rules


def _random_value(option, rng):
    if option.bounds:
        low = option.bounds[0]
        return rng.randint(low, max(option.default, low + 3))
    return rng.choice(option.choices or (False, True))


def random_start(game, seats, rng):
    """Deal at some point of a match that has a fixed length or none."""
    number = rng.randint(1, 3)
    by_side = {side: rng.randrange(9) * (number > 1) for side in game.sides(seats)}
    totals = tuple(next(n for side, n in by_side.items() if s in side) for s in range(seats))
    place = Place(number, totals, rng.choice((None, None, 4)))
    rules = random_rules(game, seats, rng)
    return History.of(game, game.shuffle(rules, rng.randrange(seats), place, rng))


def random_history(game, seats, rng):
    """Play a deal out, with a share of wild moves that differs from deal to deal.

    Random moves alone would end most deals early or in the same contract.
    """
    history = random_start(game, seats, rng)
    wildness = rng.choice((0.1, 0.5, 1))
    for _ in range(500):
        deal = history.deal
        if not deal.awaited:
            return history
        seat = rng.choice(sorted(deal.awaited))
        if rng.random() < wildness:
            move = rng.choice(deal.legal(seat))
        else:
            move = game.rule_of_thumb(deal.view(seat), rng)
        history, _ = history.after(seat, move)
    pytest.fail("the deal does not end")


def moments(history):
    """Return the deal before the first move and after each."""
    return [history.game.start(history.deal.setup), *(step.after for step in history.steps())]
