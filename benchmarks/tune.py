"""Learn the computer players' numbers: `python -m benchmarks.tune GAME --write`."""

import argparse
import json
from pathlib import Path
from random import Random
from time import process_time

import numpy as np

from benchmarks.tune_deals import Dealer
from benchmarks.tune_imitation import Imitation
from benchmarks.tune_practice import Practice
from engine.games import GAMES
from engine.players.sketched import tuning_name
from engine.players.tuning import GRAINS, Tuning, tuning_of

FOLDER = Path(__file__).parent.parent / "data" / "players"
DEALS = {
    "anarchy": (60_000, 8_000),
    "euchre": (1_000_000, 100_000),
    "euchre-2": (1_000_000, 60_000),
    "euchre-3": (1_000_000, 60_000),
    "minimisere": (300_000, 25_000),
    "squint": (150_000, 15_000),
}
"""The deals of self-play, and those of the rule of thumb, that made the numbers which ship."""


def written(tuning: Tuning) -> str:
    """Return the numbers as JSON, with a line for each trait."""
    rows = {
        name: np.rint(table * GRAINS / tuning.spread).astype(int).tolist()
        for name, table in tuning.weights.items()
    }
    lines = (f'"{name}":{json.dumps(rows[name], separators=(",", ":"))}' for name in sorted(rows))
    results = [[*points, round(share, 5)] for points, share in tuning.results]
    head = f'"pace":{tuning.pace:.3f},"spread":{tuning.spread:.3f},"results":{results}'
    return "{" + head + ',"weights":{\n' + ",\n".join(lines) + "\n}}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="euchre", choices=sorted(GAMES))
    parser.add_argument("--seats", type=int, help="for a game that is tuned for each number")
    parser.add_argument(
        "--extend", action="store_true", help="keep the shipped numbers, and learn only new traits"
    )
    parser.add_argument(
        "--deals", type=int, help="of self-play; by default, as many as for the shipped numbers"
    )
    parser.add_argument("--quick", action="store_true", help="a fiftieth of the deals")
    parser.add_argument("--write", action="store_true", help="replace the numbers in data/players")
    arguments = parser.parse_args()
    game = GAMES[arguments.game]
    seats = arguments.seats or game.usual_seats
    if seats not in game.seat_counts:
        parser.error(f"{game.title} is not played by {seats}")
    name = tuning_name(game, seats)
    played, watched = (deals // (50 if arguments.quick else 1) for deals in DEALS[name])
    extended = tuning_of(name) if arguments.extend else None
    practice = Practice(Dealer(game, seats, Random(f"tune {name}")), extended)
    practice.train(arguments.deals or played)
    dealer = Dealer(game, seats, Random(f"imitate {name}"))
    Imitation(dealer, practice.tuning, practice.kept).train(watched)
    if arguments.write:
        (FOLDER / f"{name}.json").write_text(written(practice.tuning), "utf-8")
    traits = sum(int(np.count_nonzero(table)) for table in practice.tuning.weights.values())
    figures = {"deals": arguments.deals or played, "traits": traits}
    print(json.dumps(figures | {"cpu_s": round(process_time(), 1)}))


if __name__ == "__main__":
    main()
