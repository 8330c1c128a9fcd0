"""Setting a lesson up from its record, and trying a move in it."""

from dataclasses import replace
from functools import cache
from importlib.resources import files
from itertools import takewhile
from typing import Any

from bot.features.lessons.courses import course_of
from bot.features.lessons.values import SEAT, Exercise
from bot.values.scene import Told
from engine.deal import Deal
from engine.game import Game
from engine.history import History, Moves, replay
from engine.moves import Move, play
from engine.record import read_record


def exercise(game: Game[Any], number: int, move: str = "") -> Exercise | None:
    """Return a lesson after the learner's move, if any, or `None` if there is no such lesson.

    A move that the lesson does not offer counts as none: its button is from another release.
    """
    course = course_of(game)
    if not 1 <= number <= len(course.lessons):
        return None
    lesson = course.lessons[number - 1]
    deal, replies = _position(game, lesson.deal, lesson.move)
    view = deal.view(SEAT)
    if lesson.offers_every_card:
        view = replace(view, legal=tuple(map(play, view.hand)))
    tried = next((offered for offered in view.legal if str(offered) == move), None)
    steps = replay(deal, ((SEAT, tried), *replies)) if tried and lesson.accepts(tried) else ()
    outcome = [
        Told(event, step.after.view(SEAT))
        for step in steps
        for event in step.events
        if event.is_seen_by(SEAT)
    ]
    return Exercise(game, course, number, view, tried, outcome)


@cache
def _position(game: Game[Any], line: int, move: str) -> tuple[Deal[Any], Moves]:
    """Return a deal before a move of the learner, and the others' replies to it."""
    records = (files("data") / "lessons" / f"{game.key}.jsonl").read_bytes().splitlines()
    record = read_record(records[line - 1])
    at = record.moves.index((SEAT, Move.parse(move)))
    replies = takewhile(lambda made: made[0] != SEAT, record.moves[at + 1 :])
    return History.of(game, record.setup, record.moves[:at]).deal, tuple(replies)
