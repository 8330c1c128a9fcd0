"""Seeded deals of any registered game, under random options, for the tests over the registry."""

import pytest

from engine.deal import Place
from engine.errors import BadInput
from engine.games import GAMES
from engine.history import History
from engine.moves import Move

every_table = pytest.mark.parametrize(
    ("game", "seats"),
    [
        pytest.param(game, seats, id=f"{game.key}-{seats}")
        for game in GAMES.values()
        for seats in game.seat_counts
    ],
)

_FOR_POOR_HANDS = ("farmers_hand", "ace_no_face", "going_under")


def random_rules(game, seats, rng, **given):
    while True:
        rules = game.rules({o.key: _random_value(o, rng) for o in game.options} | given)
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


def random_start(game, seats, rng, **given):
    """Deal at some point of a match that has a fixed length or none."""
    number = rng.randint(1, 3)
    by_side = {side: rng.randrange(9) * (number > 1) for side in game.sides(seats)}
    totals = tuple(next(n for side, n in by_side.items() if s in side) for s in range(seats))
    place = Place(number, totals, rng.choice((None, None, 4)))
    rules, dealer = random_rules(game, seats, rng, **given), rng.randrange(seats)
    # Rules for poor hands would hardly ever come into play after one fair shuffle.
    shuffles = rng.choice((1, 200)) if any(map(rules.get, _FOR_POOR_HANDS)) else 1
    setups = (game.shuffle(rules, dealer, place, rng) for _ in range(shuffles))
    return History.of(game, min(setups, key=_poorest_hand))


def _poorest_hand(setup):
    return min(sum(card.rank for card in hand) for hand in setup.hands)


def random_history(game, seats, rng, **given):
    """Play a deal out, with a share of wild moves that differs from deal to deal.

    Random moves alone would end most deals early or in the same contract. A deal that is
    thrown in either ends there or is dealt again.
    """
    history = random_start(game, seats, rng, **given)
    wildness = rng.choice((0.1, 0.5, 1))
    if history.deal.setup.rules.get("no_trump") and rng.random() < 0.4:
        history = _at_no_trump(history)
    for _ in range(500):
        if history.deal.is_thrown_in and rng.random() < 0.5:
            history = history.dealt_again(rng)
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


def _at_no_trump(history):
    """Pass to round two and call no trump, which seldom happens by chance."""
    for move in (*[Move("pass")] * history.deal.setup.seats, Move("notrump")):
        if move in history.deal.legal(seat := min(history.deal.awaited)):
            history, _ = history.after(seat, move)
    return history


def moments(history):
    """Return the deal before the first move and after each."""
    return [history.game.start(history.deal.setup), *(step.after for step in history.steps())]
