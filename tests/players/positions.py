"""Positions for the computer players, laid out by hand or drawn from random deals."""

from contextlib import suppress

from engine.errors import BadInput, IllegalMove
from engine.games import GAMES
from engine.history import History
from engine.moves import Move
from engine.players import Knowledge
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
