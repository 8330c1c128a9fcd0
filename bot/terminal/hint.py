"""`leftbower hint`: what a computer player would do next in each recorded deal."""

import json

import click

from bot.terminal.lines import answer_each
from engine.history import History
from engine.moves import Move, Seat
from engine.players import LEVELS, Knowledge, choose
from engine.record import Record


@click.command()
@click.argument("file")
@click.option(
    "--level",
    type=click.Choice(LEVELS, case_sensitive=False),
    default="expert",
    show_default=True,
    help="Which computer player to ask.",
)
@click.option("--seed", default=0, show_default=True, help="The same seed gives the same move.")
@click.option("--json", "as_json", is_flag=True, help="Print the seat and the move as JSON.")
def hint(file: str, level: str, seed: int, as_json: bool) -> None:
    """Print a computer player's move for each deal recorded in FILE.

    It moves for the lowest seat that is awaited, knowing only what that seat knows. FILE holds
    one JSON record to a line; - reads standard input.
    """

    def answer(record: Record) -> str:
        seat, move = _next_move(record, level, seed)
        if as_json:
            return json.dumps({"seat": seat, "move": move and str(move)})
        return f"Seat {seat}: {move}" if move else "The deal is over."

    answer_each(file, answer, as_json=as_json)


def _next_move(record: Record, level: str, seed: int) -> tuple[Seat | None, Move | None]:
    deal = record.game.start(record.setup)
    for step in record.steps():
        deal = step.after
    if not deal.awaited:
        return None, None
    seat = min(deal.awaited)
    return seat, choose(Knowledge.of(History(record.game, record.moves, deal), seat), level, seed)
