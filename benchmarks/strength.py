"""How strong the computer players are, and how long they think. Intervals are 95% intervals."""

import argparse
import json
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from importlib.util import find_spec
from itertools import pairwise
from math import ceil, sqrt
from random import Random
from statistics import fmean
from time import perf_counter, process_time
from typing import Any, NamedTuple

from engine.deal import Place, Setup
from engine.game import Game
from engine.games import GAMES
from engine.history import History
from engine.moves import Move, Seat
from engine.options import Rules
from engine.players import LEVELS, Knowledge, choose
from engine.players.arena import Mean, Table, differences, line_up

Figures = dict[str, Any]
Dealer = Callable[[Setup, Sequence[Seat], int], History]
"""Plays a deal with experts in the given seats."""


class Size(NamedTuple):
    """Matches against basics, and duplicated deals for each step from random up to expert."""

    matches: int
    steps: tuple[int, int, int]
    timed_deals: int


class Variant(NamedTuple):
    """A game with its number of players and its rules. `key` begins the names of its figures."""

    key: str
    game: Game[Any]
    seats: int
    rules: Rules

    @staticmethod
    def usual(game: Game[Any]) -> "Variant":
        return Variant(game.key, game, game.usual_seats, game.rules())


FULL = {
    "euchre": Size(400, (100, 300, 2000), 60),
    "minimisere": Size(300, (100, 300, 1000), 60),
    "anarchy": Size(60, (50, 80, 200), 20),
    "squint": Size(100, (60, 400, 500), 25),
}
QUICK = Size(2, (2, 2, 2), 1)
RIVAL_GAMES = 400
VARIANT_DEALS = {2: 1000, 3: 500, 4: 300}
"""Duplicated deals of Euchre, by the number of players."""

# Whoever ends a game of Anarchy pays for it, so a fair one has its length fixed beforehand.
_MATCHES: dict[str, dict[str, int]] = {"anarchy": {"deals": 8}}
_SHORT_MATCHES = {
    "euchre": {"target": 5},
    "minimisere": {"target": 10},
    "anarchy": {"deals": 1},
    "squint": {"target": 25},
}


def on_all_cores(label: str, measure: Callable[[int], float], count: int) -> list[float]:
    """Measure each number below `count`. The results do not depend on how many cores there are."""
    found = []
    with ProcessPoolExecutor() as pool:
        for value in pool.map(measure, range(count), chunksize=1 + count // 500):
            found.append(value)
            if len(found) % 100 == 0:
                print(f"{label}: {fmean(found):.3f} after {len(found)}", file=sys.stderr)
    return found


def share_of_match(game: Game[Any], rules: Rules, play: Dealer, match: int) -> float:
    """Play a whole match, and return the experts' share of the win.

    From one match to the next they take each side in turn, on the same deals.
    """
    seats = game.usual_seats
    cards, at = divmod(match, len(game.sides(seats)))
    side, rng = game.sides(seats)[at], Random(f"strength {cards}")
    totals, dealer, number = (0,) * seats, rng.randrange(seats), 1
    while True:
        setup = game.shuffle(rules, (dealer + number) % seats, Place(number, totals), rng)
        deal = play(setup, side, rng.getrandbits(48)).deal
        assert deal.scores is not None
        totals = tuple(map(sum, zip(totals, deal.scores, strict=True)))
        if game.ends_match(deal, totals):
            return (totals[side[0]] == max(totals)) * len(side) / totals.count(max(totals))
        number += 1


def share_of_matches(game: Game[Any], rules: Rules, count: int, play: Dealer) -> Mean:
    """The interval is Wilson's."""
    shares = on_all_cores(game.key, partial(share_of_match, game, rules, play), count)
    share, pull = fmean(shares), 1.96**2 / count
    reach = sqrt(pull * share * (1 - share) + pull**2 / 4)
    return Mean(
        share, (share + pull / 2 - reach) / (1 + pull), (share + pull / 2 + reach) / (1 + pull)
    )


def against_ismcts(quick: bool) -> Figures:
    if find_spec("pyspiel") is None:
        sys.exit("This benchmark needs OpenSpiel: pip install open-spiel")
    from benchmarks.ismcts import EUCHRE, RULES, play_against_ismcts

    rules = Rules({**RULES, **_SHORT_MATCHES["euchre"]}) if quick else RULES
    count = QUICK.matches if quick else RIVAL_GAMES
    share = share_of_matches(EUCHRE, rules, count, play_against_ismcts)
    return _reported("euchre_v_ismcts", share, games=count)


def against_basics(game: Game[Any], quick: bool) -> Figures:
    rules = game.rules((_SHORT_MATCHES if quick else _MATCHES).get(game.key, {}))
    count = (QUICK if quick else FULL[game.key]).matches
    share = share_of_matches(game, rules, count, partial(_play_against_basics, game))
    fair = round(share.value * len(game.sides(game.usual_seats)), 2)
    return _reported(f"{game.key}_v_basic", share, games=count, times_fair_share=fair)


def _play_against_basics(game: Game[Any], setup: Setup, side: Sequence[Seat], seed: int) -> History:
    return Table(game, setup, seed).play(line_up(side, setup.seats, "expert", "basic"))


def ladder(game: Game[Any], quick: bool) -> Figures:
    figures: Figures = {}
    steps = (QUICK if quick else FULL[game.key]).steps
    for (lower, upper), deals in zip(pairwise(LEVELS), steps, strict=True):
        figures |= _lead(Variant.usual(game), upper, lower, deals)
    return figures


def euchre_variants(seats: int, quick: bool) -> Figures:
    """Measure Euchre for so many players, with no house rule and with all of them."""
    figures: Figures = {}
    game = GAMES["euchre"]
    house_rules = game.rules({option.key: True for option in game.options if option.is_house_rule})
    for variant in (
        Variant(f"euchre_{seats}", game, seats, game.rules()),
        Variant(f"euchre_{seats}_house", game, seats, house_rules),
    ):
        for level in ("good", "expert"):
            figures |= _lead(variant, level, "basic", 2 if quick else VARIANT_DEALS[seats])
        figures |= _timed(variant, "expert", quick)
    return figures


def _lead(variant: Variant, upper: str, lower: str, deals: int) -> Figures:
    key = f"{variant.key}_{upper}_over_{lower}"
    gains = on_all_cores(key, partial(_gain, variant, upper, lower), deals)
    return _reported(key, Mean.of(gains), deals=deals)


def _gain(variant: Variant, upper: str, lower: str, deal: int) -> float:
    _, game, seats, rules = variant
    rng = Random(f"strength {upper} {deal}")
    return next(differences(game, upper, lower, rng, seats=seats, rules=rules))


def thinking(quick: bool) -> Figures:
    figures: Figures = {}
    for key in FULL:
        for level in ("good", "expert"):
            figures |= _timed(Variant.usual(GAMES[key]), level, quick)
    experts = [figures[f"{key}_expert_ms"] for key in FULL]
    return figures | {
        "think_p99_ms": max(times["p99"] for times in experts),
        "think_p99_wall_ms": max(times["p99_wall"] for times in experts),
    }


def _timed(variant: Variant, level: str, quick: bool) -> Figures:
    """Time every move at which there is a choice, with the same level in all seats."""
    times = _times(variant, level, (QUICK if quick else FULL[variant.game.key]).timed_deals, quick)
    cpu, wall = (sorted(1000 * time for time in clock) for clock in zip(*times, strict=True))
    at = ceil(0.99 * len(times)) - 1
    return {
        f"{variant.key}_{level}_ms": {
            "moves": len(times),
            "mean": round(fmean(cpu), 1),
            "p99": round(cpu[at], 1),
            "p99_wall": round(wall[at], 1),
            "max": round(cpu[-1], 1),
        }
    }


def _times(variant: Variant, level: str, deals: int, quick: bool) -> list[tuple[float, float]]:
    times = []

    def timed(knowledge: Knowledge, level: str, seed: int) -> Move:
        cpu, wall = process_time(), perf_counter()
        move = choose(knowledge, level, seed)
        if level != "basic":
            times.append((process_time() - cpu, perf_counter() - wall))
        return move

    _, game, seats, rules = variant
    rng = Random("strength thinking")
    levels = line_up(range(1 if quick else seats), seats, level, "basic")
    for _ in range(deals):
        setup = game.shuffle(rules, rng.randrange(seats), Place(1, (0,) * seats), rng)
        Table(game, setup, rng.getrandbits(48), timed).play(levels)
    return times


def _reported(key: str, mean: Mean, **facts: float) -> Figures:
    value, *interval = (round(number, 3) for number in mean)
    return {key: value, f"{key}_interval": interval} | {f"{key}_{k}": v for k, v in facts.items()}


PARTS: dict[str, Callable[[bool], Figures]] = {
    "ismcts": against_ismcts,
    **{f"{key}-matches": partial(against_basics, GAMES[key]) for key in FULL},
    **{f"{key}-ladder": partial(ladder, GAMES[key]) for key in FULL},
    **{f"euchre-for-{seats}": partial(euchre_variants, seats) for seats in VARIANT_DEALS},
    "thinking": thinking,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a few short matches and deals")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="parts to run")
    arguments = parser.parse_args()
    figures: Figures = {}
    start = perf_counter()
    for part in arguments.only:
        found = PARTS[part](arguments.quick)
        print(f"{part}, after {perf_counter() - start:.0f} s: {found}", file=sys.stderr)
        figures |= found
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
