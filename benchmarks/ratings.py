"""Whether the boards deserve trust: forecasts, par, cheats, and the speed of a large server."""

import argparse
import asyncio
import json
import sys
from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from random import Random
from statistics import fmean, pstdev
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from openskill.models import BradleyTerryFull

from benchmarks.ladder import forecasts, large, luck, par, schemes
from benchmarks.ladder.community import Community
from benchmarks.ladder.luck import Luck
from benchmarks.ladder.played import Played, play
from benchmarks.ladder.schemes import Farm
from bot.features.standings.game_stats import luck_of
from bot.features.standings.ratings import model_for
from bot.store.opening import open_database
from bot.values.variants import VARIANTS
from engine.games import GAMES

Figures = dict[str, Any]

HEADLINE = "euchre"
GAMES_FORETOLD = 60
STAGES = (10, 30, 100, 300)
FARMS = {
    "none": Farm(every_days=1, wins=0),
    "daily": Farm(every_days=1, wins=2),
    "weekly": Farm(every_days=7, wins=3),
    "disguised": Farm(every_days=7, wins=3, losses=1),
}


class Size(NamedTuple):
    deals: int
    clubs: int
    seasons: int
    results: int
    boards: int
    games_each: Mapping[str, int]
    """Really played, for par. A game that is left out is too slow for so short a run."""


GAMES_EACH = dict.fromkeys(VARIANTS, 100) | {
    "euchre": 300,
    "euchre-2": 150,
    "euchre-3": 150,
    "minimisere": 250,
}
FULL = Size(2000, clubs=12, seasons=200, results=100_000, boards=1000, games_each=GAMES_EACH)
QUICK = Size(200, clubs=2, seasons=12, results=3000, boards=200, games_each={"euchre": 10})


def judge_game(key: str, its_luck: Luck, size: Size, rng: Random) -> Figures:
    def club() -> Community:
        return Community(VARIANTS[key].game, its_luck, rng)

    seasons = [list(club().games(GAMES_FORETOLD)) for _ in range(size.clubs)]
    agreements = [list(forecasts.agreement(club(), STAGES)) for _ in range(size.clubs // 2)]
    return {
        "deals_a_game": round(its_luck.deals_a_game, 1),
        "noise": round(its_luck.noise, 2),
        "beta": luck_of(key),
        "best_beta": forecasts.best_luck(seasons),
        "log_loss": round(forecasts.log_loss(model_for(luck_of(key)), seasons), 4),
        "log_loss_library_defaults": round(forecasts.log_loss(BradleyTerryFull(), seasons), 4),
        "agreement_after_games": {
            games: round(fmean(found), 2) for games, *found in zip(STAGES, *agreements, strict=True)
        },
    }


def judge_schemes(its_luck: Luck, size: Size, rng: Random) -> Figures:
    def clubs() -> list[Community]:
        return [Community(GAMES[HEADLINE], its_luck, rng) for _ in range(size.seasons)]

    farmers = {
        name: round(fmean(schemes.farmer_succeeds(club, farm) for club in clubs()), 3)
        for name, farm in FARMS.items()
    }
    leaders = list(filter(None, map(schemes.lucky_leader_succeeds, clubs())))
    playing_on, stopping = (round(fmean(found), 3) for found in zip(*leaders, strict=True))
    return {
        "farmer_on_podium": max(farmers["daily"], farmers["weekly"]),
        "farmer_on_podium_by_scheme": farmers,
        "lucky_leader_on_podium": {"playing_on": playing_on, "stopping": stopping},
    }


def judge_par(key: str, games: Sequence[Played], clubs: int) -> Figures:
    trial = par.Trial(key, games)
    found = [trial.agreements(Random(club)) for club in range(clubs)]
    by_rating, by_skill = (
        {stage: fmean(club[stage] for club in board) for stage in board[0]}
        for board in zip(*found, strict=True)
    )
    figures = {
        "games": len(games),
        "deals": sum(len(game.scores) for game in games),
        "variance_explained": round(trial.explained(), 2),
        "skill_deviation": round(pstdev(trial.strengths), 2),
        "rating_agreement": {stage: round(by_rating[stage], 2) for stage in by_skill},
        "skill_agreement": {stage: round(by_skill[stage], 2) for stage in by_skill},
    }
    if len(by_skill) == len(par.STAGES):
        gains = (trial.gain_by_weak_company(member, Random(member)) for member in par.MEMBERS)
        figures["speedup"] = round(par.speedup(by_rating, by_skill), 1)
        figures["gain_by_weak_company"] = round(fmean(gains), 3)
    return figures


def really_played(key: str, games_each: int) -> list[Played]:
    game, seats = VARIANTS[key]
    count = games_each * len(par.MEMBERS) // (seats or game.usual_seats)
    with ProcessPoolExecutor() as pool:
        return list(pool.map(partial(play, key), range(count)))


async def time_large_server(lucks: dict[str, Luck], size: Size, rng: Random) -> Figures:
    with TemporaryDirectory() as folder:
        async with open_database(f"sqlite:///{Path(folder) / 'large.db'}") as database:
            await large.fill(database, lucks, size.results, rng)
            recount = await large.time_recount(database, rng)
            leaderboard_ms = await large.time_boards(database, size.boards, rng)
    sizes = {"results": size.results, "members": large.MEMBERS}
    return {"leaderboard_ms": leaderboard_ms, **sizes, **recount}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a smaller, rougher run")
    size = QUICK if parser.parse_args().quick else FULL
    with ProcessPoolExecutor() as pool:
        measured = dict(zip(VARIANTS, pool.map(partial(_measure, size), VARIANTS), strict=True))
        lucks = {key: its_luck for key, (its_luck, _) in measured.items()}
        games = {key: figures for key, (_, figures) in measured.items()}
        seeds = {HEADLINE: "schemes"} | {k: f"schemes {k}" for k, v in VARIANTS.items() if v.seats}
        tried = {k: pool.submit(judge_schemes, lucks[k], size, Random(seeds[k])) for k in seeds}
        cheats = {key: _noted(f"schemes {key}", each.result()) for key, each in tried.items()}
    pars = {
        key: _noted(key, judge_par(key, really_played(key, games_each), size.clubs * 4))
        for key, games_each in size.games_each.items()
    }
    figures = {
        **({"par_speedup": speedup} if (speedup := pars[HEADLINE].get("speedup")) else {}),
        "log_loss": games[HEADLINE]["log_loss"],
        "log_loss_coin": round(forecasts.COIN, 4),
        "log_loss_library_defaults": games[HEADLINE]["log_loss_library_defaults"],
        **cheats.pop(HEADLINE),
        **asyncio.run(time_large_server(lucks, size, Random("large"))),
        "schemes_in_variants": cheats,
        "games": games,
        "par": pars,
    }
    print(json.dumps(figures))


def _measure(size: Size, key: str) -> tuple[Luck, Figures]:
    (game, seats), rng = VARIANTS[key], Random(key)
    its_luck = luck.measure(game, seats or game.usual_seats, size.deals, rng)
    return its_luck, _noted(key, judge_game(key, its_luck, size, rng))


def _noted(part: str, figures: Figures) -> Figures:
    print(f"{part}: {figures}", file=sys.stderr, flush=True)
    return figures


if __name__ == "__main__":
    main()
