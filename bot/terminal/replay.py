"""`leftbower replay`: checks deal records against the rules, and tells or scores them."""

import json
from collections.abc import Iterator

import click

from bot.present.games import presenter_of
from bot.present.unmarked import unmarked
from bot.present.words import Names, cards_text, named
from bot.terminal.lines import answer_each
from engine.deal import Setup
from engine.events import EVERYONE, Event, Moved, Revealed
from engine.history import Step
from engine.record import Record
from engine.tricks import Ranking


@click.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print the legal moves and the scores.")
def replay(file: str, as_json: bool) -> None:
    """Tell each deal recorded in FILE as a story.

    FILE holds one JSON record to a line; - reads standard input. A deal that breaks the rules is
    reported, the others are still replayed, and the exit status is 1.
    """
    answer_each(file, _summary if as_json else _story, as_json=as_json)


def _summary(record: Record) -> str:
    deal, legal = record.game.start(record.setup), []
    for step in record.steps():
        legal.append([str(move) for move in step.before.legal(step.seat)])
        deal = step.after
    return json.dumps({"legal": legal, "scores": deal.scores})


def _story(record: Record) -> str:
    names = [f"Seat {seat}" for seat in range(record.setup.seats)]
    game, setup, _ = record
    steps, lines = list(record.steps()), list(_heading(record, names))
    for index, thrown_in in enumerate(setup.thrown_in):
        earlier = Record(game, setup.earlier(index), thrown_in.moves)
        lines += [*_cards(earlier.setup, names), *_moves(earlier, list(earlier.steps()), names)]
    lines += [*_cards(setup, names), *_moves(record, steps, names), *_ending(record, steps, names)]
    return unmarked("\n".join(lines)) + "\n"


def _heading(record: Record, names: Names) -> Iterator[str]:
    game, setup, _ = record
    yield f"{game.title}, deal {setup.place.number}. {names[setup.dealer]} deals."
    usual = game.rules()
    if changed := [
        f"{key} {str(value).lower()}" for key, value in setup.rules.items() if value != usual[key]
    ]:
        yield f"Options: {', '.join(changed)}"


def _cards(setup: Setup, names: Names) -> Iterator[str]:
    for name, hand in zip(names, setup.hands, strict=True):
        yield f"  {name}: {cards_text(Ranking().sorted(hand))}"
    if setup.table:
        yield f"  Table:  {cards_text(setup.table)}"


def _moves(record: Record, steps: list[Step], names: Names) -> Iterator[str]:
    """Tell every event, the private ones too, but no choice that a later event repeats."""
    presenter = presenter_of(record.game)
    held_back: list[str] = []
    for step in steps:
        for event in step.events:
            if event.ends_trick or isinstance(event, Revealed):
                held_back.clear()
            witness = None if event.audience is EVERYONE else min(event.audience)
            if told := presenter.narrate(event, step.after.view(witness), names):
                if _will_be_repeated(event, step):
                    held_back.append(told)
                else:
                    yield told
    yield from held_back


def _will_be_repeated(event: Event, step: Step) -> bool:
    """Tell a card that comes again with its trick, or a sealed choice that is to be revealed."""
    if not isinstance(event, Moved) or event.move.verb == "discard":
        return False
    return event.move.verb == "play" or step.before.sealed is not None


def _ending(record: Record, steps: list[Step], names: Names) -> Iterator[str]:
    deal = steps[-1].after if steps else record.game.start(record.setup)
    presenter, view = presenter_of(record.game), deal.view(None)
    if view.scores is None:
        yield f"The record stops here: {named(view.awaited, names)} {presenter.task(view)}."
        return
    yield from presenter.reckoning(view, names)
    scores = (f"{name}: {points}" for name, points in zip(names, view.scores, strict=True))
    yield f"Scores · {' · '.join(scores)}"
