"""Random deals of Euchre a second through the engine's public interface, beside OpenSpiel's.

Both are driven from Python in the same way: deal, then ask for the legal moves and make one at
random until the deal is over, and read the scores. They take turns, to meet the same load.
Times are CPU time. There is no target.
"""

import argparse
import json
import sys
from collections.abc import Callable
from importlib.util import find_spec
from random import Random
from time import process_time

from engine.deal import Place
from engine.games import GAMES

_DEALS_A_TURN = 500


def our_deals(count: int, rng: Random) -> None:
    game, place = GAMES["euchre"], Place(1, (0, 0, 0, 0))
    rules = game.rules({"idle_dealer_discards": True}, "american")
    for _ in range(count):
        deal = game.start(game.shuffle(rules, rng.randrange(4), place, rng))
        while awaited := deal.awaited:
            seat = min(awaited)
            deal, _ = deal.apply(seat, rng.choice(deal.legal(seat)))
        assert deal.scores is not None


def their_deals(count: int, rng: Random) -> None:
    import pyspiel

    game = pyspiel.load_game("euchre")
    for _ in range(count):
        state = game.new_initial_state()
        # Its deal is a series of chance moves, all equally likely, which are drawn like any other.
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        assert state.returns()


def their_deals_by_outcomes(count: int, rng: Random) -> None:
    """Deal as one must where chance moves may differ in probability, which takes longer."""
    import pyspiel

    game = pyspiel.load_game("euchre")
    for _ in range(count):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                actions, chances = zip(*state.chance_outcomes(), strict=True)
                state.apply_action(rng.choices(actions, chances)[0])
            else:
                state.apply_action(rng.choice(state.legal_actions()))
        assert state.returns()


def _seconds(play: Callable[[int, Random], None], rng: Random) -> float:
    start = process_time()
    play(_DEALS_A_TURN, rng)
    return process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a tenth of the deals")
    turns = 10 if parser.parse_args().quick else 100
    if find_spec("pyspiel") is None:
        sys.exit("This benchmark needs OpenSpiel: pip install open-spiel")
    rng = Random(0)
    their_deals(1, rng)
    drivers = (our_deals, their_deals, their_deals_by_outcomes)
    times = [[_seconds(driver, rng) for driver in drivers] for _ in range(turns)]
    ours, theirs, by_outcomes = (
        turns * _DEALS_A_TURN / sum(column) for column in zip(*times, strict=True)
    )
    figures = {
        "deals": turns * _DEALS_A_TURN,
        "deals_per_s": round(ours),
        "openspiel_deals_per_s": round(theirs),
        "ratio_to_openspiel": round(ours / theirs, 3),
        "ratio_to_openspiel_by_outcomes": round(ours / by_outcomes, 3),
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
