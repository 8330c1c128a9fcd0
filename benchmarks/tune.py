"""Learn the computer players' numbers by self-play: `python -m benchmarks.tune GAME --write`.

At a decision, some options are each played out with the cards as they really lie. The weights of
their traits move towards the differences found, most for the options that would be chosen.
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import replace
from math import sqrt
from pathlib import Path
from random import Random
from statistics import fmean, pstdev
from time import process_time
from typing import Any

from engine.deal import Place, Scores
from engine.errors import BadInput
from engine.game import Game
from engine.games import GAMES
from engine.options import Rules
from engine.players.instinct import Instinct
from engine.players.sketch import NOBODY, Action, Sketch
from engine.players.sketched import sketch_of
from engine.players.tuning import Tuning, Weights

FOLDER = Path(__file__).parent.parent / "data" / "players"
DEALS = {"anarchy": 2_000, "euchre": 100_000, "minimisere": 50_000, "squint": 10_000}
"""The length of the runs that made the numbers which ship."""

_RATE = 0.12
_CAUTION = 10.0
"""A new trait learns as slowly as if it had been met so often already."""
_FAVOURITES = 3
_CURIOSITY = 0.25
"""The share of the attention that goes to all the options tried alike, good or bad."""
_STAGES = 20
_SETTLING_STAGES = 3
_SMALLEST = 0.004
"""A weight below this share of the spread is not worth storing."""


class Learner:
    def __init__(self, game: Game[Any], rng: Random) -> None:
        kind = sketch_of(game)
        assert kind is not None
        self.game, self.kind, self.rng = game, kind, rng
        self.tuning = Tuning(Weights(), pace=1, spread=1)
        self.experience: dict[Hashable, float] = defaultdict(lambda: _CAUTION)

    def train(self, deals: int) -> None:
        for stage in range(_STAGES):
            if stage < _SETTLING_STAGES:
                self.measure(200)
            instinct = Instinct(self.tuning)
            for _ in range(deals // _STAGES):
                self._play(instinct, _RATE * (1 - stage / _STAGES))
        self.measure(deals // 10)

    def measure(self, deals: int) -> None:
        """Find how deals usually end, under the default rules."""
        instinct, game = Instinct(self.tuning), self.game
        ends = []
        for _ in range(deals):
            deal = self._deal(game.usual_seats, game.rules())
            while deal.turn != NOBODY:
                deal.make(instinct.pick(deal))
            scores = deal.scores()
            ends.append(scores[deal.dealer :] + scores[: deal.dealer])
        results: Counter[Scores] = Counter()
        if len(game.sides(game.usual_seats)) == 2:
            results.update(scores[:2] for scores in ends if any(scores))
        self.tuning = replace(
            self.tuning,
            pace=fmean(map(fmean, ends)),
            spread=pstdev(self._margin(s, seat) for s in ends for seat in range(len(s))) or 1,
            results=tuple((a, b, n / results.total()) for (a, b), n in sorted(results.items())),
        )

    def _play(self, instinct: Instinct, rate: float) -> None:
        deal = self._deal(*self._table())
        while deal.turn != NOBODY:
            hand = deal.hands[deal.turn]
            options = deal.options(hand)
            if len(options) > 1:
                values = instinct.values(deal, hand, options)
                self._learn(deal, options, values, instinct, rate)
                options = self.rng.choices(options, instinct.chances(values))
            deal.make(options[0])

    def _learn(
        self,
        deal: Sketch,
        options: Sequence[Action],
        values: Sequence[float],
        instinct: Instinct,
        rate: float,
    ) -> None:
        ranked = sorted(range(len(options)), key=lambda at: -values[at])
        others = ranked[_FAVOURITES:]
        tried = ranked[:_FAVOURITES] + self.rng.sample(others, min(1, len(others)))
        shares = [
            (1 - _CURIOSITY) * chance + _CURIOSITY / len(tried)
            for chance in instinct.chances([values[at] / 2 for at in tried])
        ]
        errors = [
            self._margin(deal.finish(options[at], instinct.pick).scores(), deal.turn) - values[at]
            for at in tried
        ]
        common = sum(share * error for share, error in zip(shares, errors, strict=True))
        described = deal.traits(deal.hands[deal.turn], [options[at] for at in tried])
        weights, experience = self.tuning.weights, self.experience
        for traits, share, error in zip(described, shares, errors, strict=True):
            step = rate * share * (error - common)
            for trait in traits:
                experience[trait] += share * (1 - share)
                weights[trait] += step / sqrt(experience[trait])

    def _margin(self, scores: Scores, seat: int) -> float:
        rivals = [scores[side[0]] for side in self.game.sides(len(scores)) if seat not in side]
        return scores[seat] - sum(rivals) / len(rivals)

    def _table(self) -> tuple[int, Rules]:
        """Draw a number of players and options, the usual ones more often than the rest."""
        game, rng = self.game, self.rng
        while True:
            seats = rng.choice((game.usual_seats, rng.choice(game.seat_counts)))
            preset = rng.choice([*game.presets] or [None])
            changed = {
                option.key: rng.choice(option.choices or (False, True))
                for option in game.options
                if not option.bounds and rng.random() < (0.15 if preset else 0.6)
            }
            try:
                game.check_seats(seats, rules := game.rules(changed, preset))
            except BadInput:
                continue
            return seats, rules

    def _deal(self, seats: int, rules: Rules) -> Sketch:
        game = self.game
        setup = game.shuffle(rules, 0, Place(2, (0,) * seats), self.rng)
        deal = self.kind(game.start(setup).view(None), game.pack(seats, rules))
        deal.lay(setup)
        return deal


def written(tuning: Tuning) -> str:
    """Return the numbers as JSON, with a line for each kind of trait."""
    digits = 3 if tuning.spread < 5 else 2
    rows: dict[str, list[list[float]]] = defaultdict(list)
    for trait, weight in tuning.weights.items():
        assert isinstance(trait, tuple)
        if abs(weight) >= _SMALLEST * tuning.spread:
            rows[trait[0]].append([*map(int, trait[1:]), round(weight, digits)])
    lines = (
        f'"{name}":{json.dumps(sorted(rows[name]), separators=(",", ":"))}' for name in sorted(rows)
    )
    results = [[ours, theirs, round(share, 5)] for ours, theirs, share in tuning.results]
    head = f'"pace":{tuning.pace:.3f},"spread":{tuning.spread:.3f},"results":{results}'
    return "{" + head + ',"weights":{\n' + ",\n".join(lines) + "\n}}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="euchre", choices=sorted(DEALS))
    parser.add_argument("--deals", type=int, help="by default, as many as for the shipped numbers")
    parser.add_argument("--quick", action="store_true", help="a fiftieth of the deals")
    parser.add_argument("--write", action="store_true", help="replace the numbers in data/players")
    arguments = parser.parse_args()
    deals = arguments.deals or DEALS[arguments.game] // (50 if arguments.quick else 1)
    learner = Learner(GAMES[arguments.game], Random(f"tune {arguments.game}"))
    learner.train(deals)
    if arguments.write:
        (FOLDER / f"{arguments.game}.json").write_text(written(learner.tuning), "utf-8")
    traits = len(learner.tuning.weights)
    print(json.dumps({"deals": deals, "traits": traits, "cpu_s": round(process_time(), 1)}))


if __name__ == "__main__":
    main()
