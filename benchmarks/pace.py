"""How many days and visits a slow game takes across time zones, with and without each help."""

import argparse
import asyncio
import json
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import fmean, median
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import msgspec

from benchmarks.pace_challenges import challenge_days
from benchmarks.pace_players import Help, Played, play_game
from bot.present.length import Measured
from bot.store.opening import open_database
from bot.tables.plans import Format, plan_for
from bot.values.server import ServerSettings
from bot.values.variants import VARIANTS


class Size(NamedTuple):
    """The games played with every help, and those on which the helps are compared."""

    games: int
    compared: int


FULL = {
    "euchre": Size(25, 5),
    "euchre-2": Size(25, 0),
    "euchre-3": Size(15, 0),
    "minimisere": Size(9, 3),
    "anarchy": Size(5, 3),
    "squint": Size(7, 3),
}
QUICK = dict.fromkeys(FULL, Size(1, 0)) | {"euchre": Size(5, 0)}

CHALLENGES, QUICK_CHALLENGES = 41, 9

_FORMATS = (Format.CLASSIC, Format.SIDE_BY_SIDE)
_DATA = Path(__file__).parents[1] / "data" / "pace.json"


class Trial(NamedTuple):
    game: str
    format: Format
    helps: Help
    seed: int


Results = dict[Trial, Played]


def play(trial: Trial) -> Played:
    game, seats = VARIANTS[trial.game]
    plan = plan_for(
        game,
        ServerSettings(),
        players=seats,
        pace="daily",
        format=trial.format,
        play_out=Help.PLAYING_OUT in trial.helps,
    )

    async def on_a_new_database(folder: str) -> Played:
        async with open_database(f"sqlite:///{folder}/pace.db") as database:
            return await play_game(database, plan, trial.helps, trial.seed)

    with TemporaryDirectory(prefix="leftbower-pace-") as folder:
        return asyncio.run(on_a_new_database(folder))


def rows_of(game: str, size: Size) -> list[tuple[Help, int]]:
    """List the helps to try, each with its number of games. Only Euchre has calls to make early."""
    singly = [each for each in Help.ALL if each is not Help.EARLY_CALLS or game == "euchre"]
    compared = [(helps, size.compared) for helps in (Help.NONE, *singly, Help.ALL)]
    return [*(compared if size.compared else ()), (Help.ALL, size.games)]


def games_of(results: Results, game: str, format: Format, helps: Help, count: int) -> list[Played]:
    return [results[Trial(game, format, helps, seed)] for seed in range(count)]


def row(results: Results, game: str, helps: Help, count: int) -> dict[str, Any]:
    name = str(helps.name).lower().replace("_", " ")
    figures: dict[str, Any] = {"game": game, "helps": name, "games": count}
    for format in _FORMATS:
        played = games_of(results, game, format, helps, count)
        figures[f"days_{format}"] = round(median(each.days for each in played), 1)
        figures[f"visits_{format}"] = median(each.visits for each in played)
    return figures


def for_lobbies(results: Results, key: str, count: int) -> Measured:
    game, seats = VARIANTS[key]
    classic, side_by_side = (games_of(results, key, format, Help.ALL, count) for format in _FORMATS)
    return Measured(
        seats=seats or game.usual_seats,
        target=int(game.rules().get("target", 0)) or None,
        deals=round(fmean(each.deals for each in classic), 1),
        moves_a_deal=round(fmean(each.moves / each.deals for each in classic), 1),
        days_a_deal=round(fmean(each.days / each.deals for each in classic), 2),
        days_side_by_side=round(median(each.days for each in side_by_side), 1),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    choice = parser.add_mutually_exclusive_group()
    choice.add_argument("--quick", action="store_true", help="few games, all with every help")
    choice.add_argument("--write", action="store_true", help="also write data/pace.json")
    arguments = parser.parse_args()
    sizes = QUICK if arguments.quick else FULL

    wanted = [(game, *each) for game, size in sizes.items() for each in rows_of(game, size)]
    trials = {
        Trial(game, format, helps, seed): None
        for game, helps, count in wanted
        for format in _FORMATS
        for seed in range(count)
    }
    with ProcessPoolExecutor() as pool:
        results = dict(zip(trials, pool.map(play, trials), strict=True))
        challenges = range(QUICK_CHALLENGES if arguments.quick else CHALLENGES)
        days = round(median(pool.map(challenge_days, challenges)), 2)

    rows = [row(results, *each) for each in wanted]
    for cells in [list(rows[0]), *(list(each.values()) for each in rows)]:
        print("{:<12}{:<14}{:>5}{:>14}{:>16}{:>19}{:>21}".format(*cells))
    print(f"A challenge at Squint between Tokyo and Chicago takes {days} days.")
    if arguments.write:
        measured = {game: for_lobbies(results, game, size.games) for game, size in sizes.items()}
        _DATA.write_bytes(msgspec.json.format(msgspec.json.encode(measured)) + b"\n")
    # A game's last row is its largest, with every help.
    figures = {
        f"{each['game']}_{key}": value
        for each in rows
        for key, value in each.items()
        if key.startswith(("days", "visits"))
    }
    print(json.dumps(figures | {"challenge_days": days, "rows": rows}))


if __name__ == "__main__":
    main()
