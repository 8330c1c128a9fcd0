"""`leftbower arena`: two levels of computer player against each other, on duplicated deals."""

import json
import sys
from itertools import islice
from random import Random
from typing import Any

import click

from bot.terminal.lines import write
from engine.errors import BadInput, quoted
from engine.game import Game
from engine.games import game_named
from engine.players import LEVELS
from engine.players.arena import Mean, differences

MOST_DEALS = 1_000_000


def _game(context: click.Context, parameter: click.Parameter, name: str) -> Game[Any]:
    try:
        return game_named(name)
    except BadInput as error:
        raise click.BadParameter(str(error)) from None


def _levels(context: click.Context, parameter: click.Parameter, text: str) -> list[str]:
    levels = text.lower().replace(",", " ").split()
    if len(levels) != 2:
        raise click.BadParameter(f"name two levels, such as expert,basic, not {quoted(text)}")
    for level in levels:
        if level not in LEVELS:
            known = ", ".join(LEVELS)
            raise click.BadParameter(f"unknown level {quoted(level)}; the levels are {known}")
    return levels


@click.command()
@click.argument("game", callback=_game)
@click.option(
    "--players",
    required=True,
    metavar="A,B",
    callback=_levels,
    help=f"Two of {', '.join(LEVELS)}.",
)
@click.option(
    "--deals",
    required=True,
    type=click.IntRange(2, MOST_DEALS),
    help="How many different deals to play.",
)
@click.option("--seats", type=int, help="How many play. By default, the game's usual number.")
@click.option("--json", "as_json", is_flag=True, help="Print deals, difference and interval.")
def arena(
    game: Game[Any], players: list[str], deals: int, seats: int | None, as_json: bool
) -> None:
    """Measure by how many points a deal level A beats level B at GAME.

    Each deal is played once with A on each side, or in each seat where there are no partners,
    and with B everywhere else.
    """
    first, second = players
    seats = game.usual_seats if seats is None else seats
    try:
        game.check_seats(seats, game.rules())
    except BadInput as error:
        raise click.BadParameter(str(error), param_hint="'--seats'") from None
    played = islice(differences(game, first, second, Random("arena"), seats=seats), deals)
    is_hidden = not sys.stderr.isatty()
    with click.progressbar(played, deals, file=sys.stderr, hidden=is_hidden) as progress:
        mean = Mean.of(list(progress))
    if as_json:
        difference, *interval = (round(number, 4) for number in mean)
        write(json.dumps({"deals": deals, "difference": difference, "interval": interval}))
        return
    title = game.title if seats == game.usual_seats else f"{game.title} for {seats}"
    write(
        f"{title}, {deals:,} duplicated deals: {first} less {second} is {mean.value:+.3f} "
        f"points a deal (95% interval {mean.low:+.3f} to {mean.high:+.3f})."
    )
    if mean.low == mean.high:
        write("Every deal came out the same, so the interval says nothing. Play more deals.")
    elif mean.low <= 0 <= mean.high:
        write("That is within the noise.")
